from itertools import product

import numpy as np
import pytest

from postdoc_lib.select.objectives import CountCoverage, RootCoverage
from postdoc_lib.select.published import DeepSubmodular, Variant, shifted, signed_parts


def gains_along(objective, order):
    state = objective.start()
    for step, pick in enumerate(order):
        yield order[step:], objective.gains(state)[0]
        state = objective.add(state, np.array([pick]))


def value(objective, order):
    return sum(gains[left[0]] for left, gains in gains_along(objective, order))


@pytest.mark.parametrize("seed", range(10))
def test_monotone_and_submodular(make_objective, seed):
    rng = np.random.default_rng(seed)
    earlier = np.full(15, np.inf)
    for left, gains in gains_along(make_objective(15, rng), rng.permutation(15)):
        assert (gains[left] >= -1e-6).all()
        assert (gains[left] <= earlier[left] + 1e-6).all()
        earlier = gains


def test_a_sets_value_does_not_depend_on_its_order(make_objective):
    rng = np.random.default_rng(0)
    objective, chosen = make_objective(15, rng), rng.permutation(15)[:8]
    assert value(objective, chosen) == pytest.approx(value(objective, chosen[::-1]), rel=1e-5)


@pytest.mark.parametrize("terms", list(product([True, False], repeat=3)))
def test_the_published_function_equals_its_double_sums(terms):
    rng = np.random.default_rng(1)
    vectors, is_figure = rng.normal(size=(9, 5)), np.arange(9) >= 6
    x, chosen = shifted(vectors), [7, 0, 3, 8, 2]
    coverage = sum(x[a] * x[b] for a in chosen for b in range(9))
    diversity = sum(x[a] * x[b] for a in chosen for b in chosen)
    alignment = sum(x[a] * x[b] for a in (7, 8) for b in (0, 3, 2))
    inner = np.dot(terms, [coverage, -diversity, alignment]) + 9 * x[chosen].sum(axis=0)
    objective = DeepSubmodular.of(vectors, is_figure, Variant(*terms))
    assert value(objective, chosen) == pytest.approx(np.sqrt(inner).mean())


@pytest.mark.parametrize("transform", [shifted, signed_parts])
def test_features_are_non_negative_and_sum_to_one(transform):
    features = transform(np.array([[0.6, -0.8], [0.0, 1.0]]))
    assert features.min() >= 0
    assert features.sum(axis=1) == pytest.approx(1)


def test_count_coverage_pays_each_repeat_its_own_value():
    # Concept 0 occurs twice in item 0 and once in item 1; concept 1 once in item 1.
    concept, item = np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])
    objective = CountCoverage.of(concept, item, np.array([0.9, 0.5, 0.1, 0.3]), items=3)
    assert objective.gains(objective.start())[0] == pytest.approx([1.4, 1.2, 0])
    after = objective.add(objective.start(), np.array([0]))
    assert objective.gains(after)[0, 1:] == pytest.approx([0.4, 0])


@pytest.mark.parametrize("zeros", [0, 0.9])
def test_ceilings_are_never_below_gains(zeros):
    rng = np.random.default_rng(2)
    features = rng.random((1, 600, 40), np.float32) * (rng.random((1, 600, 40)) >= zeros)
    features[:, :, 0] = 0
    objective = RootCoverage(features, rng.random((1, 40), np.float32))
    state = objective.start()
    for pick in range(30):
        assert (objective.ceilings(state) >= objective.gains(state)).all()
        state = objective.add(state, np.array([pick]))
