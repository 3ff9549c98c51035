"""A small dilated convolutional network, from the features of units to the odds of a boundary."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ontoseg.arrays import Floats

#: How far each layer looks, in units.
DILATIONS = (1, 2, 4, 1, 8, 16, 2, 1)
#: These layers also see the mean over the window, which tells the text's natural scale.
POOLING_LAYERS = (1, 4)
_LAYER_PARTS = "taps", "taps_bias", "mix", "mix_bias"

Weights = Mapping[str, Floats]


def weights_file(*, dense: bool) -> Path:
    return Path(__file__).with_name("words-and-embeddings.npz" if dense else "words.npz")


@cache
def fitted_networks(*, dense: bool) -> list[Weights]:
    """Fitted apart, so that their mean depends less on the luck of one fit."""
    with np.load(weights_file(dense=dense), allow_pickle=False) as archive:
        stacks = [archive[name].astype(np.float32) for name in archive]
        return [dict(zip(archive, arrays, strict=True)) for arrays in zip(*stacks, strict=True)]


def log_odds(features: Floats, weights: Weights) -> Floats:
    """Of a boundary after each unit but the last."""
    state = (features - weights["mean"]) @ weights["entry"] + weights["entry_bias"]
    width = state.shape[1]
    layers = zip(DILATIONS, *(weights[name] for name in _LAYER_PARTS), strict=True)
    for layer, (step, taps, taps_bias, mix, mix_bias) in enumerate(layers):
        active = np.maximum(state, 0)
        seen, back, ahead = active @ taps.reshape(width, 3, width).swapaxes(0, 1)
        seen[step:] += back[:-step]
        seen[:-step] += ahead[step:]
        seen += taps_bias
        if layer in POOLING_LAYERS:
            seen += active.mean(axis=0) @ weights["pool"][POOLING_LAYERS.index(layer)]
        state += np.maximum(seen, 0) @ mix + mix_bias
    odds: Floats = np.maximum(state[:-1], 0) @ weights["exit"] + weights["exit_bias"]
    return odds
