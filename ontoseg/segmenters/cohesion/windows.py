"""The runs of units that the network reads at once. They keep time and memory linear."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ontoseg.annotation.cues import CUES
from ontoseg.arrays import Floats, Ints, items_of
from ontoseg.evidence import Evidence, Meanings

WINDOW = 320
#: Gaps this near to a window's edge are left to the next window, which sees both their sides.
MARGIN = 32


class Terms(NamedTuple):
    ids: Ints
    weights: Floats
    #: The unit that holds each, and the number of terms before it there.
    units: Ints
    ranks: Ints


class Window(NamedTuple):
    """Two units or more, and few enough for each to be compared with every other."""

    terms: Terms
    sizes: Ints
    cues: Ints
    #: A vector for each unit: from its words in general, the ontology, and a model of sentences.
    general: Floats | None
    ontology: Floats | None
    dense: Floats | None


def window_spans(units: int) -> Iterator[tuple[int, int]]:
    """Windows of like size that overlap by two margins."""
    inner = units - 2 * MARGIN
    count = max(1, -(-inner // (WINDOW - 2 * MARGIN))) if units > 1 else 0
    for start, end in pairwise(inner * step // max(count, 1) for step in range(count + 1)):
        yield start, end + 2 * MARGIN


def window_of(evidence: Evidence, units: Ints) -> Window:
    """`units` rise, and are numbered from 0 in the window."""
    places, owner = items_of(evidence.offsets, units)
    ids = evidence.terms[places]
    weights = np.ones(len(ids)) if evidence.weights is None else evidence.weights[ids]
    return Window(
        Terms(ids, weights, owner, places - evidence.offsets[units][owner]),
        evidence.sizes[units],
        np.zeros((len(units), CUES), np.uint8) if evidence.cues is None else evidence.cues[units],
        None if evidence.general is None else summed(evidence.general, units),
        None if evidence.ontology is None else summed(evidence.ontology, units),
        None if evidence.dense is None else evidence.dense[units],
    )


def rarity(spread: Ints, size: int) -> Floats:
    """1 for a term that one unit of the window holds, and near 0 for one that all do."""
    rare: Floats = np.log((size + 2) / (spread + 0.5)) / np.log((size + 2) / 1.5)
    return rare


def summed(meanings: Meanings, units: Ints) -> Floats:
    """A vector for each unit, in which what is rare among these units counts most."""
    places, owner = items_of(meanings.offsets, units)
    rows, column = np.unique(meanings.rows[places], return_inverse=True)
    held = np.zeros((len(units), len(rows)), np.float32)
    held[owner, column] = 1
    weights = rarity(held.sum(axis=0), len(units)).astype(np.float32) ** 1.5
    sums: Floats = held @ (meanings.vectors[rows] * weights[:, None])
    return sums
