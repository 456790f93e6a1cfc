"""An accent colour: the head judges which hue a title evokes, and the shade is a fixed one."""

from typing import NamedTuple

from postdoc_lib.model.selection import Vectors
from postdoc_lib.suggest.heads import Head, shipped


class Accent(NamedTuple):
    color: str
    handicap: float
    """Taken from its lift, so that the louder a colour is, the more reason it needs."""


# There is no yellow: dark enough to carry white text, it turns to mud.
ACCENTS = {
    "crimson": Accent("#A82336", 0.8),
    "rust": Accent("#AD4518", 0.9),
    "green": Accent("#1F6F43", 0.7),
    "teal": Accent("#0A6C74", 0.2),
    "blue": Accent("#0B5CAD", 0.0),
    "indigo": Accent("#4A47A8", 0.4),
    "plum": Accent("#7F357F", 0.7),
}


def accent(vector: Vectors, head: Head | None = None) -> str:
    """The colour whose hue a title's MiniLM vector lifts furthest above its usual share."""
    head = head or shipped("accents")
    lifts = dict(zip(head.labels, head.scores(vector) / head.usual, strict=True))
    return ACCENTS[max(ACCENTS, key=lambda name: lifts[name] - ACCENTS[name].handicap)].color
