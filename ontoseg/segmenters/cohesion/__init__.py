"""The default method: a fitted network reads how terms recur, and gives each gap a probability."""

from dataclasses import dataclass

import numpy as np

from ontoseg.arrays import Floats, Ints, ranges
from ontoseg.evidence import Evidence
from ontoseg.segmenters.cohesion.decoding import merits, natural_cuts
from ontoseg.segmenters.cohesion.features import features
from ontoseg.segmenters.cohesion.network import fitted_weights, log_odds
from ontoseg.segmenters.cohesion.windows import MARGIN, Window, window_of, window_spans
from ontoseg.segmenters.segmentation import NO_GAPS, Segmentation, check_count, check_range

#: The say of the network that reads embeddings. Alone, it cuts long sections too finely.
_EMBEDDINGS = 0.6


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
        found = probabilities(evidence)
        forced, forbidden = evidence.prior == np.inf, evidence.prior == -np.inf
        scores = np.where(forced, 1, found * ~forbidden)
        merit = merits(scores)
        if count is None:
            natural = 1 + int(forced.sum()) + natural_cuts(scores[~forced], merit[~forced])
            cuts = round(natural * self.granularity) - 1
            count = 1 + int(np.clip(cuts, forced.sum(), np.count_nonzero(scores)))
        ranking = np.lexsort((-np.where(forced, found, merit), forbidden, ~forced))
        boundaries = np.sort(ranking[: count - 1]) + 1
        return Segmentation(tuple(boundaries.tolist()), scores, calibrated=True)


def probabilities(evidence: Evidence) -> Floats:
    """Of a boundary at each gap, from the text and the finite part of the prior."""
    # A table's rows have no terms and cannot be parted. They must not part the units around them.
    tied = np.pad(evidence.prior == -np.inf, 1)
    read = np.flatnonzero((np.diff(evidence.offsets) > 0) | ~(tied[:-1] | tied[1:]))
    odds = np.zeros(max(len(read) - 1, 0))
    for start, end in window_spans(len(read)):
        found = _window_odds(window_of(evidence, read[start:end]))
        skipped = MARGIN if start else 0
        odds[start + skipped : end - 1] = found[skipped:]
    gaps = _best_gaps(read, evidence.prior)
    odds += np.where(np.isfinite(evidence.prior), evidence.prior, 0)[gaps]
    result = np.zeros(len(evidence) - 1)
    result[gaps] = _logistic(odds)
    return result


def _window_odds(window: Window) -> Floats:
    odds = log_odds(features(window._replace(dense=None)), fitted_weights(dense=False))
    if window.dense is not None:
        odds += _EMBEDDINGS * (log_odds(features(window), fitted_weights(dense=True)) - odds)
    return odds


def _logistic(odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(odds / 2, dtype=np.float64)
    return chances


def _best_gaps(read: Ints, prior: Floats) -> Ints:
    """Between each two units that were read, the last of the gaps that the layout likes best."""
    gaps = ranges(read[:-1], read[1:])
    order = np.lexsort((prior[gaps], read.searchsorted(gaps, "right")))
    return gaps[order[read[1:] - read[:1] - 1]]
