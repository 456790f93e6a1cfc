"""How alike each slide is to each passage and heading: in words, meaning and pictures."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from postdoc_lib.align.pictures import likeness
from postdoc_lib.align.terms import Array, Index, letters, pairs, words
from postdoc_lib.model.alignment import Paper
from postdoc_lib.model.deck import Slide
from postdoc_lib.model.selection import Vectors

Encoder = Callable[[Sequence[str]], Vectors]
Signals = dict[str, Array]

_LABEL = re.compile(r"(?i)\b(fig|tab)(?:ure|le|\.)? ?(\d+|[IVX]+\b)")
_OPENING_WORDS = 8


class PaperIndex:
    """Whatever can be worked out from the paper alone."""

    def __init__(self, paper: Paper, encode: Encoder) -> None:
        self.paper = paper
        self.part_of = np.array([passage.part for passage in paper.passages])
        self.starts = np.searchsorted(self.part_of, range(len(paper.parts)))
        stems = [words(f"{passage.text} {passage.inner_text}") for passage in paper.passages]
        part_stems = [words(part.heading) for part in paper.parts]
        for part, some in zip(self.part_of, stems, strict=True):
            part_stems[part] += some
        self.lengths = np.array([len(some) for some in stems])
        self.counts = Counter(x for some in stems for x in set(some) if x.isalpha())
        self.words, self.part_words = Index(stems), Index(part_stems)
        self.pairs = Index([pairs(some) for some in stems])
        self.part_pairs = Index([pairs(some) for some in part_stems])
        headings = [letters(part.heading) for part in paper.parts]
        self.headings = Index(headings)
        self.heading_mass = np.array([sum(map(self.headings.idf, set(x))) for x in headings])

        vectors = encode([*paper.sentences, *(part.heading for part in paper.parts)])
        self.heading_vectors = vectors[len(paper.sentences) :]
        # Every sentence of a paper is about its topic; what sets them apart is the rest.
        self.topic = vectors[: len(paper.sentences)].mean(axis=0)
        self.sentence_vectors = _unit(vectors[: len(paper.sentences)] - self.topic)
        self.first_sentences = np.cumsum([0] + [len(x.sentences) for x in paper.passages[:-1]])
        self.passage_vectors = _unit(np.add.reduceat(self.sentence_vectors, self.first_sentences))
        in_parts = self.first_sentences[self.starts]
        self.part_vectors = _unit(np.add.reduceat(self.sentence_vectors, in_parts))


@dataclass(frozen=True)
class Similarity:
    """Each signal has a row for each slide."""

    passages: Signals
    parts: Signals
    slides: Signals


def compare(index: PaperIndex, slides: Sequence[Slide], encode: Encoder) -> Similarity:
    stems = [words(slide.text) for slide in slides]
    vectors = encode([*(slide.text for slide in slides), *(slide.title for slide in slides)])
    worded = np.array([[bool(slide.text)] for slide in slides])
    meanings, titles = _unit(vectors[: len(slides)] - index.topic) * worded, vectors[len(slides) :]
    by_sentence = meanings @ index.sentence_vectors.T
    passages = {
        "words": np.array([index.words.cosines(some) for some in stems]),
        "phrases": np.log1p([index.pairs.shared(pairs(some)) for some in stems]),
        "sentence meaning": np.maximum.reduceat(by_sentence, index.first_sentences, axis=1),
        "meaning": meanings @ index.passage_vectors.T,
        "picture": np.clip(likeness(slides, index.paper.passages) - 0.4, 0, None),
        "label": _labels_named(slides, index.paper),
    }
    parts = {
        "words": np.array([index.part_words.cosines(some) for some in stems]),
        "phrases": np.log1p([index.part_pairs.shared(pairs(some)) for some in stems]),
        "meaning": meanings @ index.part_vectors.T,
        "heading": np.array([_heading_match(index, slide) for slide in slides]),
        "heading meaning": np.clip(titles @ index.heading_vectors.T, 0, None) ** 2,
    }
    about_slides = {
        "length": np.log1p([len(set(some)) for some in stems]),
        "like the last": np.r_[0, (meanings[1:] * meanings[:-1]).sum(axis=1)],
    }
    return Similarity(passages, parts, about_slides)


def _heading_match(index: PaperIndex, slide: Slide) -> Array:
    """The title is the heading, or the heading stands among the first words, as a subtitle does."""
    opening = " ".join(slide.text.split()[:_OPENING_WORDS])
    within = index.headings.shared(letters(opening)) / (index.heading_mass + 1e-9)
    match: Array = (index.headings.cosines(letters(slide.title)) + within) / 2
    return match


def _unit(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return unit


def _labels_named(slides: Sequence[Slide], paper: Paper) -> Array:
    """The slide and the passage both name the same figure or table."""
    index = Index([_labels(passage.text) for passage in paper.passages])
    return np.array([index.shared(_labels(slide.text)) > 0 for slide in slides], float)


def _labels(text: str) -> list[str]:
    return [f"{kind} {number}".lower() for kind, number in _LABEL.findall(text)]
