"""The published font models: a two-layer head on BERT or MiniLM, trained on KL divergence."""

import copy
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from postdoc_lib.model.color import Floats
from postdoc_lib.model.selection import Vectors
from postdoc_lib.study.baselines import pretrained
from postdoc_lib.study.looks.labelled import LOOK_ALIKES, Labelled

_BATCH = 32
_HIDDEN = 300
_DROPOUT = 0.3
_HEAD_RATE, _ENCODER_RATE = 3e-4, 3e-5


class Transformer(nn.Module):
    """A vector for each text: the first token's state, or with `mean` that of all tokens."""

    def __init__(self, name: str, mean: bool = False) -> None:
        from transformers import AutoModel, AutoTokenizer

        super().__init__()
        self.tokenizer, self.mean = pretrained.load(AutoTokenizer, name), mean
        self.model = pretrained.load(AutoModel, name)
        # Under a thousand short texts touch few rows of the word table, which is half the model.
        self.model.get_input_embeddings().requires_grad_(False)
        self.width: int = self.model.config.hidden_size

    def forward(self, texts: Sequence[str]) -> Tensor:
        tokens = self.tokenizer(
            list(texts), padding=True, truncation=True, max_length=64, return_tensors="pt"
        )
        states: Tensor = self.model(**tokens).last_hidden_state
        mask: Tensor = tokens["attention_mask"][..., None]
        return (states * mask).sum(dim=1) / mask.sum(dim=1) if self.mean else states[:, 0]

    @torch.no_grad()
    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = np.empty((len(texts), self.width), np.float32)
        for rows in _batches(texts):
            vectors[rows] = self([texts[row] for row in rows]).numpy()
        return vectors


class FontNetwork(nn.Module):
    """`encoder` is trained along with the head if it is a module, and is frozen otherwise."""

    def __init__(self, encoder: Callable[[Sequence[str]], Tensor], width: int, leaky: bool) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.encoder = encoder
        self.head = nn.Sequential(
            nn.Linear(width, _HIDDEN),
            nn.LeakyReLU() if leaky else nn.Identity(),
            nn.Dropout(_DROPOUT),
            nn.Linear(_HIDDEN, len(LOOK_ALIKES)),
        )

    def forward(self, texts: Sequence[str]) -> Tensor:
        return torch.log_softmax(self.head(self.encoder(texts)), dim=1)

    @torch.no_grad()
    def votes(self, texts: Sequence[str]) -> Floats:
        self.eval()
        votes = np.empty((len(texts), len(LOOK_ALIKES)))
        for rows in _batches(texts):
            votes[rows] = self([texts[row] for row in rows]).exp().numpy()
        return votes


def frozen(texts: Sequence[str], vectors: Vectors) -> Callable[[Sequence[str]], Tensor]:
    """An encoder that looks up vectors computed beforehand."""
    table = dict(zip(texts, torch.from_numpy(vectors), strict=True))
    return lambda batch: torch.stack([table[text] for text in batch])


def train(
    network: FontNetwork, data: Labelled, epochs: int, score: Callable[[FontNetwork], float]
) -> list[float]:
    """Gives each epoch's `score`, and leaves the network at the epoch with the highest."""
    groups: list[dict[str, Any]] = [{"params": network.head.parameters(), "lr": _HEAD_RATE}]
    if isinstance(network.encoder, nn.Module):
        groups.append({"params": network.encoder.parameters(), "lr": _ENCODER_RATE})
    optimizer, chance = torch.optim.Adam(groups, fused=True), np.random.default_rng(0)
    gold, batches = torch.from_numpy(data.targets).float(), _batches(data.texts)
    scores: list[float] = []
    for _ in range(epochs):
        network.train()
        for rows in (batches[at] for at in chance.permutation(len(batches))):
            predicted = network([data.texts[row] for row in rows])
            optimizer.zero_grad()
            nn.functional.kl_div(predicted, gold[rows], reduction="batchmean").backward()
            optimizer.step()
        scores.append(score(network))
        if scores[-1] == max(scores):
            best = copy.deepcopy(network.state_dict())
    network.load_state_dict(best)
    return scores


def _batches(texts: Sequence[str]) -> list[list[int]]:
    """Texts of like length share a batch, so that little time goes on padding."""
    order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
    return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
