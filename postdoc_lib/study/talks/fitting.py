"""One training loop for the talk models: a paper a step, the best epoch kept, resumable."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from time import process_time
from typing import Any

import torch
from torch import Tensor, nn

from postdoc_lib.study.cache import digest, entry, writing

Example = tuple[Any, Tensor]
"""A network's input, and the probability that each of its outputs should give."""
Log = list[dict[str, float]]


@dataclass(frozen=True)
class Schedule:
    max_epochs: int = 12
    patience: int = 2
    """Epochs without a lower validation loss after which training stops."""
    learning_rate: float = 3e-4


def fit(
    network: nn.Module, train: Sequence[Example], val: Sequence[Example], plan: Schedule, key: str
) -> Log:
    """Leave the network at its best epoch. `key` must change with its code and its examples.

    Raising `max_epochs` or `patience` carries on from the last epoch.
    """
    optimiser = torch.optim.Adam(network.parameters(), plan.learning_rate, fused=True)
    checkpoint = entry("talks", digest(key, plan.learning_rate), ".pt")
    saved: dict[str, Any] = {"log": [], "states": []}
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["states"][-1])
        optimiser.load_state_dict(saved["adam"])
    log, states = saved["log"], saved["states"]
    epoch = 0
    while epoch < plan.max_epochs and epoch - best_epoch(log[:epoch]) < plan.patience:
        epoch += 1
        if epoch > len(log):
            log.append(_epoch(network, optimiser, train, val, epoch))
            states.append({name: value.clone() for name, value in network.state_dict().items()})
            with writing(checkpoint) as partial:
                torch.save({"log": log, "states": states, "adam": optimiser.state_dict()}, partial)
    network.eval().load_state_dict(states[best_epoch(log[:epoch]) - 1])
    return list(log[:epoch])


def best_epoch(log: Log) -> int:
    """Counted from 1; 0 before any."""
    return min(range(len(log)), key=lambda at: log[at]["validation"], default=-1) + 1


def _epoch(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    train: Sequence[Example],
    val: Sequence[Example],
    seed: int,
) -> dict[str, float]:
    started, losses = process_time(), []
    torch.manual_seed(seed)
    network.train()
    for example in random.Random(seed).sample(train, len(train)):
        optimiser.zero_grad()
        loss = _loss(network, example)
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    with torch.no_grad():
        validation = fmean(_loss(network.eval(), example).item() for example in val)
    return {"loss": fmean(losses), "validation": validation, "cpu": process_time() - started}


def _loss(network: nn.Module, example: Example) -> Tensor:
    return nn.functional.binary_cross_entropy_with_logits(network(example[0]), example[1])
