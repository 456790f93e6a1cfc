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

from postdoc_lib.study.baselines.memsum.extractor import MemSum
from postdoc_lib.study.baselines.memsum.network import Network, Size, word_rows
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.cache import code_digest, digest, entry, writing
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.oracle import oracle
from postdoc_lib.study.rouge import grams, rouge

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


def train(
    pairs: Sequence[Pair], held_out: Sequence[Pair], words: WordVectors, size: Size, plan: Schedule
) -> tuple[MemSum, list[dict[str, float]]]:
    """The model of the best epoch, and each epoch's loss, validation reward and CPU seconds."""
    examples = [(_rows(pair, words), episodes(pair, plan.episodes)) for pair in pairs]
    examples = [(rows, found) for rows, found in examples if found]
    key = digest(
        code_digest("study/baselines/memsum"),
        [([row.tolist() for row in rows], found) for rows, found in examples],
        [(_texts(pair), pair.reference, pair.words) for pair in held_out],
        (words.version, size, plan),
    )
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
        score = validate(MemSum(averaged.module, words), held_out)  # type: ignore[arg-type]
        log.append({"loss": fmean(losses), "validation": score, "cpu": process_time() - started})
        if _best_epoch(log) == len(log):
            best.load_state_dict(averaged.module.state_dict())
        with writing(checkpoint) as partial:
            states = {name: part.state_dict() for name, part in parts.items()}
            torch.save({"log": log, **states}, partial)
    return MemSum(best, words, digest(key, _best_epoch(log))), log


def episodes(pair: Pair, count: int) -> list[Episode]:
    """The greedy oracle's extract, and those it finds when made to open with other sentences."""
    wanted = grams(pair.reference)[1]
    singles = [(grams(text)[1] & wanted).total() for text in _texts(pair)]
    openings = sorted(range(len(singles)), key=lambda at: -singles[at])[: count - 1]
    starts = [(), *((at,) for at in openings if pair.document.sentences[at].words <= pair.words)]
    found = {tuple(sorted(oracle(pair.document, pair.reference, pair.words, at))) for at in starts}
    return [(picked, reward(pair, picked)) for picked in sorted(found) if picked]


def reward(pair: Pair, picked: Sequence[int]) -> float:
    """The mean of ROUGE-1, ROUGE-2 and ROUGE-L F1, from 0 to 1."""
    text = " ".join(pair.document.sentences[at].text for at in sorted(picked))
    scores = rouge(text, pair.reference)
    return (scores["rouge1"] + scores["rouge2"] + scores["rougeL"]) / 300


def validate(model: MemSum, pairs: Sequence[Pair]) -> float:
    return fmean(reward(pair, model.extract(pair.document, pair.budget)) for pair in pairs)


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


def _texts(pair: Pair) -> list[str]:
    return [sentence.text for sentence in pair.document.sentences]


def _rows(pair: Pair, words: WordVectors) -> list[Tensor]:
    return word_rows(_texts(pair), words)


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
