"""Our objective: a weighted sum of monotone submodular terms over sentences and figures."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from postdoc_lib.model.selection import Budget
from postdoc_lib.select import story
from postdoc_lib.select.arrays import Array
from postdoc_lib.select.features import Features
from postdoc_lib.select.greedy import Limits, Objective
from postdoc_lib.select.items import budget_limits, figure_mask, item_vectors
from postdoc_lib.select.objectives import (
    CountCoverage,
    FacilityLocation,
    Mixture,
    Modular,
    RootCoverage,
)
from postdoc_lib.select.predictors import Chances

_LANDMARKS = 64
_UNRELATED = 0.3  # The cosine between any two sentences of one paper is about this.


def terms(features: Features, chances: Chances) -> dict[str, Objective]:
    """The terms by name. Sentences and figures draw on separate pools, so their scales are free."""
    is_figure = figure_mask(features.embedded.document)
    ngrams = features.ngrams

    def over(figures: bool, values: Array) -> Array:
        """Values of the figures, or of the sentences, with zeros for the other kind."""
        spread = np.zeros((1, len(is_figure), *values.shape[1:]), np.float32)
        spread[0, is_figure == figures] = values
        return spread

    def overlap(kept: Array) -> CountCoverage:
        found = (ngrams.gram[kept], ngrams.sentence[kept], chances.occurrences[kept])
        return CountCoverage.of(*found, len(is_figure))

    salience = chances.sentences / chances.sentences.max(initial=1e-9)
    clear_words = story.clarity(features) * features.words
    reuse = chances.figures * story.prominence(features)
    cover = _landmark_cover(features, salience)
    shares = np.array([list(story.ROLE_SHARES.values())], np.float32)
    role_words = np.column_stack([features.roles[role] * clear_words for role in story.ROLE_SHARES])
    return {
        "words": overlap(~ngrams.is_pair[ngrams.gram]),
        "word pairs": overlap(ngrams.is_pair[ngrams.gram]),
        "salience": Modular(over(False, salience**0.5 * clear_words / 5)),
        "meaning": FacilityLocation(over(False, 100 * cover[~is_figure])),
        "spread": RootCoverage(over(False, role_words), shares),
        "story": FacilityLocation(over(False, story.sentence_parts(features, salience))),
        "figure reuse": Modular(over(True, reuse)),
        "alignment": FacilityLocation(over(True, 2 * cover[is_figure])),
        "figure story": FacilityLocation(over(True, story.figure_parts(features, reuse))),
    }


def mix(named: Mapping[str, Objective], weights: Mapping[str, float]) -> Mixture:
    return Mixture(tuple(named[name] for name in weights), np.array([list(weights.values())]))


def story_parts(named: Mapping[str, Objective]) -> Array:
    """How well each item tells each part of the story, as (items, parts)."""
    return np.hstack([cast(FacilityLocation, named[x]).cover[0] for x in ("story", "figure story")])


def limits(features: Features, budget: Budget) -> Limits:
    """Gain per word, among presentable sentences unless the budget allows none of them."""
    plain = budget_limits(features.embedded.document, budget, cost_power=1)
    allowed, count = plain.allowed.copy(), len(features.words)
    presentable = allowed[0, :count] & story.presentable(features)
    if presentable.any():
        allowed[0, :count] = presentable
    return replace(plain, allowed=allowed)


def _landmark_cover(features: Features, salience: Array) -> Array:
    """How much of each of the most salient sentences each item says. All of them add up to 1."""
    vectors = item_vectors(features.embedded)
    landmarks = np.argsort(-salience, kind="stable")[:_LANDMARKS]
    closeness = np.maximum(vectors @ vectors[landmarks].T - _UNRELATED, 0) / (1 - _UNRELATED)
    return closeness * (salience[landmarks] / max(salience[landmarks].sum(), 1e-9))
