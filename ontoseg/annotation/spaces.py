"""Spaces of meanings, in which terms that keep the same company lie close together."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from ontoseg.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ENGLISH_SPACE = Path(__file__).with_name("english_space.npz")
DIMENSIONS = 64
#: Vectors are stored as small whole numbers, which are this many times too large.
_SCALE = 24
_POWER_STEPS = 3


class Space(NamedTuple):
    #: Each term's row of `vectors`.
    rows: dict[str, int]
    vectors: Floats

    @classmethod
    def unpacked(cls, terms: Iterable[str], numbers: Ints) -> Self:
        return cls(dict(zip(terms, count())), numbers.reshape(-1, DIMENSIONS) / np.float32(_SCALE))


def packed(vectors: Floats) -> Ints:
    numbers: Ints = np.rint(vectors * _SCALE).astype(np.int8).ravel()
    return numbers


@cache
def english_space() -> Space:
    with np.load(ENGLISH_SPACE, allow_pickle=False) as archive:
        return Space.unpacked(archive["terms"].tolist(), archive["vectors"])


def weighed(uses: "csr_array") -> "csr_array":
    """From a row per text and a column per term. A term that most texts use says little of any."""
    spread = np.bincount(uses.indices, minlength=uses.shape[1])
    weights = uses.copy()
    weights.data = np.log((uses.shape[0] + 1) / spread[uses.indices]).astype(np.float32)
    return unit_rows(weights)


def unit_rows(matrix: "csr_array") -> "csr_array":
    matrix.data /= np.repeat(np.sqrt((matrix * matrix).sum(axis=1)), np.diff(matrix.indptr))
    return matrix


def latent_vectors(texts: "csr_array") -> tuple[Floats, Floats]:
    """Latent semantic analysis, by a randomized SVD: a direction for each row and each column."""
    basis = np.random.default_rng(0).standard_normal((texts.shape[1], DIMENSIONS), np.float32)
    for _ in range(_POWER_STEPS):
        basis = _orthonormal(texts.T @ _orthonormal(texts @ basis))
    rows = texts @ basis
    return _directions(rows), _directions(texts.T @ _orthonormal(rows))


def _orthonormal(columns: Floats) -> Floats:
    return np.linalg.qr(columns).Q


def _directions(rows: Floats) -> Floats:
    """A small matrix gives fewer dimensions, and the rest are 0."""
    directions = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
    return np.pad(directions, [(0, 0), (0, DIMENSIONS - rows.shape[1])])
