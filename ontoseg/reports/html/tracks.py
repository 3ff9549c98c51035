"""Rows of marks along a document, as SVG paths in a box of `WIDTH` by 1."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Floats

WIDTH = 1000
_MAPPED_CONCEPTS = 12
_STRETCHES = 20


class Track(NamedTuple):
    label: str
    path: str
    figure: str = ""
    #: The number of its concept in the page's data.
    concept: int | None = None


def ticks(positions: Iterable[float], size: int) -> str:
    """Marks that would fall on each other are drawn once, which bounds the page's size."""
    return "".join(f"M{x} 0v1" for x in sorted({round(at * WIDTH / size) for at in positions}))


def unit_ticks(units: Iterable[int], size: int) -> str:
    return ticks((unit + 0.5 for unit in units), size)


def bands(edges: Sequence[int]) -> str:
    """Every other one of the stretches between the edges."""
    scaled = [round(edge * WIDTH / edges[-1], 1) for edge in edges]
    return "".join(f"M{left} 0H{right}V1H{left}Z" for left, right in [*pairwise(scaled)][1::2])


def bars(heights: Floats) -> str:
    """A bar from 0 to 1 for each gap between units, the highest where several share a place."""
    highest = np.zeros(WIDTH + 1)
    places = np.rint(np.arange(1, len(heights) + 1) * WIDTH / (len(heights) + 1)).astype(int)
    np.maximum.at(highest, places, heights)
    return "".join(f"M{x} 1v-{highest[x]:.2f}" for x in np.flatnonzero(highest > 0.01))


def telling_concepts(
    mentions: Iterable[tuple[int, int]], size: int
) -> list[tuple[int, Sequence[int]]]:
    """From `(concept, unit)`: the frequent concepts that gather somewhere, in the text's order."""
    units = defaultdict(list)
    for concept, unit in mentions:
        units[concept].append(unit)

    def interest(concept: int) -> float:
        reached = len({unit * _STRETCHES // size for unit in units[concept]})
        return len(units[concept]) * log((_STRETCHES + 1) / reached)

    def median_unit(concept: int) -> int:
        return units[concept][len(units[concept]) // 2]

    chosen = sorted(units, key=interest, reverse=True)[:_MAPPED_CONCEPTS]
    return [(each, units[each]) for each in sorted(chosen, key=median_unit)]
