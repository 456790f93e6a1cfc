"""The search that `fit` and `lay_out` share: a masthead, a body size and a cell for each panel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from postdoc_lib.design.parts.gallery import Exhibit
from postdoc_lib.design.parts.header import Header
from postdoc_lib.design.parts.masthead import Masthead, Presence
from postdoc_lib.design.parts.prose import Floats
from postdoc_lib.design.parts.tiles import Tile
from postdoc_lib.design.parts.wording import Wording
from postdoc_lib.design.search import taste
from postdoc_lib.design.search.billboard import FEWEST_PANELS, Billboard
from postdoc_lib.design.search.grid import Grid
from postdoc_lib.design.search.panel_options import BulletSet, Filling, Offer, PanelOptions
from postdoc_lib.design.search.partition import Cell, Partition, Region
from postdoc_lib.design.sheet import parse_size
from postdoc_lib.design.theme import load_theme
from postdoc_lib.model.page import Frame, Item, Measure
from postdoc_lib.model.poster import Bullet, Number, Panel, Picture, Poster

MOST_PANELS = 20
USUAL = Presence(title=128, takeaway=60, header_share=0.131)
GENEROUS = Presence(title=156, takeaway=72, header_share=0.17)
MODEST = Presence(title=0, takeaway=0, header_share=0)
_USUAL_SIZES = np.array([28, 29.5, 31, 33, 35, 38, 41, 45])
_GENEROUS_SIZES = np.array([41.0, 44, 47, 50, 53, 56, 60, 64])
_USUAL_CHARACTER_EMS = 0.455
_ROW_HEIGHT = 30


@dataclass(frozen=True)
class Card:
    offer: Offer
    frame: Frame
    filling: Filling


@dataclass(frozen=True)
class Plan:
    masthead: list[Item]
    grid: Grid
    size: int
    """A position in the grid's sizes."""
    cards: list[Card]
    cost: float

    @property
    def figure_count(self) -> int:
        rows = (row for card in self.cards for row in card.filling.gallery)
        return sum(exhibit.picture.kind != "equation" for row in rows for exhibit in row)

    @property
    def legible(self) -> bool:
        return all(card.filling.legible for card in self.cards)


class Planner:
    def __init__(
        self, poster: Poster, aspects: Mapping[str, float], measure: Measure, folder: Path
    ) -> None:
        self.sheet = parse_size(poster.size)
        self.theme = load_theme(poster.theme, poster.accent, poster.font, folder)
        self.wording = Wording(poster, self.theme, measure)
        header = Header(poster, aspects, self.sheet, self.theme, self.wording)
        self.masthead = Masthead(header, self.sheet, self.theme, self.wording)
        self._aspects = aspects

    def bullet_set(
        self, panel: Panel, bullets: Sequence[Bullet], numbers: Sequence[Number], worth: float = 0
    ) -> BulletSet:
        prose = tuple(self.wording.bullet(panel, bullet) for bullet in bullets)
        tiles = tuple(Tile(each, *self.wording.value_and_label(panel, each)) for each in numbers)
        return BulletSet(tuple(bullets), prose, tiles, worth)

    def exhibit(self, panel: Panel, picture: Picture, worth: float = 0) -> Exhibit:
        caption = self.wording.caption(picture)
        aspect = self._aspects[picture.file]
        return Exhibit(picture, aspect, caption, self.sheet.minimum_scale, panel.highlight, worth)

    def plan(self, offers: Sequence[Offer]) -> Plan | None:
        """The best plan at a comfortable type size. Little content gets a grander one."""
        has_board = self.theme.billboard and self.sheet.landscape and self.wording.takeaway.ems
        for board in (True, False) if has_board and len(offers) >= FEWEST_PANELS else (False,):
            plan = self._search(offers, USUAL, self._optical * _USUAL_SIZES, board)
            if plan and plan.size >= len(_USUAL_SIZES) - 2:
                grand = self._search(offers, GENEROUS, self._optical * _GENEROUS_SIZES, board)
                plan = grand if grand and grand.cost < plan.cost else plan
            if plan and (plan.legible or not board):
                return plan
        return None

    def squeeze(self, offers: Sequence[Offer]) -> Plan | None:
        """The best plan with the smallest masthead and the smallest type."""
        sizes = np.linspace(self.sheet.smallest("body"), _USUAL_SIZES[1], 4)
        return self._search(offers, MODEST, sizes, board=False)

    def grid(self, body: Frame, sizes: Floats, rows: int | None = None) -> Grid:
        units, rows = 24 if self.sheet.landscape else 18, rows or round(body.height / _ROW_HEIGHT)
        return Grid(body, self.theme, sizes, self.wording.character_ems, units, rows)

    @property
    def _optical(self) -> float:
        """A narrow face needs more points to look as large."""
        return max(1, round(_USUAL_CHARACTER_EMS / self.wording.character_ems, 1))

    def _search(
        self, offers: Sequence[Offer], presence: Presence, sizes: Floats, board: bool
    ) -> Plan | None:
        items, body = self.masthead.place(presence, with_banner=not board)
        if body.height < 4 * _ROW_HEIGHT:
            return None
        grid = self.grid(body, sizes)
        if not offers:
            return Plan(items, grid, 0, [], 0)
        options = [PanelOptions(offer, grid) for offer in offers]
        partition = Partition([panel.costs for panel in options])
        size_costs = taste.body_size(sizes / self._optical)
        if board:
            billboard = Billboard(self.wording.takeaway, grid)
            if (found := billboard.best(partition, size_costs)) is None:
                return None
            size, regions, cell = found
            items += billboard.items(cell)
        else:
            regions = [Region(0, len(offers), Cell(0, 0, grid.units, grid.rows))]
            costs = partition.cost(regions[0]) + size_costs
            if np.isinf(costs[size := int(costs.argmin())]):
                return None
        cells = [cell for region in regions for cell in partition.cells(region, size)]
        cards = [
            Card(offer, grid.frame(*cell), panel.best(cell.rows, cell.units, size))
            for offer, panel, cell in zip(offers, options, cells, strict=True)
        ]
        cost = sum(partition.cost(region)[size] for region in regions) + size_costs[size]
        return Plan(items, grid, size, cards, float(cost))
