"""How far a segmentation is from a reference. A boundary is the number of units before a cut."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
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
    boundary_similarity: float


#: Each measure's name in print.
MEASURES = {
    "precision": "Precision",
    "recall": "Recall",
    "f": "F",
    "window_diff": "WindowDiff",
    "pk": "Pk",
    "boundary_similarity": "B",
}
#: The measures for which lower is better.
ERROR_RATES = ("window_diff", "pk")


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


def precision_recall_f(
    reference: Boundaries, found: Boundaries, tolerance: int = 0
) -> tuple[float, float, float]:
    """A cut is right within `tolerance` units of a true boundary that no other cut has claimed.
    Finding no boundary is perfect where there is none, and worth nothing elsewhere.
    """
    if not len(reference) and not len(found):
        return 1.0, 1.0, 1.0
    hits = _most_pairs(reference, found, tolerance)
    f = 2 * hits / (len(reference) + len(found))
    return hits / max(len(found), 1), hits / max(len(reference), 1), f


def boundary_similarity(reference: Boundaries, found: Boundaries) -> float:
    """Fournier's B: a boundary in its place earns 1, and one that is a unit away earns half."""
    true, cuts = set(reference), set(found)
    near = _most_pairs(true - cuts, cuts - true, 1)
    pairs = len(true | cuts) - near
    return (len(true & cuts) + near / 2) / pairs if pairs else 1.0


def score(
    reference: Boundaries, found: Boundaries, units: int, k: int, tolerance: int = 0
) -> Scores:
    return Scores(
        *precision_recall_f(reference, found, tolerance),
        window_diff(reference, found, units, k),
        pk(reference, found, units, k),
        boundary_similarity(reference, found),
    )


def _most_pairs(reference: Iterable[int], found: Iterable[int], tolerance: int) -> int:
    # On a line, giving each boundary the earliest free cut in reach pairs as many as can be.
    cuts, next_free, pairs = sorted(found), 0, 0
    for boundary in sorted(reference):
        next_free = bisect_left(cuts, boundary - tolerance, next_free)
        if next_free < len(cuts) and cuts[next_free] <= boundary + tolerance:
            next_free, pairs = next_free + 1, pairs + 1
    return pairs


def _per_window(boundaries: Boundaries, units: int, k: int) -> Ints:
    # A text shorter than the window is a single window.
    k = max(1, min(k, units - 1))
    before: Ints = np.bincount(np.array(boundaries, np.int64), minlength=max(units, 2)).cumsum()
    return before[k:] - before[:-k]
