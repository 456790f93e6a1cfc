"""Run a system over a corpus, keeping each document's result under what produced it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from time import process_time
from typing import Any, Protocol

from postdoc_lib.model.selection import Embedded, Selection, Selector
from postdoc_lib.select import SELECTORS
from postdoc_lib.study.cache import code_digest, digest, remember
from postdoc_lib.study.corpora import prose
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.embeddings import embedded
from postdoc_lib.study.oracle import oracle

_KIND = "predictions"


@dataclass(frozen=True)
class Prediction:
    sentences: tuple[str, ...]
    cpu_seconds: float
    picked: tuple[int, ...] | None = None
    """Where an extract's sentences stand in the document."""
    figures: tuple[int, ...] | None = None
    """None leaves them to be chosen by their similarity to the text."""


class System(Protocol):
    def predict(self, pairs: Sequence[Pair]) -> list[Prediction]: ...


@dataclass(frozen=True)
class Extractive:
    selector: Selector
    version: str | None = None
    """Must change with anything that changes the selector's picks. Without one, nothing is kept."""
    own_figures: bool = True

    def predict(self, pairs: Sequence[Pair]) -> list[Prediction]:
        for pair in pairs[:1]:
            self._select(pair, embedded(pair.document))  # Loading weights is not inference.
        return [self._predict(pair) for pair in pairs]

    def _predict(self, pair: Pair) -> Prediction:
        vectors = embedded(pair.document)
        select = partial(self._select, pair, vectors)
        arrays = (part.tobytes() for part in (vectors.title, vectors.sentences, vectors.figures))
        code = code_digest("select", "model")
        key = digest(self.version, code, pair.document, pair.budget, *arrays)
        found = select() if self.version is None else remember(_KIND, key, select)
        picked = tuple(sorted(found["sentences"]))
        texts = tuple(pair.document.sentences[at].text for at in picked)
        figures = tuple(found["figures"]) if self.own_figures else None
        return Prediction(texts, found["cpu_seconds"], picked, figures)

    def _select(self, pair: Pair, vectors: Embedded) -> dict[str, Any]:
        started = process_time()
        selection = self.selector(vectors, pair.budget)
        return {
            "cpu_seconds": process_time() - started,
            "sentences": [int(at) for at in selection.sentences],
            "figures": [int(at) for at in selection.figures],
        }


@dataclass(frozen=True)
class Generative:
    writer: Callable[[Sequence[Sequence[str]], int], Sequence[tuple[str, float]]]
    """For each list of sentences, a summary of about so many words and the CPU seconds it took."""

    def predict(self, pairs: Sequence[Pair]) -> list[Prediction]:
        return [
            Prediction(tuple(prose.split(" ".join(text.split()[:words]))), seconds)
            for words, alike in groupby(pairs, lambda pair: pair.words)
            for text, seconds in self.writer([_texts(pair) for pair in alike], words)
        ]


class Oracle:
    """Reads the reference and the gold figures: a ceiling for extraction, never a rival."""

    def predict(self, pairs: Sequence[Pair]) -> list[Prediction]:
        return [Extractive(oracle_selector(pair))._predict(pair) for pair in pairs]


def registered(name: str, own_figures: bool = True) -> Extractive:
    """One of the selectors that `postdoc poster --selector` takes."""
    return Extractive(SELECTORS[name], name, own_figures)


def oracle_selector(pair: Pair) -> Selector:
    gold = pair.gold_figures or frozenset()
    figures = sorted(pair.candidates, key=lambda at: at not in gold)
    return lambda vectors, budget: Selection(
        oracle(vectors.document, pair.reference, budget.words), tuple(figures[: budget.figures])
    )


def _texts(pair: Pair) -> list[str]:
    return [sentence.text for sentence in pair.document.sentences]
