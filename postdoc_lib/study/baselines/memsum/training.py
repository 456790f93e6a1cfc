"""Train MemSum on high-ROUGE episodes until validation stops improving, resuming if killed."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from postdoc_lib.study.baselines.memsum.network import Network, Size, extract, word_rows
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.cache import digest, entry, writing
from postdoc_lib.study.rouge import rouge

Episode = tuple[tuple[int, ...], float]
"""Sentences to extract, in any order, and their reward."""


@dataclass(frozen=True)
class Schedule:
    max_epochs: int = 40
    patience: int = 4
    """Epochs without a better validation score after which training stops."""
    learning_rate: float = 1e-4
    averaging: float = 0.99
    """Decay of the moving average of the weights, which is what gets validated and kept."""
    episodes: int = 8
    steps: int = 6
    """Steps sampled from an episode. Their mean estimates its length-normalised likelihood."""


@dataclass(frozen=True)
class Example:
    texts: Sequence[str]
    costs: Sequence[int]
    reference: str
    budget: int
    extracts: Sequence[tuple[int, ...]] = ()

    def reward(self, picked: Sequence[int]) -> float:
        """The mean of ROUGE-1, ROUGE-2 and ROUGE-L F1, from 0 to 1."""
        scores = rouge(" ".join(self.texts[at] for at in sorted(picked)), self.reference)
        return (scores["rouge1"] + scores["rouge2"] + scores["rougeL"]) / 300


def fit(
    lessons: Sequence[Example],
    checks: Sequence[Example],
    words: WordVectors,
    size: Size,
    plan: Schedule,
) -> tuple[Network, list[dict[str, float]], str]:
    """The best epoch's network, the log of every epoch, and a digest that names the result."""
    key = digest(fit, lessons, checks, words.version, size, plan)
    examples = [
        (word_rows(one.texts, words), [(picked, one.reward(picked)) for picked in one.extracts])
        for one in lessons
        if one.extracts
    ]
    torch.manual_seed(0)
    network = Network(words.table.shape[1], size)
    averaged = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(plan.averaging))
    optimiser = torch.optim.Adam(network.parameters(), plan.learning_rate, fused=True)
    best = Network(words.table.shape[1], size)
    parts: dict[str, Any] = {"live": network, "mean": averaged, "adam": optimiser, "best": best}
    checkpoint = entry("memsum", key, ".pt")
    log = _resume(checkpoint, parts)
    while len(log) < plan.max_epochs and len(log) - _best_epoch(log) < plan.patience:
        started, chance = process_time(), random.Random(len(log))
        torch.manual_seed(len(log))
        losses = []
        for rows, found in chance.sample(examples, len(examples)):
            optimiser.zero_grad()
            loss = _loss(network, rows, words.table, chance.choice(found), plan.steps, chance)
            loss.backward()
            optimiser.step()
            averaged.update_parameters(network)
            losses.append(loss.item())
        score = validate(averaged.module, words, checks)  # type: ignore[arg-type]
        log.append({"loss": fmean(losses), "validation": score, "cpu": process_time() - started})
        if _best_epoch(log) == len(log):
            best.load_state_dict(averaged.module.state_dict())
        with writing(checkpoint) as partial:
            states = {name: part.state_dict() for name, part in parts.items()}
            torch.save({"log": log, **states}, partial)
    return best, log, digest(key, _best_epoch(log))


def validate(network: Network, words: WordVectors, checks: Sequence[Example]) -> float:
    return fmean(
        one.reward(
            extract(network, word_rows(one.texts, words), words.table, one.costs, one.budget)
        )
        for one in checks
    )


def _loss(
    network: Network,
    rows: list[Tensor],
    table: Tensor,
    episode: Episode,
    steps: int,
    chance: random.Random,
) -> Tensor:
    picked, gain = episode
    order = chance.sample(picked, len(picked))
    local, context = network.read(rows, table)
    last = min(len(order), len(rows) - 1)
    likelihoods = []
    for step in chance.sample(range(last + 1), min(steps, last + 1)):
        chances, stop = network(local, context, order[:step])
        if step == len(order):
            likelihoods.append(torch.nn.functional.logsigmoid(stop))
        else:
            # The order is random, so any sentence still to come is as likely to be the next. The
            # mean over them all has the same expectation as the one drawn, and far less noise.
            likelihoods.append(torch.nn.functional.logsigmoid(-stop) + chances[order[step:]].mean())
    return -gain * torch.stack(likelihoods).mean()


def _best_epoch(log: list[dict[str, float]]) -> int:
    """Counted from 1; 0 before any."""
    return max(range(len(log)), key=lambda at: log[at]["validation"], default=-1) + 1


def _resume(checkpoint: Path, parts: dict[str, Any]) -> list[dict[str, float]]:
    if not checkpoint.exists():
        return []
    saved = torch.load(checkpoint, weights_only=True)
    for name, part in parts.items():
        part.load_state_dict(saved[name])
    return list(saved["log"])
