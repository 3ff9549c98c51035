"""Fits the network with PyTorch."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from benchmarks.default.examples import Example
from ontoseg.annotation.cues import CUES
from ontoseg.arrays import Floats
from ontoseg.segmenters.cohesion.features import Features
from ontoseg.segmenters.cohesion.likeness import Likeness
from ontoseg.segmenters.cohesion.network import (
    DILATIONS,
    GUESSING_LAYERS,
    POOLING_LAYERS,
    Weights,
    guesses,
)

WIDTH = 64
_BATCH_UNITS = 2500
#: Each text loses this share of its features, and noise of this size is added to the cues and to
#: the rest. Without it, the network learns the few thousand true boundaries by heart.
_DROPOUT, _CUE_NOISE, _NOISE = 0.1, 1.0, 0.65
_DECAY = 0.1
#: What the earlier guesses count in the loss, beside the last.
_EARLY = 0.3
_WARM_UP = 0.05


def fit(
    lots: Iterable[Sequence[Example]], count: int, *, rate: float, start: Weights | None = None
) -> dict[str, Floats]:
    """Reads `count` lots, each once. `start` is a fitted network that reads the first features."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    first = next(lots := iter(lots))
    sample = np.concatenate([example.features.rows for example in first], dtype=np.float32)
    mean, scale = sample.mean(axis=0), sample.std(axis=0) + 0.1
    weights = _random_weights(first[0].features)
    if start:
        mean[: len(start["mean"])] = start["mean"]
        for name, tensor in weights.items():
            tensor.zero_()[: len(start[name])] = torch.from_numpy(start[name])
        weights["entry"] *= torch.from_numpy(scale[:, None])
    optimisers = _optimisers([tensor.requires_grad_() for tensor in weights.values()])
    for number, lot in zip(range(count), chain([first], lots), strict=False):
        batches = _batches(lot)
        for step, chosen in enumerate(torch.randperm(len(batches)).tolist()):
            done = (number + (step + 0.5) / len(batches)) / count
            torch.autograd.backward(_loss(batches[chosen], mean, scale, weights))
            torch.nn.utils.clip_grad_norm_(weights.values(), 0.5)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = rate * min(done / _WARM_UP, 1 - done)
                optimiser.step()
                optimiser.zero_grad()
    fitted = {name: tensor.detach().numpy() for name, tensor in weights.items()}
    return fitted | {"mean": mean, "entry": fitted["entry"] / scale[:, None]}


def batch_guesses(
    rows: Tensor, texts: Sequence[Features], weights: dict[str, Tensor]
) -> tuple[list[Tensor], Tensor]:
    """The guesses from the texts' padded rows, and which of those rows are not padding."""
    likeness = Likeness(
        padded([text.likeness.bands for text in texts], -2).numpy(),
        np.array([text.likeness.usual for text in texts]),
    )
    present = padded([np.ones((len(text.rows), 1), np.float16) for text in texts], -2)

    def cohesion(odds: Tensor) -> Tensor:
        return torch.from_numpy(likeness.within_segments(odds.detach().numpy()))

    return guesses(rows, present, cohesion, weights), present[..., 0]


def padded(arrays: Sequence[Floats], axis: int) -> Tensor:
    """Stacked, with zeros up to the length of the last."""
    stack = torch.zeros(len(arrays), *arrays[-1].shape)
    for row, array in zip(stack, arrays, strict=True):
        row.narrow(axis, 0, array.shape[axis]).copy_(torch.from_numpy(array))
    return stack


def _loss(batch: list[Example], mean: Floats, scale: Floats, weights: dict[str, Tensor]) -> Tensor:
    texts = [example.features for example in batch]
    rows = padded([text.rows for text in texts], -2)
    rows = (rows - torch.from_numpy(mean)) / torch.from_numpy(scale)
    rows *= (torch.rand(len(rows), 1, len(mean)) > _DROPOUT) / (1 - _DROPOUT)
    noise = torch.where(torch.arange(len(mean)) < CUES, _CUE_NOISE, _NOISE)
    rows += (torch.rand_like(rows) - 0.5) * (noise * 12**0.5)
    found, present = batch_guesses(rows, texts, weights)
    truth = padded([example.truth.astype(np.float16) for example in batch], -1)
    *early, last = (
        binary_cross_entropy_with_logits(odds[:, :-1], truth, present[:, 1:], reduction="sum")
        for odds in found
    )
    return (last + _EARLY * sum(early)) / _BATCH_UNITS


def _random_weights(example: Features) -> dict[str, Tensor]:
    weights: dict[str, Tensor] = {}

    def add(name: str, inputs: int, outputs: int, bias: float | None, taps: int = 1) -> None:
        weights[name] = (2 * torch.rand(inputs, outputs) - 1) / (inputs * taps) ** 0.5
        if bias is not None:
            weights[f"{name} bias"] = torch.full((outputs,), float(bias))

    size, inputs = example.rows.shape
    measures = example.likeness.within_segments(np.zeros(size, np.float32)).shape[1]
    add("entry", inputs, WIDTH, 0)
    add("exit", WIDTH, 1, -2)
    for layer in range(len(DILATIONS)):
        add(f"own {layer}", WIDTH, WIDTH, 0, taps=3)
        add(f"sides {layer}", WIDTH, 2 * WIDTH, None, taps=3)
        add(f"mix {layer}", WIDTH, WIDTH, 0)
    for layer in POOLING_LAYERS:
        add(f"pool {layer}", WIDTH, WIDTH, None)
    for layer in GUESSING_LAYERS:
        add(f"guess {layer}", WIDTH, 1, -2)
        add(f"cohesion {layer}", measures, WIDTH, 0)
    return weights


def _optimisers(weights: list[Tensor]) -> list[torch.optim.Optimizer]:
    """Muon learns more from each example than Adam does, but only fits matrices."""
    matrices = [one for one in weights if one.squeeze().ndim == 2]
    vectors = [one for one in weights if one.squeeze().ndim < 2]
    return [
        torch.optim.Muon(matrices, weight_decay=_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(vectors, weight_decay=_DECAY, fused=True),
    ]


def _batches(examples: Sequence[Example]) -> list[list[Example]]:
    """Documents of like length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: len(example.truth)):
        if (len(batches[-1]) + 1) * len(example.features.rows) > _BATCH_UNITS:
            batches.append([])
        batches[-1].append(example)
    return batches
