"""Needs only NumPy, CuPy and pytest, so that it runs on a bare GPU machine."""

import numpy as np
import pytest

from postdoc_lib.model.selection import Budget
from postdoc_lib.select import arrays, default
from postdoc_lib.select.arrays import gpu, stack, to_host
from postdoc_lib.select.greedy import greedy
from postdoc_lib.select.published import Variant
from postdoc_lib.study.training.network import fit_network
from postdoc_lib.study.training.tasks import Task

pytestmark = pytest.mark.skipif(gpu() is None, reason="needs CuPy and a GPU")
SIZES = (30, 1, 55, 8, 21)


def test_gains_equal_numpys(make_objective):
    rng = np.random.default_rng(0)
    objectives = [make_objective(20, rng) for _ in range(4)]
    host, device = stack(objectives), stack(objectives, gpu())
    here, there = host.start(), device.start()
    for pick in range(6):
        found = to_host(device.gains(there))[:, pick:]
        np.testing.assert_allclose(found, host.gains(here)[:, pick:], rtol=1e-4, atol=1e-6)
        here, there = host.add(here, np.full(4, pick)), device.add(there, gpu().full(4, pick))


def test_picks_equal_numpys(make_objective, make_limits):
    rng = np.random.default_rng(1)
    objectives = [make_objective(size, rng) for size in SIZES]
    limits = [make_limits(size, rng) for size in SIZES]
    on_gpu = greedy(stack(objectives, gpu()), stack(limits, gpu()))
    assert on_gpu == greedy(stack(objectives), stack(limits))


def test_the_default_selector_equals_numpys(make_paper, monkeypatch):
    papers, budgets = [make_paper(seed) for seed in range(4)], [Budget(120, 2)] * 4
    expected = default.shipped().many(papers, budgets)
    monkeypatch.setattr(arrays, "_ITEMS_WORTH_A_GPU", 0)
    assert default.shipped().many(papers, budgets) == expected


@pytest.mark.parametrize("margin", [0, 0.1])
def test_training_gradients_equal_numpys(margin):
    rng = np.random.default_rng(2)
    tasks = [
        Task.of(rng.random((n, 16), np.float32), rng.random(n) < 0.2, np.arange(n) < 4, Variant())
        for n in SIZES
    ]
    weights = rng.random(16, np.float32)
    found, expected = (stack(tasks, xp).violations(weights, margin) for xp in (gpu(), np))
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


def test_network_training_equals_numpys(monkeypatch):
    inputs = np.random.default_rng(3).normal(size=(500, 6)).astype(np.float32)
    data = (inputs, inputs[:, 0] > inputs[:, 1], np.ones(500))
    settings = {"hidden": (8,), "epochs": 3, "batch": 50, "decay": 0.1}
    _, expected = fit_network(*data, **settings)
    monkeypatch.setattr(arrays, "_ITEMS_WORTH_A_GPU", 0)
    assert fit_network(*data, **settings)[1] == pytest.approx(expected, rel=1e-3)
