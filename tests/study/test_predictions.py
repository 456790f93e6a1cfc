from dataclasses import replace

import numpy as np
import pytest

from postdoc_lib.embed import embed
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.selection import Selection
from postdoc_lib.study import cache
from postdoc_lib.study.comparison import compare, saved_scores
from postdoc_lib.study.corpora import sample
from postdoc_lib.study.embeddings import embedded
from postdoc_lib.study.predictions import Extractive, Generative, Oracle, registered

PAIRS = sample.load("train") + sample.load("test")


class Echo:
    def __init__(self, version="1", fails_on=None):
        self.version, self.fails_on, self.seen = version, fails_on, []

    def __call__(self, documents, words):
        if self.fails_on and documents[0][0] == self.fails_on.document.sentences[0].text:
            raise KeyboardInterrupt
        self.seen += [sentences for sentences in documents if len(sentences) > 1]
        return [" ".join(sentences) for sentences in documents]


def test_a_killed_run_resumes_without_repeating_work():
    with pytest.raises(KeyboardInterrupt):
        Generative(Echo(fails_on=PAIRS[2]), batch=2).predict(PAIRS)
    writer = Echo()
    found = Generative(writer, batch=2).predict(PAIRS)
    assert len(writer.seen) == 2
    for pair, prediction in zip(PAIRS, found, strict=True):
        assert prediction.sentences[0] == pair.document.sentences[0].text
        assert len(" ".join(prediction.sentences).split()) == pair.words


@pytest.mark.parametrize(
    ("version", "change"), [("2", {}), ("1", {"words": 9}), ("1", {"document": PAIRS[1].document})]
)
def test_a_changed_model_budget_or_document_is_predicted_again(version, change):
    Generative(Echo()).predict(PAIRS[:1])
    writer = Echo(version)
    Generative(writer).predict([replace(PAIRS[0], **change)])
    assert len(writer.seen) == 1


@pytest.mark.parametrize(("versions", "picked"), [("aa", 0), ("ab", 1), ([None, None], 1)])
def test_a_selection_is_reused_only_under_the_same_version(versions, picked):
    Extractive(lambda *_: Selection((0,), ()), versions[0]).predict(PAIRS[:1])
    found = Extractive(lambda *_: Selection((1,), ()), versions[1]).predict(PAIRS[:1])
    assert found[0].picked == (picked,)


def test_the_code_digest_follows_code_and_weights_but_not_comments(tmp_path):
    def digest_of(code, weights):
        (tmp_path / "a.py").write_text(code)
        (tmp_path / "w.npy").write_bytes(weights)
        return cache.code_digest.__wrapped__(str(tmp_path))

    first = digest_of('"""Old."""\nx = 1', b"0")
    assert digest_of('"""New."""\n\nx = 1  # why', b"0") == first
    assert digest_of('"""Old."""\nx = 2', b"0") != first
    assert digest_of('"""Old."""\nx = 1', b"1") != first


def test_cached_vectors_belong_to_their_encoder():
    document = PAIRS[0].document
    for _ in range(2):
        assert np.array_equal(embedded(document).sentences, embed(document).sentences)
        assert embedded(document, lambda texts: np.ones((len(texts), 2))).title.shape == (2,)


def test_every_system_keeps_one_budget_and_the_oracle_leads():
    systems = {"lead": registered("lead"), "echo": Generative(Echo()), "oracle": Oracle()}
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
