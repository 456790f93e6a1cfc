"""The policy: given the sentences already extracted, score the rest and say whether to stop."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from postdoc_lib.study.baselines.memsum.words import WordVectors

_MAX_TOKENS = 100
_BUCKET = 32
_DROPOUT = 0.1


@dataclass(frozen=True)
class Size:
    """The defaults are the published ones."""

    width: int = 200
    feedforward: int = 1024
    heads: int = 8
    lstm_layers: int = 2
    history_layers: int = 3


def word_rows(texts: Sequence[str], words: WordVectors) -> list[Tensor]:
    """For each sentence, its rows in the table of word vectors: at least one."""
    return [torch.tensor(words.ids(text)[:_MAX_TOKENS] or [0]) for text in texts]


class Network(nn.Module):
    def __init__(self, word_width: int, size: Size) -> None:
        super().__init__()
        width, layers = size.width, size.lstm_layers
        self.word_lstm = nn.LSTM(word_width, width, layers, batch_first=True, bidirectional=True)
        self.word_pool = _Pooling(2 * width, size.heads)
        self.to_local = _dense(2 * width, width)
        self.sentence_lstm = nn.LSTM(width, width, layers, batch_first=True, bidirectional=True)
        self.to_context = _dense(2 * width, width)
        self.history = nn.ModuleList(
            nn.TransformerDecoderLayer(width, size.heads, size.feedforward, 0.0, batch_first=True)
            for _ in range(size.history_layers)
        )
        self.state = nn.Sequential(_dense(3 * width, 2 * width), _dense(2 * width, width))
        self.score = nn.Linear(width, 1)
        self.state_pool = _Pooling(width, size.heads)
        self.stop = nn.Linear(width, 1)

    def read(self, sentences: Sequence[Tensor], table: Tensor) -> tuple[Tensor, Tensor]:
        """Each sentence on its own, and in the context of the document."""
        # Sentences of like length share a batch: padding would otherwise triple the cost.
        order = torch.tensor([len(rows) for rows in sentences]).argsort(stable=True)
        pooled = []
        for bucket in order.split(_BUCKET):
            rows = pad_sequence([sentences[at] for at in bucket.tolist()], True, -1)
            padding = rows < 0
            states, _ = self.word_lstm(table[rows].masked_fill(padding[..., None], 0))
            pooled.append(self.word_pool(states, padding))
        local = self.to_local(torch.cat(pooled)[order.argsort()])
        return local, self.to_context(self.sentence_lstm(local[None])[0][0])

    def forward(self, local: Tensor, context: Tensor, picked: list[int]) -> tuple[Tensor, Tensor]:
        """Log-probabilities of picking each sentence next, and the logit of stopping instead."""
        remaining = torch.ones(len(local), dtype=torch.bool)
        remaining[picked] = False
        rest = local[remaining][None]
        history = rest if picked else torch.zeros_like(rest)
        for layer in self.history if picked else ():
            history = layer(history, local[picked][None])
        state = self.state(torch.cat([rest, context[remaining][None], history], dim=-1))
        # The paper's policy: sigmoid scores, normalised over the remaining sentences.
        chances = nn.functional.logsigmoid(self.score(state).flatten()).log_softmax(dim=0)
        everywhere = torch.full((len(local),), -torch.inf).masked_scatter(remaining, chances)
        return everywhere, self.stop(self.state_pool(state)).squeeze()


@torch.no_grad()
def extract(
    network: Network,
    rows: Sequence[Tensor],
    table: Tensor,
    costs: Sequence[int],
    budget: int,
    stop_above: float = 1.0,
) -> list[int]:
    """The likeliest sentence that fits, again and again, until none does or the policy stops."""
    prices, picked = torch.tensor(costs), list[int]()
    free = prices <= budget
    if not free.any():
        return picked
    local, context = network.eval().read(rows, table)
    while (fits := free & (prices <= budget - prices[picked].sum())).any():
        chances, stop = network(local, context, picked)
        if picked and stop.sigmoid() > stop_above:
            break
        picked.append(int(chances.masked_fill(~fits, -torch.inf).argmax()))
        free[picked[-1]] = False
    return picked


class _Pooling(nn.Module):
    """Each head takes its own weighted mean of the sequence."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.weights, self.values = nn.Linear(width, heads), nn.Linear(width, width)
        self.out = nn.Linear(width, width)

    def forward(self, states: Tensor, padding: Tensor | None = None) -> Tensor:
        logits = self.weights(states)
        if padding is not None:
            logits = logits.masked_fill(padding[..., None], -torch.inf)
        values = self.values(states).unflatten(-1, (logits.shape[-1], -1))
        pooled: Tensor = self.out((logits.softmax(dim=1)[..., None] * values).sum(1).flatten(1))
        return pooled


def _dense(inputs: int, outputs: int) -> nn.Module:
    layers = nn.Linear(inputs, outputs), nn.ReLU(), nn.LayerNorm(outputs), nn.Dropout(_DROPOUT)
    return nn.Sequential(*layers)
