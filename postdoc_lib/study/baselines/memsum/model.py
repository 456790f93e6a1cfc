"""MemSum as a selector, and the episodes that it learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

from postdoc_lib.model.document import Document
from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select.baselines import with_similar_figures
from postdoc_lib.study.baselines.memsum import training
from postdoc_lib.study.baselines.memsum.network import Network, Size, extract, word_rows
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.oracle import oracle
from postdoc_lib.study.rouge import grams


@dataclass(frozen=True)
class MemSum:
    network: Network
    words: WordVectors
    version: str = ""
    """Identifies the training run and the epoch."""
    stop_above: float = 1.0
    """The stop probability that ends a summary early; at 1 only the word budget does."""

    def __call__(self, embedded: Embedded, budget: Budget) -> Selection:
        allowed = budget.allowed_sentences
        costs = [
            sentence.words if allowed is None or at in allowed else budget.words + 1
            for at, sentence in enumerate(embedded.document.sentences)
        ]
        rows = word_rows(_texts(embedded.document), self.words)
        picked = extract(self.network, rows, self.words.table, costs, budget.words, self.stop_above)
        return with_similar_figures(picked, embedded, budget)


def train(
    pairs: Sequence[Pair],
    held_out: Sequence[Pair],
    words: WordVectors,
    size: Size,
    plan: training.Schedule,
) -> tuple[MemSum, list[dict[str, float]]]:
    """The model of the best epoch, and each epoch's loss, validation reward and CPU seconds."""
    lessons = [_example(pair, _extracts(pair, plan.episodes)) for pair in pairs]
    checks = [_example(pair, ()) for pair in held_out]
    network, log, version = training.fit(lessons, checks, words, size, plan)
    return MemSum(network, words, version), log


def _extracts(pair: Pair, count: int) -> list[tuple[int, ...]]:
    """The greedy oracle's extract, and those it finds when made to open with other sentences."""
    wanted = grams(pair.reference)[1]
    singles = [(grams(text)[1] & wanted).total() for text in _texts(pair.document)]
    openings = sorted(range(len(singles)), key=lambda at: -singles[at])[: count - 1]
    starts = [(), *((at,) for at in openings if pair.document.sentences[at].words <= pair.words)]
    found = {tuple(sorted(oracle(pair.document, pair.reference, pair.words, at))) for at in starts}
    return sorted(found - {()})


def _example(pair: Pair, extracts: Sequence[tuple[int, ...]]) -> training.Example:
    costs = [sentence.words for sentence in pair.document.sentences]
    return training.Example(_texts(pair.document), costs, pair.reference, pair.words, extracts)


def _texts(document: Document) -> list[str]:
    return [sentence.text for sentence in document.sentences]
