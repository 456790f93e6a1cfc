"""A trained network as a selector."""

from dataclasses import dataclass

import torch

from postdoc_lib.model.document import Document
from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select.baselines import with_similar_figures
from postdoc_lib.study.baselines.memsum.network import Network, word_rows
from postdoc_lib.study.baselines.memsum.words import WordVectors


@dataclass(frozen=True)
class MemSum:
    network: Network
    words: WordVectors
    version: str = ""
    """Identifies the training run and the epoch."""
    stop_above: float = 1.0
    """The stop probability that ends a summary early; at 1 only the word budget does."""

    def __call__(self, embedded: Embedded, budget: Budget) -> Selection:
        return with_similar_figures(self.extract(embedded.document, budget), embedded, budget)

    @torch.no_grad()
    def extract(self, document: Document, budget: Budget) -> list[int]:
        costs = torch.tensor([sentence.words for sentence in document.sentences])
        allowed = budget.allowed_sentences
        free = torch.tensor([allowed is None or at in allowed for at in range(len(costs))]).bool()
        picked: list[int] = []
        if not free.any():
            return picked
        rows = word_rows([sentence.text for sentence in document.sentences], self.words)
        local, context = self.network.eval().read(rows, self.words.table)
        while (fits := free & (costs <= budget.words - costs[picked].sum())).any():
            chances, stop = self.network(local, context, picked)
            if picked and stop.sigmoid() > self.stop_above:
                break
            picked.append(int(chances.masked_fill(~fits, -torch.inf).argmax()))
            free[picked[-1]] = False
        return picked
