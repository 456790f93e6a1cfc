"""The ranking module: BiLSTMs with attention score each sentence and each section."""

from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from postdoc_lib.model.document import Document
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.cache import digest, remember
from postdoc_lib.study.rouge import rouge

_MAX_TOKENS = 40
_PADDING = -1


@dataclass(frozen=True)
class Paper:
    """Rows of the word vectors' table, padded."""

    table: Tensor
    title: Tensor
    sentences: Tensor
    sizes: list[int]
    """How many sentences each section has. Those with none are left out."""

    @classmethod
    def of(cls, document: Document, words: WordVectors) -> "Paper":
        texts = (document.title, *(sentence.text for sentence in document.sentences))
        rows = [torch.tensor(words.ids(text)[:_MAX_TOKENS] or [0]) for text in texts]
        padded = pad_sequence(rows, batch_first=True, padding_value=_PADDING)
        sizes = [len(list(run)) for _, run in groupby(document.section_of)]
        return cls(words.table, padded[:1], padded[1:], sizes)


class Ranker(nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.title, self.words = _Reader(inputs, hidden), _Reader(inputs, hidden)
        self.sentences, self.fusion = _Reader(2 * hidden, hidden), _Attention(2 * hidden)
        self.sentence_score, self.section_score = _scorer(2 * hidden), _scorer(2 * hidden)

    def forward(self, paper: Paper) -> Tensor:
        """The logit of each sentence's importance, then of each section's."""
        _, title = self.title(paper.table[paper.title], paper.title != _PADDING)
        _, sentences = self.words(paper.table[paper.sentences], paper.sentences != _PADDING)
        by_section = pad_sequence(list(sentences.split(paper.sizes)), batch_first=True)
        present = torch.arange(by_section.shape[1]) < torch.tensor(paper.sizes)[:, None]
        in_context, sections = self.sentences(by_section, present)
        both = torch.stack([sections, title.expand_as(sections)], dim=1)
        fused = self.fusion(both, torch.ones(both.shape[:2], dtype=torch.bool))
        scores = self.sentence_score(in_context[present]), self.section_score(fused)
        return torch.cat(scores).flatten()

    @torch.no_grad()
    def shortlist(self, paper: Paper, keep: int) -> list[int]:
        """The positions of each section's best sentences, in order."""
        scores = self(paper)
        sections = torch.arange(len(paper.sentences)).split(paper.sizes)
        best = (own[scores[own].argsort(descending=True)[:keep]] for own in sections)
        return sorted(torch.cat(list(best)).tolist())


def importance(document: Document, reference: str) -> Tensor:
    """What the ranker should give: the mean of ROUGE-1, -2 and -L F1 against the reference."""
    sections = [[one.text for one in section.sentences] for section in document.sections]
    texts = [text for section in sections for text in section]
    texts += [" ".join(section) for section in sections if section]

    def measure() -> list[float]:
        scores = (rouge(text, reference) for text in texts)
        return [(one["rouge1"] + one["rouge2"] + one["rougeL"]) / 300 for one in scores]

    key = digest(importance, texts, reference)
    return torch.tensor(remember("importance", key, measure))


class _Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weigh = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        logits: Tensor = self.weigh(states).masked_fill(~present[..., None], -torch.inf)
        return (logits.softmax(dim=1) * states).sum(dim=1)


class _Reader(nn.Module):
    """A BiLSTM's states for each sequence, and their mean under attention."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, batch_first=True, bidirectional=True)
        self.attention = _Attention(2 * hidden)

    def forward(self, sequences: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        # Zeros in place of packing: on a CPU, a packed LSTM is several times slower.
        states, _ = self.lstm(sequences * present[..., None])
        return states, self.attention(states, present)


def _scorer(width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))
