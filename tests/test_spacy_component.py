import pytest
import spacy
from spacy.tokens import Doc

from ontoseg import OntosegError
from ontoseg.ontology.model import Element, Label
from ontoseg.ontology.stored import dump_ontology, parse_ontology

OWL = """<urn:test#Frein> a <http://www.w3.org/2002/07/owl#Class> ;
    <http://www.w3.org/2000/01/rdf-schema#label> "frein"@fr ."""

# As the first release writes it. Never edit this: add a sample for each new format.
FORMAT_1 = b"""{"format": 1, "source": "a.ttl", "prefixes": {"t": "urn:t#"},
  "blocked": [{"text": "par voie de", "language": "", "preferred": false, "scope": "exact",
               "abbreviation": false, "origin": "stated"}],
  "elements": [{"iri": "urn:t#Voie", "kind": "class", "parents": [], "domain": [], "range": [],
    "relations": [["urn:t#partOf", "urn:t#Ligne"]], "definitions": [],
    "labels": [{"text": "voie", "language": "fr", "preferred": true, "scope": "exact",
                "abbreviation": false, "origin": "stated"}]}]}"""


def french(**config):
    nlp = spacy.blank("fr")
    nlp.add_pipe("ontoseg", config=config)
    return nlp


def spans(doc):
    return {
        name: ([(span.start, span.end, span.label_, span.kb_id_) for span in group], group.attrs)
        for name, group in doc.spans.items()
    }


def test_finds_what_the_pipeline_finds(railway, stand_in):
    text = stand_in.read_text(encoding="utf-8")
    doc, expected = french(ontology="railway")(text), railway.segment(text)
    assert [span.text_with_ws for span in doc.spans["segments"]] == [one.text for one in expected]
    assert [span.kb_id_ for span in doc.spans["mentions"]] == [
        mention.iri for mention in expected.annotated.mentions
    ]


def test_sizes_may_be_counted_by_a_registered_function():
    spacy.registry.misc.register("commas", func=lambda: lambda text: text.count(","))
    nlp = french(settings={"max_size": 1, "size_in": {"@misc": "commas"}})
    doc = nlp("Le train ralentit, puis il repart. " * 3)
    assert [span.text.count(",") for span in doc.spans["segments"]] == [1, 1, 1]


def test_uses_the_lemmas_and_tags_that_the_doc_has():
    nlp = french()
    doc = Doc(nlp.vocab, ["Il", "zorbe"], lemmas=["il", "zorber"], pos=["PRON", "VERB"])
    assert nlp(doc).spans["segments"][0].label_ == "Zorber"


def test_a_saved_pipeline_needs_no_ontology_file(tmp_path):
    (file := tmp_path / "frein.ttl").write_text(OWL)
    nlp = french(ontology=str(file), settings={"roots": ["Frein"]})
    nlp.to_disk(tmp_path / "saved")
    file.unlink()
    doc = spacy.load(tmp_path / "saved")("Serrer les freins.")
    [mention] = doc.spans["mentions"]
    assert (mention.text, mention.kb_id_) == ("freins", "urn:test#Frein")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_several_processes_give_the_same(stand_in):
    nlp, texts = (
        french(ontology="railway"),
        ["", "notes.pdf", *stand_in.read_text(encoding="utf-8").split("\n")[:6]],
    )
    expected = [spans(nlp(text)) for text in texts]
    in_parallel = french(ontology="railway").pipe(texts, n_process=2, batch_size=2)
    assert [spans(doc) for doc in in_parallel] == expected


def test_a_stored_ontology_comes_back_whole(railway):
    assert parse_ontology(dump_ontology(railway.ontology)).elements == dict(
        railway.ontology.elements
    )


def test_format_1_opens():
    ontology, relations = parse_ontology(FORMAT_1), (("urn:t#partOf", "urn:t#Ligne"),)
    expected = Element("urn:t#Voie", "class", (Label("voie", "fr", True),), relations=relations)
    assert list(ontology.elements.values()) == [expected]
    assert ontology.blocked == (Label("par voie de"),)


@pytest.mark.parametrize("content", [FORMAT_1[:50], b'{"format": 99}'])
def test_a_damaged_or_newer_file_is_refused(content):
    with pytest.raises(OntosegError):
        parse_ontology(content)
