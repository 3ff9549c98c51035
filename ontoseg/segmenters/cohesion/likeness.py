"""How alike each unit is to those around it, and how alike the two sides of each gap are.

Arrays run by side (back, ahead), then kind of likeness, then unit, then distance. Training puts a
batch of texts in front of these.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ontoseg.arrays import Floats

#: A unit's neighbours on each side, nearest first, fall in rings of these sizes.
_RINGS = (1, 1, 1, 1, 2, 4, 6, 16, 32)
REACH = sum(_RINGS)
_IN_RING = np.repeat(np.eye(len(_RINGS), dtype=np.float32), _RINGS, axis=0)
#: No boundary gets higher log odds than this, so that the units beyond it still count a little.
_SUREST = 4
#: A weight of exp(-30) is as good as none, and smaller ones are slow to multiply.
_DEEPEST = 30


class Likeness(NamedTuple):
    #: The first kind is 1 wherever there is a neighbour, so that its sums count pairs.
    bands: Floats
    #: For each later kind, the mean over any two units of the window.
    usual: Floats

    @classmethod
    def of(cls, matrices: Sequence[Floats]) -> Self:
        """Each matrix compares every two units, from 0 to 1, and has 0 on its diagonal."""
        size = len(matrices[0])
        bands = np.empty((2, 1 + len(matrices), size, REACH), np.float32)
        padded = np.zeros((size + 1, size + 2 * REACH), np.float32)
        # Rows that are one cell longer put each diagonal in a column.
        skewed = padded.ravel()[: size * (size + 2 * REACH + 1)].reshape(size, -1)
        for kind, matrix in enumerate([np.ones(1), *matrices]):
            padded[:size, REACH:-REACH] = matrix
            bands[0, kind] = skewed[:, REACH - 1 :: -1]
            bands[1, kind] = skewed[:, REACH + 1 : 2 * REACH + 1]
        usual = [matrix.sum() / (size * (size - 1)) + 1e-3 for matrix in matrices]
        return cls(bands, np.array(usual, np.float32)[:, None, None])

    def at_fixed_distances(self) -> Floats:
        """By kind, measure and unit: its likeness to each ring, and that across the next gap."""
        sums = (self.bands @ _IN_RING).swapaxes(-1, -2)
        back, ahead = np.sqrt(sums[:, 1:] / np.maximum(sums[:, :1], 1))
        across = _across(*sums.cumsum(axis=-2))
        return np.concatenate([back, ahead, self._contrast(across[1:], across[:1])], axis=-2)

    def within_segments(self, log_odds: Floats) -> Floats:
        """A row per unit, given the odds of a cut after each: the same, at the segments' scale.

        Two units count for as much as they are likely to be in one segment.
        """
        breaks = np.logaddexp(0, np.minimum(log_odds, _SUREST))[..., None, :]
        depth = np.stack([breaks.cumsum(axis=-1) - breaks] * 2, axis=-3)
        joined = np.exp(-np.minimum(abs(_around(depth) - depth[..., None]), _DEEPEST))
        sums = np.einsum("...d,...d->...", self.bands, joined)
        inner = sums + np.einsum("...d,...d->...", _around(sums), joined)
        (back, ahead), (before, after) = np.moveaxis(sums, -3, 0), np.moveaxis(inner, -3, 0)
        # Each gap is judged as if it were not cut, and each of its sides as if it were.
        uncut = np.exp(breaks) * [_across(back, ahead), ahead, _next(back)]
        found = np.stack([*uncut, before, _next(after)], axis=-2)
        pairs, found = found[..., :1, :, :], found[..., 1:, :, :]
        measures = np.concatenate(
            [self._contrast(found, pairs), 3 * np.sqrt(found / (pairs + 0.1)) - 1], axis=-2
        )
        rows = measures.reshape(*log_odds.shape[:-1], -1, log_odds.shape[-1])
        lengths = np.log1p(pairs[..., 0, :, :]) / 2 - 1
        return np.concatenate([lengths, rows], axis=-2).swapaxes(-1, -2)

    def _contrast(self, sums: Floats, pairs: Floats) -> Floats:
        """Beside any two units of the window."""
        contrast: Floats = np.log((sums / self.usual + 0.5) / (pairs + 0.5) + 0.1)
        return contrast


def _around(values: Floats) -> Floats:
    """For each unit, the values of its neighbours, nearest first, and 0 past the ends."""
    padded = np.zeros((*values.shape[:-1], values.shape[-1] + 2 * REACH), np.float32)
    padded[..., REACH:-REACH] = values
    back, ahead = np.moveaxis(sliding_window_view(padded, 2 * REACH + 1, axis=-1), -4, 0)
    return np.stack([back[..., REACH - 1 :: -1], ahead[..., REACH + 1 :]], axis=-4)


def _across(back: Floats, ahead: Floats) -> Floats:
    """A pair crosses every gap from its first unit to its second."""
    crossing: Floats = (ahead - back).cumsum(axis=-1)
    return crossing.clip(0)


def _next(values: Floats) -> Floats:
    return np.concatenate([values[..., 1:], np.zeros_like(values[..., :1])], axis=-1)
