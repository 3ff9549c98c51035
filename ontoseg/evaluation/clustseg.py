"""The ClustSeg paper's experiment: its Table 1, and its sweep of window and threshold."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ontoseg.evaluation.candidates import Candidate, cross
from ontoseg.evaluation.comparison import Comparison, compare
from ontoseg.evaluation.references import Reference
from ontoseg.pipeline import Pipeline

#: Table 1 of the paper: WindowDiff.
PUBLISHED = {"clustseg": 0.12, "textlec": 0.21, "texttiling": 0.33, "heinonen": 0.26, "c99": 0.21}
WINDOWS = (3, 6, 9, 10, 11, 14)
THRESHOLDS = (0.15, 0.2, 0.25, 0.27, 0.28, 0.3, 0.35, 0.38, 0.45)


class ClustSegResult(NamedTuple):
    #: The five methods at their defaults, then two settings that the paper does not have.
    table: Comparison
    sweep: Comparison


def is_claimed(candidate: Candidate) -> bool:
    """Whether the paper says that ClustSeg beats the other methods at this setting."""
    window, threshold = candidate.parameters["window"], candidate.parameters["threshold"]
    return bool(9 <= window <= 11 and 0.25 <= threshold <= 0.38)


def reproduce_clustseg(
    references: Sequence[Reference],
    pipeline: Pipeline,
    weighting: str = "counts",
    after_document: Callable[[], None] = lambda: None,
) -> ClustSegResult:
    words = sum(len(unit.split()) for reference in references for unit in reference.units)
    segments = sum(len(reference.boundaries) + 1 for reference in references)
    table = [
        *cross(pipeline, list(PUBLISHED)),
        *cross(pipeline, ["clustseg"], parameters={"weighting": "tfidf", "threshold": 0.2}),
        # The paper does not say what length it gave this method. The true one is the kindest.
        *cross(pipeline, ["heinonen"], parameters={"length": max(1, words // segments)}),
    ]
    grid = {"weighting": weighting, "window": WINDOWS, "threshold": THRESHOLDS}
    sweep = cross(pipeline, ["clustseg"], parameters=grid)
    both = compare(references, pipeline, [*table, *sweep], after_document=after_document)
    return ClustSegResult(
        replace(both, outcomes=both.outcomes[: len(table)]),
        replace(both, outcomes=both.outcomes[len(table) :]),
    )
