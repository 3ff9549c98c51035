"""The dynamic programme that Heinonen, Utiyama and Isahara, and BayesSeg share."""

from collections.abc import Callable

import numpy as np

from ontoseg.arrays import Floats
from ontoseg.errors import OntosegError

#: The most that segments × units² may be when the number of segments is given.
MAX_WORK = 10**10
# Added to each segment, so that a cut which gains nothing is not made through rounding error.
_RELUCTANCE = 1e-7

#: `costs(first, end)` gives the cost of `start:end` for each start from `first` to `end - 1`.
#: It is called once for each end, in rising order.
Costs = Callable[[int, int], Floats]


def best_partition(
    costs: Costs, units: int, count: int | None, *, convex: bool = False
) -> tuple[int, ...]:
    """The boundaries whose segments cost least in sum.

    `convex` promises that the best start never moves back as the end moves on, as when cost is
    convex in length. Earlier starts are then skipped, and the search is linear.
    """
    if count is not None:
        return _with_count(costs, units, count)
    best, start_of, first = np.zeros(units + 1), [0], 0
    for end in range(1, units + 1):
        totals = best[first:end] + costs(first, end)
        start = first + int(totals.argmin())
        best[end] = totals[start - first] + _RELUCTANCE
        start_of.append(start)
        first = start if convex else 0
    edges = [units]
    while edges[-1]:
        edges.append(start_of[edges[-1]])
    return tuple(edges[-2:0:-1])


def _with_count(costs: Costs, units: int, count: int) -> tuple[int, ...]:
    if count * units**2 > MAX_WORK:
        raise OntosegError(
            f"this method can be asked for at most {MAX_WORK // units**2:,} segments of "
            f"{units:,} units. Leave the number out, or use the default method."
        )
    # Row r is for the first r segments.
    best = np.full((count + 1, units + 1), np.inf)
    best[0, 0] = 0
    start_of = np.zeros(best.shape, np.int32)
    for end in range(1, units + 1):
        totals = best[: min(count, end), :end] + costs(0, end)
        rows, starts = np.arange(len(totals)), totals.argmin(axis=1)
        best[rows + 1, end], start_of[rows + 1, end] = totals[rows, starts], starts
    edges = [units]
    for row in range(count, 1, -1):
        edges.append(int(start_of[row, edges[-1]]))
    return tuple(edges[:0:-1])
