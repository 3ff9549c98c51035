import json
from pathlib import Path

import pytest

RULEBOOK = Path(__file__).parent / "documents" / "rulebook.pdf"
SIGNAL = "https://example.org/ontoseg/railway#Signal"


@pytest.fixture
def find(run):
    return lambda *arguments: run("find", *arguments, "--ontology", "railway")


@pytest.mark.parametrize("concept", ["signal", SIGNAL])
def test_lists_exactly_the_segments_on_the_concept_or_below(find, railway, stand_in, concept):
    below = railway.ontology.branches([SIGNAL])
    expected = [
        (number, segment.text)
        for number, segment in enumerate(railway.segment(stand_in), 1)
        if any(each.iri in below for each in segment.concepts)
    ]
    hits = [
        json.loads(line)
        for line in find(concept, stand_in, "--format", "jsonl").stdout.splitlines()
    ]
    assert [(hit["segment"], hit["text"]) for hit in hits] == expected
    assert "sémaphore" in {mention["label"] for hit in hits for mention in hit["mentions"]}


def test_cites_file_section_and_page(find):
    assert (
        "rulebook.pdf, § 3 Freinage › 3.2 Immobilisation, p. 5"
        in find("frein à main", RULEBOOK).stdout
    )
    table = find("frein à main", RULEBOOK, "--format", "excel").stdout_bytes.decode("utf-16")
    assert "\t3 Freinage › 3.2 Immobilisation\t5\t" in table


def test_says_when_nothing_is_found(find):
    result = find("pantographe", RULEBOOK)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Found 0 segments" in result.stderr


def test_an_unknown_concept_is_refused(find):
    result = find("girafe", RULEBOOK)
    assert result.exit_code == 1 and "no element 'girafe'" in result.stderr


def test_a_bad_file_does_not_stop_the_rest(find, stand_in):
    result = find("signal", "absent.txt", stand_in, "--jobs", 2)
    assert result.exit_code == 1 and "absent.txt" in result.stderr
    assert "sémaphore" in result.stdout


def test_the_concept_may_be_worded_as_in_a_text(find):
    assert find("Freins à main", RULEBOOK).stdout == find("frein à main", RULEBOOK).stdout != ""
    assert find("frein de girafe", RULEBOOK).exit_code == 1


def test_a_slip_is_named(find):
    assert "Did you mean 'pantographe'" in find("pantografe", RULEBOOK).stderr
    assert "Name the concept first" in find(RULEBOOK, "signal").stderr


def test_gives_every_page_of_a_segment(find, tmp_path):
    file = tmp_path / "pages.txt"
    file.write_text("Le train passe le signal,\fralentit,\fet s’arrête au signal.", "utf-8")
    assert "p. 1, 3\n" in find("signal", file).stdout
    assert json.loads(find("signal", file, "--format", "jsonl").stdout)["pages"] == [1, 3]
