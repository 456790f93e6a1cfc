from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import one_hot

from postdoc_lib.study import paths
from postdoc_lib.study.layouts import authors
from postdoc_lib.study.layouts.layoutdm import diffusion, training
from postdoc_lib.study.layouts.layoutdm.diffusion import BINS, MASK, STEPS

LAYOUTS = [poster.layout for poster in authors.made_up(6)]
TINY = training.Settings(width=8, layers=1, updates=6, batch=2, checkpoint_every=2)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CACHE", tmp_path)


def test_two_steps_of_noise_make_one():
    start, middle, end = torch.tensor([[0, 3, 40], [10, 4, 99], [70, 5, STEPS]])
    whole = diffusion.transition(start, end)
    both = diffusion.transition(start, middle) @ diffusion.transition(middle, end)
    assert torch.allclose(both, whole, atol=1e-6)
    assert whole.min() >= 0 and torch.allclose(whole.sum(-1), torch.tensor(1.0))


def test_the_truth_denoises_to_itself():
    torch.manual_seed(0)
    clean, end = torch.randint(BINS, (3, 200)), torch.tensor([STEPS])
    noisy = diffusion.corrupted(clean, end)
    assert 0.85 < (noisy == MASK).float().mean() < 0.95
    for time, earlier in ((end, end // 2), (end // 2, 0 * end)):
        chances = diffusion.posterior(one_hot(clean, BINS).float(), noisy, time, earlier)
        assert torch.allclose(chances.sum(-1), torch.tensor(1.0), atol=1e-4)
        noisy = diffusion.drawn(chances)
    assert torch.equal(noisy, clean)


def test_it_learns_to_draw_the_layout_that_it_is_shown():
    settings = replace(TINY, width=32, updates=120, batch=4, rate=1e-2, checkpoint_every=120)
    errors = []
    for updates in (0, settings.updates):
        model = training.train(LAYOUTS[:1], replace(settings, updates=updates))
        drawn, _ = model.samples(LAYOUTS[0], 8, 10)
        errors.append(np.mean([np.abs(one.boxes - LAYOUTS[0].boxes) for one in drawn]))
    assert errors[1] < errors[0] / 2


def test_a_stopped_run_resumes_as_if_it_never_stopped(tmp_path, monkeypatch):
    whole = training.train(LAYOUTS, TINY)
    monkeypatch.setattr(paths, "CACHE", tmp_path / "again")
    updates, starts = training._updates, []

    def stopping_once(*arguments):
        starts.append(arguments[-1])
        if len(starts) == 2:
            raise KeyboardInterrupt
        return updates(*arguments)

    monkeypatch.setattr(training, "_updates", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        training.train(LAYOUTS, TINY)
    assert training.train(LAYOUTS, TINY).losses == whole.losses
    assert starts == [0, 2, 2, 4]


def test_samples_never_see_where_the_authors_put_their_boxes():
    network = training.train(LAYOUTS, TINY).network.eval()
    samples = []
    for like in (LAYOUTS[0], replace(LAYOUTS[0], boxes=0 * LAYOUTS[0].boxes)):
        torch.manual_seed(0)
        samples.append(network.sample(like, 2, 3))
    assert np.array_equal(*samples)
