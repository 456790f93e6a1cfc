"""Every way to fill one panel, and what each costs at every height, width and body size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from postdoc_lib.design.parts.gallery import Exhibit, Gallery, galleries, gallery_cost, is_legible
from postdoc_lib.design.parts.prose import Floats, Prose
from postdoc_lib.design.parts.tiles import Tile, tiles_height
from postdoc_lib.design.search import taste
from postdoc_lib.design.search.grid import (
    ABOVE_FIGURES,
    BADGE_INDENT,
    BELOW_HEADING,
    BETWEEN_COLUMNS,
    BODY_LEADING,
    BULLET_GAP,
    BULLET_INDENT,
    HEADING_LEADING,
    HEADING_PADDING,
    Costs,
    Grid,
)
from postdoc_lib.model.poster import Bullet, Panel

_STEPS_PER_ROW = 2
_NARROWEST_EMS = 12


@dataclass(frozen=True)
class BulletSet:
    """Bullets, and the key numbers above them."""

    bullets: tuple[Bullet, ...]
    prose: tuple[Prose, ...]
    tiles: tuple[Tile, ...]
    worth: float

    def __bool__(self) -> bool:
        return bool(self.bullets or self.tiles)


@dataclass(frozen=True)
class Offer:
    """What a panel may show: one of these sets of bullets and one of these sets of figures."""

    panel: Panel
    heading: Prose
    bullet_sets: tuple[BulletSet, ...]
    figure_sets: tuple[tuple[Exhibit, ...], ...]


@dataclass(frozen=True)
class Filling:
    text: BulletSet
    text_columns: int = 1
    text_units: int | None = None
    """When set, the figures stand beside a text of this width, and otherwise below it."""
    gallery: Gallery = ()
    legible: bool = True
    """Whether the labels of all its figures are."""


def heading_height(lines: Floats, size: Floats) -> Floats:
    return size * (np.maximum(lines, 1) * HEADING_LEADING + 2 * HEADING_PADDING)


def running_heights(prose: tuple[Prose, ...], width: Floats, size: Floats) -> Floats:
    """The height of the first 0, 1, 2... bullets, each with the gap after it."""
    ems = width / size - BULLET_INDENT
    lines = np.array([np.zeros_like(ems), *(bullet.count_lines(ems) for bullet in prose)])
    lines[1:] = np.minimum(lines[1:], 1e6) * BODY_LEADING + BULLET_GAP
    return np.asarray(lines.cumsum(axis=0) * size)


class PanelOptions:
    def __init__(self, offer: Offer, grid: Grid) -> None:
        self._grid, self._step = grid, grid.row / _STEPS_PER_ROW
        widths = grid.inner_widths
        heights = np.arange(grid.rows * _STEPS_PER_ROW + 1)[:, None] * self._step
        # Row 0 stands for no room at all, and row 1 for none to spare.
        heights = np.concatenate([[[0]], heights])
        self._galleries = [each for some in offer.figure_sets if some for each in galleries(some)]
        self._gallery_costs = np.array(
            [gallery_cost(each, widths, heights - ABOVE_FIGURES) for each in self._galleries]
            + [
                taste.BARE_BLANK * taste.blank(heights * widths)
                + (0 if () in offer.figure_sets else np.inf)
            ],
            dtype=np.float32,
        )
        self._gallery_costs[:, 0] = np.inf
        lines = offer.heading.count_lines(widths[:, None] / grid.heading_sizes - BADGE_INDENT)
        self._heading_lines = np.minimum(lines, 1e3)
        self._options = [
            option
            for text in offer.bullet_sets
            for option in (*self._stacked(text), *self._beside(text))
        ]
        self.costs: Costs = np.minimum.reduce([costs for _, costs in self._options])
        self.costs += (taste.WRAPPED_HEADING * (lines > 1) + self._width_costs()).astype(np.float32)

    def best(self, rows: int, units: int, size: int) -> Filling:
        filling, _ = min(self._options, key=lambda option: option[1][rows, units, size])
        if filling.text_units:
            taken, units = self._chrome(np.ones(1)) - ABOVE_FIGURES, units - filling.text_units
        else:
            text_height, _ = self._text_block(filling.text, filling.text_columns)
            taken = (self._chrome(self._heading_lines) + text_height)[units, None]
        room = self._room(taken)[rows, 0, size]
        chosen = self._choices(filling)[:, room, units].argmin()
        if chosen == len(self._galleries):
            return filling
        gallery, width = self._galleries[chosen], self._grid.inner_widths[units, None]
        height = (room - 1) * self._step - ABOVE_FIGURES
        return replace(filling, gallery=gallery, legible=is_legible(gallery, width, height))

    def _choices(self, filling: Filling) -> Costs:
        """The costs of the galleries, and last of a blank, unless a blank makes no sense here."""
        needs_figures = self._galleries and (filling.text_units or not filling.text)
        return self._gallery_costs[:-1] if needs_figures else self._gallery_costs

    def _stacked(self, text: BulletSet) -> Iterator[tuple[Filling, Costs]]:
        below = self._choices(Filling(text)).min(axis=0)
        units = np.arange(self._grid.units + 1)[:, None]
        for columns in (1, 2) if len(text.bullets) > 1 else (1,):
            taken, cost = self._text_block(text, columns)
            room = self._room(self._chrome(self._heading_lines) + taken)
            yield Filling(text, columns), below.take(room * len(units) + units) + cost

    def _beside(self, text: BulletSet) -> Iterator[tuple[Filling, Costs]]:
        if not (text.bullets and self._galleries):
            return
        grid, chrome = self._grid, self._chrome(np.ones(1))
        room = self._room(chrome - ABOVE_FIGURES)[:, 0]
        figures = self._gallery_costs[:-1].min(axis=0)[room].transpose(0, 2, 1).copy()
        spans = np.arange(4, grid.units // 2 + 2)
        widths = spans[:, None] * grid.unit - BETWEEN_COLUMNS
        taken, cost = self._text_costs(text, widths, 1)
        spare = np.arange(grid.rows + 1)[:, None, None] * grid.row - chrome - taken
        words = np.where(
            spare < 0, np.inf, taste.BARE_BLANK * taste.blank(spare * widths) + cost
        ).astype(np.float32)
        needs = np.where(self._heading_lines > 1, np.inf, taste.FIGURE_BESIDE_TEXT)
        for at, span in enumerate(spans):
            costs = np.full_like(figures, np.inf)
            costs[:, span:] = figures[:, :-span] + words[:, at, None] + needs[span:].astype("f4")
            yield Filling(text, text_units=int(span)), costs

    def _text_block(self, text: BulletSet, columns: int) -> tuple[Floats, Costs]:
        widths = (self._grid.inner_widths[:, None] - BETWEEN_COLUMNS * (columns - 1)) / columns
        return self._text_costs(text, widths, columns)

    def _text_costs(self, text: BulletSet, widths: Floats, columns: int) -> tuple[Floats, Costs]:
        """The height and the cost of the bullets, by the width of a column and the body size."""
        sizes = self._grid.sizes
        running = running_heights(text.prose, widths, sizes)
        across = (widths + BETWEEN_COLUMNS) * columns - BETWEEN_COLUMNS
        tiles = tiles_height(text.tiles, across, sizes)
        if not text.bullets:
            return running[0] + tiles, (running[0] - text.worth).astype(np.float32)
        ems = widths / sizes - BULLET_INDENT
        height = running[-1]
        cost = taste.line_length(ems / self._grid.character_ems) - text.worth
        cost[ems < _NARROWEST_EMS] = np.inf
        if columns == 2:
            height = np.maximum(running, running[-1] - running).min(axis=0)
            cost += taste.two_text_columns((2 * height - running[-1]) / sizes)
        return tiles + height - BULLET_GAP * sizes, cost.astype(np.float32)

    def _chrome(self, heading_lines: Floats) -> Floats:
        """The height of a cell that is not free for content."""
        theme, heading = self._grid.theme, heading_height(heading_lines, self._grid.heading_sizes)
        return np.atleast_2d(theme.gutter + heading + BELOW_HEADING + 0.8 * theme.padding)

    def _room(self, taken: Floats) -> np.ndarray:
        """For each height of the cell, the row of the gallery costs for what is left of it."""
        steps = np.arange(self._grid.rows + 1)[:, None, None] * _STEPS_PER_ROW + 1
        return np.asarray(np.maximum(steps - np.ceil(taken / self._step).astype(np.intp), 0))

    def _width_costs(self) -> Floats:
        """Halves, thirds and quarters of the page look deliberate."""
        units = np.arange(self._grid.units + 1)[:, None]
        even = (units * 3 % self._grid.units == 0) | (units * 4 % self._grid.units == 0)
        return np.where(even, 0, taste.UNEVEN_WIDTH)
