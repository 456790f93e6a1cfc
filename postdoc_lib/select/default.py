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
from postdoc_lib.select.greedy import maximise
from postdoc_lib.select.items import WEIGHTS, to_selection
from postdoc_lib.select.predictors import Lexicon, Predictors

_NETWORKS = ("ngrams", "sentences", "figures")


@dataclass(frozen=True, eq=False)
class MixtureSelector:
    predictors: Predictors
    weights: Mapping[str, float]
    """For each term of `mixture.terms` that is to count."""

    def __call__(self, embedded: Embedded, budget: Budget) -> Selection:
        return self.many([embedded], [budget])[0]

    def many(self, documents: Sequence[Embedded], budgets: Sequence[Budget]) -> list[Selection]:
        """As calling it on each, but on a GPU when there is one and the batch is large."""
        features = [Features(embedded) for embedded in documents]
        terms = [mixture.terms(own, self.predictors(own)) for own in features]
        picks = maximise(
            [mixture.mix(own, self.weights) for own in terms],
            [mixture.limits(*given) for given in zip(features, budgets, strict=True)],
        )
        return [
            to_selection(embedded.document, story.story_first(chosen, mixture.story_parts(own)))
            for embedded, own, chosen in zip(documents, terms, picks, strict=True)
        ]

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
