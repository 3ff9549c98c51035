import json
from pathlib import Path

import pytest

from ontoseg import Pipeline, load_ontology
from ontoseg.exploration.phrases import unknown_phrases
from ontoseg.language import FIRST_CLASS
from ontoseg.language.language import Language, Variation, grouped

ONTOLOGY = """
@prefix : <urn:test#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Signal a owl:Class ; rdfs:label "signal"@fr, "feu"@fr, "signal"@en .
:Stop a owl:Class ; rdfs:subClassOf :Signal ; rdfs:label "signal d'arrêt"@fr, "signaux d'arrêt"@fr .
:Block a owl:Class ; rdfs:label "BAL"@fr, "de la"@fr, "automatic block"@en .
:Box a owl:Class ; rdfs:label "poste"@fr .
:Job a owl:Class ; rdfs:label "poste"@fr .
"""
FRENCH = """Le signal de sortie est fermé. Les signaux de sortie sont ouverts par le poste.
Il attend devant le signal d’arrêt. On graisse la boîte d’essieu. Les boîtes d’essieu chauffent."""
ENGLISH = "The axle box is hot. They grease the axle boxes. It stops at the signal."


@pytest.fixture
def coverage(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"o.ttl": ONTOLOGY, "fr.txt": FRENCH, "en.txt": ENGLISH}.items():
        Path(name).write_text(text, "utf-8")
    return lambda *arguments: run("coverage", "--ontology", "o.ttl", *arguments)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_shares_and_labels(coverage):
    [found] = records(coverage("fr.txt", "--format", "jsonl"))
    assert (found["units"], found["share"], found["mentions"]) == (5, 0.6, 4)
    assert [each["label"] for each in found["unmatchable"]] == ["de la"]
    assert [each["label"] for each in found["unmatched"]] == ["BAL", "feu"]
    [ambiguous] = found["ambiguous"]
    assert (ambiguous["label"], len(ambiguous["iris"]), ambiguous["mentions"]) == ("poste", 2, 1)


def test_missing_terms_are_whole_phrases_counted_across_forms_and_files(coverage):
    french, english = records(coverage("fr.txt", "en.txt", "fr.txt", "--format", "jsonl"))
    found = {
        each["term"]: (each["occurrences"], each["documents"], each["broader"])
        for each in french["candidates"][:2]
    }
    assert found == {"boîte d'essieu": (4, 2, None), "signal de sortie": (4, 2, "urn:test#Signal")}
    assert not {"essieu", "signal", "sortie"} & {each["term"] for each in french["candidates"]}
    assert [each["term"] for each in english["candidates"]] == ["axle box"]
    assert english["candidates"][0]["examples"][0]["text"] == "The axle box is hot."


@pytest.mark.parametrize("name", ["new.owl", "new.ttl"])
def test_exported_terms_close_the_gap(coverage, name):
    coverage("fr.txt", "--output", name)
    merged = load_ontology(["o.ttl", name])
    [added] = merged.lookup("signal de sortie")
    assert merged.ancestors(added) == ["urn:test#Signal"]
    [found] = records(coverage("fr.txt", "--ontology", name, "--format", "jsonl"))
    assert (found["share"], found["candidates"]) == (1, [])


def test_text_and_csv(coverage):
    text = coverage("fr.txt", "--top", 1).stdout
    assert "60% of 5 sentences have a mention" in text
    assert "Terms that the ontology lacks (1 of 2)" in text
    table = coverage("fr.txt", "--format", "excel").stdout_bytes.decode("utf-16")
    assert "fr\tmissing term\tsignal de sortie\turn:test#Signal\t2\t1\t" in table


def test_a_bad_or_empty_file_does_not_stop_the_rest(coverage):
    Path("empty.txt").touch()
    result = coverage("absent.txt", "empty.txt", "fr.txt")
    assert result.exit_code == 1 and "absent.txt" in result.stderr
    assert "60% of 5 sentences" in result.stdout


@pytest.mark.parametrize(
    ("phrase", "label", "reason"),
    [
        ("signaux de sortie", "signal", "it matches “signaux”"),
        ("signaux de sortie", "signal d'arrêt", "the phrase lacks “arrêt”"),
        ("signal d'arrêt", "signal", "its words went to the match of"),
        ("bal", "BAL", "must be in capitals"),
        ("de la", "de la", "only function words"),
        ("automatic block", "automatic block", "it is tagged @en"),
    ],
)
def test_why(coverage, phrase, label, reason):
    [found] = records(coverage("--why", phrase, "--lang", "fr", "--format", "jsonl"))
    assert reason in {each["label"]: each["reason"] for each in found["labels"]}[label]


def test_why_finds_the_language_and_counts_in_the_texts(coverage):
    assert "language en" in coverage("--why", "automatic blocks").stdout
    text = coverage("fr.txt", "--why", "signal d'arrêt").stdout
    assert "lemmas: signal de arrêt" in text and "1 time  → signal d'arrêt (Stop)" in text


@pytest.mark.parametrize(
    "arguments",
    [[], ["--why", " "], ["--why", "feu", "--format", "owl"], ["fr.txt", "-o", "o.ttl"]],
)
def test_bad_requests_get_one_line(coverage, arguments):
    result = coverage(*arguments)
    assert result.exit_code == 1 and len(result.stderr.splitlines()) == 1
    assert Path("o.ttl").read_text("utf-8") == ONTOLOGY


def test_a_name_keeps_its_capital_and_a_sentences_first_word_loses_it(coverage):
    text = (
        "Gorlin syndrome is rare, and so is Gorlin syndrome. Axle boxes fail. Axle boxes are hot."
    )
    Path("en.txt").write_text(text, "utf-8")
    [found] = records(coverage("en.txt", "--format", "jsonl"))
    assert {"Gorlin syndrome", "axle boxes"} <= {each["term"] for each in found["candidates"]}


def test_numbering_measures_and_contents_lines_are_not_terms(coverage):
    text = """Titre II - Traction électrique ........ 4\n\nTitre II - Traction électrique\n
La rame roule à 50 km/h (voir art. 7).\n\nOn ralentit à 30 km/h (voir art. 8).\n
Le titre de transport est exigé. Zone - délai : court. Zone - délai : long.\n
Il contrôle le titre de transport."""
    Path("fr.txt").write_text(text, "utf-8")
    [found] = records(coverage("fr.txt", "--format", "jsonl"))
    assert {each["term"] for each in found["candidates"]} == {"titre de transport", "zone", "délai"}


def test_an_ontology_of_bare_names(coverage):
    names = ("SignalDArret", "CadreDAstreinte", "Pantographe")
    classes = (f"<urn:test#{name}> a <http://www.w3.org/2002/07/owl#Class> ." for name in names)
    Path("o.ttl").write_text("\n".join(classes), "utf-8")
    [found] = records(coverage("fr.txt", "--format", "jsonl"))
    assert [each["label"] for each in found["unmatched"]] == ["cadre d'astreinte", "pantographe"]
    assert "language fr" in coverage("--why", "la cabine").stdout


def test_a_new_language_has_noun_phrases_with_its_own_links(monkeypatch):
    portuguese = Language(
        "pt",
        function_words=grouped({"DET": "o a", "ADP": "de da"}),
        variation=Variation(links=grouped({"o": "o a", "de": "de da"}), article="o"),
    )
    monkeypatch.setitem(FIRST_CLASS, "pt", portuguese)
    annotated = Pipeline(lang="pt").annotate("O freio de emergência.")
    assert "freio de emergência" in {phrase.form for phrase in unknown_phrases(annotated)}
