"""A document as one list of items, its sentences and then its figures, and the way back."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from postdoc_lib.model.document import Document
from postdoc_lib.model.selection import Budget, Embedded, Selection, Vectors
from postdoc_lib.select.arrays import Array
from postdoc_lib.select.greedy import Limits

WEIGHTS = Path(__file__).with_name("weights")


def item_vectors(embedded: Embedded) -> Vectors:
    width = len(embedded.title)
    parts = [embedded.sentences.reshape(-1, width), embedded.figures.reshape(-1, width)]
    return np.concatenate(parts, dtype=np.float32)


def figure_mask(document: Document) -> Array:
    return np.arange(len(document.sentences) + len(document.figures)) >= len(document.sentences)


def budget_limits(document: Document, budget: Budget, cost_power: float = 0) -> Limits:
    """Sentences spend words and figures spend places. Gain is divided by cost ** `cost_power`."""
    words = [sentence.words for sentence in document.sentences]
    costs = np.array(words + [1] * len(document.figures), np.float32)
    allowed = [
        count > 0 and _permits(budget.allowed_sentences, at) for at, count in enumerate(words)
    ]
    allowed += [
        figure.kind != "equation" and _permits(budget.allowed_figures, at)
        for at, figure in enumerate(document.figures)
    ]
    return Limits(
        allowed=np.array([allowed], bool),
        costs=costs[None],
        pools=figure_mask(document).astype(np.intp)[None],
        capacity=np.array([[budget.words, budget.figures]], np.float32),
        rates=np.maximum(costs, 1)[None] ** -cost_power,
    )


def _permits(allowed: frozenset[int] | None, at: int) -> bool:
    return allowed is None or at in allowed


def to_selection(document: Document, picks: Sequence[int]) -> Selection:
    count = len(document.sentences)
    return Selection(
        sentences=tuple(pick for pick in picks if pick < count),
        figures=tuple(pick - count for pick in picks if pick >= count),
    )
