"""TextTiling (Hearst 1997), with block comparison."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ontoseg.arrays import Floats, Ints, offsets_of, owners
from ontoseg.evidence import Evidence
from ontoseg.segmenters.segmentation import NO_GAPS, Segmentation, check_count, check_range
from ontoseg.segmenters.similarity import block_cosines

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Hearst wants this many pseudo-sentences between two boundaries.
_LEAST_APART = 3


@dataclass(frozen=True)
class TextTiling:
    #: Words in a pseudo-sentence, stop words included: the paper's w.
    width: int = 20
    #: Pseudo-sentences in a block: the paper's k.
    block: int = 10
    #: How many scores on each side a score is averaged with.
    smoothing: int = 1
    #: How many standard deviations below the mean a valley's depth may be.
    deviations: float = 0.5

    def __post_init__(self) -> None:
        check_range("width", self.width, 1, 1000)
        check_range("block", self.block, 1, 1000)
        check_range("smoothing", self.smoothing, 0, 100)
        check_range("deviations", self.deviations, -10, 10)

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        check_count(count, len(evidence))
        if len(evidence) < 2:
            return NO_GAPS
        # Where each gap between units falls among the gaps between pseudo-sentences.
        places = np.cumsum(evidence.sizes[:-1]) / self.width - 1
        scores = np.zeros(len(places))
        cuts: Ints = np.empty(0, np.int64)
        lexical = block_cosines(pseudo_sentences(evidence, self.width), np.ones(self.block))
        if len(lexical):
            depths, valleys = depth_scores(smooth(lexical, self.smoothing))
            deep = deep_valleys(depths, valleys, self.deviations)
            cuts = _nearest(places, deep)
            scores = np.interp(places, np.arange(len(depths)), depths)
            # No depth is over 2, so the method's own cuts outrank every other gap.
            np.maximum.at(scores, cuts, 2 + depths[deep])
        if count is not None:
            cuts = np.argsort(-scores, kind="stable")[: count - 1]
        return Segmentation(tuple((np.unique(cuts) + 1).tolist()), scores)


def pseudo_sentences(evidence: Evidence, width: int) -> "csr_array":
    """Term counts for each run of `width` words. A unit's terms are spread evenly over its words,
    since Evidence does not keep the places of stop words.
    """
    unit, starts = owners(evidence.offsets), offsets_of(evidence.sizes)
    share = (np.arange(len(unit)) - evidence.offsets[unit] + 0.5) / np.diff(evidence.offsets)[unit]
    places = starts[unit] + share * evidence.sizes[unit]
    offsets = np.append(
        np.searchsorted(places, np.arange(0, max(starts[-1], 1), width)), [len(unit)]
    )
    sizes = np.full(len(offsets) - 1, width)
    prior = np.zeros(len(sizes) - 1)
    return Evidence(
        evidence.terms, offsets, evidence.vocabulary, sizes, prior, evidence.weights
    ).counts


def smooth(scores: Floats, radius: int) -> Floats:
    window, middle = np.ones(2 * radius + 1), slice(radius, radius + len(scores))
    means = np.convolve(scores, window)[middle] / np.convolve(np.ones(len(scores)), window)[middle]
    # Rounding error must not dig valleys in a plain.
    return means.round(6)


def depth_scores(scores: Floats) -> tuple[Floats, Ints]:
    """How far each score lies below the peaks on its two sides, and which gaps are valleys."""
    left, right = _peaks_before(scores) - scores, _peaks_before(scores[::-1])[::-1] - scores
    return left + right, np.flatnonzero((left > 0) & (right > 0))


def _peaks_before(scores: Floats) -> Floats:
    """The score reached by walking left from each gap for as long as the scores do not fall."""
    rises = np.append([True], scores[1:] > scores[:-1])
    peaks: Floats = scores[np.maximum.accumulate(np.where(rises, np.arange(len(scores)), 0))]
    return peaks


def deep_valleys(depths: Floats, valleys: Ints, deviations: float) -> Ints:
    """The valleys that pass the cut-off, less those too near a deeper one."""
    if not len(valleys):
        return valleys
    cut_off = depths[valleys].mean() - deviations * depths[valleys].std() - 1e-9
    kept = np.zeros(len(depths), np.bool_)
    for valley in valleys[np.argsort(-depths[valleys], kind="stable")].tolist():
        near = kept[max(0, valley - _LEAST_APART + 1) : valley + _LEAST_APART]
        kept[valley] = depths[valley] >= cut_off and not near.any()
    return np.flatnonzero(kept)


def _nearest(places: Floats, wanted: Ints) -> Ints:
    return np.searchsorted((places[1:] + places[:-1]) / 2, wanted)
