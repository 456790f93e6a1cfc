"""A poster as a page, with nothing left out."""

from collections.abc import Mapping
from pathlib import Path

from postdoc_lib.design.cards import CardPainter
from postdoc_lib.design.parts.prose import printable
from postdoc_lib.design.search.overflow import explain_overflow
from postdoc_lib.design.search.panel_options import Offer
from postdoc_lib.design.search.planner import MOST_PANELS, Planner
from postdoc_lib.design.sheet import parse_size
from postdoc_lib.design.theme import load_theme
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.markup import plain
from postdoc_lib.model.page import Measure, Page
from postdoc_lib.model.poster import Panel, Poster

MOST_LOGOS = 10


def validate(size: str, theme: str, accent: str = "") -> None:
    parse_size(size)
    load_theme(theme, accent)


def lay_out(
    poster: Poster, aspects: Mapping[str, float], measure: Measure, folder: Path = Path()
) -> Page:
    """`aspects` gives each picture's width over its height. A theme file is found in `folder`."""
    for name, most in (("panels", MOST_PANELS), ("logos", MOST_LOGOS)):
        if (count := len(getattr(poster, name))) > most:
            raise PostDocError(f"{count} {name} are too many: a poster holds at most {most}")
    planner = Planner(poster, aspects, measure, folder)
    offers = [_whole(panel, planner) for panel in poster.panels]
    plan = planner.plan(offers)
    if plan is None or not plan.legible:
        tight = planner.squeeze(offers)
        plan = tight if plan is None or (tight and tight.legible) else plan
    if plan is None:
        raise PostDocError(explain_overflow(offers, planner))
    items = list(plan.masthead)
    for number, card in enumerate(plan.cards, start=1):
        items += CardPainter(card, plan, planner.wording).items(number)
    title, authors = plain(printable(poster.title)), tuple(map(printable, poster.authors))
    sheet = planner.sheet
    page = Page(sheet.width, sheet.height, planner.theme.ground, tuple(items), title, authors)
    return page.scaled(sheet.scale)


def _whole(panel: Panel, planner: Planner) -> Offer:
    bullets = [bullet for bullet in panel.bullets if printable(bullet.text)]
    text = planner.bullet_set(panel, bullets, panel.numbers)
    figures = tuple(planner.exhibit(panel, picture) for picture in panel.figures)
    return Offer(panel, planner.wording.heading(panel), (text,), (figures,))
