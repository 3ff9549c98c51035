"""What the network sees of each unit and of the gap after it.

No feature names a word: each says how far away, and how densely, the unit's terms come back.
"""

from typing import NamedTuple

import numpy as np

from ontoseg.annotation.cues import CUES
from ontoseg.arrays import Floats, Ints

#: How many units on each side of a gap are compared as blocks.
_WIDTHS = np.array([1, 2, 3, 5, 8, 13, 21, 34, 55])
#: A unit's similarities to its neighbours are averaged between these distances.
_RINGS = np.array([1, 2, 3, 4, 5, 7, 11, 17, 33])
#: The distance to a term's next use falls in a bin that ends at one of these, or later, or never.
_DISTANCES = np.array([1, 2, 4, 8, 16, 40])
_NEVER = len(_DISTANCES) + 1
_BINS = _NEVER + 1
#: The first terms of a sentence tend to be its subject.
_HEAD = 3


class Window(NamedTuple):
    """A run of two or more units, few enough for each to be compared with every other."""

    terms: Ints
    #: For each of `terms`, how much it counts and the unit that holds it.
    weights: Floats
    units: Ints
    sizes: Ints
    cues: Ints | None
    dense: Floats | None


class _Uses(NamedTuple):
    """Each term once for each unit that holds it, by term and then by unit.

    Words come in bursts, so a second use in the same unit says little.
    """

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
    def of(cls, terms: Ints, units: Ints, size: int) -> "_Uses":
        keys, place = np.unique(terms.astype(np.int64) * size + units, return_index=True)
        term, unit = np.divmod(keys, size)
        is_first, back = np.ones(len(keys), np.int64), np.full(len(keys) + 1, _NEVER)
        is_first[1:] = term[1:] != term[:-1]
        bins = _DISTANCES.searchsorted(np.arange(size))
        back[1:-1] = np.where(is_first[1:], _NEVER, bins[unit[1:] - unit[:-1]])
        number = is_first.cumsum()
        return cls(place, unit, is_first, np.bincount(number)[number], back[:-1], back[1:])

    def recurrence(self, weights: Floats, size: int) -> Floats:
        """For each unit, the weight of its terms in each bin of distance, back and ahead."""
        slots = self.unit * 2 * _BINS
        totals = np.bincount(slots + self.back, weights, size * 2 * _BINS)
        totals += np.bincount(slots + _BINS + self.ahead, weights, size * 2 * _BINS)
        return totals.reshape(size, -1)


def features(window: Window) -> Floats:
    """A row per unit."""
    size = len(window.sizes)
    uses = _Uses.of(window.terms, window.units, size)
    rarity = np.log((size + 2) / (uses.spread + 0.5)) / np.log((size + 2) / 1.5)
    weights = rarity * window.weights[uses.place]
    mass = np.bincount(uses.unit, weights, size)[:, None] + 1
    rank = uses.place - window.units.searchsorted(np.arange(size))[uses.unit]
    cosines = _cosines(uses, weights, size)
    shares = [
        uses.recurrence(weights, size) / mass,
        uses.recurrence(np.maximum(rarity - weights, 0), size) / mass,
        uses.recurrence(weights * (rank < _HEAD) / (1 + rank), size),
        _phrase_recurrence(window) / mass,
        _rings(cosines),
        cosines.mean(axis=1, keepdims=True),
        cosines.max(axis=1, keepdims=True),
    ]
    columns = [
        np.zeros((size, CUES)) if window.cues is None else window.cues,
        _shape(window.sizes, mass[:, 0]),
        np.sqrt(np.concatenate(shares, axis=1, dtype=np.float32)),
        _contrast(cosines),
    ]
    if window.dense is not None:
        columns += _dense_features(window.dense)
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _shape(sizes: Ints, mass: Floats) -> Floats:
    """The unit's length, the window's, and how near the unit is to either end."""
    length, place = np.log1p(sizes), np.log(np.arange(1, len(sizes) + 1))
    near = np.minimum(place, 3)
    whole = np.full(len(sizes), place[-1])
    return np.array([length, length - length.mean(), np.log(mass), whole, near, near[::-1]]).T


def _phrase_recurrence(window: Window) -> Floats:
    size, inside = len(window.sizes), window.units[1:] == window.units[:-1]
    pairs = (
        window.terms[1:].astype(np.int64) * (window.terms.max(initial=0) + 1) + window.terms[:-1]
    )
    uses = _Uses.of(pairs[inside], window.units[1:][inside], size)
    return uses.recurrence(1 / np.sqrt(uses.spread), size)


def _cosines(uses: _Uses, weights: Floats, size: int) -> Floats:
    """Between every two units, with 0 on the diagonal."""
    weights = weights / np.sqrt(np.bincount(uses.unit, weights**2, size) + 1e-9)[uses.unit]
    shared = uses.spread > 1
    column = uses.is_first[shared].cumsum()
    vectors = np.zeros((size, column.max(initial=0) + 1), np.float32)
    vectors[uses.unit[shared], column] = weights[shared]
    return _products(vectors)


def _products(vectors: Floats) -> Floats:
    products = vectors @ vectors.T
    np.fill_diagonal(products, 0)
    return products


def _rings(similarities: Floats) -> Floats:
    """Each unit's mean similarity to those at each range of distances, back and ahead."""
    size, reach = len(similarities), _RINGS[-1] - 1
    padded = np.zeros((size + 1, size + 2 * reach), np.float32)
    padded[:size, reach:-reach] = similarities
    # Rows that are one cell longer put each diagonal in a column.
    band = padded.ravel()[: size * (size + 2 * reach + 1)].reshape(size, -1)
    starts, widths = _RINGS[:-1] - 1, np.diff(_RINGS)
    sides = band[:, reach - 1 :: -1], band[:, reach + 1 : 2 * reach + 1]
    return np.hstack([np.add.reduceat(side, starts, axis=1) / widths for side in sides])


def _across(similarities: Floats) -> tuple[Floats, Ints]:
    """The sum and the number of the similarities between the blocks on each side of each gap."""
    size = len(similarities)
    totals = np.zeros((size + 1, size + 1))
    similarities.cumsum(axis=1, dtype=np.float64).cumsum(axis=0, out=totals[1:, 1:])
    gap = np.arange(1, size + 1)[:, None]
    low, high = np.maximum(gap - _WIDTHS, 0), np.minimum(gap + _WIDTHS, size)
    sums = totals[gap, high] - totals[low, high] - totals[gap, gap] + totals[low, gap]
    return sums, (gap - low) * (high - gap)


def _contrast(cosines: Floats) -> Floats:
    """How alike the two sides of each gap are, beside any two units of the window."""
    sums, pairs = _across(cosines)
    usual = cosines.sum() / (cosines.size - len(cosines)) + 1e-3
    contrast: Floats = np.log((sums / usual + 0.5) / (pairs + 0.5) + 0.1)
    return contrast


def _dense_features(dense: Floats) -> list[Floats]:
    # Centring removes what all the units share, and with it most of what sets models apart.
    centred = dense - dense.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-4
    cosines = _products(centred)
    sums, pairs = _across(cosines)
    spread = np.sqrt((cosines**2).mean(axis=1, keepdims=True))
    return [_rings(cosines), sums / (pairs + 0.5), spread, cosines.max(axis=1, keepdims=True)]
