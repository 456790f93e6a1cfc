"""Bahrani and Kan's aligner (JCDL 2013): text similarity, linear order, class-weighted fusion.

The paper gives no base weights, nil score or width for the order prior. They are chosen from a
grid, on the other pairs.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from postdoc_lib.align.terms import Array, words
from postdoc_lib.study.alignment.corpus import Pair
from postdoc_lib.study.alignment.experiment import marked

Classes = Callable[[str, str], Sequence[str]]
"""The classes of the first pair's slides, told without having seen the second pair."""

_RESULTS = re.compile(r"(?i)result|experiment|discussion|evaluation|performance")
_NIL_SCORES = (0, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12)


@dataclass(frozen=True)
class Setting:
    order: float
    """The weight of linear order; text has the rest."""
    reach: int
    """How many sections on each side of the natural one get some of the order's probability."""
    nil: float


TEXT_ONLY = [Setting(0, 0, nil) for nil in _NIL_SCORES]
WITH_ORDER = [Setting(*each) for each in product((0.1, 0.2, 0.35, 0.5), (2, 5, 10), _NIL_SCORES)]


def by_paragraph(pairs: Sequence[Pair]) -> pd.DataFrame:
    """The baseline: each slide takes the paragraph with the highest tf-idf cosine."""
    tables = []
    for pair in pairs:
        cosines = _cosines(pair, [passage.text for passage in pair.paper.passages])
        tables.append(marked(pair, [int(row.argmax()) if row.any() else None for row in cosines]))
    return pd.concat(tables, ignore_index=True)


def by_section(
    pairs: Sequence[Pair], settings: Sequence[Setting], classes: Classes = lambda *_: ()
) -> pd.DataFrame:
    """Each pair under the setting that gets most of the other pairs' slides right."""
    fusers = [_Fuser(pair) for pair in pairs]
    tables = []
    for fuser in fusers:
        name = fuser.pair.name
        others = [(x, classes(x.pair.name, name)) for x in fusers if x is not fuser]
        right = [sum(x.count_right(each, told) for x, told in others) for each in settings]
        parts = fuser.align(settings[int(np.argmax(right))], classes(name, name))
        tables.append(marked(fuser.pair, [fuser.first_passage.get(part) for part in parts]))
    return pd.concat(tables, ignore_index=True).assign(paragraph=np.nan)


class _Fuser:
    """Nil is the column after the last section."""

    def __init__(self, pair: Pair) -> None:
        parts, passages = pair.paper.parts, pair.paper.passages
        texts = [part.heading for part in parts]
        for passage in passages:
            texts[passage.part] += f" {passage.text}"
        cosines = _cosines(pair, texts)
        self.pair, self.text = pair, cosines / (cosines.sum(axis=1, keepdims=True) + 1e-12)
        self.first_passage = {x.part: at for at, x in reversed(list(enumerate(passages)))}
        natural = np.arange(len(pair.deck)) * len(parts) // len(pair.deck)
        self.distance = np.abs(np.arange(len(parts)) - natural[:, None])
        headed = [_RESULTS.search(f"{x.heading} {parts[x.chapter].heading}") for x in parts]
        self.is_results = np.array([*map(bool, headed), False])
        self.right = np.array(
            [[*(x in gold for x in pair.section_of), not gold] for gold in pair.gold_sections]
        )

    def align(self, setting: Setting, classes: Sequence[str]) -> list[int]:
        order = np.maximum(setting.reach + 1 - self.distance, 0)
        weights = np.tile([1 - setting.order, setting.order], (len(order), 1)).astype(float)
        told = np.array(classes if len(classes) else [""] * len(order))
        weights[told == "text", 0] *= 5 / 3
        weights[told == "outline"] /= 3
        weights[told == "drawing"] = 1 / 2
        fused = weights[:, :1] * self.text + weights[:, 1:] * order / order.sum(1, keepdims=True)
        fused = np.c_[fused, np.full(len(order), setting.nil + 1e-9)]
        if self.is_results.any():
            fused[told == "results"] += 10 * self.is_results
        parts: list[int] = fused.argmax(axis=1).tolist()
        return parts

    def count_right(self, setting: Setting, classes: Sequence[str]) -> int:
        return int(self.right[range(len(self.right)), self.align(setting, classes)].sum())


def _cosines(pair: Pair, texts: Sequence[str]) -> Array:
    vectorizer = TfidfVectorizer(analyzer=words, sublinear_tf=True)
    units = vectorizer.fit_transform(texts)
    cosines: Array = (vectorizer.transform([slide.text for slide in pair.deck]) @ units.T).toarray()
    return cosines
