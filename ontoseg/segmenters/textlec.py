"""TextLec (Hernández and Medina 2007), reconstructed from the ClustSeg paper's summary of it."""

from dataclasses import dataclass

import numpy as np

from ontoseg.arrays import Ints
from ontoseg.errors import choose
from ontoseg.evidence import Evidence
from ontoseg.segmenters.segmentation import NO_GAPS, Segmentation, check_range, refuse_count
from ontoseg.segmenters.similarity import WEIGHTINGS, Cosines, cohesion_curve, gap_scores

_UNITS_AT_ONCE = 256


@dataclass(frozen=True)
class TextLec:
    #: How many later units each unit is compared with.
    window: int = 10
    #: The cosine from which two units are cohesive.
    threshold: float = 0.35
    #: `counts` or `tfidf`.
    weighting: str = "counts"

    def __post_init__(self) -> None:
        check_range("window", self.window, 1, 1000)
        check_range("threshold", self.threshold, 0.01, 1)
        choose("weighting", self.weighting, WEIGHTINGS)

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        refuse_count("TextLec", count)
        if len(evidence) < 2:
            return NO_GAPS
        cosines = Cosines(evidence, self.weighting)
        reach = np.maximum.accumulate(farthest_cohesive(cosines, self.window, self.threshold))
        cuts = np.flatnonzero(reach == np.arange(len(reach)))[:-1] + 1
        boundaries = tuple(cuts.tolist())
        return Segmentation(boundaries, gap_scores(boundaries, cohesion_curve(cosines.vectors)))


def farthest_cohesive(cosines: Cosines, window: int, threshold: float) -> Ints:
    """For each unit, the last one within its lower window that it coheres with, or else itself."""
    farthest = np.arange(len(cosines))
    for top in range(0, len(cosines), _UNITS_AT_ONCE):
        block = cosines[top : top + _UNITS_AT_ONCE, top : top + _UNITS_AT_ONCE + window]
        unit, other = np.nonzero(np.tril(block >= threshold, window))
        np.maximum.at(farthest, top + unit, top + other)
    return farthest
