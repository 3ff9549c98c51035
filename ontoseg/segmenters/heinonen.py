"""Heinonen (1998): cut where cohesion is low, and keep segments near a preferred length."""

from dataclasses import dataclass

import numpy as np

from ontoseg.arrays import Floats, offsets_of
from ontoseg.evidence import Evidence
from ontoseg.segmenters.partition import best_partition
from ontoseg.segmenters.segmentation import NO_GAPS, Segmentation, check_count, check_range
from ontoseg.segmenters.similarity import cohesion_curve, gap_scores


@dataclass(frozen=True)
class Heinonen:
    #: The preferred length of a segment, in words: the paper's p.
    length: int = 600
    #: What a segment of no words, or of twice the preferred length, costs: the paper's h.
    penalty: float = 0.5
    #: How many units on each side of a gap are compared.
    window: int = 3

    def __post_init__(self) -> None:
        check_range("length", self.length, 1, 1_000_000)
        check_range("penalty", self.penalty, 0.001, 1000)
        check_range("window", self.window, 1, 1000)

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        check_count(count, len(evidence))
        if len(evidence) < 2:
            return NO_GAPS
        cohesion, words = cohesion_curve(evidence.counts, self.window), offsets_of(evidence.sizes)
        opening = np.append([0], cohesion)

        def costs(first: int, end: int) -> Floats:
            excess = (words[end] - words[first:end]) / self.length - 1
            total: Floats = opening[first:end] + self.penalty * excess**2
            return total

        boundaries = best_partition(costs, len(evidence), count, convex=True)
        return Segmentation(boundaries, gap_scores(boundaries, cohesion))
