"""The deep submodular function of Jaisankar et al. (2024), with its ablations and repairs.

Per dimension, T sums the document's N items, S the chosen ones, S_I and S_T the chosen images
and sentences:  f(A) = sum_u w_u * sqrt(S*T - S*S + S_I*S_T + N*S).
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.selection import Budget, Embedded, Selection, Vectors
from postdoc_lib.select.arrays import Array, namespace, rows_at
from postdoc_lib.select.greedy import ALL, Limits, Objective, State, greedy
from postdoc_lib.select.items import WEIGHTS, budget_limits, figure_mask, item_vectors, to_selection
from postdoc_lib.select.kernels import quadratic_root_gains


@dataclass(frozen=True)
class Variant:
    """The defaults are the published function."""

    coverage: bool = True
    diversity: bool = True
    alignment: bool = True
    rescaled: bool = False
    """T*S in place of N*S: about the least that keeps f monotone, so that the other terms act."""
    signed_parts: bool = False
    """Squared positive and negative parts in place of the shift, which makes all items alike."""


def shifted(vectors: Vectors) -> Array:
    """Moved into the positive orthant and L1-normalised."""
    moved = vectors - vectors.min(initial=0)
    return moved / np.maximum(moved.sum(axis=1, keepdims=True), 1e-12)


def signed_parts(vectors: Vectors) -> Array:
    """Twice as wide, non-negative, and L1-normalised when the vectors have unit length."""
    return np.hstack([np.maximum(vectors, 0), np.minimum(vectors, 0)]) ** 2


@dataclass(frozen=True)
class DeepSubmodular(Objective):
    """Its state is (S_T, S_I), as (documents, 2, width). Ablations may not be submodular."""

    features: Array
    is_figure: Array
    linear: Array
    """What multiplies S: the coverage and constant terms together."""
    weights: Array
    variant: Variant

    @classmethod
    def of(cls, vectors: Vectors, is_figure: Array, variant: Variant) -> "DeepSubmodular":
        """For one document, at the published starting point w = 1/d."""
        features = signed_parts(vectors) if variant.signed_parts else shifted(vectors)
        totals = features.sum(axis=0, keepdims=True)
        linear = variant.coverage * totals + (totals if variant.rescaled else len(features))
        weights = np.full_like(totals, 1 / features.shape[1])
        return cls(features[None], is_figure[None], linear, weights, variant)

    def start(self) -> State:
        documents, width = self.linear.shape
        return namespace(self.linear).zeros((documents, 2, width), self.linear.dtype)

    def inner(self, state: State) -> Array:
        """What stands under each dimension's root."""
        chosen = state[:, 0] + state[:, 1]
        spread = chosen * (self.linear - float(self.variant.diversity) * chosen)
        aligned = float(self.variant.alignment) * state[:, 0] * state[:, 1]
        return namespace(state).maximum(spread + aligned, 0)

    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        curve = float(self.variant.diversity)
        common = self.linear - 2 * curve * (state[:, 0] + state[:, 1])
        slopes = common[:, None] + float(self.variant.alignment) * state[:, ::-1]
        features, is_figure = self.features[:, items], self.is_figure[:, items]
        return quadratic_root_gains(
            features, is_figure, self.inner(state), slopes, curve, self.weights
        )

    def add(self, state: State, picks: Array) -> State:
        kind = rows_at(self._kinds, picks)
        return state + kind[:, :, None] * rows_at(self.features, picks)[:, None]

    @cached_property
    def _kinds(self) -> Array:
        return namespace(self.is_figure).stack([~self.is_figure, self.is_figure], axis=2)


@dataclass(frozen=True, eq=False)
class PublishedSelector:
    variant: Variant = Variant()
    weights: Vectors | None = None
    """Uniform when not given."""

    def __call__(self, embedded: Embedded, budget: Budget) -> Selection:
        return to_selection(embedded.document, greedy(*self.problem(embedded, budget))[0])

    def problem(self, embedded: Embedded, budget: Budget) -> tuple[DeepSubmodular, Limits]:
        document = embedded.document
        objective = DeepSubmodular.of(item_vectors(embedded), figure_mask(document), self.variant)
        if self.weights is not None:
            if len(self.weights) != objective.weights.size:
                raise PostDocError("the published selector was trained for another encoder's width")
            objective.weights[:] = self.weights
        return objective, budget_limits(document, budget)


@cache
def shipped() -> PublishedSelector:
    return PublishedSelector(weights=np.load(WEIGHTS / "published.npy"))


def select(embedded: Embedded, budget: Budget) -> Selection:
    return shipped()(embedded, budget)
