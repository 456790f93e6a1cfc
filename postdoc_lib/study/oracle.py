"""The sentences that best rebuild an abstractive reference, found greedily."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.document import Document
from postdoc_lib.study.rouge import Gram, grams


def oracle(
    document: Document, reference: str, words: int, start: Sequence[int] = ()
) -> tuple[int, ...]:
    """Sentence positions in the order picked, beginning with those in `start`.

    Each pick adds the most ROUGE-1 plus ROUGE-2 F1 for its length. Picking stops when no sentence
    that fits in `words` adds any, so a short reference gets a short extract.
    """
    counted = [grams(sentence.text) for sentence in document.sentences]
    overlaps = [
        _Overlap([counts[order] for counts in counted], wanted)
        for order, wanted in enumerate(grams(reference))
    ]
    costs = np.array([max(sentence.words, 1) for sentence in document.sentences])
    free = np.ones(len(costs), bool)
    picked: list[int] = []
    while (fits := free & (costs <= words - costs[picked].sum())).any():
        if len(picked) < len(start):
            best = start[len(picked)]
        else:
            # The square root weighs length enough to fill a budget well, without favouring scraps.
            gains = fits * sum(overlap.gains() for overlap in overlaps) / np.sqrt(costs)
            best = int(gains.argmax())
            if gains[best] <= 0:
                break
        picked.append(best)
        free[best] = False
        for overlap in overlaps:
            overlap.add(best)
    return tuple(picked)


class _Overlap:
    """The F1 between a growing extract and the reference, for one n-gram order."""

    def __init__(self, sentences: list[Counter[Gram]], reference: Counter[Gram]) -> None:
        column = {gram: at for at, gram in enumerate(reference)}
        shared = [
            (row, column[gram], count)
            for row, counts in enumerate(sentences)
            for gram, count in counts.items()
            if gram in column
        ]
        self.rows, self.columns, self.counts = np.array(shared, int).reshape(-1, 3).T
        self.missing = np.array(list(reference.values()), int)
        self.sizes = np.array([counts.total() for counts in sentences])
        self.matched, self.total = 0, max(reference.total(), 1)

    def gains(self) -> NDArray[np.float64]:
        new = np.minimum(self.counts, self.missing[self.columns])
        matched = self.matched + np.bincount(self.rows, new, len(self.sizes))
        gains: NDArray[np.float64] = matched / (self.total + self.sizes) - self.matched / self.total
        return 2 * gains

    def add(self, sentence: int) -> None:
        own = self.rows == sentence
        new = np.minimum(self.counts[own], self.missing[self.columns[own]])
        self.missing[self.columns[own]] -= new
        self.matched += int(new.sum())
        self.total += int(self.sizes[sentence])
