"""What every selector takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.document import Document

Vectors = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Embedded:
    """A document with a unit vector for its title, each sentence and each figure."""

    document: Document
    title: Vectors
    sentences: Vectors
    figures: Vectors


@dataclass(frozen=True)
class Budget:
    words: int
    figures: int
    """Figures and tables. Equations are never selected."""
    allowed_sentences: frozenset[int] | None = None
    """The only sentences that may be picked; the others still count as content to cover."""
    allowed_figures: frozenset[int] | None = None


@dataclass(frozen=True)
class Selection:
    """Positions in `Document.sentences` and `Document.figures`, the most valuable first."""

    sentences: tuple[int, ...]
    figures: tuple[int, ...]


Selector = Callable[[Embedded, Budget], Selection]
