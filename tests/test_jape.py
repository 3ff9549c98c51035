"""What grammars find and make."""

import pickle

import pytest

from ontoseg import OntosegError, Pipeline
from ontoseg.ontology.model import Element, Label, Ontology

STAFF = Ontology(
    {
        iri: Element(iri, "class", (Label(label, "en", True),), parents)
        for iri, label, parents in [
            ("urn:t#Staff", "staff", ()),
            ("urn:t#Driver", "driver", ("urn:t#Staff",)),
            ("http://purl.obolibrary.org/obo/T_01", "train driver", ("urn:t#Driver",)),
            ("urn:t#Signal", "signal", ()),
        ]
    }
)


@pytest.fixture
def pipeline_of(tmp_path):
    def build(body, inputs="Token", options="control = appelt", **settings):
        path = tmp_path / "rules.jape"
        path.write_text(f"Phase: P\nInput: {inputs}\nOptions: {options}\n{body}", "utf-8")
        return Pipeline(rules=[path], **{"lang": "en"} | settings)

    return build


@pytest.fixture
def find(pipeline_of):
    def matched(pattern, text, *arguments, **settings):
        pipeline = pipeline_of(f"Rule: R ({pattern}):m --> :m.M = {{}}", *arguments, **settings)
        return [text[each.start : each.end] for each in pipeline.annotate(text).annotations]

    return matched


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ('{Token.string == "Trains"}', "Trains"),
        ('"at" {Token}', "at 80"),
        ("{Token.lemma == train}", "Trains"),
        ('{Token.lemma == "trains", Token.lemma == "train"}', "Trains"),
        ('{Token.lemma == "train", Token.lemma == "run"}', ""),
        ("{Token.kind == number}", "80|7.5"),
        ("{Token.kind == symbol}", "+"),
        ("{Token.kind == punctuation}", "."),
        ("{Token.orth == upperInitial}", "Trains"),
        ("{Token.orth == allCaps}", "ETCS"),
        ("{Token.orth == mixedCaps}", "kV"),
        ("{Token.orth != lowercase, Token.kind == word}", "Trains|kV|ETCS"),
        ('{Token.length == "4"}', "ETCS"),
        ("{Token.length > 4}", "Trains|under"),
        ("{Token@length >= 6}", "Trains"),
        ("{Token.string < 10}", "7.5"),
        ("{Token.string == 80.0}", "80"),
        ('{Token.string <= "ETCS", Token.kind == word}', "ETCS"),
        ('{Token.string =~ "ra"}', "Trains|ran"),
        ('{Token.string ==~ "ra."}', "ran"),
        ('{Token.string !~ "[a-z.+]"}', "80|ETCS"),
        (r'{Token.string !=~ "\\p{L}+|\\W"}', "80|7.5"),
        (r'{Token.string ==~ "\d\Q.\E\d"}', "7.5"),
        ('{Token.string ==~ "(?i)(?!ran)[a-z&&[^u]]{3,4}"}', "ETCS"),
        ("({Token.kind == word})[3]", "Trains ran at|kV under ETCS"),
    ],
)
def test_token_features_and_operators(find, pattern, expected):
    assert "|".join(find(pattern, "Trains ran at 80 + 7.5 kV under ETCS.")) == expected


def test_a_word_matches_whatever_its_typography(find):
    text = "L’e\u0301tat et l'état"
    assert find("""{Token.string ==~ "[Ll]."} "état" """, text, lang="fr") == text.split(" et ")
    assert find(""""l’" {Token.lemma == "états"}""", text, lang="fr") == ["l'état"]


def test_spaces_sentences_and_splits(find):
    text = "Stop here. Go  on\n\nWait"
    assert find("{Token} {Token}", text, "Token SpaceToken") == ["here."]
    assert find("{SpaceToken.length == 2}", text, "SpaceToken") == ["  "]
    assert find("{SpaceToken.kind == control}", text, "SpaceToken") == ["\n", "\n"]
    assert find('{Sentence@cleanString == "Go on"}', text, "Sentence") == ["Go  on"]
    assert find('{Sentence contains {Token.string == "Wait"}}', text, "Sentence") == ["Wait"]
    assert find("{Split.kind == internal}", text, "Split") == ["."]
    assert find("({Token, !Split})+", text, "Token Split") == ["Stop here", "Go  on", "Wait"]
    assert find("({Token})+", text, "Token", "control = appelt strict = true")[0] == "Stop here."


def test_a_phase_with_no_input_line_sees_spaces(find):
    assert find("{Token} {SpaceToken} {Token}", "red light", "") == ["red light"]
    assert find("{Token} {Token}", "red light", "") == []


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{Lookup.class == Staff}", ["staff", "driver", "train driver"]),
        ('{Lookup.class == "urn:t#Driver"}', ["driver", "train driver"]),
        ('{Lookup.class == "T:01"}', ["train driver"]),
        ("{Lookup.class != Staff}", ["signal"]),
        ("{Lookup.majorType == Staff, Lookup.minorType == Driver}", ["driver"]),
        ('{Token.string == "train", Lookup}', ["train driver"]),
        ("{Token.lemma == driver, !Lookup}", ["driver"]),
        ('{Lookup, !Lookup.class == Staff, !Lookup.label == "driver"}', None),
    ],
)
def test_lookups(find, pattern, expected):
    text = "The staff, a driver and a train driver saw a signal."
    found = find(pattern, text, "Token Lookup", ontology=STAFF)
    assert found == (expected or ["staff", "train driver", "signal"])


def test_negations_can_be_ungrouped(find):
    pattern = '{Lookup, !Lookup.class == Staff, !Lookup.label == "driver"}'
    options = "control = appelt negationGrouping = false"
    assert find(pattern, "The staff saw a signal.", "Lookup", options, ontology=STAFF) == ["signal"]


def test_macros_templates_and_copied_features(pipeline_of):
    body = """
        Template: site = "https://example.org/${part}#${name}"
        Template: units = [site part = "units"]
        Template: least = 10
        Macro: NUMBER {Token.string >= [least]}  /* a comment */
        Macro: MARK :speed.Speed = {
            value = :n.Token.string, "as written" = :speed@string, size = :speed@length,
            unit = [units name = "mph"], sure = true, weight = 0.5, sign = :sign.Token.string }
        Rule: Speed  // another
        ((("+"):sign)? (NUMBER):n "mph"):speed --> MARK, :n.Number = {:n.Token, kind = "fast"}
    """
    speed, number = pipeline_of(body).annotate("From 5 mph to 80  mph.").annotations
    assert speed == (
        "Speed",
        14,
        21,
        {"value": "80", "as written": "80  mph", "size": 7}
        | {"unit": "https://example.org/units#mph", "sure": True, "weight": 0.5},
    )
    assert (number.features["category"], number.features["kind"]) == ("CD", "fast")


def test_an_empty_action_blocks_a_weaker_rule(pipeline_of):
    body = """Rule: Light ("light"):m --> :m.Light = {}
        Rule: Not Priority: 5 ("light" "engine"):m --> { /* nothing */ }"""
    made = pipeline_of(body).annotate("A light engine, a light.").annotations
    assert [(each.start, each.end) for each in made] == [(18, 23)]


def test_later_phases_see_and_remove_what_earlier_ones_made(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.jape").write_text("MultiPhase: Main\nPhases:\n parts/first // one\n second\n")
    (tmp_path / "parts/first.jape").write_text(
        "Phase: One Input: Token Macro: N ({Token.kind == number}) Rule: A (N):n --> :n.Temp = {}"
    )
    (tmp_path / "second.jape").write_text(
        'Phase: Two Input: Token Temp Rule: B (({Temp}):t "to" N):m --> :m.Range = {}, remove(:t)'
    )
    pipeline = Pipeline(lang="en", rules=[tmp_path / "main.jape"])
    made = pipeline.annotate("From 1 to 2.").annotations
    assert [each[:3] for each in made] == [("Range", 5, 11), ("Temp", 10, 11)]


def test_a_rule_can_remove_a_mention_or_a_term(pipeline_of):
    body = """Rule: A "screw" ({Lookup}):l --> remove(:l)
        Rule: B ({SignifTerm, Token.string == "driver"}):w --> remove(:w.SignifTerm)"""
    pipeline = pipeline_of(body, "Token Lookup SignifTerm", "control = all", ontology=STAFF)
    annotated = pipeline.annotate("A screw driver fell on the signal.")
    assert [mention.text for mention in annotated.mentions] == ["signal"]
    assert "driver" not in annotated.sentences[0].vector


def to_kilometres(match):
    (number,) = match.annotations("n", "Token")
    match.add("Speed", "all", kmh=round(int(number.features["string"]) * 1.609), rule=match.rule)


@pytest.mark.parametrize(
    ("action", "name"), [("convert()", "convert"), ("""{ if (x) { f("}", '{'); } }""", "Speed")]
)
def test_a_python_action_replaces_java(pipeline_of, action, name):
    body = f'Rule: Speed (({{Token.kind == number}}):n "mph"):all --> {action}'
    pipeline = pickle.loads(pickle.dumps(pipeline_of(body, actions={name: to_kilometres})))
    made = pipeline.annotate("At 50 mph.").annotations
    assert made == [("Speed", 3, 9, {"kmh": 80, "rule": "Speed"})]


def test_a_long_list_of_words_keeps_its_bindings(pipeline_of):
    names = " | ".join(f'"line" "{number}"' for number in range(15_000))
    body = f"Rule: Line ({names}):m --> :m.Line = {{first = :m.Token.lemma, text = :m@string}}"
    (made,) = pipeline_of(body).annotate("Take line 77 or line 15000.").annotations
    assert made.features == {"first": "line", "text": "line 77"}


def test_annotations_can_count_as_terms(pipeline_of):
    body = """Rule: A ({Token.kind == number} "mph"):m --> :m.Speed = {}
        Rule: B ("rule" {Token}):m --> :m.Reference = {term = :m@string}"""
    pipeline = pipeline_of(body, ontology=STAFF, count_types=["Speed", "Reference"])
    vector = pipeline.annotate("At 5 mph or 9 mph, see rule 42.").sentences[0].vector
    assert (vector["Speed"], vector["rule 42"]) == (2, 1)
    with pytest.raises(OntosegError, match="No rule makes Sped"):
        pipeline_of(body, count_types=["Sped"])


def test_signif_term_can_be_replaced(tmp_path):
    path = tmp_path / "terms.jape"
    path.write_text('Rule: T ("the" {Token}):t --> :t.SignifTerm = {}')
    pipeline = Pipeline(lang="en", signif_term=path, ignore_terms=["Signals"])
    annotated = pipeline.annotate("Drivers see the signal and the train.")
    assert (annotated.sentences[0].vector, annotated.annotations) == ({"the": 2, "train": 1}, [])
    path.write_text("Rule: T ({Token}):t --> :t.Term = {}")
    with pytest.raises(OntosegError, match="no rule makes SignifTerm"):
        Pipeline(signif_term=path)


def test_other_languages_have_significant_terms():
    sentence = Pipeline(lang="de").annotate("Der Fahrer und das Signal, mit ETCS.").sentences[0]
    assert list(sentence.vector) == ["fahrer", "signal", "ETCS"]


@pytest.mark.parametrize("control", ["appelt", "brill", "all", "first"])
def test_nested_repetition_does_not_blow_up(find, control):
    # Backtracking would take 2 ** 20000 steps, and a fresh search from each token 2e8.
    pattern = '((({Token})+ | ({Token})*)+)* "never"'
    assert find(pattern, "word " * 20_000, "Token", f"control = {control}") == []


def test_bindings_under_nested_repetition_do_not_blow_up(pipeline_of):
    body = 'Rule: R (((({Token})+)+ "never") | ({Token})+):a "end" --> :a.A = {}'
    assert pipeline_of(body).annotate("word " * 5000 + "end").annotations == [("A", 0, 24_999, {})]


def test_a_runaway_regular_expression_is_stopped(find, monkeypatch):
    monkeypatch.setattr("ontoseg.rules.jape.expressions.SPARE_SECONDS", 0.05)
    with pytest.raises(OntosegError, match=r"rules\.jape, phase P: .*takes too long"):
        find('{Token.string ==~ "(a|aa|aaa)+(?<!a)"}', "a" * 200)


def test_a_flood_of_matches_is_stopped(find, monkeypatch):
    monkeypatch.setattr("ontoseg.rules.jape.transducer.MAX_FIRINGS", 100)
    with pytest.raises(OntosegError, match="such as R, fire too often"):
        find("({Token})+", "word " * 100, "Token", "control = all")


def test_a_flood_of_copied_text_is_stopped(pipeline_of):
    pipeline = pipeline_of("Rule: R ({Token})+:m --> :m.M = {text = :m@string}", options="")
    with pytest.raises(OntosegError, match="fire too often"):
        pipeline.annotate("word " * 20_000)


@pytest.mark.parametrize(
    ("pattern", "inputs", "warning"),
    [
        ("{Token, !Lookup}", "Token", "Lookup is never seen"),
        ("{Person}", "Person", "nothing before this phase makes Person"),
        ("{Token.root == be}", "Token", "Token has no root"),
        ('{Token.string == "km/h"}', "Token", "'km/h' is 3 tokens"),
        ("{Lookup.class == Stuff}", "Lookup", "the ontology has no element Stuff"),
    ],
)
def test_a_test_that_can_never_hold_is_pointed_out(find, caplog, pattern, inputs, warning):
    find(pattern, "The staff.", inputs, ontology=STAFF)
    assert f"rules.jape:4:1: in rule R, {warning}" in caplog.text
