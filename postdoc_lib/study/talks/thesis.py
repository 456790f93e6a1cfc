"""Girardi's summariser as a selector: the ranking module shortlists and the graph chooses."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import torch
from torch_geometric.data import HeteroData

from postdoc_lib.embed import Encoder
from postdoc_lib.embed.minilm import encode
from postdoc_lib.model.document import Document, Section
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select.baselines import fill, with_similar_figures
from postdoc_lib.study.baselines.memsum.words import WordVectors
from postdoc_lib.study.cache import digest
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.embeddings import embedded, encoded
from postdoc_lib.study.oracle import oracle
from postdoc_lib.study.talks.fitting import Example, Log, Schedule, fit
from postdoc_lib.study.talks.graph import GraphAttention, build
from postdoc_lib.study.talks.ranking import Paper, Ranker, importance


@dataclass(frozen=True)
class Design:
    words: WordVectors
    target: Literal["slides", "abstract"] = "slides"
    """What it learns to reproduce. The abstract version never reads the abstract."""
    sentence_encoder: Encoder = encode
    section_encoder: Encoder | None = None
    """None takes the mean of a section's sentence vectors, since MiniLM reads only 128 tokens."""
    hidden: int = 48
    keep: int = 8
    """Sentences of each section that the ranking module passes on."""
    width: int = 300

    def readable(self, document: Document) -> list[int]:
        hidden = Role.ABSTRACT if self.target == "abstract" else None
        sections = enumerate(document.section_of)
        return [at for at, section in sections if document.roles[section] is not hidden]

    def reference(self, pair: Pair) -> str:
        return pair.document.abstract if self.target == "abstract" else pair.reference

    def shortlist(self, ranker: Ranker, document: Document) -> list[int]:
        readable = self.readable(document)
        paper = Paper.of(_only(document, readable), self.words)
        return [readable[at] for at in ranker.shortlist(paper, self.keep)]

    def graph(self, document: Document, kept: list[int]) -> HeteroData:
        sentences = embedded(document, self.sentence_encoder).sentences
        section_of = np.array(document.section_of)
        present, home = np.unique(section_of[kept], return_inverse=True)
        if self.section_encoder:
            texts = [
                " ".join(one.text for one in document.sections[at].sentences) for at in present
            ]
            sections = encoded(texts, self.section_encoder)
        else:
            sections = np.array([sentences[section_of == at].mean(axis=0) for at in present])
        rows = [self.words.ids(document.sentences[at].text) for at in kept]
        return build(rows, self.words.table, *map(torch.tensor, (sentences[kept], sections, home)))


@dataclass(frozen=True)
class Thesis:
    design: Design
    ranker: Ranker
    network: GraphAttention

    @torch.no_grad()
    def __call__(self, vectors: Embedded, budget: Budget) -> Selection:
        if not self.design.readable(vectors.document):
            return Selection((), ())
        kept = self.design.shortlist(self.ranker, vectors.document)
        scores = self.network(self.design.graph(vectors.document, kept))
        ranked = [kept[at] for at in scores.argsort(descending=True)]
        return with_similar_figures(fill(ranked, vectors, budget), vectors, budget)


def train(
    design: Design,
    pairs: Sequence[Pair],
    held_out: Sequence[Pair],
    ranking: Schedule,
    graph: Schedule,
) -> tuple[Thesis, dict[str, Log]]:
    """The model, and the epochs of each of its two modules."""
    splits = [
        [one for one in split if design.reference(one) and design.readable(one.document)]
        for split in (pairs, held_out)
    ]
    key = digest(
        train,
        (design.words.version, design.target, design.hidden),
        contents(*splits),
    )
    torch.manual_seed(0)
    ranker = Ranker(design.words.table.shape[1], design.hidden)
    lessons, checks = ([_ranking_example(design, one) for one in split] for split in splits)
    logs = {"ranking": fit(ranker, lessons, checks, ranking, key)}

    lessons, checks = ([_graph_example(design, ranker, one) for one in split] for split in splits)
    seen = (
        tensor.numpy().tobytes()
        for nodes, labels in (*lessons, *checks)
        for tensor in (labels, nodes["sentence"].x, nodes["section"].x)
    )
    key = digest(key, design.width, design.keep, *seen)
    torch.manual_seed(0)
    inputs = {kind: vectors.shape[1] for kind, vectors in lessons[0][0].x_dict.items()}
    # It warns that the last layer leaves words and sections as they are, which is meant.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        network = GraphAttention(inputs, design.width)
    logs["graph"] = fit(network, lessons, checks, graph, key)
    return Thesis(design, ranker, network), logs


def contents(*splits: Sequence[Pair]) -> str:
    """A digest of all the text that training reads."""
    return digest(
        *(
            [
                (one.document.title, one.document.section_of, one.reference, one.words)
                for one in split
            ]
            + [[sentence.text for sentence in one.document.sentences] for one in split]
            for split in splits
        )
    )


def _ranking_example(design: Design, pair: Pair) -> Example:
    document = _only(pair.document, design.readable(pair.document))
    return Paper.of(document, design.words), importance(document, design.reference(pair))


def _graph_example(design: Design, ranker: Ranker, pair: Pair) -> Example:
    kept = design.shortlist(ranker, pair.document)
    labels = torch.zeros(len(kept))
    labels[list(oracle(_only(pair.document, kept), design.reference(pair), pair.words))] = 1
    return design.graph(pair.document, kept), labels


def _only(document: Document, positions: Sequence[int]) -> Document:
    sections = [Section("", ()) for _ in document.sections]
    for at in positions:
        home = document.section_of[at]
        sections[home] = Section("", (*sections[home].sentences, document.sentences[at]))
    return replace(document, sections=tuple(sections))
