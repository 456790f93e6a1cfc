"""Says why content does not fit, and by how much."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from postdoc_lib.design.parts.prose import printable
from postdoc_lib.design.search.grid import BODY_LEADING
from postdoc_lib.design.search.panel_options import Offer, PanelOptions
from postdoc_lib.design.search.partition import Partition
from postdoc_lib.design.search.planner import MODEST, Planner
from postdoc_lib.model.page import INCH
from postdoc_lib.model.words import count_words


def explain_overflow(offers: Sequence[Offer], planner: Planner) -> str:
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
        grid = planner.grid(taller, np.array([sheet.smallest("body")]), rows=160)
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
    words = sum(count_words(bullet.text) for some in sets for bullet in some.bullets)
    area = (
        sum(prose.ems for some in sets for prose in some.prose) * grid.sizes[0] ** 2 * BODY_LEADING
    )
    cut = 10 * math.ceil(words * min(1, excess * body.width / (area or 1)) / 10)
    return (
        f'panel {at + 1} ("{printable(offers[at].panel.heading)[:60]}") takes the most room, and '
        f"even at the smallest type the panels run {excess * sheet.scale / INCH:.1f} in past the "
        f"page: remove a figure or up to {cut} words"
    )
