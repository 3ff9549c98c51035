"""What the methods that score a segment by the likelihood of its words have in common."""

from collections.abc import Callable

import numpy as np

from ontoseg.arrays import Floats, offsets_of, owners, ranges
from ontoseg.evidence import Evidence
from ontoseg.segmenters.partition import Costs, best_partition
from ontoseg.segmenters.segmentation import NO_GAPS, Segmentation, check_count, check_length
from ontoseg.segmenters.similarity import cohesion_curve, gap_scores

MAX_UNITS = 20_000

Curve = Callable[[Floats], Floats]


def likeliest_segmentation(
    method: str, evidence: Evidence, count: int | None, length_cost: Curve, repeat_gain: Curve
) -> Segmentation:
    """A segment of m terms, with counts f, costs
    `length_cost(m) - Σ [repeat_gain(f) - repeat_gain(0)]`.
    """
    check_count(count, len(evidence))
    check_length(method, len(evidence), MAX_UNITS)
    if len(evidence) < 2:
        return NO_GAPS
    costs = segment_costs(evidence, length_cost, repeat_gain)
    boundaries = best_partition(costs, len(evidence), count)
    return Segmentation(boundaries, gap_scores(boundaries, cohesion_curve(evidence.counts)))


def vocabulary_size(evidence: Evidence) -> int:
    """V, the number of distinct terms; 1 if there is none, so that costs stay finite."""
    return max(1, int(np.count_nonzero(np.bincount(evidence.terms))))


def segment_costs(evidence: Evidence, length_cost: Curve, repeat_gain: Curve) -> Costs:
    """Keeps Σ repeat_gain(f) for every start. What a new unit's term adds to it changes only at
    the starts where that term occurred before, so no segment's counts are ever built.
    """
    # Each term's postings: the units that hold it, in order, and how often each does.
    postings = evidence.counts.tocsc()
    unit_of, amount = postings.indices, postings.data
    first_of_term = postings.indptr[owners(postings.indptr)]
    running = np.append([0], amount.cumsum())
    by_unit = np.argsort(unit_of, kind="stable")
    unit_offsets = offsets_of(np.bincount(unit_of, minlength=len(evidence)))
    lengths = np.append([0], evidence.counts.sum(axis=1).cumsum())
    gains = np.zeros(len(evidence))

    def costs(first: int, end: int) -> Floats:
        new = by_unit[unit_offsets[end - 1] : unit_offsets[end]]
        earlier = ranges(first_of_term[new], new + 1)
        own = np.repeat(new, new + 1 - first_of_term[new])
        seen = running[own] - running[earlier]
        added = repeat_gain(seen + amount[own]) - repeat_gain(seen)
        steps = added - np.where(earlier == own, 0, np.append(added[1:], [0]))
        gains[:end] += np.bincount(unit_of[earlier], steps, minlength=end)[::-1].cumsum()[::-1]
        return length_cost(lengths[end] - lengths[first:end]) - gains[first:end]

    return costs
