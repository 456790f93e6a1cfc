"""The SlideSeer corpus (Ephraim 2006, published by Kan): as its own text, and as raw files."""

import csv
import html
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from postdoc_lib.align import cut
from postdoc_lib.align.terms import Index, pairs, words
from postdoc_lib.model.alignment import Paper
from postdoc_lib.model.deck import Deck, Slide
from postdoc_lib.model.document import Document, Section
from postdoc_lib.pipeline.alignment import read_paper
from postdoc_lib.read.decks import read_deck
from postdoc_lib.read.decks.office import convert
from postdoc_lib.study import cache, registry
from postdoc_lib.study.alignment.headings import find_headings
from postdoc_lib.study.corpora import prose
from postdoc_lib.study.paths import ROOT

TEXT, RAW = "corpus text", "raw files"
LABELS = ROOT / "data" / "labels" / "slide_classes.csv"
_OTHER_DECK = "15-privacy-preserving"
"""Its .ppt is not the deck that was annotated."""
_TITLE_WORDS = 5


@dataclass(frozen=True)
class Pair:
    """A paper and its deck as some reader gave them, with the key in the corpus's own units."""

    source: str
    """TEXT or RAW."""
    name: str
    paper: Paper
    deck: Deck
    gold_paragraphs: tuple[frozenset[int], ...]
    """For each slide; empty when it is unaligned."""
    gold_sections: tuple[frozenset[int], ...]
    paragraph_of: tuple[int, ...]
    """For each passage of `paper`, the corpus's paragraph that it stands for."""
    section_of: tuple[int, ...]
    """For each part of `paper`, the corpus's section that it stands for."""


def slideseer() -> list[Pair]:
    """All 20 pairs, from the text that comes with the corpus."""
    names = dict.fromkeys(file.split("/")[1] for file in registry.listing("slideseer"))
    return [_text_pair(name) for name in names]


def from_raw_files(text_pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs whose deck is at hand, through our own readers. Needs LibreOffice."""
    return [_raw_pair(pair) for pair in text_pairs if pair.name != _OTHER_DECK]


def slide_labels(column: str) -> dict[str, list[str]]:
    """For each pair, the model-labelled "class" or "content" of each slide."""
    labels: dict[str, list[str]] = {}
    with LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            labels.setdefault(row["pair"], []).append(row[column])
    return labels


def _text_pair(name: str) -> Pair:
    paragraphs = [_plain(row[1]) for row in _rows(name, "para")]
    headings = find_headings(paragraphs)
    starts = [0, *(heading.paragraph for heading in headings), len(paragraphs)]
    sections = [
        Section(
            heading.text,
            tuple(
                sentence
                for at in range(heading.paragraph, end)
                for sentence in prose.sentences(prose.split(paragraphs[at]), at)
            ),
            max(len(heading.number), 1),
            ".".join(map(str, heading.number)),
        )
        for heading, end in zip(headings, starts[2:], strict=True)
    ]
    paper = cut(Document(" ".join(paragraphs[: starts[1]]), tuple(sections)))
    # The corpus runs each slide's title into its body.
    texts = [row[1].split() for row in _rows(name, "slide")]
    deck = tuple(Slide(" ".join(x[:_TITLE_WORDS]), (" ".join(x[_TITLE_WORDS:]),)) for x in texts)
    # One key has the letter l for the digit 1.
    keys = [re.findall(r"\d+", row[1].replace("l", "1")) for row in _rows(name, "key")][1:]
    gold = tuple(frozenset(map(int, key)) for key in keys)
    gold_sections = tuple(
        frozenset(sum(start <= at for start in starts[1:-1]) for at in key) for key in gold
    )
    paragraph_of = tuple(passage.paragraph or 0 for passage in paper.passages)
    return Pair(
        TEXT, name, paper, deck, gold, gold_sections, paragraph_of, tuple(range(len(paper.parts)))
    )


def _rows(name: str, table: str) -> Iterator[list[str]]:
    data = registry.fetch(f"slideseer/{name}/{table}.tsv").read_bytes()
    text = data.decode("utf-8" if table == "slide" else "latin-1")
    return (
        line.split("\t", 2 if table == "key" else 1) for line in text.split("\n") if line.strip()
    )


def _plain(paragraph: str) -> str:
    text = html.unescape(re.sub(r"</?[ib]>", "", paragraph)).replace("\xad", "-")
    return " ".join(re.sub(r"\b([A-Z]) (?=[A-Z]{2,}\b)", r"\1", text).split())  # small capitals


def _raw_pair(key: Pair) -> Pair:
    """Each passage stands for the paragraph most like it, and each part for most of its text."""
    paper = read_paper(registry.fetch(f"slideseer/{key.name}/paper.pdf"))
    deck = read_deck(registry.fetch(f"slideseer/{key.name}/slides.ppt"), _convert_once)
    index = Index([_terms(passage.text) for passage in key.paper.passages])
    twins = [int(index.cosines(_terms(passage.text)).argmax()) for passage in paper.passages]
    votes: list[Counter[int]] = [Counter() for _ in paper.parts]
    for passage, twin in zip(paper.passages, twins, strict=True):
        votes[passage.part][key.paper.passages[twin].part] += (
            0 if passage.label else len(passage.text)
        )
    sections = tuple(vote.most_common(1)[0][0] for vote in votes)
    paragraphs = tuple(key.paragraph_of[twin] for twin in twins)
    return Pair(
        RAW, key.name, paper, deck, key.gold_paragraphs, key.gold_sections, paragraphs, sections
    )


def _terms(text: str) -> list[str]:
    return [*words(text), *pairs(words(text))]


def _convert_once(path: Path, kind: str, target: str, folder: Path) -> Path:
    kept = cache.entry("decks", cache.digest(convert, path, kind), f".{target}")
    if not kept.exists():
        with cache.writing(kept) as partial:
            shutil.copyfile(convert(path, kind, target, folder), partial)
    return kept
