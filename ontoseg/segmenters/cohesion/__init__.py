"""The default method: a fitted network reads how terms recur, and gives each gap a probability."""

from dataclasses import dataclass

import numpy as np

from ontoseg.arrays import Floats, Ints, ranges
from ontoseg.evidence import Evidence
from ontoseg.segmenters.cohesion.decoding import ENOUGH, merits
from ontoseg.segmenters.cohesion.features import Window, features
from ontoseg.segmenters.cohesion.network import Weights, fitted_weights, log_odds
from ontoseg.segmenters.segmentation import NO_GAPS, Segmentation, check_count, check_range

#: The most units that the network reads at once. Windows keep time and memory linear.
WINDOW = 320
#: Gaps this near to a window's edge are left to the next window, which sees both their sides.
_MARGIN = 32


@dataclass(frozen=True)
class Cohesion:
    #: Multiplies the number of segments that the text has by nature.
    granularity: float = 1.0

    def __post_init__(self) -> None:
        check_range("granularity", self.granularity, 0.01, 100)

    def __call__(self, evidence: Evidence, count: int | None = None) -> Segmentation:
        check_count(count, len(evidence))
        if len(evidence) < 2:
            return NO_GAPS
        found = probabilities(evidence, fitted_weights(dense=evidence.dense is not None))
        forced, forbidden = evidence.prior == np.inf, evidence.prior == -np.inf
        scores = np.where(forced, 1, found * ~forbidden)
        merit = merits(scores)
        if count is None:
            natural = np.count_nonzero(merit >= ENOUGH) + 1
            cuts = round(natural * self.granularity) - 1
            count = 1 + int(np.clip(cuts, forced.sum(), np.count_nonzero(scores)))
        ranking = np.lexsort((-np.where(forced, found, merit), forbidden, ~forced))
        boundaries = np.sort(ranking[: count - 1]) + 1
        return Segmentation(tuple(boundaries.tolist()), scores, calibrated=True)


def probabilities(evidence: Evidence, weights: Weights) -> Floats:
    """Of a boundary at each gap, from the text and the finite part of the prior."""
    # Units with no terms, such as a table's rows, must not part the units around them.
    read = np.flatnonzero(np.diff(evidence.offsets))
    odds = np.zeros(max(len(read) - 1, 0))
    windows = max(1, -(-(len(read) - 2 * _MARGIN) // (WINDOW - 2 * _MARGIN)))
    starts = np.linspace(0, len(read) - 2 * _MARGIN, windows + 1).astype(np.int64).tolist()
    for start, end in zip(starts, starts[1:] if len(odds) else (), strict=False):
        units = read[start : end + 2 * _MARGIN]
        found = log_odds(features(window_of(evidence, units)), weights)
        skipped = _MARGIN if start else 0
        odds[start + skipped : start + len(found)] = found[skipped:]
    gaps = _best_gaps(read, evidence.prior)
    odds += np.nan_to_num(evidence.prior[gaps], posinf=0, neginf=0)
    result = np.zeros(len(evidence) - 1)
    result[gaps] = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    return result


def window_of(evidence: Evidence, units: Ints) -> Window:
    starts, ends = evidence.offsets[units], evidence.offsets[units + 1]
    terms = evidence.terms[ranges(starts, ends)]
    return Window(
        terms,
        np.ones(len(terms)) if evidence.weights is None else evidence.weights[terms],
        np.repeat(np.arange(len(units)), ends - starts),
        evidence.sizes[units],
        None if evidence.cues is None else evidence.cues[units],
        None if evidence.dense is None else evidence.dense[units],
    )


def _best_gaps(read: Ints, prior: Floats) -> Ints:
    """Between each two units that were read, the last of the gaps that the layout likes best."""
    gaps = ranges(read[:-1], read[1:])
    order = np.lexsort((prior[gaps], read.searchsorted(gaps, "right")))
    return gaps[order[read[1:] - read[:1] - 1]]
