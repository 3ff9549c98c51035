import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontoseg
from ontoseg import OntosegError, Pipeline
from ontoseg.language.tokens import SPACES


def test_segments_tile_the_text(railway, stand_in):
    text = stand_in.read_text(encoding="utf-8")
    segments = railway.segment(text)
    assert len(segments) > 1
    assert "".join(segment.text for segment in segments) == text
    assert all(text[segment.start : segment.end] == segment.text for segment in segments)


def test_the_stand_in_has_the_papers_shape(railway, stand_in):
    assert len(railway.annotate(stand_in).sentences) == 150


def test_an_empty_text_has_no_segment_and_one_sentence_has_one(railway):
    assert list(railway.segment("")) == []
    assert [segment.text for segment in railway.segment("Le train part.")] == ["Le train part."]


def test_a_count_is_honoured(stand_in):
    assert len(ontoseg.segment(stand_in, ontology="railway", method="ontoc99", segments=30)) == 30


def test_an_element_replaces_the_words_of_its_mention(ontology_of):
    ontology = ontology_of("fr", Carre=["signal d'arrêt"])
    text = "Les conducteurs doivent observer rapidement les signaux d’arrêt."
    vector = {"conducteur": 1, "observer": 1, "urn:test#Carre": 1}
    assert ontoseg.annotate(text, ontology=ontology).sentences[0].vector == vector
    counted = ontoseg.annotate(text, ontology=ontology, count_inside=True)
    assert counted.sentences[0].vector == vector | {"signal": 1, "arrêt": 1}


def test_users_can_extend_the_list_of_insignificant_terms():
    annotated = ontoseg.annotate("Le train attend la zorblette.", ignore_terms=["attendre"])
    assert annotated.sentences[0].vector == {"train": 1, "zorblette": 1}


def test_a_used_pipeline_can_be_pickled(railway, stand_in):
    before = railway.segment(stand_in)
    assert list(pickle.loads(pickle.dumps(railway)).segment(stand_in)) == list(before)


@pytest.mark.parametrize(
    "keywords",
    [{"lang": "xx"}, {"method": "c98"}, {"unit": "page"}, {"parameters": {"masque": 3}}],
)
def test_bad_settings_are_refused_at_once(keywords):
    with pytest.raises(OntosegError):
        Pipeline(**keywords)


@pytest.mark.parametrize("text", ["rulebook.pdf", b"Le train.", ["Le train.", "Il part."], None])
def test_what_is_not_a_text_is_refused(railway, text):
    with pytest.raises(OntosegError, match="Path"):
        railway.segment(text)


@pytest.mark.parametrize(
    "keywords", [{"max_size": "512"}, {"size_in": str.split}, {"segments": 2.5}]
)
def test_sizes_are_whole_numbers(keywords):
    with pytest.raises(OntosegError, match="whole number"):
        Pipeline(**keywords)


def test_methods_may_be_spelt_as_in_the_papers():
    assert Pipeline("railway", method="OntoC99").terms == "ontology"


prose = st.sampled_from(
    ["signal ", "L’agent du train", ". ", "\n\n", "\r\n", "# ", "1. ", "-", "\t"]
)
any_text = st.lists(st.text(st.characters(), max_size=6) | prose, max_size=30).map("".join)


@given(any_text, st.sampled_from(["sentence", "paragraph", "line"]), st.booleans())
@settings(max_examples=300)
def test_offsets_hold_in_any_text(railway, text, unit, nested):
    result = Pipeline(railway.ontology, lang="fr", unit=unit, nested=nested).segment(text)
    assert "".join(segment.text for segment in result) == (text if text.strip(SPACES) else "")
    for found in (*result, *result.annotated.mentions, *result.annotated.sentences):
        assert text[found.start : found.end] == found.text != ""
