"""The annotations that GATE grammars expect to find: Token, SpaceToken, Sentence, Split, Lookup."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from ontoseg.annotation.mentions import Lookups
from ontoseg.arrays import Ints
from ontoseg.language.language import Language
from ontoseg.language.tokens import SPACES, WORD_CACHE_SIZE, Tokens
from ontoseg.ontology.model import Ontology
from ontoseg.ontology.vocabulary import local_name
from ontoseg.rules.jape.sheet import EMPTY, Features, Layer, Sheet

_LINE_BREAKS = "\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029"
_SPACE_TOKEN = re.compile(rf"\r\n|[\t{_LINE_BREAKS}]|(?:(?![\t{_LINE_BREAKS}])[{SPACES}])+")
_BLANK = re.compile(f"[{SPACES}]+")
_SPLITS = (Features(kind="internal"), Features(kind="external"))
_STOPS = frozenset(".!?…")

#: From an element's IRI and the label that matched, to the features of a Lookup.
Describer = Callable[[str, str], Features]


def make_sheet(
    text: str, tokens: Tokens, units: Ints, lookups: Lookups, describe: Describer | None
) -> Sheet:
    return Sheet(
        text,
        units,
        {
            "Token": lambda: Layer.of(tokens.start, tokens.end, tokens.word, list(tokens.words)),
            "SpaceToken": partial(_space_tokens, text),
            "Sentence": partial(_sentences, units),
            "Split": partial(_splits, text, tokens, units),
            "Lookup": partial(_lookups, tokens, lookups, describe),
        },
    )


def describer(ontology: Ontology, language: Language) -> Describer:
    @lru_cache(WORD_CACHE_SIZE)
    def describe(iri: str, matched: str) -> Features:
        element = ontology.elements[iri]
        return Features(
            {"class": element.name},
            iri=iri,
            label=element.label(language.code),
            matched=matched,
            kind=element.kind,
            majorType=local_name([iri, *ontology.ancestors(iri)][-1]),
            minorType=element.name,
        )

    return describe


def _space_tokens(text: str) -> Layer:
    """A run of spaces is one, and so is each tab and line break."""
    strings: dict[str, int] = {}
    rows = [
        (*space.span(), strings.setdefault(space[0], len(strings)))
        for space in _SPACE_TOKEN.finditer(text)
    ]
    records = [
        Features(
            string=string,
            length=len(string),
            kind="control" if string[0] in f"\t{_LINE_BREAKS}" else "space",
        )
        for string in strings
    ]
    return _layer_of(rows, records)


def _sentences(units: Ints) -> Layer:
    return Layer.of(units[:, 0], units[:, 1], np.zeros(len(units), np.int64), [Features()])


def _splits(text: str, tokens: Tokens, units: Ints) -> Layer:
    """Internal on the sign that ends a unit, or else external, on the blank that follows it."""
    stop = tokens.at(units[:, 1])
    last = stop[stop > tokens.at(units[:, 0])] - 1
    rows = []
    for start, end in zip(tokens.start[last].tolist(), tokens.end[last].tolist(), strict=True):
        if text[start] in _STOPS:
            rows.append((start, end, 0))
        elif blank := _BLANK.match(text, end):
            rows.append((end, blank.end(), 1))
    return _layer_of(rows, _SPLITS)


def _layer_of(rows: list[tuple[int, int, int]], records: Sequence[Features]) -> Layer:
    start, end, record = np.array(rows, np.int64).reshape(-1, 3).T
    return Layer.of(start, end, record, records)


def _lookups(tokens: Tokens, lookups: Lookups, describe: Describer | None) -> Layer:
    if describe is None:
        return EMPTY
    # By identity, since a rule's hash would go through all of its element.
    ids = list(map(id, lookups.rules))
    distinct = dict(zip(ids, lookups.rules, strict=True))
    numbers = dict(zip(distinct, range(len(distinct)), strict=True))
    record = np.array(list(map(numbers.__getitem__, ids)), np.int64)
    records = [describe(rule.element.iri, rule.label.text) for rule in distinct.values()]
    return Layer.of(tokens.start[lookups.first], tokens.end[lookups.stop - 1], record, records)
