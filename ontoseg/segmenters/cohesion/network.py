"""A small dilated convolutional network, from the features of units to the odds of a boundary."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ontoseg.arrays import Floats
from ontoseg.segmenters.cohesion.features import Features

#: How far each layer looks, in units.
DILATIONS = (1, 2, 4, 8, 1, 2, 1, 2)
#: These layers also see the mean over the window, which tells the text's natural scale.
POOLING_LAYERS = (1, 4)
#: Before these layers the network guesses the boundaries, and is told how those segments cohere.
GUESSING_LAYERS = (3, 6)

Weights = Mapping[str, Floats]
#: NumPy's for use and PyTorch's for fitting, so that both do the very same sums.
Array = Any


def weights_file(*, dense: bool) -> Path:
    return Path(__file__).with_name("words-and-embeddings.npz" if dense else "words.npz")


@cache
def fitted_weights(*, dense: bool) -> Weights:
    with np.load(weights_file(dense=dense), allow_pickle=False) as archive:
        return {name: archive[name].astype(np.float32) for name in archive}


def log_odds(features: Features, weights: Weights) -> Floats:
    """Of a boundary after each unit but the last."""
    rows = features.rows - weights["mean"]
    present = np.ones((len(rows), 1), np.float32)
    odds: Floats = guesses(rows, present, features.likeness.within_segments, weights)[-1]
    return odds[:-1]


def guesses(
    rows: Array, present: Array, cohesion: Callable[[Array], Array], weights: Mapping[str, Array]
) -> list[Array]:
    """Ever better log odds for each unit. `present` is 0 on the rows that pad a text in a batch."""

    def linear(name: str, inputs: Array) -> Array:
        return inputs @ weights[name] + weights[f"{name} bias"]

    state, found = linear("entry", rows), []
    width = state.shape[-1]
    for layer, step in enumerate(DILATIONS):
        if layer in GUESSING_LAYERS:
            found.append(linear(f"guess {layer}", state.clip(0))[..., 0])
            state = state + linear(f"cohesion {layer}", cohesion(found[-1]))
        active = state.clip(0) * present
        seen, sides = linear(f"own {layer}", active), active @ weights[f"sides {layer}"]
        seen[..., step:, :] += sides[..., :-step, :width]
        seen[..., :-step, :] += sides[..., step:, width:]
        if layer in POOLING_LAYERS:
            mean = active.sum(-2) / present.sum(-2)
            seen = seen + (mean @ weights[f"pool {layer}"])[..., None, :]
        state = state + linear(f"mix {layer}", seen.clip(0))
    return [*found, linear("exit", state.clip(0))[..., 0]]
