import json
import re

import pytest

from ontoseg.annotation.representations import REPRESENTATIONS
from ontoseg.cli import main
from ontoseg.documents.units import UNITS
from ontoseg.evaluation.measures import MEASURES
from ontoseg.language.taggers import TAGGERS
from ontoseg.ontology.vocabulary import SYNONYMS
from ontoseg.reports import FORMATS
from ontoseg.reports.scores import COMPARISON_FORMATS
from ontoseg.segmenters import METHODS
from ontoseg.segmenters.similarity import WEIGHTINGS
from ontoseg.segments import sizes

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


def option_of(command, flag):
    found = main
    for name in command.split():
        found = found.commands[name]
    return next(option for option in found.params if flag in option.opts)


@pytest.mark.parametrize(
    ("command", "flag", "registry"),
    [
        ("segment", "--unit", UNITS),
        ("segment", "--format", FORMATS),
        ("segment", "--size-in", sizes.MEASURES),
        ("segment", "--synonyms", [*SYNONYMS, "all", "none"]),
        ("compare", "--measure", MEASURES),
        ("compare", "--format", [*COMPARISON_FORMATS, "html"]),
        ("reproduce clustseg", "--weighting", WEIGHTINGS),
    ],
)
def test_the_choices_are_those_of_the_registry(command, flag, registry):
    assert set(option_of(command, flag).type.choices) == set(registry)


@pytest.mark.parametrize(
    ("command", "flag", "registry"),
    [
        ("segment", "--method", METHODS),
        ("segment", "--tagger", TAGGERS),
        ("segment", "--terms", REPRESENTATIONS),
        ("compare", "--terms", REPRESENTATIONS),
    ],
)
def test_the_help_names_all_of_the_registry(command, flag, registry):
    assert set(registry) <= set(re.findall(r"[\w-]+", option_of(command, flag).help))
