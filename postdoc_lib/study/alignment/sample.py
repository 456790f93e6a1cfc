"""A stand-in corpus for quick runs: three cuts of the bundled talk, each against its paper."""

import csv

from postdoc_lib import SAMPLE
from postdoc_lib.align import cut
from postdoc_lib.model.deck import Slide
from postdoc_lib.pipeline.alignment import read_paper
from postdoc_lib.read.decks import read_deck
from postdoc_lib.study.alignment.corpus import RAW, TEXT, Pair
from postdoc_lib.study.corpora import sample as summaries
from postdoc_lib.study.paths import ROOT

SLIDES = SAMPLE.with_name("slides.pdf")
_CUTS = {"whole": (), "shorter": (3, 7, 13), "shortest": (4, 6, 10, 12, 15)}
"""The slides that each cut drops."""


def sample_pairs() -> tuple[list[Pair], list[Pair]]:
    """They stand in for the corpus's text and for its raw files."""
    paper, deck = read_paper(SAMPLE), read_deck(SLIDES)
    parts, passages = tuple(range(len(paper.parts))), tuple(range(len(paper.passages)))

    def pair(source: str, name: str) -> Pair:
        key = _key(name)
        sections = tuple(
            frozenset(at for at in parts if paper.parts[at].heading == row["section"])
            for row in key
        )
        paragraphs = tuple(
            frozenset(at for at in passages if paper.passages[at].part in gold) for gold in sections
        )
        slides = tuple(deck[int(row["slide"]) - 1] for row in key)
        return Pair(source, name, paper, slides, paragraphs, sections, passages, parts)

    return [pair(TEXT, name) for name in _CUTS], [pair(RAW, name) for name in _CUTS]


def unkeyed_pairs() -> list[Pair]:
    """Different papers, for telling decks apart: each sample summary, a line a slide."""
    pairs = []
    for one in (*summaries.load("train"), *summaries.load("val")):
        deck = tuple(map(Slide, (one.document.title, *one.reference.splitlines())))
        pairs.append(Pair(TEXT, one.name, cut(one.document), deck, (), (), (), ()))
    return pairs


def sample_labels(column: str) -> dict[str, list[str]]:
    return {name: [row[column] for row in _key(name)] for name in _CUTS}


def _key(name: str) -> list[dict[str, str]]:
    with (ROOT / "data" / "sample" / "slides_key.csv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if int(row["slide"]) not in _CUTS[name]]
