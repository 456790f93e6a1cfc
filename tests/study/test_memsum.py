import random

import pytest
import torch

from postdoc_lib.embed import embed
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Document, Section, Sentence
from postdoc_lib.study import paths
from postdoc_lib.study.baselines.memsum import training, words
from postdoc_lib.study.baselines.memsum.model import train
from postdoc_lib.study.baselines.memsum.network import Size
from postdoc_lib.study.corpora.pair import Pair

SIZE = Size(16, 16, 2, 1, 1)


@pytest.fixture
def vectors(tmp_path):
    file = tmp_path / "glove.txt"
    file.write_text("key 1 0 0\nfinding 0 1 0\nfiller 0 0 1\n")
    return words.glove(file)


def pairs(seed, count):
    """The reference is one sentence, hidden anywhere among filler."""
    chance = random.Random(seed)
    orders = (chance.sample(["Key finding."] + ["Filler filler."] * 5, 6) for _ in range(count))
    sections = (Section("", tuple(map(Sentence, order))) for order in orders)
    return [Pair("", Document("", (section,)), "key finding", 2) for section in sections]


def test_it_learns_and_stops_when_validation_does_not_improve(vectors):
    plan = training.Schedule(20, patience=3, learning_rate=0.01, averaging=0.5, episodes=1)
    model, log = train(pairs(0, 8), pairs(1, 6), vectors, SIZE, plan)
    for pair in pairs(2, 10):
        (picked,) = model(embed(pair.document), pair.budget).sentences
        assert pair.document.sentences[picked].text == "Key finding."
    assert log[-1]["loss"] < log[0]["loss"]
    assert len(log) < plan.max_epochs


def test_a_killed_run_resumes_to_the_same_weights(vectors, monkeypatch, tmp_path):
    arguments = pairs(0, 3), pairs(1, 2), vectors, SIZE, training.Schedule(3)
    scores = [0.1, 0.2, 0.3, 0.1, 0.2]
    monkeypatch.setattr(training, "validate", lambda *_: scores.pop(0))
    whole, _ = train(*arguments)

    monkeypatch.setattr(paths, "CACHE", tmp_path / "other")
    with pytest.raises(IndexError):
        train(*arguments)
    scores.append(0.3)
    resumed, log = train(*arguments)

    assert [epoch["validation"] for epoch in log] == [0.1, 0.2, 0.3]
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict())


def test_a_file_that_is_not_glove_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("not numbers")
    with pytest.raises(PostDocError, match=r"notes\.txt"):
        words.glove(tmp_path / "notes.txt")
