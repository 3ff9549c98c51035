"""How far a segmentation is from a reference. A boundary is the number of units before a cut."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Ints

Boundaries = Sequence[int]


class Scores(NamedTuple):
    precision: float
    recall: float
    f: float
    window_diff: float
    pk: float


def window_size(reference: Boundaries, units: int) -> int:
    """k: half the mean length of the reference's segments, rounded half to even, at least 2."""
    return max(2, round(units / (len(reference) + 1) / 2))


def window_diff(reference: Boundaries, found: Boundaries, units: int, k: int) -> float:
    """The share of windows of k gaps that hold different numbers of boundaries."""
    return float(np.mean(_per_window(reference, units, k) != _per_window(found, units, k)))


def pk(reference: Boundaries, found: Boundaries, units: int, k: int) -> float:
    """The share of windows of k gaps that hold a boundary in one segmentation only."""
    cut, also_cut = (_per_window(boundaries, units, k) > 0 for boundaries in (reference, found))
    return float(np.mean(cut != also_cut))


def precision_recall_f(reference: Boundaries, found: Boundaries) -> tuple[float, float, float]:
    """Finding no boundary is perfect where there is none, and worth nothing elsewhere."""
    if not reference and not found:
        return 1.0, 1.0, 1.0
    hits = len(set(reference) & set(found))
    f = 2 * hits / (len(reference) + len(found))
    return hits / max(len(found), 1), hits / max(len(reference), 1), f


def score(reference: Boundaries, found: Boundaries, units: int, k: int) -> Scores:
    return Scores(
        *precision_recall_f(reference, found),
        window_diff(reference, found, units, k),
        pk(reference, found, units, k),
    )


def _per_window(boundaries: Boundaries, units: int, k: int) -> Ints:
    # A text shorter than the window is a single window.
    k = max(1, min(k, units - 1))
    before: Ints = np.bincount(np.array(boundaries, np.int64), minlength=max(units, 2)).cumsum()
    return before[k:] - before[:-k]
