"""Five colours for a title, and the scheme that PostDoc (appendix A.1) makes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from postdoc_lib.model.color import BLACK, WHITE, contrast, to_hex, to_rgb
from postdoc_lib.model.selection import Vectors
from postdoc_lib.suggest.heads import Head, shipped


class Scheme(NamedTuple):
    background: str
    box: str
    text: str
    """On the boxes."""


def palette(vector: Vectors, head: Head | None = None) -> tuple[str, ...]:
    """The prototype palette that best suits a title's MiniLM vector."""
    head = head or shipped("palettes")
    return tuple(head.labels[head.scores(vector).argmax()].split())


def published_scheme(colors: Sequence[str]) -> Scheme:
    """The colour that contrasts most with the others, its complement, and black or white."""
    dominant = max(colors, key=lambda one: sum(contrast(one, other) for other in colors))
    complement = to_hex(1 - to_rgb(dominant))
    return Scheme(dominant, complement, text_on(complement))


def text_on(fill: str) -> str:
    """Black or white. The better of the two is never under 4.58:1, the square root of 21."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, fill))
