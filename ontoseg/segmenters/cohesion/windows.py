"""The runs of units that the network reads at once. They keep time and memory linear."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ontoseg.annotation.cues import CUES
from ontoseg.arrays import Floats, Ints, ranges
from ontoseg.evidence import Evidence

WINDOW = 320
#: Gaps this near to a window's edge are left to the next window, which sees both their sides.
MARGIN = 32
#: An implied term that reaches more units than this, and than this share, marks no topic.
_WIDEST_REACH, _WIDEST_SHARE = 5, 0.08
#: Implied terms fade in a unit whose own terms have more squared weight than this.
_SPARSE = 2.0
#: Below this weight they are dropped.
_FAINTEST = 0.15
#: Implied terms rank after any that a unit states.
_LAST = 1000


class Terms(NamedTuple):
    ids: Ints
    weights: Floats
    #: The unit that holds each, and the number of terms before it there.
    units: Ints
    ranks: Ints


class Window(NamedTuple):
    """Two units or more, and few enough for each to be compared with every other."""

    stated: Terms
    implied: Terms
    sizes: Ints
    cues: Ints
    dense: Floats | None


def window_spans(units: int) -> Iterator[tuple[int, int]]:
    """Windows of like size that overlap by two margins."""
    inner = units - 2 * MARGIN
    count = max(1, -(-inner // (WINDOW - 2 * MARGIN))) if units > 1 else 0
    for start, end in pairwise(inner * step // max(count, 1) for step in range(count + 1)):
        yield start, end + 2 * MARGIN


def window_of(evidence: Evidence, units: Ints) -> Window:
    """`units` rise, and are numbered from 0 in the window."""
    starts, ends = evidence.offsets[units], evidence.offsets[units + 1]
    places, owner = ranges(starts, ends), np.repeat(np.arange(len(units)), ends - starts)
    ids = evidence.terms[places]
    weights = np.ones(len(ids)) if evidence.weights is None else evidence.weights[ids]
    stated = Terms(ids, weights, owner, places - starts[owner])
    return Window(
        stated,
        _implied(evidence, units, stated),
        evidence.sizes[units],
        np.zeros((len(units), CUES), np.uint8) if evidence.cues is None else evidence.cues[units],
        None if evidence.dense is None else evidence.dense[units],
    )


def _implied(evidence: Evidence, units: Ints, stated: Terms) -> Terms:
    if (implied := evidence.implied) is None:
        return Terms(units[:0], stated.weights[:0], units[:0], units[:0])
    size = len(units)
    first, stop = implied.units.searchsorted(units), implied.units.searchsorted(units, "right")
    concepts = implied.concepts[ranges(first, stop)]
    starts, ends = implied.offsets[concepts], implied.offsets[concepts + 1]
    places = ranges(starts, ends)
    owner = np.repeat(np.repeat(np.arange(size), stop - first), ends - starts)
    # Each term once in a unit, by its strongest link.
    strongest = np.argsort(-implied.weights[places], kind="stable")
    keys, chosen = np.unique((implied.terms[places] * size + owner)[strongest], return_index=True)
    ids, owner = np.divmod(keys, size)
    reach = ids.searchsorted(ids, "right") - ids.searchsorted(ids)
    # A long sentence shows its topic by its own words. A short one needs the help.
    need = _SPARSE / np.maximum(np.bincount(stated.units, stated.weights**2, size), _SPARSE)
    weights = implied.weights[places[strongest[chosen]]] * need[owner]
    kept = (reach <= max(_WIDEST_REACH, _WIDEST_SHARE * size)) & (weights >= _FAINTEST)
    return Terms(ids[kept], weights[kept], owner[kept], np.full(kept.sum(), _LAST))
