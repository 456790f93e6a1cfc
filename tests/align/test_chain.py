from itertools import product

import numpy as np
import pytest

from postdoc_lib.align.chain import infer


def random_scores(seed, blocks=4, parts=3):
    rng = np.random.default_rng(seed)
    shapes = {"match": (blocks, parts), "move": (parts, parts)}
    return {
        x: rng.normal(size=shapes.get(x, blocks)) for x in ("match", "nil", "move", "stay", "drift")
    }


def path_score(path, match, nil, move, stay, drift):
    total, place, before = 0, 0, None
    for at, part in enumerate(path):
        if part is None:
            total += nil[at] + (drift[at] if before is None else 0)
        else:
            total += match[at, part] + move[place, part] + (stay[at] if part == before else 0)
            place = part
        before = part
    return total


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_listing_every_path(seed):
    scores = random_scores(seed)
    paths = list(product([None, 0, 1, 2], repeat=4))
    weights = np.exp([path_score(path, **scores) for path in paths])
    posterior = infer(**scores)
    assert posterior.log_total == pytest.approx(np.log(weights.sum()))
    for at, part in product(range(4), range(3)):
        share = weights[[path[at] == part for path in paths]].sum() / weights.sum()
        assert posterior.expected["match"][at, part] == pytest.approx(share)


@pytest.mark.parametrize("factor", ["match", "nil", "move", "stay", "drift"])
def test_expected_counts_are_the_gradient_of_the_log_total(factor):
    scores = random_scores(7)
    posterior = infer(**scores)
    for index in np.ndindex(scores[factor].shape):
        nudged = scores[factor].copy()
        nudged[index] += 1e-6
        slope = (infer(**scores | {factor: nudged}).log_total - posterior.log_total) / 1e-6
        assert posterior.expected[factor][index] == pytest.approx(slope, abs=1e-4)


def test_a_long_deck_does_not_underflow():
    scores = random_scores(0, blocks=1500, parts=20)
    expected = infer(**scores | {"match": 30 * scores["match"]}).expected
    assert expected["match"].sum(axis=1) + expected["nil"] == pytest.approx(np.ones(1500))
