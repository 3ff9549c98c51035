"""What the network sees of each unit and of the gap after it."""

from typing import NamedTuple

import numpy as np

from ontoseg.annotation.cues import KINDS
from ontoseg.arrays import Floats, Ints
from ontoseg.segmenters.cohesion.likeness import Likeness
from ontoseg.segmenters.cohesion.recurrence import recurrence
from ontoseg.segmenters.cohesion.windows import Window

#: The style of this many units on each side of a gap is compared.
_WIDTHS = np.array([2, 4, 8, 16, 32])
#: A sum of word vectors that is this long is half trusted. One rare word gives a length of 1.
_FAINT = 0.3


class Features(NamedTuple):
    #: A row per unit. The cues come first, and all that embeddings add comes last.
    rows: Floats
    likeness: Likeness


def features(window: Window) -> Features:
    size = len(window.sizes)
    recurring, term_vectors = recurrence(window.terms, size)
    kinds = [
        (np.sqrt(_products(term_vectors)), np.ones(size, np.float32)),
        _alike(window.general, size, _FAINT),
        _alike(window.ontology, size, _FAINT),
    ]
    if window.dense is not None:
        kinds.append(_alike(window.dense, size, 1e-4))
    likeness = Likeness.of([matrix for matrix, _ in kinds])
    rows = [
        window.cues.T,
        _change_of_style(window.cues[:, KINDS:]),
        _shape(window.sizes),
        recurring,
    ]
    for (matrix, trust), profile in zip(kinds, likeness.at_fixed_distances(), strict=True):
        rows += [profile, np.sqrt([matrix.mean(axis=0), matrix.max(axis=0)]), trust]
    return Features(np.vstack(rows, dtype=np.float32).T, likeness)


def _alike(vectors: Floats | None, size: int, faint: float) -> tuple[Floats, Floats]:
    """The likeness of every two units, and how far each unit's vector is trusted."""
    if vectors is None:
        return np.zeros((size, size), np.float32), np.zeros(size, np.float32)
    lengths = _lengths(vectors)
    trust, directions = lengths / (lengths + faint), vectors / (lengths + faint)
    # Centring removes what all the units share, and with it most of what sets models apart.
    centred = directions - trust * (directions.sum(axis=0) / (trust.sum() + 1e-4))
    centred *= trust / (_lengths(centred) + 1e-4)
    # This makes each product (1 + cosine) / 2. Its powers leave little of all but the close pairs.
    likeness = _products(np.hstack([centred, np.ones_like(trust)]) * 0.5**0.5)
    likeness *= likeness
    likeness *= likeness
    return likeness, trust[:, 0]


def _lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("ud,ud->u", vectors, vectors))
    return lengths[:, None]


def _products(vectors: Floats) -> Floats:
    products = vectors @ vectors.T
    np.fill_diagonal(products, 0)
    return products


def _shape(sizes: Ints) -> Floats:
    """The unit's length, the window's, and how near the unit is to either end."""
    length, place = np.log1p(sizes), np.log(np.arange(1, len(sizes) + 1))
    near, whole = np.minimum(place, 3), np.full(len(sizes), place[-1])
    return np.array([length, length - length.mean(), whole, near, near[::-1]])


def _change_of_style(kinds: Ints) -> Floats:
    """How far the two sides of each gap differ in tense, person and the like."""
    size, usual = len(kinds), kinds.mean(axis=0, dtype=np.float32)
    totals = np.zeros((size + 1, kinds.shape[1]), np.float32)
    ((kinds - usual) / np.sqrt(usual * (1 - usual) + 0.05)).cumsum(axis=0, out=totals[1:])
    gap, widths = np.arange(1, size + 1), _WIDTHS[:, None]
    before = totals[1:] - totals.take(gap - widths, axis=0, mode="clip")
    after = totals.take(gap + widths, axis=0, mode="clip") - totals[1:]
    lengths = np.einsum("wgk,wgk->wg", before, before) * np.einsum("wgk,wgk->wg", after, after)
    alike: Floats = np.einsum("wgk,wgk->wg", before, after) / np.sqrt(lengths + 1)
    return alike
