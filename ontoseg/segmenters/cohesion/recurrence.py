"""How far away, and how densely, each unit's terms come back. No measure names a word."""

from typing import NamedTuple, Self

import numpy as np

from ontoseg.arrays import Floats, Ints
from ontoseg.segmenters.cohesion.windows import Terms, rarity

#: The distance to a term's next use falls in a bin that ends at one of these, or later, or never.
_DISTANCES = np.array([1, 2, 4, 8, 16, 40])
_NEVER = len(_DISTANCES) + 1
_BINS = _NEVER + 1
#: The first terms of a sentence tend to be its subject.
_HEAD = 3


class _Uses(NamedTuple):
    """Each term once for each unit that holds it, by term and then by unit.

    Words come in bursts, so a second use in the same unit says little.
    """

    size: int
    #: Where in the window's terms.
    place: Ints
    unit: Ints
    is_first: Ints
    #: The number of units that hold the term.
    spread: Ints
    #: The bins of the distances to the term's previous and next units.
    back: Ints
    ahead: Ints

    @classmethod
    def of(cls, terms: Ints, units: Ints, size: int) -> Self:
        keys, place = np.unique(terms.astype(np.int64) * size + units, return_index=True)
        term, unit = np.divmod(keys, size)
        is_first, back = np.ones(len(keys), np.int64), np.full(len(keys) + 1, _NEVER)
        is_first[1:] = term[1:] != term[:-1]
        bins = _DISTANCES.searchsorted(np.arange(size))
        back[1:-1] = np.where(is_first[1:], _NEVER, bins[unit[1:] - unit[:-1]])
        number = is_first.cumsum()
        return cls(size, place, unit, is_first, np.bincount(number)[number], back[:-1], back[1:])

    def totals(self, weights: Floats) -> Floats:
        return np.asarray(np.bincount(self.unit, weights, self.size), np.float64)

    def by_distance(self, weights: Floats) -> Floats:
        """For each bin of distance, back and ahead, the weight that each unit has there."""
        cells = 2 * _BINS * self.size
        totals = np.bincount(self.back * self.size + self.unit, weights, cells)
        totals += np.bincount((_BINS + self.ahead) * self.size + self.unit, weights, cells)
        return np.asarray(totals, np.float64).reshape(-1, self.size)

    def vectors(self, weights: Floats) -> Floats:
        """A row of length 1 for each unit, less the terms that no other unit holds."""
        weights = weights / np.sqrt(self.totals(weights**2) + 1e-9)[self.unit]
        shared = self.spread > 1
        column = self.is_first[shared].cumsum()
        vectors = np.zeros((self.size, column.max(initial=0) + 1), np.float32)
        vectors[self.unit[shared], column] = weights[shared]
        return vectors


def recurrence(terms: Terms, size: int) -> tuple[Floats, Floats]:
    """A row for each measure with a column for each unit; then the units' term vectors."""
    uses = _Uses.of(terms.ids, terms.units, size)
    rare = rarity(uses.spread, size)
    worth, rank = terms.weights[uses.place], terms.ranks[uses.place]
    weights = rare * worth
    # A term that just two or three units share says far more than one that is merely uncommon.
    telling = rare * rare * rare * worth**0.35
    mass = uses.totals(weights) + 1
    # A section tends to open by naming the subject of the whole text.
    pervasive = worth * (uses.spread - 1) / size
    shares = [
        uses.by_distance(telling) / (uses.totals(telling) + 1),
        uses.by_distance(np.maximum(rare - weights, 0)) / mass,
        uses.by_distance(weights * (rank < _HEAD) / (1 + rank)),
        _phrases(terms, size) / mass,
        uses.totals(pervasive),
        uses.totals(pervasive / (1 + rank)),
    ]
    return np.vstack([np.log(mass), np.sqrt(np.vstack(shares))]), uses.vectors(telling)


def _phrases(terms: Terms, size: int) -> Floats:
    second = np.flatnonzero(terms.ranks)
    pairs = terms.ids[second].astype(np.int64) * (terms.ids.max(initial=0) + 1)
    uses = _Uses.of(pairs + terms.ids[second - 1], terms.units[second], size)
    return uses.by_distance(1 / np.sqrt(uses.spread))
