import json

import pytest

ENGLISH_ONLY = """<urn:test#Train> a <http://www.w3.org/2002/07/owl#Class> ;
    <http://www.w3.org/2000/01/rdf-schema#label> "giraffe"@en ."""


def test_segment_writes_the_documented_keys(run, stand_in):
    result = run("segment", stand_in, "--ontology", "railway", "--format", "jsonl")
    record = json.loads(result.stdout)
    assert record["language"] == "fr"
    assert len(record["segments"]) == len(record["boundaries"]) + 1 > 1
    assert {"start", "end", "text", "title", "concepts", "confidence"} <= set(record["segments"][0])
    assert "of 150 sentence" in result.stderr


def test_annotate_reads_standard_input(run):
    arguments = ["annotate", "-", "--ontology", "railway", "--format", "jsonl"]
    record = json.loads(run(*arguments, input="L’agent du train attend.".encode()).stdout)
    [mention] = record["mentions"]
    assert (mention["start"], mention["end"], mention["kind"]) == (2, 16, "class")
    assert record["sentences"][0]["vector"] == {mention["iri"]: 1, "attendre": 1}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--ontology absent.owl", "absent.owl"),
        ("--ontology broken.ttl", "broken.ttl"),
        ("--ontology english.ttl", "english.ttl has no label"),
        ("--ontology railway --lang tlh", "'tlh' is not supported"),
        ("--ontology railway --segments 3", "text.txt: cannot make 3 segments"),
        ("--method ontoc99", "need an ontology"),
        ("--method c99 --mask 4", "odd size"),
        ("--method c99 --set mask=big", "mask=big"),
        ("--output table.tex", "does not write such"),
        ("--output sheet.xlsx --format excel", "does not write such"),
        ("--method c99 --embeddings auto", "cannot use embeddings"),
        ("--method c99 --output text.txt", "also an input"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, monkeypatch, arguments, expected):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text("Le train part de la gare. Il roule.")
    (tmp_path / "broken.ttl").write_text(ENGLISH_ONLY[:60])
    (tmp_path / "english.ttl").write_text(ENGLISH_ONLY)
    result = run("segment", "text.txt", *arguments.split())
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert expected in line


def test_says_when_the_ontology_contributed_almost_nothing(run, tmp_path):
    (tmp_path / "zoo.ttl").write_text(ENGLISH_ONLY)
    result = run("segment", "-", "--ontology", tmp_path / "zoo.ttl", input="The train is late.")
    assert result.exit_code == 0
    assert "almost nothing" in result.stderr
