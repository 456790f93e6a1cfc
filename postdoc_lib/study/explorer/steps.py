"""Replay a selector's greedy run, splitting each gain among the terms of its objective."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from postdoc_lib.model.document import Figure, Sentence
from postdoc_lib.model.selection import Budget, Embedded
from postdoc_lib.select.arrays import Array
from postdoc_lib.select.default import MixtureSelector
from postdoc_lib.select.greedy import Limits, Objective, State, greedy
from postdoc_lib.select.published import DeepSubmodular, PublishedSelector

Split = Callable[[State, Array], dict[str, float]]


@dataclass(frozen=True)
class Step:
    item: Sentence | Figure
    gain: float
    terms: dict[str, float]
    """They add up to the gain. A penalty is negative."""

    @property
    def text(self) -> str:
        item = self.item
        return item.text if isinstance(item, Sentence) else f"{item.label}. {item.caption}"

    @property
    def shares(self) -> dict[str, float]:
        return {name: part / self.gain if self.gain else 0.0 for name, part in self.terms.items()}


def greedy_steps(
    selector: MixtureSelector | PublishedSelector, embedded: Embedded, budget: Budget
) -> list[Step]:
    """In the order of picking, which the default selector later rearranges into a story."""
    if isinstance(selector, PublishedSelector):
        deep, limits = selector.problem(embedded, budget)
        return list(_replay(deep, limits, lambda *at: _deep_terms(deep, *at), embedded))
    problem = selector.problem(embedded, budget)

    def weighted_terms(state: State, pick: Array) -> dict[str, float]:
        parts = problem.objective.shares(state, pick)
        return {name: part.item() for name, part in zip(selector.weights, parts, strict=True)}

    return list(_replay(problem.objective, problem.limits, weighted_terms, embedded))


def _replay(
    objective: Objective, limits: Limits, split: Split, embedded: Embedded
) -> Iterator[Step]:
    items: list[Sentence | Figure] = [*embedded.document.sentences, *embedded.document.figures]
    state = objective.start()
    for at in greedy(objective, limits)[0]:
        pick = np.array([at])
        yield Step(items[at], objective.gains(state, pick).item(), split(state, pick))
        state = objective.add(state, pick)


def _deep_terms(objective: DeepSubmodular, state: State, pick: Array) -> dict[str, float]:
    """Its terms add up under a root, but sqrt(b) - sqrt(a) = (b - a) / (sqrt(b) + sqrt(a))."""
    variant, before = objective.variant, state.astype(float)
    after = objective.add(before, pick)
    coverage = variant.coverage * objective.features.sum(axis=1, dtype=float)

    def under_the_root(sums: Array) -> dict[str, Array]:
        text, images = sums[:, 0], sums[:, 1]
        return {
            "coverage": coverage * (text + images),
            "diversity": -float(variant.diversity) * (text + images) ** 2,
            "alignment": variant.alignment * text * images,
            "constant": (objective.linear - coverage) * (text + images),
        }

    roots = np.sqrt(objective.inner(before)) + np.sqrt(objective.inner(after))
    slopes = objective.weights / np.maximum(roots, 1e-30)
    old, new = under_the_root(before), under_the_root(after)
    return {name: float((slopes * (new[name] - old[name])).sum()) for name in new}
