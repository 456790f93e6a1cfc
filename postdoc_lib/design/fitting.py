"""Chooses, from a ranked draft, the content that makes the best page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from postdoc_lib.design.parts.header import MOST_SHARE
from postdoc_lib.design.search.offers import make_offers
from postdoc_lib.design.search.overflow import explain_overflow
from postdoc_lib.design.search.panel_options import Offer
from postdoc_lib.design.search.planner import MODEST, MOST_PANELS, Card, Plan, Planner
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Measure
from postdoc_lib.model.poster import Draft, Panel, Poster


def fit(
    draft: Draft, aspects: Mapping[str, float], measure: Measure, folder: Path = Path()
) -> Poster:
    """The part of the draft that `lay_out` should be given."""
    poster = draft.poster.model_copy(update={"abbreviations": {}})
    planner = Planner(poster, aspects, measure, folder)
    while _header_share(planner) > MOST_SHARE and (shorter := _shorter_byline(poster)):
        poster, planner = shorter, Planner(shorter, aspects, measure, folder)
    plan = _plan(make_offers(draft, planner), planner)
    poster = poster.model_copy(update={"panels": tuple(map(_chosen, plan.cards))})
    glossary = _glossary(poster, draft.poster.abbreviations, planner)
    return poster.model_copy(update={"abbreviations": glossary})


def _header_share(planner: Planner) -> float:
    (band, *_), _ = planner.masthead.place(MODEST)
    return band.frame.height / planner.sheet.height


def _shorter_byline(poster: Poster) -> Poster | None:
    """Cuts the affiliations, then the authors, of a consortium that would swamp the header."""
    affiliations, authors = poster.affiliations, poster.authors
    if affiliations:
        return poster.model_copy(update={"affiliations": affiliations[: len(affiliations) // 2]})
    if len(authors) > 2:
        return poster.model_copy(update={"authors": (*authors[: len(authors) // 2], "et al.")})
    return None


def _plan(offers: list[Offer], planner: Planner) -> Plan:
    """Gives up whole panels, the least valuable first, only if their best bullets cannot fit."""
    spare = [offer for offer in offers if not _has_pins(offer.panel)]
    plan = planner.plan(offers) if len(offers) <= MOST_PANELS or not spare else None
    if plan is None and (len(spare) < len(offers) <= MOST_PANELS or len(offers) == 1):
        plan = planner.squeeze(offers)
    if plan is None:
        if len(offers) <= 1 or not spare:
            raise PostDocError(explain_overflow(offers, planner))
        least = min(spare, key=lambda offer: offer.bullet_sets[0].worth)
        return _plan([offer for offer in offers if offer is not least], planner)
    worthwhile = [
        card.offer
        for card in plan.cards
        if card.filling.text or card.filling.legible or _has_pins(card.offer.panel)
    ]
    if worthwhile and len(worthwhile) < len(offers):
        return _plan(worthwhile, planner)
    return plan if plan.figure_count else _plan_with_a_figure(offers, planner) or plan


def _has_pins(panel: Panel) -> bool:
    groups = panel.bullets, panel.figures, panel.numbers
    return any(item.pinned for group in groups for item in group)


def _plan_with_a_figure(offers: Sequence[Offer], planner: Planner) -> Plan | None:
    """Insists on the figure that takes least room to be legible."""
    choices = [
        (at, some)
        for at, offer in enumerate(offers)
        for some in offer.figure_sets
        if any(exhibit.picture.kind != "equation" for exhibit in some)
    ]
    if not choices:
        return None
    home, some = min(choices, key=lambda c: sum(e.legible_width**2 / e.aspect for e in c[1]))
    insisting = replace(offers[home], figure_sets=(some,))
    return planner.plan([*offers[:home], insisting, *offers[home + 1 :]])


def _chosen(card: Card) -> Panel:
    text, gallery = card.filling.text, card.filling.gallery
    update = {
        "bullets": text.bullets,
        "numbers": tuple(tile.number for tile in text.tiles),
        "figures": tuple(exhibit.picture for row in gallery for exhibit in row),
    }
    return card.offer.panel.model_copy(update=update)


def _glossary(poster: Poster, known: Mapping[str, str], planner: Planner) -> dict[str, str]:
    """The abbreviations that the poster uses and never spells out, while the footer has room."""
    parts = [poster.title, poster.takeaway]
    for panel in poster.panels:
        parts += [panel.heading, *(bullet.text for bullet in panel.bullets)]
        parts += [number.label for number in panel.numbers]
        parts += [picture.caption for picture in panel.figures]
    text = "\n".join(parts)
    uses = {short: len(re.findall(rf"(?<!\w){re.escape(short)}s?(?!\w)", text)) for short in known}
    glossary: dict[str, str] = {}
    for short in sorted(known, key=lambda short: -uses[short]):
        if uses[short] and known[short].lower() not in text.lower():
            longer = dict(sorted({**glossary, short: known[short]}.items()))
            if planner.masthead.footer_holds(planner.wording.glossary(longer)):
                glossary = longer
    return glossary
