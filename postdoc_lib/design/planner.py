"""The search that `fit` and `lay_out` share: a masthead, a body size and a cell for each panel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from postdoc_lib.design import taste
from postdoc_lib.design.gallery import Exhibit
from postdoc_lib.design.grid import Grid
from postdoc_lib.design.header import Header
from postdoc_lib.design.masthead import Masthead, Presence
from postdoc_lib.design.panel_options import BulletSet, Filling, Offer, PanelOptions
from postdoc_lib.design.partition import Partition
from postdoc_lib.design.sheet import parse_size
from postdoc_lib.design.theme import load_theme
from postdoc_lib.design.wording import Wording
from postdoc_lib.model.page import Frame, Item, Measure
from postdoc_lib.model.poster import Bullet, Panel, Picture, Poster

MOST_PANELS = 20
USUAL = Presence(title=128, takeaway=62, header_share=0.131)
GENEROUS = Presence(title=156, takeaway=80, header_share=0.17)
MODEST = Presence(title=0, takeaway=0, header_share=0)
_USUAL_SIZES = (28, 29.5, 31, 33, 35, 38, 41, 45)
_GENEROUS_SIZES = (41, 44, 47, 50, 53, 56, 60, 64)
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

    @property
    def figure_count(self) -> int:
        return sum(len(row) for card in self.cards for row in card.filling.gallery)

    @property
    def legible(self) -> bool:
        return all(card.filling.legible for card in self.cards)


class Planner:
    def __init__(self, poster: Poster, aspects: Mapping[str, float], measure: Measure) -> None:
        self.sheet, self.theme = parse_size(poster.size), load_theme(poster.theme)
        self.wording = Wording(poster, self.theme, measure)
        header = Header(poster, aspects, self.sheet, self.theme, self.wording)
        self.masthead = Masthead(header, self.sheet, self.theme, self.wording)
        self._aspects = aspects

    def bullet_set(self, panel: Panel, bullets: Sequence[Bullet], worth: float = 0) -> BulletSet:
        prose = tuple(self.wording.bullet(panel, bullet) for bullet in bullets)
        return BulletSet(tuple(bullets), prose, worth)

    def exhibit(self, panel: Panel, picture: Picture, worth: float = 0) -> Exhibit:
        caption = self.wording.caption(picture)
        aspect = self._aspects[picture.file]
        return Exhibit(picture, aspect, caption, self.sheet.minimum_scale, panel.highlight, worth)

    def plan(self, offers: Sequence[Offer]) -> Plan | None:
        """The best plan at a comfortable type size. Little content gets a grander one."""
        plan = self._search(offers, USUAL, _USUAL_SIZES)
        if plan is None or plan.size < len(_USUAL_SIZES) - 1:
            return plan
        grander = self._search(offers, GENEROUS, _GENEROUS_SIZES)
        return (
            grander
            if grander and grander.legible and grander.figure_count >= plan.figure_count
            else plan
        )

    def squeeze(self, offers: Sequence[Offer]) -> Plan | None:
        """The best plan with the smallest masthead and the smallest type."""
        sizes = np.linspace(self.sheet.smallest("body"), _USUAL_SIZES[1], 4)
        return self._search(offers, MODEST, sizes.tolist())

    def grid(self, body: Frame, sizes: Sequence[float], rows: int | None = None) -> Grid:
        units = 24 if self.sheet.landscape else 18
        rows = rows or round(body.height / _ROW_HEIGHT)
        return Grid(body, self.theme, np.array(sizes, dtype=float), units, rows)

    def _search(
        self, offers: Sequence[Offer], presence: Presence, sizes: Sequence[float]
    ) -> Plan | None:
        items, body = self.masthead.place(presence)
        if body.height < 4 * _ROW_HEIGHT:
            return None
        grid = self.grid(body, sizes)
        if not offers:
            return Plan(items, grid, 0, [])
        options = [PanelOptions(offer, grid) for offer in offers]
        partition = Partition([panel.costs for panel in options])
        costs = partition.costs[-1, -1] + taste.body_size(grid.sizes)
        size = int(costs.argmin())
        if np.isinf(costs[size]):
            return None
        cards = [
            Card(offer, grid.frame(*cell), panel.best(cell.rows, cell.units, size))
            for offer, panel, cell in zip(offers, options, partition.cells(size), strict=True)
        ]
        return Plan(items, grid, size, cards)
