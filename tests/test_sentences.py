import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ontoseg.documents.document import Document
from ontoseg.documents.reading import parse_bytes, parse_text
from ontoseg.documents.units import UNITS, gap_prior, split_units
from ontoseg.language import get_language
from ontoseg.language.tokens import SPACES, tokenize


def units(text, lang="fr", unit="sentence"):
    spans = split_units(parse_text(text), unit, get_language(lang))
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("fr", "Voir l’art. R. 2221-3 du code.|M. Durand le cite p. 12.|E. coli est absent."),
        ("fr", "Il appelle M. Le Gall et MM. Roy et Blanc.|Ils viennent."),
        ("fr", "Il gagne la voie A.|Le train attend à 300 m.|Personne ne bouge."),
        ("fr", "Il roule à 30 km/h.|Paris est loin.|Il gèle à 0 °C.|Dijon approche."),
        ("fr", "Il dit : « Arrêtez le train ! » puis raccroche.|Rien ne bouge."),
        ("fr", "Il dit : « Train arrêté. Voie libre. »|« Reçu. »|Fin."),
        ("fr", "Qui parle ?|Le poste…|Répondez !|Été comme hiver."),
        ("fr", "3.4.1. Le train s’arrête.|3.4.2. Il repart.|Art. 12. Le poste répond."),
        ("fr", "Il faut : 1. Fermer le signal ; 2. Aviser le poste.|C’est tout."),
        ("fr", "Freins, feux, etc. sont vus.|Roues, essieux, etc.|Tout l’est (cf. Annexe B)."),
        ("fr", "La S.N.C.F. Réseau gère 2.5 km.|Voir la réf. 4 et www.exemple.fr."),
        ("en", "Dr. J. A. Smith et al. (2001) grew it, e.g. In vitro.|See Fig. 2.|It died."),
        ("en", 'He said "Stop."|Then he left.[3]|mRNA fell.|p53 rose.'),
        ("en", "It is made in the U.S.|The rest is not.|No. 5 is."),
        ("en", "no capitals here.|still two sentences."),
        ("de", "Das gilt bzw. Teile davon.|Der Zug hält."),
    ],
)
def test_sentences(lang, marked):
    assert units(marked.replace("|", " "), lang) == marked.split("|")


def test_each_list_item_is_a_sentence():
    lines = ["Il vérifie :", "- les freins", "- les feux ;", "a) avant,", "b) après", "1. Partir."]
    assert units("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "text", ["Le train arrive à\nParis.", "Voir l’art.\nR. 2221-3.", "On y trouve E.\ncoli."]
)
def test_a_lone_wrap_does_not_end_a_sentence(text):
    assert units(text) == [text]


def test_lines_stand_as_they_are():
    text = "Un. Deux\r\n\r\n  trois\x85quatre \n\xa0\ncinq\rsix"
    assert units(text, unit="line") == ["Un. Deux", "trois\x85quatre", "cinq", "six"]


def test_paragraphs_are_parted_by_blank_lines_or_else_by_line_ends():
    assert units("Un.\nDeux.\n\nTrois.", unit="paragraph") == ["Un.\nDeux.", "Trois."]
    assert units("Un. Deux.\nTrois.", unit="paragraph") == ["Un. Deux.", "Trois."]
    letter = ["Madame,\nLe train part à midi.", "Il arrive le soir."]
    assert units("\n".join(letter), unit="paragraph") == letter


def test_a_bare_document_has_units_too():
    found = split_units(Document("Un. Deux\n\nTrois"), "sentence", get_language("fr"))
    assert found.tolist() == [[0, 3], [4, 8], [10, 15]]


FRAGMENTS = st.sampled_from(
    [
        *SPACES,
        *".!?:«»\"'()#|-=•\xad\u0301",
        *["\n", "\n\n", "\r\n", ". ", "\n# ", "\n- ", "\n1. ", "\n1.1 ", "\n===\n", "\n```\n"],
        *["Titre", "Glossaire", "mot", "M", "l’", "3,5", "Article 2", "....4", "<p>", "<h1>"],
    ]
)
TEXTS = st.lists(FRAGMENTS | FRAGMENTS | st.text(max_size=3), max_size=40).map("".join)


def assert_units_cover(document):
    text, language = document.text, get_language("fr")
    tokens = tokenize(text, language)
    for unit in UNITS:
        spans = split_units(document, unit, language)
        assert (np.diff(spans.ravel()) > 0).all()
        owner = spans[:, 0].searchsorted(tokens.start, "right") - 1
        assert (owner >= 0).all() and (tokens.end <= spans[owner, 1]).all()
        assert set(spans[:, 0]) <= set(tokens.start) and set(spans[:, 1]) <= set(tokens.end)
        assert len(gap_prior(document, spans)) == max(len(spans) - 1, 0)
        if unit != "line":
            assert {one[:2] for one in document.headings} <= set(map(tuple, spans.tolist()))


@given(TEXTS)
@example("# Abc\n---")
def test_units_hold_every_token_whole(text):
    document = parse_text(text)
    assert document.text == text
    assert_units_cover(document)


@given(TEXTS, st.sampled_from(["a.md", "a.html"]))
def test_units_hold_every_token_of_marked_up_text(text, name):
    printable = "".join(one for one in text if one.isprintable() or one in SPACES)
    assert_units_cover(parse_bytes(printable.encode(), name))
