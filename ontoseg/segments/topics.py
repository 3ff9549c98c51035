"""What each segment is about: its title, its concepts, and what changes where it starts."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ontoseg.annotation.annotated import AnnotatedText
from ontoseg.arrays import owners

_TITLE_TERMS = 3
_REASON_TERMS = 3
# At equal counts, a concept names a topic better than a bare noun, and a noun better than a verb
# or a symbol such as "km".
_CONCEPT_WEIGHT, _WEAK_WEIGHT = 2.0, 0.4
_SYMBOL_LENGTH = 2
# The words of a table name a segment only if it has no prose.
_ASIDE_WEIGHT = 1e-3


class Concept(NamedTuple):
    iri: str
    label: str
    mentions: int


class Reason(NamedTuple):
    """The concepts and terms that end at a boundary, and those that begin there."""

    ending: tuple[str, ...]
    beginning: tuple[str, ...]


class Topics:
    """The terms of the segments `edges[i] : edges[i + 1]`, each ranked by tf-idf."""

    def __init__(self, annotated: AnnotatedText, edges: Sequence[int]) -> None:
        evidence, language = annotated.vectors, annotated.language.code
        self._vocabulary = evidence.vocabulary
        elements = {element.iri: element for element in annotated.lookups.elements}
        self._is_concept = [term in elements for term in self._vocabulary]
        self._names = [
            elements[term].label(language) if term in elements else term
            for term in self._vocabulary
        ]
        size = max(len(self._vocabulary), 1)
        segment = owners(evidence.offsets[list(edges)]).astype(np.int64)
        pairs, pair, counts = np.unique(
            segment * size + evidence.terms, return_inverse=True, return_counts=True
        )
        segment, term = np.divmod(pairs, size)
        say = np.where(annotated.asides, _ASIDE_WEIGHT, 1)[owners(evidence.offsets)]
        votes = np.bincount(pair, say, len(pairs))
        rarity = np.log(len(edges) / np.bincount(term)[term])
        verbs = {word.lemma for word in annotated.tokens.words if word.pos == "VERB"}
        is_weak = [term in verbs or len(term) <= _SYMBOL_LENGTH for term in self._vocabulary]
        weight = np.where(is_weak, _WEAK_WEIGHT, 1)
        weight = np.where(self._is_concept, _CONCEPT_WEIGHT, weight)[term]
        weight *= np.log1p(votes) * np.sqrt(votes) * rarity
        order = np.lexsort((-weight, segment))
        self._weights = weight[order]
        self._terms, self._counts = term[order].tolist(), counts[order].tolist()
        self._offsets = np.searchsorted(segment, np.arange(len(edges))).tolist()

    def title(self, segment: int) -> str:
        """The most telling terms, none of them part of another."""
        chosen: list[str] = []
        for term in self._ranked(segment):
            name = self._names[term]
            if not any(name in other or other in name for other in chosen):
                chosen.append(name)
            if len(chosen) == _TITLE_TERMS:
                break
        title = ", ".join(chosen)
        return title[:1].upper() + title[1:]

    def concepts(self, segment: int) -> tuple[Concept, ...]:
        counts = self._counts[self._offsets[segment] : self._offsets[segment + 1]]
        return tuple(
            Concept(self._vocabulary[term], self._names[term], count)
            for term, count in zip(self._ranked(segment), counts, strict=True)
            if self._is_concept[term]
        )

    def vector(self, segment: int) -> dict[int, float]:
        weights = self._weights[self._offsets[segment] : self._offsets[segment + 1]]
        return dict(zip(self._ranked(segment), weights.tolist(), strict=True))

    def reason(self, segment: int) -> Reason:
        return Reason(self._only_in(segment - 1, segment), self._only_in(segment, segment - 1))

    def _only_in(self, segment: int, other: int) -> tuple[str, ...]:
        shared = set(self._ranked(other))
        own = (self._names[term] for term in self._ranked(segment) if term not in shared)
        return tuple(islice(own, _REASON_TERMS))

    def _ranked(self, segment: int) -> list[int]:
        terms: list[int] = self._terms[self._offsets[segment] : self._offsets[segment + 1]]
        return terms
