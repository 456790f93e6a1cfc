"""A small classifier trained with Adam, written against the array namespace like greedy."""

from itertools import pairwise

import numpy as np

from postdoc_lib.select.arrays import Array, namespace, namespace_for, to_host
from postdoc_lib.select.predictors import Network, activations

_RATE = 4e-3
_WARM_UP = 20


def fit_network(
    inputs: Array,
    targets: Array,
    weights: Array,
    *,
    hidden: tuple[int, ...],
    epochs: int,
    batch: int,
    decay: float,
    seed: int = 0,
) -> tuple[Network, list[float]]:
    """A network for the inputs as they are, and each epoch's mean cross-entropy."""
    if not len(inputs):  # As for figures, in a corpus that labels none: all get the same chance.
        return (np.zeros((inputs.shape[1], 1), np.float32), np.zeros(1, np.float32)), []
    xp, rng = namespace_for(len(inputs)), np.random.default_rng(seed)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.02
    prior = (weights @ targets + 1) / (weights.sum() + 2)
    network = tuple(xp.asarray(x) for x in _initial([inputs.shape[1], *hidden, 1], prior, rng))
    data = [(inputs - mean) / spread, targets[:, None], weights[:, None] / weights.mean()]
    data = [xp.asarray(part, dtype=xp.float32) for part in data]
    moments = [(xp.zeros_like(part), xp.zeros_like(part)) for part in network]
    starts = range(0, len(inputs), batch)
    losses = xp.zeros((epochs, len(starts)))
    for epoch in range(epochs):
        order = xp.asarray(rng.permutation(len(inputs)))
        for at, start in enumerate(starts):
            rows = order[start : start + batch]
            losses[epoch, at], slopes = gradients(network, *(part[rows] for part in data))
            step = epoch * len(starts) + at + 1
            rate = _RATE * min(step / _WARM_UP, 1) * (1 - (step - 1) / losses.size)
            for part, slope, (first, second) in zip(network, slopes, moments, strict=True):
                first += 0.1 * (slope - first)
                second += 0.01 * (slope * slope - second)
                move = first / (xp.sqrt(second / (1 - 0.99**step)) + 1e-8)
                part -= rate * (move + decay * (part.ndim > 1) * part)
    matrix, bias, *rest = map(to_host, network)
    folded = (matrix / spread[:, None], bias - (mean / spread) @ matrix, *rest)
    return folded, to_host(losses).mean(axis=1).tolist()


def gradients(
    network: Network, inputs: Array, targets: Array, weights: Array
) -> tuple[Array, list[Array]]:
    """The weighted cross-entropy, and its gradient for each part of the network."""
    xp = namespace(inputs)
    *layers, chances = activations(network, inputs)
    likely = targets * xp.log(chances) + (1 - targets) * xp.log(1 - chances + 1e-7)
    error = (chances - targets) * weights / len(inputs)
    slopes: list[Array] = []
    for depth, layer in reversed(list(enumerate(layers))):
        slopes[:0] = layer.T @ error, error.sum(axis=0)
        if depth:
            error = (error @ network[2 * depth].T) * (layer > 0)
    return -(weights * likely).mean(), slopes


def _initial(sizes: list[int], prior: float, rng: np.random.Generator) -> list[Array]:
    parts: list[Array] = []
    for wide, narrow in pairwise(sizes):
        scale = (0.5 if narrow > 1 else 0.1) / wide**0.5
        parts += [rng.normal(0, scale, (wide, narrow)), np.zeros(narrow)]
    parts[-1] += np.log(prior / (1 - prior))
    return [part.astype(np.float32) for part in parts]
