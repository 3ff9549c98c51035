"""All that a segmenter may see. A representation makes it, and any segmenter reads it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from ontoseg.arrays import Bools, Floats, Ints, offsets_of, owners

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Meanings(NamedTuple):
    """Where each unit's words and mentions lie in a space, in which related ones are close."""

    #: Unit `i` has the vectors `vectors[rows[offsets[i] : offsets[i + 1]]]`.
    rows: Ints
    offsets: Ints
    vectors: Floats

    def silenced(self, units: Bools) -> "Meanings":
        return Meanings(*_emptied(self.rows, self.offsets, units), self.vectors)


@dataclass(frozen=True)
class Evidence:
    #: Term ids in the order of the text. Unit `i` has `terms[offsets[i] : offsets[i + 1]]`.
    terms: Ints
    offsets: Ints
    #: What each id stands for: a stem, a lemma, or an ontology element's IRI.
    vocabulary: Sequence[str]
    #: The number of words in each unit, function words included.
    sizes: Ints
    #: What the layout says of each gap, as log odds: +inf forces a cut and -inf forbids one.
    prior: Floats
    #: How much one occurrence of each term of the vocabulary counts, if not 1.
    weights: Floats | None = None
    #: A row per unit, such as a sentence embedding.
    dense: Floats | None = None
    #: A row per unit: the kinds of function word that open it and occur in it.
    cues: Ints | None = None
    #: By the way that words are used in general, and by the ontology.
    general: Meanings | None = None
    ontology: Meanings | None = None

    @classmethod
    def of(cls, units: Iterable[Iterable[Hashable]]) -> Self:
        """Evidence from terms that the caller has already: a list of them for each unit."""
        ids: dict[Hashable, int] = {}
        rows = [[ids.setdefault(term, len(ids)) for term in unit] for unit in units]
        sizes = np.array([len(row) for row in rows], np.int64)
        terms = np.array([term for row in rows for term in row], np.int32)
        prior = np.zeros(max(len(rows) - 1, 0))
        return cls(terms, offsets_of(sizes), list(map(str, ids)), sizes, prior)

    def __len__(self) -> int:
        """The number of units."""
        return len(self.sizes)

    def silenced(self, units: Bools) -> Self:
        """The same, with no terms in the given units."""
        if not units.any():
            return self
        terms, offsets = _emptied(self.terms, self.offsets, units)
        general, ontology = (one and one.silenced(units) for one in (self.general, self.ontology))
        return replace(self, terms=terms, offsets=offsets, general=general, ontology=ontology)

    @cached_property
    def counts(self) -> "csr_array":
        """The units' vectors: a row per unit and a column per term."""
        from scipy.sparse import csr_array  # slow to import, and not every method needs it

        values = np.ones(len(self.terms)) if self.weights is None else self.weights[self.terms]
        shape = len(self), len(self.vocabulary)
        return csr_array((values, (owners(self.offsets), self.terms)), shape=shape)


def _emptied(items: Ints, offsets: Ints, units: Bools) -> tuple[Ints, Ints]:
    lengths = np.diff(offsets)
    return items[~np.repeat(units, lengths)], offsets_of(lengths * ~units)
