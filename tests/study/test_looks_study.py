import pickle

import numpy as np
import pytest
import torch
from sklearn.metrics import f1_score

from postdoc_lib.embed.minilm import DIMENSIONS
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.color import to_oklab, to_rgb
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.looks import font_networks, tpn
from postdoc_lib.study.looks.corpora import read_plain_pickle
from postdoc_lib.study.looks.labelled import Labelled
from postdoc_lib.study.looks.metrics import diversity, f1_at, hue_shares, palette_distance
from postdoc_lib.study.looks.ridge import fit_head
from postdoc_lib.suggest.accents import ACCENTS
from postdoc_lib.suggest.heads import Head


def oklab(*colors):
    return to_oklab([to_rgb(color) for color in colors])


@pytest.mark.parametrize("k", [1, 3, 5])
def test_f1_without_ties_is_scikit_learns(k):
    votes, scores = np.random.default_rng(k).random((2, 80, 10))
    gold, predicted = (rows >= np.sort(rows)[:, [-k]] for rows in (votes, scores))
    expected = 100 * f1_score(gold, predicted, average="weighted")
    assert f1_at(k, votes, scores) == pytest.approx(expected)
    assert f1_at(k, votes, scores, strict=True) == pytest.approx(expected)


def test_only_the_published_tie_rule_displaces_the_favourite():
    votes, scores = np.array([[0.4, 0.2, 0.2, 0.2]]), np.array([[0.0, 0, 1, 1]])
    assert (f1_at(2, votes, scores), f1_at(2, votes, scores, strict=True)) == (100, 50)


def test_palette_measures_on_black_and_white():
    black, mixed = oklab("#000000", "#000000"), oklab("#000000", "#FFFFFF")
    assert palette_distance(black, mixed) == pytest.approx(25)  # the mean of 0 and 50
    assert palette_distance(mixed, mixed[::-1]) == 0
    assert diversity(mixed) == pytest.approx(100)


def test_greys_and_yellows_count_for_no_accent():
    shares = hue_shares(oklab("#808080", "#FFE000", "#20A040", "#A0E0A0", "#2070D0"))
    counted = {name: share for name, share in zip(ACCENTS, shares, strict=True) if share}
    assert counted == {"green": 0.4, "blue": 0.2}


def test_a_head_finds_a_linear_rule_stretches_it_and_survives_saving(tmp_path):
    chance = np.random.default_rng(0)
    features = chance.normal(size=(500, DIMENSIONS + 2))
    features[:, -1] = 7  # a cue that never varies
    targets = features @ chance.normal(size=(DIMENSIONS + 2, 2)) + 3
    fit_head("ab", features, targets, 1e-6, stretch=2).save(tmp_path / "head.npz")
    head = Head.load(tmp_path / "head.npz")
    assert head.labels == ("a", "b")
    assert head.scores(features) == pytest.approx(2 * targets - targets.mean(axis=0), abs=1e-2)


def test_a_pickle_that_names_code_is_refused(tmp_path):
    path = tmp_path / "names.pkl"
    path.write_bytes(pickle.dumps([["sea"], (1, 2, 3)]))
    assert read_plain_pickle(path) == [["sea"], (1, 2, 3)]
    path.write_bytes(pickle.dumps(len))
    with pytest.raises(PostDocError, match=r"names\.pkl.*builtins\.len"):
        read_plain_pickle(path)


def test_a_font_network_learns_and_keeps_its_best_epoch():
    data = Labelled(["long text", "a"], np.eye(10)[[2, 7]])
    encoder = font_networks.frozen(data.texts, 10 * np.eye(2, dtype=np.float32))
    network, seen = font_networks.FontNetwork(encoder, 2, leaky=True), []

    def best_at_fifty(net):
        seen.append(net.votes(data.texts))
        return -abs(len(seen) - 50)

    font_networks.train(network, data, 55, best_at_fifty)
    assert network.votes(data.texts).argmax(axis=1).tolist() == [2, 7]
    assert np.array_equal(network.votes(data.texts), seen[49])


def test_the_tpn_learns_what_a_word_looks_like():
    rows = {"fire": 1, "sea": 2}
    words = WordVectors("toy", "", 3 * torch.eye(3), lambda text: [rows[w] for w in text.split()])
    red, blue = oklab(*["#D02010"] * 5), oklab(*["#1040C0"] * 5)
    generator = tpn.Generator(words)
    tpn.train(
        generator, Labelled(["fire", "sea sea"] * 8, np.stack([red, blue] * 8)), 80, lambda _: []
    )
    fire, sea, _ = generator.palettes(["fire", "sea sea", ""])
    assert palette_distance(fire, red) < palette_distance(fire, blue)
    assert palette_distance(sea, blue) < palette_distance(sea, red)
