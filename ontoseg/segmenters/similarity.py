"""Cosines between units."""

import numpy as np

from ontoseg.arrays import Floats
from ontoseg.evidence import Evidence


class Cosines:
    """The similarity matrix, computed a block at a time: `cosines[rows, columns]`."""

    def __init__(self, evidence: Evidence) -> None:
        self._counts = evidence.counts
        self._squares = self._counts.multiply(self._counts).sum(axis=1)
        self._squares[self._squares == 0] = 1  # an empty vector is similar to nothing

    def __len__(self) -> int:
        return len(self._squares)

    def __getitem__(self, block: tuple[slice, slice]) -> Floats:
        rows, columns = block
        products = (self._counts[rows] @ self._counts[columns].T).tocoo()
        norms = np.sqrt(self._squares[rows][products.row] * self._squares[columns][products.col])
        # Single precision makes cosines that are equal in theory equal in fact.
        cosines = np.zeros(products.shape, np.float32)
        cosines[products.row, products.col] = products.data / norms
        return cosines
