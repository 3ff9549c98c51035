"""What the network sees of each unit and of the gap after it.

No feature names a word: each says how far away, and how densely, the unit's terms come back.
"""

from typing import NamedTuple

import numpy as np

from ontoseg.annotation.cues import KINDS
from ontoseg.arrays import Floats, Ints
from ontoseg.segmenters.cohesion.windows import Terms, Window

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
        return np.asarray(totals, np.float64).reshape(size, -1)


def features(window: Window) -> list[Floats]:
    """A row per unit, from the stated terms; then again with the implied ones, if there are any."""
    stated, size = window.stated, len(window.sizes)
    manner = window.cues, _change_of_style(window.cues[:, KINDS:])
    phrases = _phrase_recurrence(stated, size)
    meaning = [] if window.dense is None else _dense_features(window.dense)
    readings = [stated]
    if len(window.implied.ids):
        readings.append(Terms._make(map(np.concatenate, zip(stated, window.implied, strict=True))))
    return [
        np.concatenate(
            [*manner, *_term_features(terms, phrases, window.sizes), *meaning], 1, dtype=np.float32
        )
        for terms in readings
    ]


def _term_features(terms: Terms, phrases: Floats, sizes: Ints) -> list[Floats]:
    size = len(sizes)
    uses = _Uses.of(terms.ids, terms.units, size)
    rarity = np.log((size + 2) / (uses.spread + 0.5)) / np.log((size + 2) / 1.5)
    worth, rank = terms.weights[uses.place], terms.ranks[uses.place]
    weights = rarity * worth
    mass = np.bincount(uses.unit, weights, size)[:, None] + np.float64(1)
    cosines = _cosines(uses, weights, size)
    # A section tends to open by naming the subject of the whole text.
    pervasive = worth * (uses.spread - 1) / size
    shares = [
        uses.recurrence(weights, size) / mass,
        uses.recurrence(np.maximum(rarity - weights, 0), size) / mass,
        uses.recurrence(weights * (rank < _HEAD) / (1 + rank), size),
        phrases / mass,
        np.bincount(uses.unit, pervasive, size)[:, None],
        np.bincount(uses.unit, pervasive / (1 + rank), size)[:, None],
        _rings(cosines),
        cosines.mean(axis=1, keepdims=True),
        cosines.max(axis=1, keepdims=True),
    ]
    roots = np.sqrt(np.concatenate(shares, axis=1, dtype=np.float32))
    return [_shape(sizes, mass[:, 0]), roots, _contrast(cosines)]


def _shape(sizes: Ints, mass: Floats) -> Floats:
    """The unit's length, the window's, and how near the unit is to either end."""
    length, place = np.log1p(sizes), np.log(np.arange(1, len(sizes) + 1))
    near = np.minimum(place, 3)
    whole = np.full(len(sizes), place[-1])
    return np.array([length, length - length.mean(), np.log(mass), whole, near, near[::-1]]).T


def _change_of_style(kinds: Ints) -> Floats:
    """How far the two sides of each gap differ in tense, person and the like."""
    size, usual = len(kinds), kinds.mean(axis=0, dtype=np.float32)
    totals = np.zeros((size + 1, kinds.shape[1]), np.float32)
    ((kinds - usual) / np.sqrt(usual * (1 - usual) + 0.05)).cumsum(axis=0, out=totals[1:])
    gap, low, high = _blocks(size)
    before, after = totals.take(low, axis=0), totals.take(high, axis=0)
    np.subtract(totals[gap], before, out=before)
    after -= totals[gap]
    lengths = np.einsum("gwk,gwk->gw", before, before) * np.einsum("gwk,gwk->gw", after, after)
    alike: Floats = np.einsum("gwk,gwk->gw", before, after) / np.sqrt(lengths + 1)
    return alike


def _phrase_recurrence(terms: Terms, size: int) -> Floats:
    second = np.flatnonzero(terms.ranks)
    pairs = terms.ids[second].astype(np.int64) * (terms.ids.max(initial=0) + 1)
    uses = _Uses.of(pairs + terms.ids[second - 1], terms.units[second], size)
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


def _blocks(size: int) -> tuple[Ints, Ints, Ints]:
    """For each gap and width: the units before the gap, and the outer ends of its two blocks."""
    gap = np.arange(1, size + 1)[:, None]
    return gap, np.maximum(gap - _WIDTHS, 0), np.minimum(gap + _WIDTHS, size)


def _across(similarities: Floats) -> tuple[Floats, Ints]:
    """The sum and the number of the similarities between the blocks on each side of each gap."""
    size = len(similarities)
    totals = np.zeros((size + 1, size + 1))
    similarities.cumsum(axis=1, dtype=np.float64).cumsum(axis=0, out=totals[1:, 1:])
    gap, low, high = _blocks(size)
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
