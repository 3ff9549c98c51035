"""Reading and writing grammar files."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoseg import OntosegError, Pipeline
from ontoseg.ontology.model import Label
from ontoseg.rules.jape.parser import read_grammar
from ontoseg.rules.jape.scanner import Scanner
from ontoseg.rules.jape.writer import quote, write_rules

HEAD = "Phase: P\nInput: Token\n"
SOUND = HEAD + (
    'Options: control = appelt\nTemplate: t = "é${x}"\nMacro: M ({Token.length > 1})[1,2]\n'
    'Rule: R // où\nPriority: 2\n({Token.lemma == "arrêt", !Token within {Split}} M?):m\n'
    '--> :m.Arrêt = {a = [t x = "e"], b = :m.Token.string}\n'
)
DOUBLINGS = "".join(f"Macro: M{n + 1} (M{n} M{n})\n" for n in range(25))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('Rule: R\n({Token.string = "a"}):m --> {}', r"4:16: expected an operator"),
        ("Rule: R\n({Token}:m --> {}", r"4:12: expected '\)'"),
        ("Rule: R\n({Token}):m\n:m.A = {}", r"5:1: expected '-->'"),
        ("Rule: R\n({Token}):m –> {}", r"4:13: .*two plain hyphens"),
        ("Rule: R\n({Token.string == “a”}):m --> {}", r"4:19: .*straight double quotes"),
        ('Rule: R\n({Token.string == "a}):m --> {}', r"4:19: .*Close the string"),
        ("/* open\nRule: R", r"3:1: .*Close the comment"),
        ("Rule: R\n(NUMBER):m --> {}", r"4:2: no macro NUMBER"),
        ("Rule: R\n({Token}):m --> :n.A = {}", r"4:17: rule R has no label :n"),
        ("Rule: R\n({Token})[3,1] --> {}", r"4:10: this range is empty"),
        ("Rule: R\n({Token.a == [t]}) --> {}", r"4:14: there is no template t"),
        ('Rule: R\n({Token.string =~ "("}) --> {}', r"4:19: this regular expression is wrong"),
        ('Rule: R\n({Token.a =~ "(a{9999}){9999}"}) --> {}', r"4:14: .*repeats too much"),
        ("Rule: R\n({Token@size > 1}) --> {}", r"4:8: @size is unknown"),
        ("Rule: R\n({Token}):m --> :m.Token = {}", r"4:20: tokens cannot be added"),
        ("Options: language = xx", r"3:21: Language 'xx' is not supported"),
        ("Options: control = apelt", r"3:20: .*appelt, brill"),
        (
            "Rule: R\n({Token}):m -->\n:m {\n int x = 1; }",
            r"5:4: rule R has Java.*remove\(:label\)",
        ),
        ("Macro: J { f(); }\nRule: R ({Token}) --> J", r"3:10: rule R has Java"),
        ("Rule: R ({Token}) --> { f();", r"3:23: this '{' is never closed"),
        ("ControllerStarted: { f(); }", r"3:1: this block is Java"),
        ("Rule: R ({Token}) --> exec", r"3:23: rule R calls exec, which is neither"),
        ("Rule: R " + "(" * 5000, r"3:\d+: this is nested over 60 deep"),
        ("Rule: R (({Token})[1,9999])[9999] --> {}", r"3:1: .*over 1,000,000 steps"),
        ("Macro: M0 ({Token})\n" + DOUBLINGS + "Rule: R (M25) --> {}", r"29:1: .*1,000,000 steps"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_is_named_with_its_file_line_and_column(tmp_path, body, message):
    (tmp_path / "bad.jape").write_text(HEAD + body, "utf-8")
    with pytest.raises(OntosegError, match=rf"bad\.jape:{message}"):
        Pipeline(rules=[tmp_path / "bad.jape"])


@pytest.mark.parametrize(
    ("listed", "message"), [("main", "would include itself"), ("absent", "there is no file")]
)
def test_a_fault_in_an_index_file(tmp_path, listed, message):
    (tmp_path / "main.jape").write_text(f"MultiPhase: M\nPhases:\n{listed}")
    with pytest.raises(OntosegError, match=rf"main\.jape:3:1: .*{message}"):
        Pipeline(rules=[tmp_path / "main.jape"])


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_a_grammar_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "g.jape").write_bytes(SOUND.replace("\n", line_end).encode(encoding))
    made = Pipeline(lang="fr", rules=[tmp_path / "g.jape"]).annotate("Arrêts prévus.").annotations
    assert made == [("Arrêt", 0, 13, {"a": "ée", "b": "Arrêts"})]


def test_a_damaged_grammar_is_read_or_refused_with_its_place(tmp_path):
    path, refusals = tmp_path / "g.jape", []
    for at in range(len(SOUND)):
        for damaged in (SOUND[:at], SOUND[:at] + SOUND[at + 1 :]):
            path.write_text(damaged, "utf-8")
            try:
                read_grammar(path)
            except OntosegError as error:
                refusals.append(str(error))
    assert len(refusals) > len(SOUND)
    assert all(refusal.startswith(f"{path}:") and "\n" not in refusal for refusal in refusals)


@settings(max_examples=200)
@given(st.text())
def test_any_text_survives_quoting(text):
    assert Scanner(quote(text), "<text>").literal() == text


def assert_round_trip(ontology, code, text, tmp_path, **options):
    path = tmp_path / "generated.jape"
    path.write_text("".join(write_rules(ontology)), "utf-8")
    mentions = Pipeline(ontology, lang=code, strict=True, **options).annotate(text).mentions
    made = Pipeline(lang=code, rules=[path], **options).annotate(text).annotations
    assert mentions
    assert [(each.start, each.end, each.features["iri"]) for each in made] == [
        (mention.start, mention.end, mention.iri) for mention in mentions
    ]


@pytest.mark.parametrize("unit", ["sentence", "line"])
def test_generated_rules_find_what_strict_matching_finds(railway, stand_in, tmp_path, unit):
    assert_round_trip(railway.ontology, "fr", stand_in.read_text("utf-8"), tmp_path, unit=unit)


def test_one_generated_file_serves_both_languages(railway, tmp_path):
    text = "The driver stops at the level crossing. Le conducteur attend au passage à niveau."
    for code in ("fr", "en"):
        assert_round_trip(railway.ontology, code, text, tmp_path)


def test_odd_names_and_labels_survive_being_written(ontology_of, tmp_path):
    labels = {
        "Rule": ['signal "carré"', "voie\\rail"],
        "Token": ["conducteur"],
        "3-états": ["conductrice"],
        "3 etats": ["SIGNAUX LUMINEUX", "ETCS", "TGVs"],
        'a"b': ["cours d’eau", "manœuvres", "mises en service"],
        "信号": ["fin. Début", "/* quai */", "arrêt 🚆"],
    }
    text = ", ".join(label for listed in labels.values() for label in listed)
    text += ". Un signal lumineux, les conductrices, la cour d'eau, un TGV, etc."
    assert_round_trip(ontology_of("fr", **labels), "fr", text, tmp_path)


def test_generated_rules_respect_blocked_phrases(ontology_of, tmp_path):
    ontology = replace(ontology_of("fr", Train=["train"]), blocked=(Label("en train de", "fr"),))
    assert_round_trip(ontology, "fr", "Le train est en train de partir.", tmp_path)


def test_the_command_writes_rules_that_annotate_loads(run, tmp_path):
    path = tmp_path / "railway.jape"
    assert run("rules", "railway", "--lang", "fr", "-o", path).exit_code == 0
    assert '({Token.lemma == "brigade"} {Token.lemma == "de"}' in path.read_text("utf-8")
    text = "Les agents des trains sont prévenus."
    result = run("annotate", "-", "--lang", "fr", "--rules", path, "--format", "jsonl", input=text)
    first = json.loads(result.stdout)["annotations"][0]
    assert (first["type"], first["start"], first["end"]) == ("AgentTrain", 4, 21)


def test_the_command_writes_the_signif_term_rule(run):
    assert 'Token.lemma != "falloir"' in run("rules", "--signif-term", "--lang", "fr").stdout
    assert run("rules").exit_code == 2
