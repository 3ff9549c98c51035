"""Cosines between units, and between the blocks of units on either side of a gap."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ontoseg.arrays import Floats, Ints
from ontoseg.errors import choose
from ontoseg.evidence import Evidence

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ROWS_AT_ONCE = 2048


def _tf_idf(counts: "csr_array") -> "csr_array":
    weighted = counts.copy()
    units_with_term = np.bincount(counts.indices)[counts.indices]
    # Smoothed, so that a term which is in every unit still counts a little.
    weighted.data *= np.log((counts.shape[0] + 1) / units_with_term)
    return weighted


WEIGHTINGS = {"counts": lambda counts: counts, "tfidf": _tf_idf}


class Cosines:
    """The similarity matrix, computed a block at a time: `cosines[rows, columns]`."""

    def __init__(self, evidence: Evidence, weighting: str = "counts") -> None:
        self.vectors: csr_array = choose("weighting", weighting, WEIGHTINGS)(evidence.counts)
        self._squares = _squares(self.vectors)

    def __len__(self) -> int:
        return len(self._squares)

    def __getitem__(self, block: tuple[slice, slice]) -> Floats:
        rows, columns = block
        products = self.vectors[rows] @ self.vectors[columns].T
        norms = np.repeat(self._squares[rows], np.diff(products.indptr))
        norms *= self._squares[columns].take(products.indices)
        # Single precision makes cosines that are equal in theory equal in fact.
        products.data = (products.data / np.sqrt(norms, norms)).astype(np.float32)
        cosines: Floats = products.toarray()
        return cosines


def paired_cosines(first: "csr_array", second: "csr_array") -> Floats:
    """The cosine of each row with the same row of the other matrix."""
    products: Floats = first.multiply(second).sum(axis=1)
    return (products / np.sqrt(_squares(first) * _squares(second))).astype(np.float32)


def block_cosines(vectors: "csr_array", weights: Floats) -> Floats:
    """At each gap, the cosine of the rows before it with those after. `weights[d]` is how much a
    row counts when d others lie between it and the gap.
    """
    from scipy.sparse import csr_array

    size = vectors.shape[0]
    cosines: list[Floats] = [np.empty(0)]

    def sums(rows: Ints) -> "csr_array":
        gap, distance = np.nonzero((rows >= 0) & (rows < size))
        return (
            csr_array((weights[distance], (gap, rows[gap, distance])), (len(rows), size)) @ vectors
        )

    distances = np.arange(min(len(weights), size))
    for first in range(1, size, _ROWS_AT_ONCE):
        gaps = np.arange(first, min(first + _ROWS_AT_ONCE, size))[:, None]
        cosines.append(paired_cosines(sums(gaps - 1 - distances), sums(gaps + distances)))
    return np.concatenate(cosines)


def cohesion_curve(vectors: "csr_array", window: int = 3) -> Floats:
    """Heinonen's similarity at each gap: the nearer a unit is, the more it counts."""
    return block_cosines(vectors, 1 - np.arange(window) / window)


def gap_scores(boundaries: Sequence[int], cohesion: Floats) -> Floats:
    """For a method that only says where to cut: its cuts first, each kind by falling cohesion."""
    scores = (1 - cohesion) / 2
    scores[np.array(boundaries, np.int64) - 1] += 1
    return scores


def _squares(vectors: "csr_array") -> Floats:
    squares: Floats = vectors.multiply(vectors).sum(axis=1)
    squares[squares == 0] = 1  # an empty vector is similar to nothing
    return squares
