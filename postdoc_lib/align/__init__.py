"""Align the slides of a deck to the passages of a paper."""

from postdoc_lib.align.aligner import Weights, decide, shipped_weights
from postdoc_lib.align.blocks import find_blocks
from postdoc_lib.align.evidence import gather
from postdoc_lib.align.paper import cut
from postdoc_lib.align.similarity import Encoder, PaperIndex
from postdoc_lib.model.alignment import Alignment, Paper
from postdoc_lib.model.deck import Deck

__all__ = ["align", "cut"]


def align(paper: Paper, deck: Deck, encode: Encoder, weights: Weights | None = None) -> Alignment:
    """`encode` gives a unit vector for each text; the shipped weights expect MiniLM's."""
    evidence = gather(PaperIndex(paper, encode), find_blocks(deck), encode)
    return decide(evidence, weights or shipped_weights())
