"""Name and measure everything that the model weighs."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.align.blocks import Block
from postdoc_lib.align.similarity import Encoder, PaperIndex, Signals, Similarity, compare
from postdoc_lib.align.terms import pairs, words
from postdoc_lib.model.alignment import Part
from postdoc_lib.model.deck import Slide
from postdoc_lib.model.roles import Role, heading_role

_TITLE_WORDS = 10


@dataclass(frozen=True)
class Evidence:
    """For B blocks of slides and a paper of S parts and P passages."""

    blocks: list[Block]
    part_of: NDArray[np.intp]
    """P: the part of each passage."""
    chapter_of: list[int]
    """S: the top-level part that holds each part."""
    factors: dict[str, Signals]
    """match: B x S, for a block being about a part. nil: B, for its being about none.
    move: S x S, for the talk going from one part to another. stay, drift: B, for a block sharing
    the part of the one before it, or being unaligned like it.
    passage: B x P, for the choice within a part. deck: 1, for the deck being about the paper."""


def gather(index: PaperIndex, blocks: list[Block], encode: Encoder) -> Evidence:
    alike = compare(index, [block.fullest for block in blocks], encode)
    factors = {
        "match": _likeness(index, alike) | _expectations(index, blocks, alike),
        "nil": _nil(blocks, alike),
        "move": _moves(index.paper.parts),
        "stay": {"always": np.ones(len(blocks)), "like the last": alike.slides["like the last"]},
        "drift": {"always": np.ones(len(blocks))},
        "passage": _passages(index, alike),
        "deck": kinship(index, blocks),
    }
    return Evidence(blocks, index.part_of, [part.chapter for part in index.paper.parts], factors)


def _likeness(index: PaperIndex, alike: Similarity) -> Signals:
    best = {
        f"best passage {name}": np.maximum.reduceat(values, index.starts, axis=1)
        for name, values in alike.passages.items()
    }
    signals = alike.parts | best
    # A slide of few words scores low everywhere, yet its best section is still informative.
    for name in ("words", "best passage words"):
        signals[name] = signals[name] / (signals[name].max(axis=1, keepdims=True) + 0.05)
    # Headings matter most when the slide says little else.
    signals["heading, few words"] = signals["heading"] / (1 + alike.slides["length"][:, None])
    starts, chapter_of = np.unique([x.chapter for x in index.paper.parts], return_inverse=True)
    signals["chapter words"] = np.maximum.reduceat(signals["words"], starts, axis=1)[:, chapter_of]
    return signals


def _expectations(index: PaperIndex, blocks: Sequence[Block], alike: Similarity) -> Signals:
    """What talks usually do, whatever their words."""
    parts = index.paper.parts
    lengths = np.add.reduceat(index.lengths, index.starts)
    is_body = np.array([part.role is not Role.BACK_MATTER for part in parts])
    ends = np.cumsum(lengths * is_body) / max((lengths * is_body).sum(), 1)
    begins, time = np.r_[0, ends[:-1]], np.arange(len(blocks))[:, None] / max(_ending(blocks), 1)
    roles = np.array([str(part.role) for part in parts])
    named = np.array([[str(heading_role(block.fullest.title) or "")] for block in blocks])
    is_title = np.arange(len(parts)) == 0
    opens = np.array([[block.kind == "title"] for block in blocks])
    signals = {
        "in step": -(np.maximum(begins - time, 0) + np.maximum(time - ends, 0)) * (time <= 1),
        "section length": np.log1p(lengths),
        "role named": named == roles,
        "title slide": is_title * np.where(opens, 1, alike.passages["words"][:, :1] - 1),
        "wordless results": np.outer(alike.slides["length"] < 2.2, roles == Role.RESULTS),
        "past the opening": ~np.isin(roles, [Role.ABSTRACT, Role.INTRODUCTION]),
        "before the back matter": is_body,
    }
    shape = len(blocks), len(parts)
    return {name: np.broadcast_to(values, shape).astype(float) for name, values in signals.items()}


def _nil(blocks: Sequence[Block], alike: Similarity) -> Signals:
    slides = [block.fullest for block in blocks]
    signals = {
        "always": [1] * len(blocks),
        "signpost": [block.kind in ("outline", "closing", "references") for block in blocks],
        "announces": _announcing(slides),
        "title slide": [block.kind == "title" for block in blocks],
        "length": alike.slides["length"],
        "picture": alike.passages["picture"].max(axis=1),
        "best heading": alike.parts["heading"].max(axis=1),
        "best phrases": alike.passages["phrases"].max(axis=1),
        "best meaning": alike.passages["sentence meaning"].max(axis=1),
    }
    return {name: np.array(values, float) for name, values in signals.items()}


def kinship(index: PaperIndex, blocks: Sequence[Block]) -> Signals:
    """Whether the deck as a whole speaks the paper's language."""
    stems = [words(block.fullest.text) for block in blocks]
    phrases = {pair for some in stems for pair in pairs(some) if not re.search(r"\d", pair)}
    title = set(words(index.paper.sentences[0])[:_TITLE_WORDS])
    deck, paper = Counter(x for some in stems for x in set(some) if x.isalpha()), index.counts
    norms = math.hypot(*deck.values()) * math.hypot(*paper.values())
    signals = {
        "always": 1,
        "words": sum(count * paper[word] for word, count in deck.items()) / (norms + 1e-9),
        "phrases": sum(pair in index.part_pairs for pair in phrases) / (len(phrases) + 1),
        "title": max(len(title & set(some)) for some in stems[:2]) / max(len(title), 1),
    }
    return {name: np.array([value], float) for name, value in signals.items()}


def _ending(blocks: Sequence[Block]) -> int:
    """Where the talk proper ends and its backup slides begin."""
    late = range(len(blocks) // 2, len(blocks))
    return next((at for at in late if blocks[at].kind == "closing"), len(blocks) - 1)


def _announcing(slides: Sequence[Slide]) -> list[float]:
    """An outline without the name: a short slide whose words are the titles still to come."""
    ahead: set[str] = set()
    shares = []
    for slide in reversed(slides):
        body = set(words(" ".join(slide.lines)))
        shares.append((len(body & ahead) / (len(body) + 1)) ** 2)
        ahead.update(words(slide.title))
    return shares[::-1]


def _moves(parts: Sequence[Part]) -> Signals:
    steps = np.arange(len(parts)) - np.arange(len(parts))[:, None]
    chapters = np.unique([part.chapter for part in parts], return_inverse=True)[1]
    chapter_steps = chapters - chapters[:, None]
    signals = {
        "none": steps == 0,
        "next": steps == 1,
        "forward": np.log(np.maximum(steps, 1)),
        "back": steps < 0,
        "far back": np.log(np.maximum(-steps, 1)),
        "same chapter": chapter_steps == 0,
        "next chapter": chapter_steps == 1,
    }
    return {name: values.astype(float) for name, values in signals.items()}


def _passages(index: PaperIndex, alike: Similarity) -> Signals:
    shape = alike.passages["words"].shape
    opens = np.isin(np.arange(shape[1]), index.starts)
    extras = {"length": np.log1p(index.lengths), "opens the section": opens.astype(float)}
    return alike.passages | {name: np.broadcast_to(x, shape) for name, x in extras.items()}
