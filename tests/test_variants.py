"""The ways in which a text may write a label, and the look-alikes that must not match."""

import pickle
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoseg import Pipeline
from ontoseg.ontology.model import Element, Label, Ontology


@pytest.mark.parametrize(
    ("lang", "label", "text"),
    [
        ("fr", "protection de la voie", "protection des voies"),
        ("fr", "protection des voies", "protection de la voie"),
        ("fr", "signal d arret", "signaux d’arrêt"),
        ("fr", "passage a niveau", "passages à niveau"),
        ("fr", "passage à niveau", "PASSAGE A NIVEAU"),
        ("fr", "voie ferrée", "voies ferrees"),
        ("fr", "sécurité", "securite"),
        ("fr", "carré", "CARRE"),
        ("fr", "événement", "évènements"),
        ("fr", "chaîne", "chaine"),
        ("fr", "agent-circulation", "agents circulation"),
        ("fr", "plateforme", "plate-forme"),
        ("fr", "contre-sens", "contresens"),
        ("fr", "contresens", "contre-sens"),
        ("fr", "signal d'arrêt", "signal\r\n  d’arre\u0302t"),
        ("fr", "passage à niveau", "pas\xadsage\xa0à\u202fniveau"),
        ("fr", "locomotive", "loco-\nmotive"),
        ("fr", "locomotive de manœuvre", "loco\xad\nmotive de man-\r\nœuvre"),
        ("fr", "garde-barrière", "garde-\nbarrière"),
        ("fr", "voie A", "voie A"),
        ("fr", "DU", "DU"),
        ("fr", "SNCF", "S.N.C.F."),
        ("fr", "sifflet", "siﬄet"),
        ("en", "tumor", "tumours"),
        ("en", "oesophagus", "esophagus"),
        ("en", "signalling centre", "signaling centers"),
        ("en", "authorisation", "authorizations"),
        ("en", "vertebra", "vertebrae"),
        ("en", "glomerulus", "glomeruli"),
        ("en", "cortex", "cortices"),
        ("en", "Gangliosidoses", "gangliosidosis"),
        ("en", "embryo", "embryonic"),
        ("en", "epithelium of lens", "lens epithelial"),
        ("en", "kidney cortex", "cortex of the kidney"),
        ("en", "derailment of train", "train derailments"),
        ("en", "Dystrophy, Myotonic", "myotonic dystrophy"),
        ("en", "dysplastic patella", "patellar dysplasia"),
        ("en", "bridged sella", "bridging of the sella"),
        ("en", "wheelset", "wheel sets"),
        ("en", "head fold", "headfolds"),
        ("en", "non-syndromic deafness", "nonsyndromic deafness"),
        ("en", "Crohn disease", "Crohn’s disease"),
        ("en", "diabetes type 2", "diabetes type II"),
        ("en", "PELIZAEUS-MERZBACHER DISEASE", "Pelizaeus-Merzbacher disease"),
        ("en", "St. Pancras", "St. Pancras"),
        ("de", "Weiche", "Weichen"),
    ],
)
def test_a_label_matches_its_variants(found, lang, label, text):
    assert found(lang, [label], text) == [(text, label)]


@pytest.mark.parametrize(
    ("lang", "label", "text"),
    [
        ("fr", "marche", "le marché"),
        ("fr", "tâche", "une tache"),
        ("fr", "voie A", "la voie a été fermée"),
        ("fr", "DU", "le chef du train"),
        ("fr", "voie unique", "la voie, unique en son genre"),
        ("fr", "voie unique", "- la voie\n- unique"),
        ("fr", "chef de train", "le train de chef"),
        ("fr", "poste de commande", "le poste commande l’aiguille"),
        ("en", "train control", "control train"),
        ("en", "train staff", "trained staff and training staff"),
        ("en", "brake pipe", "brake the pipe"),
        ("en", "brake pipe", "the brake; pipe and hose"),
        ("en", "railway activity", "activities of the railway company"),
        ("en", "sign", "signal"),
        ("en", "organ", "organic"),
        ("en", "flank", "flanking"),
        ("en", "vitamin deficiency", "vitamin A deficiency"),
        ("en", "Tumors, Breast", "skin tumors, breast cancer"),
        ("en", "Mg", "5 mg"),
        ("en", "PD", "G6PD"),
        ("en", "TM", "Brand™"),
        ("en", "cat", "a CAT scan"),
        ("en", "ARE", "THE DOORS ARE CLOSED"),
    ],
)
def test_a_label_does_not_match_look_alikes(found, lang, label, text):
    assert found(lang, [label], text) == []


def test_a_label_from_a_name_may_lack_accents_and_links():
    names = {"urn:a": "agent train", "urn:b": "carre"}
    ontology = Ontology(
        {iri: Element(iri, "class", (Label(text, origin="name"),)) for iri, text in names.items()}
    )
    mentions = Pipeline(ontology, lang="fr").annotate("L’agent du train voit le carré.").mentions
    assert [mention.text for mention in mentions] == ["agent du train", "carré"]


def test_words_that_synonyms_swap_are_swapped_in_other_labels(ontology_of):
    taught = {part: [f"kidney {part}", f"renal {part}"] for part in ("cyst", "stone", "artery")}
    pipeline = Pipeline(ontology_of("en", failure=["kidney failure"], **taught), lang="en")
    assert [m.label for m in pipeline.annotate("renal failure").mentions] == ["kidney failure"]


def test_words_that_tell_elements_apart_are_not_swapped(ontology_of):
    taught = {part: [f"left {part}", f"right {part}"] for part in ("cyst", "stone", "artery")}
    ontology = ontology_of("en", a=["left rail"], b=["right rail"], c=["left door"], **taught)
    assert Pipeline(ontology, lang="en").annotate("the right door").mentions == []


def test_strict_matching_has_no_variants(found):
    text = "tumours of the cortex of the kidney, and kidney cortices"
    assert found("en", ["tumor", "kidney cortex"], text, strict=True) == [
        ("kidney cortices", "kidney cortex")
    ]


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_every_bundled_label_finds_its_own_element(railway, lang):
    pipeline = Pipeline(railway.ontology, lang=lang, unit="line")
    cases = {
        (label.text, element.iri)
        for element in railway.ontology.elements.values()
        for label in element.labels_in(lang)
    }
    mentions = pipeline.annotate("\n".join(sorted(text for text, _ in cases))).mentions
    assert cases - {(m.text, iri) for m in mentions for iri in (m.iri, *m.alternatives)} == set()


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: textwrap.fill(text, 30, break_on_hyphens=False),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("’", "'"),
        lambda text: text.replace("'", "’").replace(" de ", "\xa0de\u202f"),
        lambda text: text.replace("tion", "\xadtion"),
    ],
)
def test_typography_changes_nothing(railway, stand_in, retype):
    text = " ".join(stand_in.read_text(encoding="utf-8").split())
    expected = [mention.iri for mention in railway.annotate(text).mentions]
    assert len(expected) > 300
    assert [mention.iri for mention in railway.annotate(retype(text)).mentions] == expected


def test_caches_and_earlier_documents_change_nothing(railway, stand_in, tmp_path, monkeypatch):
    lines = stand_in.read_text(encoding="utf-8").splitlines()
    monkeypatch.setenv("ONTOSEG_CACHE", str(tmp_path))
    compiled, loaded = (Pipeline(railway.ontology, lang="fr") for _ in range(2))
    expected = [compiled.annotate(line).mentions for line in lines]
    assert list(tmp_path.iterdir())
    for pipeline in (loaded, pickle.loads(pickle.dumps(compiled))):
        assert [pipeline.annotate(line).mentions for line in reversed(lines)] == expected[::-1]


WORDS = "le la de d' a A à et ou se voie VOIE signal arrêt PN P.N. train s 1 ² ﬁ"
PIECES = [*WORDS.split(), *"-,.:()/'´\xad\u0301\n\t"]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=3).map(" ".join), min_size=1, max_size=4),
    st.lists(st.sampled_from([*PIECES, *" " * 20]), max_size=25).map("".join),
    st.sampled_from(["fr", "en"]),
    st.booleans(),
)
def test_outer_mentions_are_in_order_and_never_overlap(ontology_of, labels, text, lang, nested):
    ontology = ontology_of(lang, **{f"C{number}": [one] for number, one in enumerate(labels)})
    pipeline = Pipeline(ontology, lang=lang, nested=nested)
    mentions = pipeline.annotate(f"{text} {' '.join(labels)} ({text})").mentions
    edges = [edge for one in mentions if not one.nested for edge in (one.start, one.end)]
    assert edges == sorted(edges)
    assert all(mention.text == mention.text.strip() != "" for mention in mentions)
