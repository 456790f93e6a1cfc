"""An accent colour: the head judges which hue a title evokes, and the shade is a fixed one."""

from typing import NamedTuple

from postdoc_lib.model.selection import Vectors
from postdoc_lib.suggest.heads import Head, shipped


class Accent(NamedTuple):
    color: str
    handicap: float
    """Taken from its lift, so that the louder a colour is, the more reason it needs."""


# There is no orange or yellow: dark enough for a header, they turn brown and olive.
ACCENTS = {
    "burgundy": Accent("#9B2440", 0.7),
    "green": Accent("#146C4B", 0.9),
    "teal": Accent("#0A6A78", 0.3),
    "blue": Accent("#0B5CAD", 0.0),
    "indigo": Accent("#454AA3", 0.6),
    "plum": Accent("#723A85", 0.7),
}


def accent(vector: Vectors, head: Head | None = None) -> str:
    """The colour whose hue a title's MiniLM vector lifts furthest above its usual share."""
    head = head or shipped("accents")
    lifts = dict(zip(head.labels, head.scores(vector) / head.usual, strict=True))
    return ACCENTS[max(ACCENTS, key=lambda name: lifts[name] - ACCENTS[name].handicap)].color
