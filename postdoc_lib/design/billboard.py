"""The takeaway as a board at the top of the middle column, with the panels flowing around it."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from postdoc_lib.design.grid import Grid
from postdoc_lib.design.partition import Cell, Region
from postdoc_lib.design.prose import Prose
from postdoc_lib.model.page import Frame, Item, Shape, Text

FEWEST_PANELS = 3
_PADDING = 60.0
_LEADING = 1.16
_SIZES = np.linspace(124, 56, 35)
_TEXT_SHARE = 0.27


class Billboard:
    def __init__(self, takeaway: Prose, grid: Grid) -> None:
        self._takeaway, self._grid = takeaway, grid

    def divisions(self, panels: int) -> Iterator[tuple[Cell, list[Region]]]:
        """Each place for the board, with each way to share the panels among the three columns."""
        units, rows = self._grid.units, self._grid.rows
        for side in (units // 4, units // 4 + 1):
            middle = units - 2 * side
            _, height = self._setting(self._grid.frame(side, 0, middle, rows))
            needed = (height + 2 * _PADDING + self._grid.theme.gutter) / self._grid.row
            board = Cell(side, 0, middle, math.ceil(min(needed, rows)))
            for first, second in combinations(range(1, panels), 2):
                yield (
                    board,
                    [
                        Region(0, first, Cell(0, 0, side, rows)),
                        Region(first, second, Cell(side, board.rows, middle, rows - board.rows)),
                        Region(second, panels, Cell(units - side, 0, side, rows)),
                    ],
                )

    def items(self, board: Cell) -> list[Item]:
        theme, frame = self._grid.theme, self._grid.frame(*board)
        size, _ = self._setting(frame)
        ems = self._takeaway.balanced((frame.width - 2 * _PADDING) / size)
        box = Frame(frame.left + _PADDING, frame.top, ems * size, 0)
        lines = self._takeaway.lines(ems)
        text = Text(box, (lines,), "takeaway", theme.display_font, size, _LEADING)
        shape = Shape(frame, theme.banner.fill, "banner", theme.radius)
        return [shape, text.lowered((frame.height - text.needed_height) / 2)]

    def _setting(self, frame: Frame) -> tuple[float, float]:
        """The largest size within the board's share of the page, and the text's height at it."""
        lines = self._takeaway.count_lines((frame.width - 2 * _PADDING) / _SIZES)
        heights = lines * _SIZES * _LEADING
        fits = heights <= _TEXT_SHARE * self._grid.body.height
        at = fits.argmax() if fits.any() else -1
        return float(_SIZES[at]), float(heights[at])
