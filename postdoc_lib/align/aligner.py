"""Weigh the evidence and give each slide its passage."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from postdoc_lib.align.blocks import Block
from postdoc_lib.align.chain import infer
from postdoc_lib.align.evidence import Evidence
from postdoc_lib.align.similarity import Signals
from postdoc_lib.align.terms import Array
from postdoc_lib.model.alignment import Alignment, Match

Weights = dict[str, dict[str, float]]
"""For each factor, the weight of each signal; one that is left out counts for nothing."""

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
CHAIN = ("match", "nil", "move", "stay", "drift")
_TIE = 30.0
"""Outweighs any evidence, so that a continued slide goes wherever the one before it goes."""
_LEAST_SHARE = 0.02
"""A continued slide that strays from its subject must not drag the slide before it into nil."""


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


def decide(evidence: Evidence, weights: Weights) -> Alignment:
    """A slide is unaligned when that is more likely than not, or when its whole deck is foreign."""
    scores = {name: _weigh(signals, weights[name]) for name, signals in evidence.factors.items()}
    chances = infer(**for_chain(scores, evidence.blocks)).expected["match"]
    related = relatedness(evidence.factors["deck"], weights)
    if related < 0.5:
        chances *= related
    _lead_with_dividers(evidence, chances, scores["passage"])
    matches = []
    for block, parts, passages in zip(evidence.blocks, chances, scores["passage"], strict=True):
        part, nil = parts.argmax(), 1 - parts.sum()
        within = int(np.where(evidence.part_of == part, passages, -np.inf).argmax())
        passage, confidence = (within, parts[part]) if nil < 0.5 else (None, nil)
        kinds = [block.kind] + ["overlay"] * (len(block.slides) - 1)
        matches += [Match(kind, passage, float(np.clip(confidence, 0, 1))) for kind in kinds]
    return Alignment(tuple(matches), related, bool(evidence.factors["deck"]["title"][0] >= 0.5))


def _lead_with_dividers(evidence: Evidence, chances: Array, passage_scores: Array) -> None:
    """A bare title announces what follows: its section, or its chapter if that is new."""
    parts, chapters = chances.argmax(axis=1), np.array(evidence.chapter_of)
    for at, block in enumerate(evidence.blocks):
        if block.kind == "divider" and chances[at + 1].sum() > 0.5:
            chances[at] = chances[at + 1]
            if at and chapters[parts[at + 1]] != chapters[parts[at - 1]]:
                chances[at] = np.bincount(chapters, chances[at], len(chapters))
            passage_scores[at] = 0  # All tie, so it points at the section's opening.


def relatedness(kinship: Signals, weights: Weights) -> float:
    return float(0.5 + 0.5 * np.tanh(_weigh(kinship, weights["deck"])[0] / 2))


def for_chain(scores: dict[str, Array], blocks: Sequence[Block]) -> dict[str, Array]:
    continued = np.array([block.kind == "continued" for block in blocks])
    ties, floors = _TIE * continued, np.where(continued, np.log(_LEAST_SHARE), -np.inf)
    return {
        "match": np.logaddexp(log_shares(scores["match"]), floors[:, None]),
        "nil": scores["nil"],
        "move": scores["move"],
        "stay": scores["stay"] + ties,
        "drift": scores["drift"] + ties,
    }


def log_shares(match: Array) -> Array:
    """A softmax over the parts, so that how much a slide says does not by itself decide nil."""
    shares: Array = match - np.logaddexp.reduce(match, axis=1, keepdims=True)
    return shares


def _weigh(signals: Signals, weights: dict[str, float]) -> Array:
    nothing = np.zeros(next(iter(signals.values())).shape)
    return sum((weight * signals[name] for name, weight in weights.items()), nothing)
