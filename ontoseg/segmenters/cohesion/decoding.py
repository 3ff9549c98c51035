"""From a probability for each gap to a choice of cuts."""

import numpy as np

from ontoseg.arrays import Floats

#: A gap is cut when it gathers this much probability, between short and between long segments.
_ENOUGH = 0.5, 0.6
#: A cut gathers from this share of a segment's expected length, on each side.
_REACH = 0.2
#: That length is judged over this many gaps on each side.
_SURROUNDINGS = 150
#: What a boundary in reach is worth, beside one at the cut itself.
_NEAR_MISS = 0.5
_HOPELESS = 0.05
#: Segments of fewer units than this count as short.
_SHORT = 12
#: They get at least this share of the cuts that are expected.
_AT_LEAST = 0.75


def merits(probabilities: Floats) -> Floats:
    """The probability that a boundary is at or near each gap, with none counted twice.

    Between long segments a boundary may be certain and its exact place not. So each gap in turn,
    likeliest first, gathers what its neighbours have left, up to a total of 1.
    """
    gaps = np.arange(len(probabilities))
    low, high = np.maximum(gaps - _SURROUNDINGS, 0), np.minimum(gaps + _SURROUNDINGS, len(gaps))
    totals = np.append([0], probabilities.cumsum())
    lengths = (high - low + 1) / (totals[high] - totals[low] + 1)
    hopeful = np.flatnonzero(probabilities > _HOPELESS)
    order = hopeful[np.argsort(-probabilities[hopeful], kind="stable")]
    reaches = np.rint(_REACH * lengths[order]).astype(np.int64)
    left, gathered = probabilities.tolist(), probabilities * _HOPELESS
    for gap, reach in zip(order.tolist(), reaches.tolist(), strict=True):
        own, left[gap] = left[gap], 0.0
        near = slice(max(gap - reach, 0), gap + reach + 1)
        if own and (around := sum(left[near])):
            taken = min(around, 1 - own)
            left[near] = [share * (1 - taken / around) for share in left[near]]
            own += _NEAR_MISS * taken
        gathered[gap] += own
    return gathered


def natural_cuts(probabilities: Floats, merits: Floats) -> int:
    """How many of these gaps to cut.

    A misplaced cut does more harm between long segments than none, so there each must earn its
    place. Short segments get most of those that are expected, even if no one gap stands out.
    """
    expected = probabilities.sum()
    length = (len(probabilities) + 1) / (expected + 1)
    short = 1 / (1 + (length / _SHORT) ** 3)
    enough = short * _ENOUGH[0] + (1 - short) * _ENOUGH[1]
    return max(int((merits >= enough).sum()), int(_AT_LEAST * expected * short))
