from dataclasses import replace

import numpy as np
import pytest
import torch
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.utils import get_stop_words

from postdoc_lib.model.roles import Role
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.corpora import sample
from postdoc_lib.study.embeddings import embedded
from postdoc_lib.study.talks import bertsum, classic, contrastive, figures, graph, thesis, tiny
from postdoc_lib.study.talks.encoders import Frozen
from postdoc_lib.study.talks.fitting import Schedule, fit

TABLE = torch.randn(50, 8, generator=torch.Generator().manual_seed(0))
WORDS = WordVectors("toy", "1", TABLE, lambda text: [len(word) % 50 for word in text.split()])


@pytest.fixture
def pair():
    return sample.load("test")[0]


def test_the_graph_has_the_six_kinds_of_edge():
    home = torch.tensor([0, 0, 1])
    built = graph.build([[5, 7, 7], [7], [9]], TABLE, torch.ones(3, 4), torch.ones(2, 4), home)
    edges = [set(map(tuple, built[kind].edge_index.T.tolist())) for kind in graph.EDGES]
    assert edges == [
        {(0, 0), (1, 0), (1, 1), (2, 2)},
        {(0, 0), (0, 1), (1, 1), (2, 2)},
        {(0, 1), (1, 0)},
        {(section, sentence) for section in range(2) for sentence in range(3)},
        {(0, 0), (1, 0), (2, 1)},
        {(0, 1), (1, 0)},
    ]


def test_the_abstract_version_is_a_selector_that_never_picks_the_abstract(pair, tmp_path):
    longformer = Frozen(tiny.longformer(tmp_path), 32)
    design = thesis.Design(WORDS, "abstract", section_encoder=longformer, hidden=4, width=12)
    model, _ = thesis.train(
        design, sample.load("train"), sample.load("val"), Schedule(1), Schedule(1)
    )
    document = pair.document
    picked = model(embedded(document), pair.budget).sentences
    assert 0 < sum(document.sentences[at].words for at in picked) <= pair.words
    assert Role.ABSTRACT in document.roles
    assert all(document.roles[document.section_of[at]] is not Role.ABSTRACT for at in picked)


def test_training_that_resumes_ends_where_an_unbroken_run_does():
    examples = [(torch.eye(3), torch.tensor([[1.0], [0.0], [1.0]]))]

    def trained(key, epochs):
        torch.manual_seed(0)
        network = torch.nn.Linear(3, 1)
        log = fit(network, examples, examples, Schedule(epochs, learning_rate=0.1), key)
        return network.weight, [epoch["validation"] for epoch in log]

    _, first = trained("broken", 2)
    (resumed, losses), (unbroken, _) = trained("broken", 4), trained("whole", 4)
    assert torch.equal(resumed, unbroken)
    assert losses[:2] == first
    assert losses[-1] < losses[0]


def test_bertsum_reads_one_window_and_slidegen_all(pair):
    vectors, network = embedded(pair.document), bertsum.Network(384).eval()
    budget, last = replace(pair.budget, words=10_000), len(pair.document.sentences) - 1
    picks = (
        bertsum.BertSum(network, lambda _: [0] * 126, windowed, False)(vectors, budget).sentences
        for windowed in (False, True)
    )
    assert list(map(max, picks)) == [3, last]


@pytest.mark.parametrize("method", classic.METHODS)
def test_sumy_ranks_as_it_would_on_its_own(pair, method):
    texts = [sentence.text for sentence in pair.document.sentences]
    ranked = classic.ranking(method, texts, 60)
    assert ranked == classic.ranking(method, texts, 60)
    if method != "Random":
        summarizer = classic.METHODS[method](classic.Stemmer("english"))
        summarizer.stop_words = get_stop_words("english")
        sentences = [Sentence(text, classic._TOKENIZER) for text in texts]
        own = summarizer(ObjectDocumentModel([Paragraph(sentences)]), 3)
        assert list(map(str, own)) == [texts[at] for at in sorted(ranked[:3])]


@pytest.fixture
def paper():
    pixels = np.stack([np.full((32, 32, 3), color, np.uint8) for color in 255 * np.eye(4, 3)])
    captions = ["red apples", "green grass", "blue sky", "dark night"]
    return figures.Illustrated("toy", pixels, captions, [""] * 4, [("the sky is blue", 2)])


def test_a_matcher_that_knows_nothing_scores_chance(paper):
    blind = figures.recalls(lambda texts, _: np.zeros((len(texts), 4)), paper, "sentence")
    assert blind == {"recall@1": 25, "recall@3": 75}
    assert figures.recalls(figures.by_caption, paper, "sentence")["recall@1"] == 100


@pytest.mark.parametrize(
    ("towers", "model"), [(contrastive.Heads, tiny.dinov2), (contrastive.Clip, tiny.clip)]
)
def test_contrastive_training_learns_its_pairs(paper, tmp_path, towers, model):
    matcher = towers(model(tmp_path))
    losses = contrastive.fine_tune(matcher, [paper], 60, 3e-3)
    assert losses[-1] < losses[0] / 2
    assert figures.recalls(matcher.match, paper, "caption")["recall@1"] >= 75
