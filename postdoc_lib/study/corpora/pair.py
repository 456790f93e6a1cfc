"""A document, its reference summary and the budget at which systems are compared on it."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from postdoc_lib.model.document import Document
from postdoc_lib.model.selection import Budget

Split = Literal["train", "val", "test"]
_MAX_FIGURES = 5


@dataclass(frozen=True)
class Pair:
    name: str
    document: Document
    reference: str
    """The text of the poster, slides or summary."""
    words: int
    gold_figures: frozenset[int] | None = None
    """Positions in `Document.figures` of those the authors reused; None when not known."""
    images: tuple[Path, ...] = ()
    """A picture file for each figure, where the data set has them."""
    pdf: Path | None = None
    figure_share: float = 0.5

    @property
    def candidates(self) -> tuple[int, ...]:
        """Positions of the figures and tables."""
        figures = self.document.figures
        return tuple(at for at, figure in enumerate(figures) if figure.kind != "equation")

    @property
    def budget(self) -> Budget:
        """A share of the figures, rounded up and at most five: one count for every system."""
        count = math.ceil(self.figure_share * len(self.candidates))
        return Budget(self.words, min(count, _MAX_FIGURES))
