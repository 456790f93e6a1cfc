"""Monotone submodular building blocks, and their weighted sum. All inputs are non-negative."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from postdoc_lib.select.arrays import Array, namespace, rows_at
from postdoc_lib.select.greedy import ALL, Objective, State
from postdoc_lib.select.kernels import excess_gains, root_gains, stretch_gains


@dataclass(frozen=True)
class Modular(Objective):
    """f(A) = the sum of the values of A's items."""

    values: Array

    def start(self) -> State:
        return None

    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        return self.values[:, items]

    def add(self, state: State, picks: Array) -> State:
        return None


@dataclass(frozen=True)
class RootCoverage(Objective):
    """f(A) = sum_u w_u * sqrt(sum_{x in A} x_u), the feature-based function."""

    features: Array
    weights: Array

    def start(self) -> State:
        return namespace(self.weights).zeros_like(self.weights)

    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        return root_gains(self.features[:, items], state, self.weights)

    def add(self, state: State, picks: Array) -> State:
        return state + rows_at(self.features, picks)

    def ceilings(self, state: State) -> Array:
        """A root lies below its tangents, and the tangent at a typical item is a matrix product."""
        touch = (state + self._typical) ** 0.5
        slopes = self.weights / (2 * touch)
        offset = self.weights * (touch - state**0.5) - slopes * self._typical
        bounds = (self.features @ slopes[:, :, None])[:, :, 0] + offset.sum(axis=1, keepdims=True)
        return bounds * 1.0001  # Rounding must not push a bound below its gain.

    @cached_property
    def _typical(self) -> Array:
        stride = 1 + self.features.shape[1] // 256
        return self.features[:, ::stride].mean(axis=1) + 1e-12


@dataclass(frozen=True)
class FacilityLocation(Objective):
    """f(A) = the sum over targets of the best cover that any item of A gives the target."""

    cover: Array
    """(documents, items, targets)."""

    def start(self) -> State:
        documents, _, targets = self.cover.shape
        return namespace(self.cover).zeros((documents, targets), self.cover.dtype)

    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        return excess_gains(self.cover[:, items], state)

    def add(self, state: State, picks: Array) -> State:
        return namespace(state).maximum(state, rows_at(self.cover, picks))


@dataclass(frozen=True)
class Mixture(Objective):
    terms: tuple[Objective, ...]
    weights: Array
    """(documents, terms)."""

    def start(self) -> State:
        return [term.start() for term in self.terms]

    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        return sum(self.shares(state, items))

    def shares(self, state: State, items: Array | slice = ALL) -> list[Array]:
        """Each term's part of the gains."""
        return [
            self.weights[:, at, None] * term.gains(state[at], items)
            for at, term in enumerate(self.terms)
        ]

    def add(self, state: State, picks: Array) -> State:
        return [term.add(part, picks) for term, part in zip(self.terms, state, strict=True)]


@dataclass(frozen=True)
class CountCoverage(Objective):
    """f(A) = sum_j (v_j1 + ... + v_jk), where A's items hold concept j k times and v_jk falls in k.

    With v_jk the chance that a reference holds n-gram j at least k times, f is the expected
    clipped overlap that ROUGE counts. The state says where each concept's next value lies.
    """

    concepts: Array
    counts: Array
    """(documents, items, slots): each item's distinct concepts, and how often it holds each."""
    starts: Array
    running: Array
    """The running sum of all values, concept after concept."""

    @classmethod
    def of(cls, concept: Array, item: Array, values: Array, items: int) -> "CountCoverage":
        """For one document, from occurrences sorted by concept. The k-th of each carries v_jk."""
        totals = np.bincount(concept, minlength=1)
        pairs, counts = np.unique(item * len(totals) + concept, return_counts=True)
        rows = pairs // len(totals)
        slots = np.arange(len(rows)) - rows.searchsorted(rows)
        table = np.zeros((2, 1, items, slots.max(initial=0) + 1), np.int32)
        # Concept 0 is kept for padding.
        table[:, 0, rows, slots] = pairs % len(totals) + 1, counts
        starts = np.r_[0, totals.cumsum() - totals]
        return cls(table[0], table[1], starts[None], np.r_[0, values.cumsum(dtype=float)][None])

    def start(self) -> State:
        documents, width = self.running.shape
        return self.starts + width * namespace(self.starts).arange(documents)[:, None]

    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        return stretch_gains(self.concepts[:, items], self.counts[:, items], state, self.running)

    def add(self, state: State, picks: Array) -> State:
        rows = namespace(state).arange(len(picks))[:, None]
        state[rows, rows_at(self.concepts, picks)] += rows_at(self.counts, picks)
        return state
