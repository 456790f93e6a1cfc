"""The takeaway as a board at the top centre of the page, with the panels flowing around it."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from postdoc_lib.design.parts.prose import Floats, Prose
from postdoc_lib.design.search import taste
from postdoc_lib.design.search.grid import Grid
from postdoc_lib.design.search.partition import Cell, Partition, Region
from postdoc_lib.model.page import Item, Shape, Text

FEWEST_PANELS = 3
_PADDING = 52.0
_LEADING = 1.16
_SIZES = np.linspace(128, 64, 33)
# In units of the grid's 24.
_SIDES, _MIDDLES = range(5, 10), range(8, 18)


class Billboard:
    def __init__(self, takeaway: Prose, grid: Grid) -> None:
        self._takeaway, self._grid = takeaway, grid
        boards = [
            (left, 0, middle, rows)
            for left in _SIDES
            for middle in _MIDDLES
            for rows in range(grid.rows // 7, 2 * grid.rows // 3)
            if grid.units - left - middle in (0, *_SIDES)
        ]
        self._boards = np.array(boards).T

    def best(
        self, partition: Partition, size_costs: Floats
    ) -> tuple[int, list[Region], Cell] | None:
        """The body size, the regions of the panels, and the board."""
        boards = Cell(*self._boards)  # each field an array, to cost them all at once
        size, spare = self._setting(boards)
        off_centre = np.abs(2 * boards.left + boards.units - self._grid.units)
        own = taste.billboard(size, spare, off_centre)[:, None] + size_costs
        costs = np.array(
            [own + sum(map(partition.cost, way)) for way in self._around(boards, partition.count)]
        )
        if np.isinf(costs.min()):
            return None
        way, at, body_size = map(int, np.unravel_index(costs.argmin(), costs.shape))
        board = Cell(*self._boards[:, at].tolist())
        return body_size, list(self._around(board, partition.count))[way], board

    def items(self, board: Cell) -> list[Item]:
        theme, frame = self._grid.theme, self._grid.frame(*board)
        size = float(self._setting(board)[0])
        room = frame.inset(_PADDING)
        lines = self._takeaway.lines(room.width / size)
        text = Text(room, (lines,), "takeaway", theme.display_font, size, _LEADING)
        shape = Shape(frame, theme.banner.fill, "banner", theme.radius)
        return [shape, text.lowered((room.height - text.needed_height) / 2)]

    def _around(self, board: Cell, panels: int) -> Iterator[list[Region]]:
        """Each way to put runs of panels on the rest of the page."""
        left, _, middle, high = board
        units, rows = self._grid.units, self._grid.rows
        right, low = units - left - middle, rows - high
        column, corner = Cell(0, 0, left, rows), Cell(left + middle, 0, right, high)
        shapes = (
            (column, Cell(left, high, middle, low), Cell(left + middle, 0, right, rows)),
            (column, corner, Cell(left, high, middle + right, low)),
            (Cell(0, 0, left, high), corner, Cell(0, high, units, low)),
            (Cell(0, 0, left, high), Cell(0, high, left + middle, low), corner._replace(rows=rows)),
        )
        for first in range(1, panels):  # for a board that reaches the right edge
            below = Cell(left, high, middle, low * (right == 0))
            yield [Region(0, first, column), Region(first, panels, below)]
        for first, second in combinations(range(1, panels), 2):
            for a, b, c in shapes:
                yield [Region(0, first, a), Region(first, second, b), Region(second, panels, c)]

    def _setting(self, board: Cell) -> tuple[Any, Any]:
        """The largest size that fits the board, or 0, and the area left over."""
        room = self._grid.frame(*board).inset(_PADDING)
        heights = (
            self._takeaway.count_lines(np.divide.outer(room.width, _SIZES)) * _SIZES * _LEADING
        )
        fits = heights <= np.expand_dims(room.height, -1)
        used = np.where(fits, heights, 0).max(axis=-1)
        return (fits * _SIZES).max(axis=-1), (room.height - used) * room.width
