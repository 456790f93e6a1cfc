import numpy as np
import pytest

from postdoc_lib.model.selection import Budget
from postdoc_lib.select.default import MixtureSelector
from postdoc_lib.select.greedy import Limits, greedy
from postdoc_lib.select.predictors import predict
from postdoc_lib.select.published import Variant
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.training.ablations import Shallow
from postdoc_lib.study.training.alternating import Recipe, epoch, loss
from postdoc_lib.study.training.examples import Example
from postdoc_lib.study.training.mixture import Trial, ascend
from postdoc_lib.study.training.network import fit_network, gradients
from postdoc_lib.study.training.predictors import fit_predictors
from postdoc_lib.study.training.tasks import Task, batches


def planted_task(rng, variant):
    """The reference is the items that are strongest in dimension 0."""
    vectors = rng.normal(size=(20, 8)).astype(np.float32)
    reference = vectors[:, 0] >= np.sort(vectors[:, 0])[-4]
    return Task.of(vectors, np.arange(20) > 16, reference, variant)


def test_one_step_is_the_published_update():
    rng, weights = np.random.default_rng(0), np.full(8, 1 / 8, np.float32)
    task = planted_task(rng, Variant())
    x, is_figure = task.objective.features[0], task.objective.is_figure[0]

    def roots(chosen):
        images, text = x[chosen & is_figure].sum(0), x[chosen & ~is_figure].sum(0)
        return np.sqrt(x[chosen].sum(0) * (20 + x[~chosen].sum(0)) + images * text)

    found = np.isin(np.arange(20), greedy(task.objective, task.limits)[0])
    slope = roots(found) - roots(task.reference[0]) + 0.1 * weights
    expected = np.maximum(weights - 0.5 * slope, 0)
    assert epoch([task], weights, Recipe(Variant(), 0.5), rng) == pytest.approx(expected, abs=1e-5)


def test_only_a_margin_stops_zero_weights_from_being_best():
    tasks = [planted_task(np.random.default_rng(1), Variant())]
    zero = np.zeros(8, np.float32)
    assert loss(tasks, zero, margin=0) == 0 < loss(tasks, zero, margin=0.1)


@pytest.mark.parametrize(
    "recipe", [Recipe(Variant(), 1e-3), Recipe(Variant(rescaled=True), 3e-3, 0.01)]
)
def test_alternating_finds_the_planted_dimension(recipe):
    rng = np.random.default_rng(2)
    tasks = batches([planted_task(rng, recipe.variant) for _ in range(15)], np)
    weights = start = np.full(8, 1 / 8, np.float32)
    for _ in range(5):
        weights = epoch(tasks, weights, recipe, rng)
    assert weights.argmax() == 0
    assert loss(tasks, weights, recipe.margin) < loss(tasks, start, recipe.margin)


def test_backpropagation_matches_finite_differences():
    rng = np.random.default_rng(3)
    network = tuple(rng.normal(size=shape) / 2 for shape in [(4, 5), 5, (5, 1), 1])
    data = (rng.normal(size=(30, 4)), rng.integers(2, size=(30, 1)), rng.random((30, 1)))
    before, slopes = gradients(network, *data)
    for part, slope in zip(network, slopes, strict=True):
        part.flat[0] += 1e-6
        assert (gradients(network, *data)[0] - before) / 1e-6 == pytest.approx(slope.flat[0], 1e-3)
        part.flat[0] -= 1e-6


def test_a_network_learns_from_unscaled_inputs():
    inputs = np.random.default_rng(4).normal(100, 30, (2000, 2)).astype(np.float32)
    targets = (inputs[:, 0] > 100) != (inputs[:, 1] > 100)
    network, _ = fit_network(
        inputs, targets, np.ones(2000), hidden=(16,), epochs=20, batch=32, decay=0
    )
    assert np.mean((predict(network, inputs) > 0.5) == targets) > 0.95


def test_the_shallow_objective_is_the_papers():
    x = np.random.default_rng(5).random((7, 4))
    objective, chosen = Shallow(x[None]), x[[2, 5]].sum(axis=0)
    first = objective.gains(objective.start())[0, 2]
    second = objective.gains(objective.add(objective.start(), np.array([2])))[0, 5]
    assert first + second == pytest.approx(0.2 * chosen @ x.sum(axis=0) - chosen @ chosen)
    assert len(greedy(objective, Limits.count(7, 6))[0]) == 6


def test_the_mixture_learns_where_references_come_from(make_embedded):
    def example(seed):
        rng = np.random.default_rng(seed)
        words = rng.choice(list("abcdfghklmnop"), (4, 8, 10, 5))
        texts = [[" ".join(map("".join, x)).capitalize() + "." for x in part] for part in words]
        headings = ("Abstract", "Introduction", "Results", "Conclusion")
        paper = make_embedded(dict(zip(headings, texts, strict=True)), seed=seed)
        return Example(Pair(str(seed), paper.document, "\n".join(texts[2]), 80), paper)

    predictors, _ = fit_predictors([example(seed) for seed in range(25)])
    unseen = example(99)
    choices = {"word pairs": [0, 1], "meaning": [0.01]}
    *_, (weights, _) = ascend([Trial.of(unseen, predictors, 80)], choices, {"rouge2": 1})
    chosen = MixtureSelector(predictors, weights)(unseen.embedded, Budget(80, 0))
    assert sorted(chosen.sentences) == list(range(16, 24))
