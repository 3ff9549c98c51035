"""The noun phrases of a text that the ontology has no label for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.annotation.terms import is_content_word
from ontoseg.arrays import Bools, Ints, owners, ranges
from ontoseg.documents.markers import MARKER
from ontoseg.documents.structure import LEADER
from ontoseg.language.language import Language, words
from ontoseg.language.tokens import Tokens, Word, fold

# A phrase's shape has a letter for each token: N a noun, G a noun too general to stand alone,
# A an adjective or participle, L a linking preposition, D an article, and H a hyphen.
_LONGEST = 6
_LEADER_REACH = 24
#: A short word beside a number is a unit of measure or a reference: "50 km/h", "art. 7".
_BESIDE_NUMBER = re.compile(r"(?<=\d)\s?[a-zµ][A-Za-z]{0,2}\b(?:/\w+)?|\b[A-Za-z][a-z]{1,2}\.\s?\d")


@dataclass(frozen=True, eq=False)
class _Grammar:
    """Hashed by identity, since the hash of a pattern goes through all of its code."""

    phrase: re.Pattern[str]
    #: The shape of what comes before the head noun.
    before_head: re.Pattern[str]
    links: frozenset[str]
    articles: frozenset[str]
    participles: tuple[str, ...]
    #: Lemmas with which a text points at its own parts, or that belong to a set phrase.
    pointers: frozenset[str]


_FRENCH = _Grammar(
    re.compile("[NG](?:H[NGA]|[NA]|LD?[NG])*"),
    re.compile(""),
    words("de d' du des à au aux en"),
    words("la l'"),
    ("é", "ée", "és", "ées"),
    words(
        """alinéa annexe article chapitre paragraphe présent présente suivant précédent dernier visé
        visée cas égard"""
    ),
)
_ENGLISH = _Grammar(
    re.compile("(?:[NGA]H?)*[NG](?:L(?:[NGA]H?)*[NG])?"),
    re.compile("(?:[NGA]H?(?=[NGA]))*"),
    words("of"),
    words(""),
    ("ed", "ing"),
    words("annex chapter paragraph subparagraph subsection following respect case accordance"),
)


class Phrase(NamedTuple):
    #: The lemmas of its content words, which its inflected forms share.
    key: tuple[str, ...]
    #: As it would be written in a label.
    form: str
    start: int
    end: int
    #: The class that its head names, of which it is likely a kind.
    broader: str | None


def unknown_phrases(annotated: AnnotatedText) -> Iterator[Phrase]:
    """Each may hold whole mentions, but neither is one nor cuts through one."""
    tokens, lookups, language = annotated.tokens, annotated.lookups, annotated.language
    grammar = _grammar_of(language)
    letter_of_word = np.array([_letter(word, language, grammar) for word in tokens.words], "S1")
    letters = letter_of_word[tokens.word]
    in_mention = np.zeros(len(tokens), np.bool_)
    in_mention[ranges(lookups.first, lookups.stop)] = True
    letters[(letters == b"N") & ~annotated.significant & ~in_mention] = b"G"
    letters[_apparatus(annotated) & ~in_mention] = b"."
    # A hyphen with a space on each side is a dash.
    is_spaced = (tokens.start[1:-1] > tokens.end[:-2]) & (tokens.end[1:-1] < tokens.start[2:])
    letters[1:-1][(letters[1:-1] == b"H") & is_spaced] = b"."
    shape, unit = letters.tobytes().decode(), owners(annotated.unit_offsets).tolist()
    mention_at = np.full(len(tokens) + 1, -1)
    mention_at[:-1][in_mention] = np.repeat(np.arange(len(lookups)), lookups.stop - lookups.first)
    mention, may_cut = mention_at.tolist(), _may_cut(tokens, letters, mention_at).tolist()
    word_at = list(map(list(tokens.words).__getitem__, tokens.word.tolist()))
    keys, is_content = [word.keys[0] for word in word_at], [letter in "NGA" for letter in shape]
    starts, ends, text = tokens.start.tolist(), tokens.end.tolist(), annotated.document.text
    classes = [one.iri if one.kind == "class" else None for one in lookups.elements]
    as_label = cache(_as_label)

    for first in compress(range(len(shape)), is_content):
        for length, head in _phrases_opening(shape[first : first + _LONGEST], grammar):
            last, stop = first + length - 1, first + length
            is_known = mention[first] == mention[last] >= 0
            if is_known or unit[first] != unit[last] or not (may_cut[first] and may_cut[stop]):
                continue
            start, end, named = starts[first], ends[last], mention[first + head]
            yield Phrase(
                tuple(compress(keys[first:stop], is_content[first:stop])),
                as_label(text[start:end], word_at[first], length),
                start,
                end,
                classes[named] if named >= 0 else None,
            )


def _may_cut(tokens: Tokens, letters: NDArray[np.bytes_], mention_at: Ints) -> Bools:
    """Before each token and after the last: anywhere but inside a compound or a mention."""
    is_hyphen, mention = letters == b"H", mention_at[:-1]
    is_glued = (is_hyphen[:-1] | is_hyphen[1:]) & (tokens.end[:-1] == tokens.start[1:])
    may_cut = np.ones(len(tokens) + 1, np.bool_)
    may_cut[1:-1] = ~is_glued & ((mention[1:] < 0) | (mention[1:] != mention[:-1]))
    return may_cut


def _as_label(written: str, opener: Word, length: int) -> str:
    form = " ".join(fold(written).split())
    if opener.lemma.islower() and opener.pos != "PROPN":
        return opener.lemma if length == 1 else _in_lower_case(form)
    return form


@cache
def _grammar_of(language: Language) -> _Grammar:
    """Another language takes the shapes of the one with its word order, and its own links."""
    variation = language.variation
    if not variation.links:  # its word order is not known
        return _FRENCH if language.elides else _ENGLISH
    like = _ENGLISH if variation.head_last else _FRENCH
    if language.code in ("en", "fr"):
        return like
    articles = frozenset(
        word for word, link in variation.links.items() if link == variation.article
    )
    links = frozenset(variation.links) - articles
    return replace(like, links=links, articles=articles, participles=variation.participles)


def _apparatus(annotated: AnnotatedText) -> Bools:
    """Which tokens number the text, measure something, or repeat a heading on a contents page."""
    text, tokens = annotated.document.text, annotated.tokens
    spans = [found.span() for found in _BESIDE_NUMBER.finditer(text)]
    blocks = annotated.document.blocks
    for start, end in (annotated.units if blocks is None else blocks).tolist():
        if LEADER.search(text, max(start, end - _LEADER_REACH), end):
            spans.append((start, end))
        elif marker := MARKER.match(text, start, end):
            spans.append(marker.span())
    first, stop = tokens.at(np.array(spans, np.int64).reshape(-1, 2)).T
    found = np.zeros(len(tokens), np.bool_)
    found[ranges(first, stop)] = True
    return found


@cache
def _phrases_opening(shape: str, grammar: _Grammar) -> list[tuple[int, int]]:
    """The length of each phrase that the shape begins with, and the place of its head."""
    return [
        (length, before.end())
        for length in range(1, len(shape) + 1)
        if "N" in shape[:length] and grammar.phrase.fullmatch(shape, 0, length)
        if (before := grammar.before_head.match(shape, 0, length))
    ]


def _letter(word: Word, language: Language, grammar: _Grammar) -> str:
    form = fold(word.text).lower()
    if form == "-":
        return "H"
    if word.lemma.lower() in grammar.pointers:
        return "."
    if form in grammar.links or form in grammar.articles:
        return "L" if form in grammar.links else "D"
    if word.pos in ("NOUN", "PROPN") and len(form) > 1:
        return "N" if is_content_word(word, language) else "G"
    modifies = word.pos == "ADJ" or (word.pos == "VERB" and form.endswith(grammar.participles))
    return "A" if modifies and is_content_word(word, language) else "."


def _in_lower_case(form: str) -> str:
    """Less the capitals of a heading or of a sentence's start. A name keeps its own."""
    return form.lower() if form.isupper() or form[1:].islower() else form
