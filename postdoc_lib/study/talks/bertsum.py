"""BertSum (Liu 2019) on a frozen encoder, and SlideGen, which runs it window by window."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from postdoc_lib.model.document import Document
from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select.baselines import fill, with_similar_figures
from postdoc_lib.study.cache import code_digest, digest
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.embeddings import embedded
from postdoc_lib.study.oracle import oracle
from postdoc_lib.study.talks.fitting import Example, Log, Schedule, fit

_WINDOW_TOKENS = 512
_WIDTH = 128

Tokenizer = Callable[[str], list[int]]


class Network(nn.Module):
    """Sentences of one window attend to each other, as they would inside BERT."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(inputs, _WIDTH), nn.LayerNorm(_WIDTH))
        self.place = nn.Parameter(torch.zeros(_WINDOW_TOKENS // 2, _WIDTH))
        layer = nn.TransformerEncoderLayer(_WIDTH, 4, 2 * _WIDTH, batch_first=True)
        self.context = nn.TransformerEncoder(layer, 2, enable_nested_tensor=False)
        self.score = nn.Linear(_WIDTH, 1)

    def forward(self, windows: Sequence[Tensor]) -> Tensor:
        padded = pad_sequence(list(windows), batch_first=True)
        absent = torch.arange(padded.shape[1]) >= torch.tensor([len(w) for w in windows])[:, None]
        states = self.project(padded) + self.place[: padded.shape[1]]
        logits: Tensor = self.score(self.context(states, src_key_padding_mask=absent))
        return logits[~absent].flatten()


@dataclass(frozen=True)
class BertSum:
    network: Network
    tokens: Tokenizer
    windowed: bool
    """SlideGen reads every window; BertSum only the first."""
    blocks_trigrams: bool = True

    @torch.no_grad()
    def __call__(self, vectors: Embedded, budget: Budget) -> Selection:
        ranked = self.network(self.windows(vectors)).argsort(descending=True).tolist()
        if self.blocks_trigrams:
            ranked = _without_shared_trigrams(ranked, vectors.document)
        return with_similar_figures(fill(ranked, vectors, budget), vectors, budget)

    def windows(self, vectors: Embedded) -> tuple[Tensor, ...]:
        sizes, used = [0], 0
        for sentence in vectors.document.sentences:
            cost = len(self.tokens(sentence.text)) + 2  # [CLS] and [SEP]
            if sizes[-1] and used + cost > _WINDOW_TOKENS:
                sizes, used = [*sizes, 0], 0
            sizes[-1], used = sizes[-1] + 1, used + cost
        return tuple(torch.tensor(vectors.sentences).split(sizes))[: None if self.windowed else 1]


def train(
    pairs: Sequence[Pair],
    held_out: Sequence[Pair],
    tokens: Tokenizer,
    windowed: bool,
    plan: Schedule,
) -> tuple[BertSum, Log]:
    torch.manual_seed(0)
    model = BertSum(Network(len(embedded(pairs[0].document).title)), tokens, windowed)
    lessons, checks = ([_example(model, one) for one in split] for split in (pairs, held_out))
    seen = (
        one.numpy().tobytes() for found, labels in (*lessons, *checks) for one in (*found, labels)
    )
    code = code_digest("study/talks/fitting.py", "study/talks/bertsum.py")
    return model, fit(model.network, lessons, checks, plan, digest(code, len(lessons), *seen))


def _example(model: BertSum, pair: Pair) -> Example:
    windows = model.windows(embedded(pair.document))
    labels = torch.zeros(len(pair.document.sentences))
    labels[list(oracle(pair.document, pair.reference, pair.words))] = 1
    return windows, labels[: sum(map(len, windows))]


def _without_shared_trigrams(ranked: list[int], document: Document) -> list[int]:
    seen: set[tuple[str, ...]] = set()
    kept = []
    for at in ranked:
        words = re.findall(r"\w+", document.sentences[at].text.lower())
        trigrams = set(zip(words, words[1:], words[2:], strict=False))
        if seen.isdisjoint(trigrams):
            kept.append(at)
            seen |= trigrams
    return kept
