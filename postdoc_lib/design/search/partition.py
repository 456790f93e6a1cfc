"""Cuts the page into one cell for each panel, at the least total cost.

A run of consecutive panels is either stacked or set side by side, recursively. That gives columns,
rows and spanning panels in reading order, and can leave no hole. Dynamic programming tabulates the
best cost of each run for all heights, widths and body sizes at once.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from postdoc_lib.design.search import taste
from postdoc_lib.design.search.grid import Costs

_STACKED, _ABREAST = 0, 1  # also the axis of `Costs` along which the parts add up


class Cell(NamedTuple):
    left: int
    top: int
    units: int
    rows: int


class Region(NamedTuple):
    """A run of panels and the part of the page that they are to fill."""

    start: int
    stop: int
    cell: Cell


class Partition:
    def __init__(self, panels: Sequence[Costs]) -> None:
        self.count = len(panels)
        # By a run's start and stop: its cost when its first cut goes this or that way.
        self._tables = {(at, at + 1): (costs, costs) for at, costs in enumerate(panels)}
        for length in range(2, self.count + 1):
            for start in range(self.count - length + 1):
                run = start, start + length
                self._tables[run] = self._join(*run, _STACKED), self._join(*run, _ABREAST)
        self.costs: Costs = np.minimum(*self._tables[0, self.count])

    def cost(self, region: Region) -> Costs:
        """By body size."""
        tables, cell = self._tables[region.start, region.stop], region.cell
        return np.asarray(np.minimum(*(table[cell.rows, cell.units] for table in tables)))

    def cells(self, region: Region, size: int) -> Iterator[Cell]:
        return self._cut(*region, size, _ABREAST)

    def _part(self, start: int, stop: int, within: int) -> tuple[Costs, Costs]:
        """A run's two tables as a part of a larger run."""
        stacked, abreast = self._tables[start, stop]
        if within == _STACKED and stop - start > 1:
            return stacked, abreast + np.float32(taste.NESTED_COLUMNS)
        return stacked, abreast

    def _halves(self, start: int, stop: int, way: int) -> tuple[Costs, Costs]:
        """For each place to cut the run, the costs before and after it, by extent that way."""
        middles = range(start + 1, stop)
        first = np.array([self._part(start, at, way)[1 - way] for at in middles])
        rest = np.array([np.minimum(*self._part(at, stop, way)) for at in middles])
        return np.moveaxis(first, way + 1, 0).copy(), np.moveaxis(rest, way + 1, 0).copy()

    def _join(self, start: int, stop: int, way: int) -> Costs:
        first, rest = self._halves(start, stop, way)
        best = np.full_like(first, np.inf)
        least_first, least_rest = (
            int(np.isfinite(h).any((1, 2, 3)).argmax()) for h in (first, rest)
        )
        for extent in range(least_first, len(first) - least_rest):
            reached = best[extent + least_rest :]
            np.minimum(reached, first[extent] + rest[least_rest : len(rest) - extent], out=reached)
        return np.asarray(np.moveaxis(best.min(axis=1), 0, way))

    def _cut(self, start: int, stop: int, cell: Cell, size: int, within: int) -> Iterator[Cell]:
        if stop - start == 1:
            yield cell
            return
        left, top, units, rows = cell
        way = int(np.argmin([t[rows, units, size] for t in self._part(start, stop, within)]))
        along, across = (rows, units) if way == _STACKED else (units, rows)
        first, rest = (
            half[: along + 1, :, across, size] for half in self._halves(start, stop, way)
        )
        extent, cut = divmod(int((first + rest[::-1]).argmin()), stop - start - 1)
        if way == _STACKED:
            cells = Cell(left, top, units, extent), Cell(left, top + extent, units, rows - extent)
        else:
            cells = Cell(left, top, extent, rows), Cell(left + extent, top, units - extent, rows)
        yield from self._cut(start, start + cut + 1, cells[0], size, way)
        yield from self._cut(start + cut + 1, stop, cells[1], size, way)
