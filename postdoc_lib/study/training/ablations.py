"""Objectives that exist only to show what the others would be without some part."""

from dataclasses import dataclass

from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select.arrays import Array, rows_at
from postdoc_lib.select.default import MixtureSelector
from postdoc_lib.select.greedy import ALL, Objective, State, greedy, lazy_greedy
from postdoc_lib.select.items import budget_limits, item_vectors, to_selection
from postdoc_lib.select.objectives import Modular
from postdoc_lib.select.published import shifted

_COVERAGE_WEIGHT = 0.2


@dataclass(frozen=True)
class Shallow(Objective):
    """f(A) = sum_u (0.2 * S*T - S*S). Its state is 0.2 * T - 2 * S."""

    features: Array

    def start(self) -> State:
        return _COVERAGE_WEIGHT * self.features.sum(axis=1)

    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        features = self.features[:, items]
        return (features * (state[:, None] - features)).sum(axis=2)

    def add(self, state: State, picks: Array) -> State:
        return state - 2 * rows_at(self.features, picks)


def without_deep_function(embedded: Embedded, budget: Budget) -> Selection:
    """The paper's "w/o DSF": coverage less redundancy, with no root and no training."""
    objective = Shallow(shifted(item_vectors(embedded))[None])
    picks = greedy(objective, budget_limits(embedded.document, budget))[0]
    return to_selection(embedded.document, picks)


def without_diminishing_returns(
    selector: MixtureSelector, embedded: Embedded, budget: Budget
) -> Selection:
    """Our mixture with each item's first gain kept throughout, so that repeats cost nothing."""
    problem = selector.problem(embedded, budget)
    first_gains = problem.objective.gains(problem.objective.start())
    return to_selection(embedded.document, lazy_greedy(Modular(first_gains), problem.limits))
