"""Fits the network with PyTorch. `cohesion.network.log_odds` is the same sum in NumPy."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from benchmarks.default.examples import Example
from ontoseg.arrays import Floats
from ontoseg.segmenters.cohesion.network import DILATIONS, POOLING_LAYERS, Weights

WIDTH = 40
_BATCH_UNITS = 1500
_DROPOUT = 0.1


def batch_log_odds(features: Tensor, present: Tensor, weights: dict[str, Tensor]) -> Tensor:
    """`features` are centred. `present` is 0 on the rows that pad a document."""
    state = features @ weights["entry"] + weights["entry_bias"]
    for layer, step in enumerate(DILATIONS):
        active = state.relu() * present
        own, back, ahead = (active @ weights["taps"][layer]).chunk(3, dim=-1)
        seen = own + weights["taps_bias"][layer]
        seen = seen + pad(back, (0, 0, step, 0))[:, :-step] + pad(ahead, (0, 0, 0, step))[:, step:]
        if layer in POOLING_LAYERS:
            mean = active.sum(1, keepdim=True) / present.sum(1, keepdim=True)
            seen = seen + mean @ weights["pool"][POOLING_LAYERS.index(layer)]
        state = state + seen.relu() @ weights["mix"][layer] + weights["mix_bias"][layer]
    return state[:, :-1].relu() @ weights["exit"] + weights["exit_bias"]


def fit(
    examples: Sequence[Example],
    *,
    epochs: int,
    rate: float,
    seed: int,
    start: Weights | None = None,
) -> dict[str, Floats]:
    """`start` is a fitted network that reads the first of these features."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    sample = np.concatenate([example.features for example in examples[:1000]], dtype=np.float32)
    mean, scale = sample.mean(axis=0), sample.std(axis=0) + 0.1
    weights = _random_weights(len(mean))
    if start:
        known = len(start["mean"])
        mean[:known] = start["mean"]
        weights = {name: torch.tensor(start[name]) for name in weights}
        entry = weights["entry"] * torch.tensor(scale[:known, None])
        weights["entry"] = pad(entry, (0, 0, 0, len(mean) - known))
    parameters = [tensor.requires_grad_() for tensor in weights.values()]
    batches = _batches(examples)
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.1, fused=True)
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    for _ in range(epochs):
        for number in torch.randperm(len(batches)).tolist():
            features, present, truth = _padded(batches[number], mean, scale)
            kept = torch.rand(len(features), 1, len(mean)) > _DROPOUT
            odds = batch_log_odds(features * (kept / (1 - _DROPOUT)), present, weights)
            loss = binary_cross_entropy_with_logits(odds, truth, present[:, 1:, 0], reduction="sum")
            optimiser.zero_grad()
            torch.autograd.backward(loss / _BATCH_UNITS)
            torch.nn.utils.clip_grad_norm_(parameters, 0.5)
            optimiser.step()
            schedule.step()
    fitted = {name: tensor.detach().numpy() for name, tensor in weights.items()}
    return fitted | {"mean": mean, "entry": fitted["entry"] / scale[:, None]}


def _random_weights(inputs: int) -> dict[str, Tensor]:
    def uniform(fan_in: int, *shape: int) -> Tensor:
        return torch.empty(shape).uniform_(-(fan_in**-0.5), fan_in**-0.5)

    layers = len(DILATIONS)
    return {
        "entry": uniform(inputs, inputs, WIDTH),
        "entry_bias": torch.zeros(WIDTH),
        "taps": uniform(3 * WIDTH, layers, WIDTH, 3 * WIDTH),
        "taps_bias": torch.zeros(layers, WIDTH),
        "pool": uniform(WIDTH, len(POOLING_LAYERS), WIDTH, WIDTH),
        "mix": uniform(WIDTH, layers, WIDTH, WIDTH),
        "mix_bias": torch.zeros(layers, WIDTH),
        "exit": uniform(WIDTH, WIDTH),
        "exit_bias": torch.full((1,), -2.0),
    }


def _batches(examples: Sequence[Example]) -> list[list[Example]]:
    """Documents of like length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: len(example.truth)):
        if (len(batches[-1]) + 1) * len(example.features) > _BATCH_UNITS:
            batches.append([])
        batches[-1].append(example)
    return batches


def _padded(batch: list[Example], mean: Floats, scale: Floats) -> tuple[Tensor, Tensor, Tensor]:
    shape = len(batch), len(batch[-1].features)
    features, present = torch.zeros(*shape, len(mean)), torch.zeros(*shape, 1)
    truth = torch.zeros(shape[0], shape[1] - 1)
    for row, example in enumerate(batch):
        size = len(example.features)
        features[row, :size] = torch.from_numpy(example.features)
        present[row, :size], truth[row, : size - 1] = 1, torch.from_numpy(example.truth)
    return (features - torch.from_numpy(mean)) / torch.from_numpy(scale), present, truth
