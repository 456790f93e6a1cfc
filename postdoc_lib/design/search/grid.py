"""The widths, heights and type sizes among which the search chooses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.design.parts.prose import Floats
from postdoc_lib.design.theme import Theme
from postdoc_lib.model.page import Frame

Costs = NDArray[np.float32]
"""Indexed by height in rows, width in units and body size. Infinite where it does not fit."""

# In ems of the text concerned.
BODY_LEADING = 1.2
BULLET_GAP = 0.42
BULLET_INDENT = 0.8
HEADING_LEADING = 1.12
HEADING_PADDING = 0.36
BADGE_INDENT = 1.55
# In design points.
BELOW_HEADING = 20.0
ABOVE_FIGURES = 26.0
BETWEEN_COLUMNS = 36.0


@dataclass(frozen=True, eq=False)
class Grid:
    """Each cell includes one gutter, so that cells of any size add up with even gutters."""

    body: Frame
    theme: Theme
    sizes: Floats
    character_ems: float
    units: int
    rows: int

    @property
    def unit(self) -> float:
        return (self.body.width + self.theme.gutter) / self.units

    @property
    def row(self) -> float:
        return (self.body.height + self.theme.gutter) / self.rows

    @cached_property
    def inner_widths(self) -> Floats:
        """Inside the padding of a panel that is 0, 1, 2... units wide."""
        outer = np.arange(self.units + 1) * self.unit - self.theme.gutter
        return np.maximum(outer - 2 * self.theme.padding, 1)

    @cached_property
    def heading_sizes(self) -> Floats:
        return np.minimum(self.sizes * 1.56, self.sizes + 18)

    def frame(self, left: int, top: int, units: int, rows: int) -> Frame:
        return Frame(
            self.body.left + left * self.unit,
            self.body.top + top * self.row,
            units * self.unit - self.theme.gutter,
            rows * self.row - self.theme.gutter,
        )
