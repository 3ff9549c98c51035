"""How far a figure on a few documents can be trusted."""

from typing import NamedTuple

import numpy as np

from ontoseg.arrays import Floats, Ints

#: With fewer, even a method that wins on every document may well do so by chance.
FEWEST_DOCUMENTS = 5
RESAMPLES = 10_000
_DRAWS_AT_ONCE = 1 << 20


class Interval(NamedTuple):
    """A mean difference, and its 95 % confidence interval."""

    mean: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """0 when the interval holds zero."""
        return (self.low > 0) - (self.high < 0)


def paired_bootstrap(first: Floats, second: Floats) -> Interval | None:
    """`first - second`, from their scores on the same documents. None if these are too few."""
    from scipy.special import ndtr, stdtrit

    differences, size = first - second, len(first)
    if size < FEWEST_DOCUMENTS:
        return None
    random, batch = np.random.default_rng(0), min(RESAMPLES, max(1, _DRAWS_AT_ONCE // size))
    means = [
        random.choice(differences, (min(batch, RESAMPLES - done), size)).mean(axis=1)
        for done in range(0, RESAMPLES, batch)
    ]
    # Plain percentiles are too narrow on few documents. These are widened to match Student's t.
    tail = ndtr(np.sqrt(size / (size - 1)) * stdtrit(size - 1, 0.025))
    low, high = np.quantile(np.concatenate(means), [tail, 1 - tail]).tolist()
    return Interval(float(differences.mean()), low, high)


def held_out_picks(merits: Floats) -> Ints:
    """For each document (a column), the setting (a row) that does best on all the others."""
    picks: Ints = (merits.sum(axis=1, keepdims=True) - merits).round(9).argmax(axis=0)
    return picks
