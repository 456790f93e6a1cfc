"""A face for the title and headings, from the votes of Let Me Choose (Shirani et al. 2020)."""

import numpy as np

from postdoc_lib.model.color import Floats
from postdoc_lib.model.selection import Vectors
from postdoc_lib.suggest.heads import Head, shipped

# The other eight are scripts and novelty faces, which do not suit a scientific poster.
SOBER = ("Source Sans 3", "Roboto Slab")


def font(vector: Vectors, title: str, head: Head | None = None) -> str:
    """The sober family with the most predicted votes, for a title and its MiniLM vector."""
    head = head or shipped("fonts")
    votes = head.scores(features(vector, title))
    return max(SOBER, key=lambda family: votes[head.labels.index(family)])


def features(vector: Vectors, text: str) -> Floats:
    """The vector, and the look of the text, which an uncased sentence model does not keep."""
    words = len(text.split())
    letters = [character for character in text if character.isalpha()]
    cues = [
        np.log1p(len(text)),
        np.log1p(words),
        words <= 2,
        sum(letter.isupper() for letter in letters) / max(len(letters), 1),
        any(character.isdigit() for character in text),
        "!" in text,
        ":" in text,
        text.rstrip().endswith("."),
    ]
    return np.concatenate([vector, np.array(cues, float)])
