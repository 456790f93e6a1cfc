from itertools import combinations

import numpy as np
import pytest

from postdoc_lib.select.arrays import stack
from postdoc_lib.select.greedy import Limits, greedy, lazy_greedy
from postdoc_lib.select.objectives import Modular, RootCoverage


def value(objective, picks):
    state, total = objective.start(), 0
    for pick in picks:
        total += objective.gains(state)[0, pick]
        state = objective.add(state, np.array([pick]))
    return total


@pytest.mark.parametrize("seed", range(8))
def test_lazy_equals_plain(make_objective, make_limits, seed):
    rng = np.random.default_rng(seed)
    items = int(rng.choice([3, 40, 400]))
    objective, limits = make_objective(items, rng), make_limits(items, rng)
    assert lazy_greedy(objective, limits) == greedy(objective, limits)[0]


def test_a_padded_batch_equals_its_documents_one_by_one(make_objective, make_limits):
    rng = np.random.default_rng(0)
    problems = [(make_objective(size, rng), make_limits(size, rng)) for size in (30, 1, 55, 8, 21)]
    objectives, limits = zip(*problems, strict=True)
    assert greedy(stack(objectives), stack(limits)) == [greedy(*one)[0] for one in problems]


@pytest.mark.parametrize("seed", range(3))
def test_greedy_is_within_its_guarantee_of_exhaustive_search(make_objective, seed):
    objective = make_objective(9, np.random.default_rng(seed))
    best = max(value(objective, chosen) for chosen in combinations(range(9), 3))
    found = value(objective, greedy(objective, Limits.count(9, 3))[0])
    assert (1 - 1 / np.e) * best <= found <= best * 1.00001


def test_an_item_that_does_not_fit_is_passed_over():
    costs = np.array([[6.0, 5, 3, 1, 1]])
    pools, capacity = np.array([[0, 0, 0, 1, 1]]), np.array([[9.0, 1]])
    limits = Limits(costs > 0, costs, pools, capacity, np.ones((1, 5)))
    objective = Modular(np.array([[9.0, 8, 1, 2, 3]]))
    assert greedy(objective, limits)[0] == lazy_greedy(objective, limits) == [0, 4, 2]


def test_agrees_with_apricot_on_the_feature_based_function():
    apricot = pytest.importorskip("apricot")
    features = np.random.default_rng(0).random((200, 30))
    theirs = apricot.FeatureBasedSelection(12, concave_func="sqrt", optimizer="naive").fit(features)
    objective = RootCoverage(features[None], np.ones((1, 30)))
    picks = lazy_greedy(objective, Limits.count(200, 12))
    assert picks == theirs.ranking.tolist()
    assert value(objective, picks) == pytest.approx(theirs.gains.sum())
