from dataclasses import replace

import numpy as np
import pytest

from postdoc_lib.embed import embed
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.selection import Selection
from postdoc_lib.study.baselines.writers import AtOnce
from postdoc_lib.study.comparison import compare, saved_scores
from postdoc_lib.study.corpora import sample
from postdoc_lib.study.embeddings import embedded
from postdoc_lib.study.predictions import Extractive, Generative, Oracle, registered

PAIRS = sample.load("train") + sample.load("test")


class Echo:
    def __init__(self, version="1", fails_on=None):
        self.version, self.fails_on, self.seen = version, fails_on, []

    def __call__(self, prompts, max_tokens):
        if self.fails_on and self.fails_on.document.sentences[0].text in "".join(prompts):
            raise KeyboardInterrupt
        self.seen += prompts
        return list(prompts)


def echoing(model, max_tokens=50):
    return Generative(AtOnce(model, max_tokens))


def test_a_killed_run_resumes_without_repeating_work():
    with pytest.raises(KeyboardInterrupt):
        echoing(Echo(fails_on=PAIRS[2])).predict(PAIRS)
    found = echoing(model := Echo()).predict(PAIRS)
    assert len(model.seen) == len(PAIRS) - 2
    for pair, prediction in zip(PAIRS, found, strict=True):
        assert prediction.sentences[0] == pair.document.sentences[0].text
        assert len(" ".join(prediction.sentences).split()) == pair.words


@pytest.mark.parametrize(("version", "tokens", "at"), [("2", 50, 0), ("1", 9, 0), ("1", 50, 1)])
def test_a_changed_model_length_or_document_is_predicted_again(version, tokens, at):
    echoing(Echo()).predict(PAIRS[:1])
    echoing(model := Echo(version), tokens).predict([PAIRS[at]])
    assert len(model.seen) == 1


@pytest.mark.parametrize(("versions", "picked"), [("aa", 0), ("ab", 1), ([None, None], 1)])
def test_a_selection_is_reused_only_under_the_same_version(versions, picked):
    Extractive(lambda *_: Selection((0,), ()), versions[0]).predict(PAIRS[:1])
    found = Extractive(lambda *_: Selection((1,), ()), versions[1]).predict(PAIRS[:1])
    assert found[0].picked == (picked,)


def test_cached_vectors_belong_to_their_encoder():
    document = PAIRS[0].document
    for _ in range(2):
        assert np.array_equal(embedded(document).sentences, embed(document).sentences)
        assert embedded(document, lambda texts: np.ones((len(texts), 2))).title.shape == (2,)


def test_every_system_keeps_one_budget_and_the_oracle_leads():
    systems = {"lead": registered("lead"), "echo": echoing(Echo()), "oracle": Oracle()}
    scores = compare(systems, PAIRS)
    assert (scores["words"] <= sample.WORDS).all()
    assert (scores["figures"] == 2).all()
    assert scores.groupby("system")["rouge2"].mean().idxmax() == "oracle"


def test_scores_of_other_documents_are_refused(tmp_path):
    file = tmp_path / "scores.csv"
    compare({"lead": registered("lead")}, PAIRS).to_csv(file)
    assert list(saved_scores(file, {"c": PAIRS})["document"]) == [pair.name for pair in PAIRS]
    with pytest.raises(PostDocError, match="other documents"):
        saved_scores(file, {"c": [replace(PAIRS[0], reference="new"), *PAIRS[1:]]})
