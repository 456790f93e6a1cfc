"""Chooses, from a ranked draft, the content that makes the best page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from postdoc_lib.design import taste
from postdoc_lib.design.header import MOST_SHARE
from postdoc_lib.design.panel_options import Offer
from postdoc_lib.design.planner import MODEST, MOST_PANELS, Card, Plan, Planner
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Measure
from postdoc_lib.model.poster import Draft, Panel, Poster

_MOST_BULLETS = 5
_MOST_FIGURES = 4


def fit(draft: Draft, aspects: Mapping[str, float], measure: Measure) -> Poster:
    """The part of the draft that `lay_out` should be given."""
    poster = draft.poster.model_copy(update={"abbreviations": {}})
    poster, planner = _with_short_byline(poster, aspects, measure)
    figure_worths = {each.file: taste.figure_worth(at) for at, each in enumerate(draft.figures)}
    offers = [
        _offer(panel, planner, bullet_worths, figure_worths)
        for panel, bullet_worths in zip(poster.panels, _bullet_worths(draft), strict=True)
        if bullet_worths or panel.figures
    ]
    poster = poster.model_copy(update={"panels": tuple(map(_chosen, _plan(offers, planner).cards))})
    glossary = _glossary(poster, draft.poster.abbreviations, planner)
    return poster.model_copy(update={"abbreviations": glossary})


def _bullet_worths(draft: Draft) -> list[dict[int, float]]:
    """For each panel, the worth of its bullets within the word cap, by position, the best first."""
    panels = draft.poster.panels
    cap = taste.USUAL_WORDS if draft.max_words is None else draft.max_words
    most = _MOST_BULLETS if cap <= taste.USUAL_WORDS else len(draft.bullets)
    # A user's cap is also a wish, so the words below it keep most of their worth.
    wanted = cap if draft.max_words is None else 1.5 * cap
    places = {
        bullet: (home, at)
        for home, panel in enumerate(panels)
        for at, bullet in enumerate(panel.bullets)
    }
    worths: list[dict[int, float]] = [{} for _ in panels]
    total = 0
    for bullet in draft.bullets:
        words, (home, at) = len(bullet.text.split()), places[bullet]
        if len(worths[home]) >= most:
            continue
        if total + words > cap:
            if not total:
                raise PostDocError(f"{cap} words are too few: the best bullet alone has {words}")
            break
        place, highlighted = len(worths[home]), panels[home].highlight
        worths[home][at] = taste.bullet_worth(words, total / wanted, place, highlighted)
        total += words
    return worths


def _with_short_byline(
    poster: Poster, aspects: Mapping[str, float], measure: Measure
) -> tuple[Poster, Planner]:
    """Cuts the affiliations, then the authors, of a consortium that would swamp the header."""
    while True:
        planner = Planner(poster, aspects, measure)
        height = planner.masthead.place(MODEST)[0][0].frame.height
        if height <= MOST_SHARE * planner.sheet.height:
            return poster, planner
        if poster.affiliations:
            kept = poster.affiliations[: len(poster.affiliations) // 2]
            poster = poster.model_copy(update={"affiliations": kept})
        elif len(poster.authors) > 2:
            kept = (*poster.authors[: len(poster.authors) // 2], "et al.")
            poster = poster.model_copy(update={"authors": kept})
        else:
            return poster, planner


def _offer(
    panel: Panel,
    planner: Planner,
    bullet_worths: Mapping[int, float],
    figure_worths: Mapping[str, float],
) -> Offer:
    """Its best one, two, three... bullets, and any of its best figures, all in reading order."""
    ranked = list(bullet_worths)
    bullet_sets = tuple(
        planner.bullet_set(
            panel,
            [panel.bullets[at] for at in sorted(ranked[:count])],
            sum(bullet_worths[at] for at in ranked[:count]),
        )
        for count in range(min(1, len(ranked)), len(ranked) + 1)
    )
    best = sorted(panel.figures, key=lambda each: -figure_worths[each.file])[:_MOST_FIGURES]
    exhibits = [
        planner.exhibit(panel, e, figure_worths[e.file]) for e in panel.figures if e in best
    ]
    figure_sets = tuple(
        some for count in range(len(exhibits) + 1) for some in combinations(exhibits, count)
    )
    return Offer(panel, planner.wording.heading(panel), bullet_sets, figure_sets)


def _plan(offers: list[Offer], planner: Planner) -> Plan:
    """Gives up whole panels, the least valuable first, only if their best bullets cannot fit."""
    plan = planner.plan(offers) if len(offers) <= MOST_PANELS else None
    if plan is None:
        if len(offers) <= 1:
            raise PostDocError("the title, the takeaway and one bullet are too long for the page")
        least = min(offers, key=lambda offer: offer.bullet_sets[0].worth)
        return _plan([offer for offer in offers if offer is not least], planner)
    worthwhile = [c.offer for c in plan.cards if c.filling.text.bullets or c.filling.legible]
    if worthwhile and len(worthwhile) < len(offers):
        return _plan(worthwhile, planner)
    if any(card.filling.gallery for card in plan.cards):
        return plan
    return _plan_with_a_figure(offers, planner) or plan


def _plan_with_a_figure(offers: Sequence[Offer], planner: Planner) -> Plan | None:
    """Insists on the figure that takes least room to be legible."""
    choices = [(at, some) for at, offer in enumerate(offers) for some in offer.figure_sets if some]
    if not choices:
        return None
    home, some = min(choices, key=lambda c: sum(e.legible_width**2 / e.aspect for e in c[1]))
    insisting = replace(offers[home], figure_sets=(some,))
    return planner.plan([*offers[:home], insisting, *offers[home + 1 :]])


def _chosen(card: Card) -> Panel:
    figures = tuple(exhibit.picture for row in card.filling.gallery for exhibit in row)
    update = {"bullets": card.filling.text.bullets, "figures": figures}
    return card.offer.panel.model_copy(update=update)


def _glossary(poster: Poster, known: Mapping[str, str], planner: Planner) -> dict[str, str]:
    """The abbreviations that the poster uses and never spells out, while the footer has room."""
    parts = [poster.title, poster.takeaway]
    for panel in poster.panels:
        parts += [panel.heading, *(bullet.text for bullet in panel.bullets)]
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
