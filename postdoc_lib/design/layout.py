"""A poster as a page, with nothing left out."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from postdoc_lib.design.cards import CardPainter
from postdoc_lib.design.grid import BODY_LEADING
from postdoc_lib.design.panel_options import Offer, PanelOptions
from postdoc_lib.design.partition import Partition
from postdoc_lib.design.planner import MODEST, MOST_PANELS, Planner
from postdoc_lib.design.prose import printable
from postdoc_lib.design.sheet import parse_size
from postdoc_lib.design.theme import load_theme
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import INCH, Measure, Page
from postdoc_lib.model.poster import Panel, Poster

MOST_LOGOS = 10


def validate(size: str, theme: str) -> None:
    parse_size(size)
    load_theme(theme)


def lay_out(poster: Poster, aspects: Mapping[str, float], measure: Measure) -> Page:
    """`aspects` gives the width over the height of each figure and logo, by its file."""
    for name, most in (("panels", MOST_PANELS), ("logos", MOST_LOGOS)):
        if (count := len(getattr(poster, name))) > most:
            raise PostDocError(f"{count} {name} are too many: a poster holds at most {most}")
    planner = Planner(poster, aspects, measure)
    offers = [_whole(panel, planner) for panel in poster.panels]
    plan = planner.plan(offers)
    if plan is None or not plan.legible:
        tight = planner.squeeze(offers)
        plan = tight if plan is None or (tight and tight.legible) else plan
    if plan is None:
        raise PostDocError(_explain_overflow(offers, planner))
    items = list(plan.masthead)
    for number, card in enumerate(plan.cards, start=1):
        items += CardPainter(card, plan, planner.wording).items(number)
    sheet, authors = planner.sheet, tuple(map(printable, poster.authors))
    page = Page(
        sheet.width, sheet.height, planner.theme.ground, (*items,), printable(poster.title), authors
    )
    return page.scaled(sheet.scale)


def _whole(panel: Panel, planner: Planner) -> Offer:
    bullets = planner.bullet_set(
        panel, [bullet for bullet in panel.bullets if printable(bullet.text)]
    )
    figures = tuple(planner.exhibit(panel, picture) for picture in panel.figures)
    return Offer(panel, planner.wording.heading(panel), (bullets,), (figures,))


def _explain_overflow(offers: list[Offer], planner: Planner) -> str:
    """Lengthens the page until everything fits, and blames the panel that needs most room."""
    _, body = planner.masthead.place(MODEST)
    sheet = planner.sheet
    if body.height < sheet.height / 4:
        excess = (sheet.height / 4 - body.height) * sheet.scale / INCH
        return (
            "the title, authors, takeaway and abbreviations leave no room for panels: "
            f"they are at least {excess:.1f} in too tall"
        )
    taller = body
    while True:
        taller = replace(taller, height=2 * taller.height)
        grid = planner.grid(taller, [sheet.smallest("body")], rows=160)
        panels = [PanelOptions(offer, grid).costs for offer in offers]
        fits = np.isfinite(Partition(panels).costs[:, -1, 0])
        if fits.any() or taller.height > 1000 * body.height:
            break
    areas = np.multiply.outer(np.arange(grid.rows + 1), np.arange(grid.units + 1))
    needs = [np.where(np.isfinite(costs[..., 0]), areas, np.inf).min() for costs in panels]
    at = int(np.argmax(needs))
    needed = (fits.argmax() if fits.any() else grid.rows) * grid.row - planner.theme.gutter
    excess = max(needed - body.height, grid.row)
    sets = [offer.bullet_sets[0] for offer in offers]
    words = sum(len(bullet.text.split()) for some in sets for bullet in some.bullets)
    area = (
        sum(prose.ems for some in sets for prose in some.prose) * grid.sizes[0] ** 2 * BODY_LEADING
    )
    cut = 10 * math.ceil(words * min(1, excess * body.width / (area or 1)) / 10)
    return (
        f'panel {at + 1} ("{printable(offers[at].panel.heading)[:60]}") takes the most room, and '
        f"even at the smallest type the panels run {excess * sheet.scale / INCH:.1f} in past the "
        f"page: remove a figure or up to {cut} words"
    )
