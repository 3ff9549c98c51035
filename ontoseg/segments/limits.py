"""The segmentation nearest to a method's own that keeps within the size limits."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf

import numpy as np

from ontoseg.arrays import Floats, Ints, offsets_of
from ontoseg.errors import OntosegError
from ontoseg.segmenters.segmentation import Segmentation
from ontoseg.segments.sizes import SizeLimits, tile_offsets

# Each of these outweighs all that comes after it.
_TOO_SMALL, _FORCED, _FORBIDDEN = 1e6, 1e3, 1e1


def apply_limits(
    segmentation: Segmentation,
    text: str,
    units: Ints,
    prior: Floats,
    limits: SizeLimits,
    count: int | None,
) -> Segmentation:
    """No unit may be over the maximum alone. The minimum holds wherever the maximum allows."""
    if not limits or not len(units):
        return segmentation
    size = _sizer(text, units, limits)
    minimum, maximum = limits.minimum or 0, limits.maximum or inf
    minimum = int(min(minimum, maximum))
    edges = [0, *segmentation.boundaries, len(units)]
    if all(minimum <= size(start, end) <= maximum for start, end in pairwise(edges)):
        return segmentation

    # Sizes are taken to add up, and corrected wherever a chosen segment shows that they do not.
    overhead = size(0, 0)
    totals = offsets_of([max(size(unit, unit + 1) - overhead, 0) for unit in range(len(units))])
    ends = np.arange(len(totals))
    earliest = np.minimum(np.searchsorted(totals, totals - (maximum - overhead)), ends - 1)
    latest = np.minimum(np.searchsorted(totals, totals - (minimum - overhead), "right"), ends) - 1
    gains = _gains(segmentation, prior)
    while True:
        starts = np.maximum(earliest, 0).tolist(), latest.tolist()
        edges = _with_count(gains, *starts, count) if count else _best(gains, *starts, _TOO_SMALL)
        settled = True
        for start, end in pairwise(edges):
            if size(start, end) > maximum and end > start + 1:
                earliest[end:], settled = np.maximum(earliest[end:], start + 1), False
            elif size(start, end) < minimum and start <= latest[end]:
                latest[: end + 1], settled = np.minimum(latest[: end + 1], start - 1), False
        if settled:
            return replace(segmentation, boundaries=tuple(edges[1:-1]))


def _sizer(text: str, units: Ints, limits: SizeLimits) -> Callable[[int, int], int]:
    if (measure := limits.measure) is None:
        return lambda start, end: end - start
    offsets = tile_offsets(text, units)
    return cache(lambda start, end: measure(text[offsets[start] : offsets[end]]))


def _gains(segmentation: Segmentation, prior: Floats) -> Floats:
    """What a cut after each number of units is worth: positive for the method's own cuts only."""
    scores = segmentation.scores
    standing = np.searchsorted(np.sort(scores), scores) / max(len(scores), 1)
    gains = standing - 1.05 - _FORBIDDEN * (prior == -inf)
    own = np.array(segmentation.boundaries, np.int64) - 1
    gains[own] = 1 + standing[own] + _FORCED * (prior[own] == inf)
    return np.concatenate([[0], gains, [0]])


def _best(gains: Floats, earliest: list[int], latest: list[int], penalty: float) -> list[int]:
    """The edges of most gain. A segment that ends at `j` starts from `earliest[j]` on, and pays
    the penalty if it starts after `latest[j]`.
    """
    worth, previous = [0.0], [0]
    allowed: deque[int] = deque()
    big_enough: deque[int] = deque()

    def admit(starts: deque[int], start: int) -> None:
        while starts and worth[starts[-1]] <= worth[start]:
            starts.pop()
        starts.append(start)

    for end, gain in enumerate(gains.tolist()[1:], 1):
        admit(allowed, end - 1)
        for start in range(latest[end - 1] + 1, latest[end] + 1):
            admit(big_enough, start)
        for starts in allowed, big_enough:
            while starts and starts[0] < earliest[end]:
                starts.popleft()
        best, start = worth[allowed[0]] - penalty, allowed[0]
        if big_enough and worth[big_enough[0]] >= best:
            best, start = worth[big_enough[0]], big_enough[0]
        worth.append(best + gain)
        previous.append(start)
    edges = [len(worth) - 1]
    while edges[-1]:
        edges.append(previous[edges[-1]])
    return edges[::-1] if worth[-1] > -inf else []


def _with_count(gains: Floats, earliest: list[int], latest: list[int], count: int) -> list[int]:
    """Search for the price of a cut at which exactly `count` segments are best."""
    # With no ties among the gains, each possible count has such a price.
    gains = gains + np.random.default_rng(0).uniform(0, 1e-3, len(gains))
    low = -(high := 2 * float(np.abs(gains).sum()) + 1)
    while high - low > 1e-12 * max(1, abs(low)):
        price = (low + high) / 2
        edges = _best(gains - price, earliest, latest, inf)
        if len(edges) == count + 1:
            return edges
        low, high = (price, high) if len(edges) > count + 1 else (low, price)
    raise OntosegError(
        f"a count of {count} is impossible within the size limits. Change the count or the limits."
    )
