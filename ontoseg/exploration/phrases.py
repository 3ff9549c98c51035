"""The noun phrases of a text that the ontology has no label for."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.annotation.terms import is_content_word
from ontoseg.arrays import Bools, owners, ranges
from ontoseg.documents.markers import MARKER
from ontoseg.documents.structure import LEADER
from ontoseg.language.language import Language, words
from ontoseg.language.tokens import Word, fold

# A phrase's shape has a letter for each token: N a noun, G a noun too general to stand alone,
# A an adjective or participle, L a linking preposition, D an article, and H a hyphen.
_LONGEST = 6
_LEADER_REACH = 24
#: A short word beside a number is a unit of measure or a reference: "50 km/h", "art. 7".
_BESIDE_NUMBER = re.compile(r"(?<=\d)\s?[a-zµ][A-Za-z]{0,2}\b(?:/\w+)?|\b[A-Za-z][a-z]{1,2}\.\s?\d")


class _Grammar(NamedTuple):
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
    mention = mention_at.tolist()
    keys = [tokens.words[word].keys[0] for word in tokens.word.tolist()]
    starts, ends, text = tokens.start.tolist(), tokens.end.tolist(), annotated.document.text

    def can_cut(at: int) -> bool:
        in_compound = "H" in shape[max(at - 1, 0) : at + 1] and 0 < at < len(shape)
        is_glued = in_compound and ends[at - 1] == starts[at]
        return not is_glued and (mention[at] < 0 or mention[at] != mention[at - 1])

    for first in (found.start() for found in re.finditer("[NGA]", shape)):
        for length, head in _phrases_opening(shape[first : first + _LONGEST], grammar):
            last = first + length - 1
            is_known = mention[first] == mention[last] >= 0
            if is_known or unit[first] != unit[last] or not (can_cut(first) and can_cut(last + 1)):
                continue
            form = " ".join(fold(text[starts[first] : ends[last]]).split())
            opener = tokens.words[tokens.word[first]]
            if opener.lemma.islower() and opener.pos != "PROPN":
                form = opener.lemma if length == 1 else _in_lower_case(form)
            named = mention[first + head]
            element = lookups.rules[named].element if named >= 0 else None
            yield Phrase(
                tuple(keys[at] for at in range(first, last + 1) if shape[at] in "NGA"),
                form,
                starts[first],
                ends[last],
                element.iri if element and element.kind == "class" else None,
            )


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
    return like._replace(links=links, articles=articles, participles=variation.participles)


def _apparatus(annotated: AnnotatedText) -> Bools:
    """Which tokens number the text, measure something, or repeat a heading on a contents page."""
    text, starts = annotated.document.text, annotated.tokens.start
    spans = [found.span() for found in _BESIDE_NUMBER.finditer(text)]
    blocks = annotated.document.blocks
    for start, end in (annotated.units if blocks is None else blocks).tolist():
        if LEADER.search(text, max(start, end - _LEADER_REACH), end):
            spans.append((start, end))
        elif marker := MARKER.match(text, start, end):
            spans.append(marker.span())
    first, stop = starts.searchsorted(np.array(spans, np.int64).reshape(-1, 2)).T
    found = np.zeros(len(starts), np.bool_)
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
