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
    "crimson": Accent("#A82336", 0.3),
    "rust": Accent("#AD4518", 0.3),
    "green": Accent("#1F6F43", 0.1),
    "teal": Accent("#0A6C74", 0.0),
    "blue": Accent("#0B5CAD", 0.0),
    "indigo": Accent("#4A47A8", 0.1),
    "plum": Accent("#7F357F", 0.3),
}


def accent(vector: Vectors, head: Head | None = None) -> str:
    """One of `ACCENTS` for a title's MiniLM vector."""
    lifts = (head or shipped("accents")).lifts(vector)
    return ACCENTS[max(ACCENTS, key=lambda name: lifts[name] - ACCENTS[name].handicap)].color
