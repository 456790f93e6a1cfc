import random

import numpy as np
import pytest
import torch

from postdoc_lib.embed import embed
from postdoc_lib.model.document import Document, Figure, Section, Sentence
from postdoc_lib.model.selection import Budget
from postdoc_lib.select import baselines
from postdoc_lib.study.baselines.memsum.model import MemSum
from postdoc_lib.study.baselines.memsum.network import Network, Size
from postdoc_lib.study.baselines.memsum.words import WordVectors

WORDS = ["bee", "hive", "sound", "the", "of", "rain", "ω", "?"]


def counted(texts):
    return np.array([[text.split().count(word) for word in WORDS] for text in texts], np.float32)


def embedded(texts, figures=()):
    return embed(Document("", (Section("", tuple(map(Sentence, texts))),), tuple(figures)), counted)


def untrained_memsum(vectors, budget):
    words = WordVectors("", "", torch.ones(1, 4), lambda text: [])
    return MemSum(Network(4, Size(8, 8, 2, 1, 1)), words)(vectors, budget)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "selector", [baselines.lead, baselines.random, baselines.lexrank, untrained_memsum]
)
def test_a_selection_fills_its_budget_with_what_is_allowed(selector, seed):
    chance = random.Random(seed)
    texts = [" ".join(chance.choices(WORDS, k=chance.randint(1, 9))) for _ in range(seed * 2)]
    figures = [Figure(kind, "", "bee") for kind in ("equation", "figure", "table", "figure")[:seed]]
    allowed = frozenset(range(0, len(texts), 2))

    found = selector(embedded(texts, figures), Budget(15, 2, allowed, frozenset({0, 1, 3})))

    left = 15 - sum(len(texts[at].split()) for at in found.sentences)
    assert left >= 0
    assert len(found.sentences) == len(allowed.intersection(found.sentences))
    assert all(len(texts[at].split()) > left for at in allowed - set(found.sentences))
    assert sorted(found.figures) == [at for at in (1, 3) if at < len(figures)]


def test_lexrank_takes_the_sentence_that_links_the_others_and_the_figure_like_it():
    texts = ["the rain", "bee bee", "bee hive sound", "hive hive", "sound sound"]
    figures = [Figure("figure", "", caption) for caption in ("rain", "hive")]
    found = baselines.lexrank(embedded(texts, figures), Budget(3, 1))
    assert (found.sentences, found.figures) == ((2,), (1,))
