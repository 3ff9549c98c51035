"""Texts, ontologies and reports kept in one folder, or named in the wrong place."""

from pathlib import Path

import pytest

from ontoseg import OntosegError, load_ontology, read_document
from ontoseg.documents.folders import ONTOLOGY_SUFFIXES, is_report, list_documents
from ontoseg.ontology.files import paths_named
from ontoseg.ontology.syntaxes import SUFFIXES
from ontoseg.reports import FORMATS

SAMPLES = Path(__file__).parent / "documents"
ONTOLOGY = "<urn:test#Déraillement> a <http://www.w3.org/2002/07/owl#Class> ."
TEXT = "# Voie\n\nLe train passe le signal.\n\n# Frein\n\nLe conducteur serre le frein.\n"
REPORTS = {
    "segment": list(FORMATS),
    "annotate": list(FORMATS),
    "coverage": ["text", "jsonl", "csv", "excel"],
    "find signal": ["text", "jsonl", "csv", "excel"],
    "compare --method c99": ["text", "markdown", "csv", "json", "jsonl", "html"],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mes règles.md").write_text(TEXT, "utf-8")
    Path("sécurité.ttl").write_text(ONTOLOGY, "utf-8")
    return Path()


@pytest.mark.parametrize(
    ("command", "format_"), [(name, each) for name, all_ in REPORTS.items() for each in all_]
)
def test_a_report_is_neither_a_text_nor_an_ontology(run, folder, command, format_):
    options = ["--ontology", "railway", "--format", format_, "--output", "report.csv"]
    assert run(*command.split(), "mes règles.md", *options).exit_code == 0
    assert list_documents([folder]) == [Path("mes règles.md")]
    assert list(load_ontology(folder).elements) == ["urn:test#Déraillement"]


def test_no_sample_passes_for_a_report():
    assert not any(map(is_report, SAMPLES.iterdir()))


def test_what_a_folder_leaves_out_is_named_and_may_be_asked_for(folder, caplog):
    for name in ("catalog-v001.xml", "fixes.txt", "large.OBO.gz"):
        Path(name).touch()
    assert list_documents([folder], besides=["railway", "fixes.txt"]) == [Path("mes règles.md")]
    assert caplog.messages[0].endswith(": large.OBO.gz, sécurité.ttl")
    assert list_documents(["fixes.txt"], besides=["fixes.txt"]) == [Path("fixes.txt")]


def test_a_folder_of_ontologies_does_not_claim_its_texts(folder):
    assert paths_named(folder) == [Path("sécurité.ttl")]


def test_every_syntax_is_known_as_an_ontology():
    assert set(SUFFIXES) == ONTOLOGY_SUFFIXES


def test_an_ontology_is_not_segmented(run, folder):
    result = run("segment", "sécurité.ttl")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Put --ontology before it" in result.stderr


@pytest.mark.parametrize("name", ["rulebook.pdf", "rulebook.docx"])
def test_a_document_is_not_an_ontology(name):
    with pytest.raises(OntosegError, match="a document, not an ontology"):
        load_ontology(SAMPLES / name)


@pytest.mark.parametrize("read", [read_document, load_ontology])
@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("mes", 'in quotes: "mes règles.md"'),
        ("securite.ttl", 'Did you mean "sécurité.ttl"'),
        ("absent/a.txt", "Check the path"),
        (TEXT, "not a file's name"),
        ("word " * 5000, "not a file's name"),
    ],
    ids=range(5),
)
def test_a_wrong_name_gets_one_short_line(folder, read, name, advice):
    with pytest.raises(OntosegError, match=advice) as caught:
        read(name)
    assert "\n" not in str(caught.value) and len(str(caught.value)) < 200


def test_corrections_are_a_file():
    with pytest.raises(OntosegError, match="one file's path"):
        load_ontology("railway", corrections=["drop: Train"])


def test_an_ontology_named_from_the_home_folder_is_not_overwritten(run, folder, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(folder.resolve()))
    result = run("annotate", "mes règles.md", "--ontology=~/sécurité.ttl", "-o", "sécurité.ttl")
    assert "also an input" in result.stderr
    assert Path("sécurité.ttl").read_text("utf-8") == ONTOLOGY
