"""SciDuet (Sun et al. 2021): ACL papers with the text and figures of their authors' slides."""

import json
import re
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from postdoc_lib.model.document import Document, Section
from postdoc_lib.study.corpora import prose
from postdoc_lib.study.corpora.pair import Pair, Split
from postdoc_lib.study.registry import fetch

WORDS = 620


@cache
def load(split: Split) -> tuple[Pair, ...]:
    decks = _json("slides_w_images.json")
    names = fetch(f"sciduet/train-test-split/{split}.txt").read_text(encoding="utf-8").split()
    return tuple(parse(name, _json(f"paper_jsons/{name}.json"), decks[name]) for name in names)


def parse(name: str, paper: dict[str, Any], deck: dict[str, Any]) -> Pair:
    sections = _sections(paper)
    entries = sorted(paper["figures"], key=lambda entry: (entry["page"], entry["bbox"]["y1"]))
    labels = [_label(entry["filename"]) for entry in entries]
    figures = tuple(
        prose.figure(label, entry["caption"], sections, entry["page"] + 1)
        for label, entry in zip(labels, entries, strict=True)
    )
    slides = deck["slides"].values()
    shown = {_label(image) for slide in slides for image in slide["images"]}
    # A deck that lists no figure was not labelled: few talks really show none.
    gold = frozenset(at for at, label in enumerate(labels) if label in shown) or None
    reference = "\n".join(line for slide in slides for line in (slide["title"], *slide["text"]))
    return Pair(name, Document(paper["title"], sections, figures), reference, WORDS, gold)


def _json(name: str) -> Any:
    return json.loads(fetch(f"sciduet/{name}").read_bytes())


def _label(file: str) -> str:
    """ "952-Figure2-1.png" is "Figure 2"."""
    return re.sub(r"(?<=[a-z])(?=\d)", " ", PurePosixPath(file).stem.split("-")[1])


def _sections(paper: dict[str, Any]) -> tuple[Section, ...]:
    texts = [re.sub(r" +([.,;:)])(?= |$)", r"\1", line["string"]) for line in paper["text"]]
    headers = sorted(paper["headers"], key=lambda header: header["start"])
    if not headers or headers[0]["start"] > 0:
        headers.insert(0, {"section": "", "n": "", "start": 0})
    ends = [header["start"] for header in headers[1:]] + [len(texts)]
    sections = [Section("Abstract", prose.sentences(prose.split(paper["abstract"]), 0))]
    for header, end in zip(headers, ends, strict=True):
        heading, number = header["section"], header["n"].strip(".")
        chapter = number.split(".")[0]
        # The data set drops a chapter's heading when a subsection follows it at once.
        if chapter != number and sections[-1].number.split(".")[0] != chapter:
            sections.append(Section("", (), 1, chapter))
        body = texts[header["start"] : end]
        body[:1] = [first.removeprefix(f"{heading} ") for first in body[:1]]
        found = prose.sentences(prose.rejoin(body), len(sections))
        sections.append(Section(heading, found, number.count(".") + 1, number))
    return tuple(sections)
