"""The default selector: trained predictors feed a mixture, and greedy maximises it per word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select import mixture, story
from postdoc_lib.select.arrays import Array
from postdoc_lib.select.features import Features
from postdoc_lib.select.greedy import Limits, maximise
from postdoc_lib.select.items import WEIGHTS, to_selection
from postdoc_lib.select.objectives import Mixture
from postdoc_lib.select.predictors import Lexicon, Predictors

_NETWORKS = ("ngrams", "sentences", "figures")
_ENGLISH_TERMS = ("words", "word pairs")
"""They rest on how often English references keep each word."""


@dataclass(frozen=True, eq=False)
class Problem:
    objective: Mixture
    """Its terms are in the order of the selector's weights."""
    limits: Limits
    story_parts: Array


@dataclass(frozen=True, eq=False)
class MixtureSelector:
    predictors: Predictors
    weights: Mapping[str, float]
    """For each term of `mixture.terms` that is to count."""

    def __call__(self, embedded: Embedded, budget: Budget) -> Selection:
        return self.many([embedded], [budget])[0]

    def many(self, documents: Sequence[Embedded], budgets: Sequence[Budget]) -> list[Selection]:
        """As calling it on each, but on a GPU when there is one and the batch is large."""
        problems = [self.problem(*given) for given in zip(documents, budgets, strict=True)]
        picks = maximise([x.objective for x in problems], [x.limits for x in problems])
        return [
            to_selection(embedded.document, story.story_first(chosen, problem.story_parts))
            for embedded, problem, chosen in zip(documents, problems, picks, strict=True)
        ]

    def problem(self, embedded: Embedded, budget: Budget) -> Problem:
        features = Features(embedded)
        terms = mixture.terms(features, self.predictors(features))
        weights = self.weights
        if embedded.document.language != "en":
            weights = {name: weights[name] for name in weights if name not in _ENGLISH_TERMS}
        objective = mixture.mix(terms, weights)
        return Problem(objective, mixture.limits(features, budget), mixture.story_parts(terms))

    def save(self, path: Path) -> None:
        arrays: dict[str, Array] = vars(self.predictors.lexicon) | {
            "terms": np.array(list(self.weights)),
            "weights": np.array(list(self.weights.values())),
        }
        for name in _NETWORKS:
            arrays |= {f"{name} {at}": x for at, x in enumerate(getattr(self.predictors, name))}
        np.savez(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> "MixtureSelector":
        with np.load(path) as saved:
            networks = [
                tuple(saved[key] for key in saved if key.startswith(f"{name} "))
                for name in _NETWORKS
            ]
            weights = dict(zip(saved["terms"].tolist(), saved["weights"].tolist(), strict=True))
            return cls(Predictors(Lexicon(saved["keys"], saved["priors"]), *networks), weights)


@cache
def shipped() -> MixtureSelector:
    return MixtureSelector.load(WEIGHTS / "default.npz")


def select(embedded: Embedded, budget: Budget) -> Selection:
    return shipped()(embedded, budget)
