import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoseg.language import get_language, tokens
from ontoseg.language.tokens import SPACES, split_words, tokenize


def strings(text, lang):
    found = tokenize(text, get_language(lang))
    assert [text[start:end] for start, end in zip(found.start, found.end, strict=True)] == [
        found.forms[form] for form in found.form
    ]
    return [found.forms[form] for form in found.form]


@given(st.text(), st.sampled_from(["fr", "en"]))
def test_tokens_hold_all_but_the_spaces(text, lang):
    assert "".join(strings(text, lang)) == "".join(sign for sign in text if sign not in SPACES)


@settings(max_examples=500)
@given(st.text("asStré 1٣.,;)'’ʼ-_\n\xa0\xad\u0301²", max_size=12), st.sampled_from(["fr", "en"]))
def test_labels_and_texts_are_split_alike(text, lang):
    assert [token[0] for token in split_words(text, get_language(lang))] == strings(text, lang)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("fr", "L’agent-circulation d'Albi", "L’ agent - circulation d' Albi"),
        ("fr", "TVM430 à 2,5 km", "TVM 430 à 2,5 km"),
        ("fr", "le ‘carré’ fermé", "le ‘ carré ’ fermé"),
        ("en", "the driver’s cab", "the driver ’s cab"),
    ],
)
def test_splitting(lang, text, expected):
    assert strings(text, lang) == expected.split()


def test_a_long_text_is_read_in_blocks(monkeypatch):
    monkeypatch.setattr(tokens, "_BLOCK", 7)
    assert (
        strings("le train part  à l’heure " * 3, "fr")
        == ["le", "train", "part", "à", "l’", "heure"] * 3
    )
