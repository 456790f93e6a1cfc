"""Chooses, from a ranked draft, the content that makes the best page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from postdoc_lib.design import taste
from postdoc_lib.design.header import MOST_SHARE
from postdoc_lib.design.panel_options import Offer
from postdoc_lib.design.planner import MODEST, Card, Plan, Planner
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Measure
from postdoc_lib.model.poster import Bullet, Draft, Panel, Picture, Poster

_MOST_BULLETS = 5
_MOST_FIGURES = 4


def fit(draft: Draft, aspects: Mapping[str, float], measure: Measure) -> Poster:
    """The part of the draft that `lay_out` should be given."""
    bullet_worths = _bullet_worths(draft)
    figure_worths = {each.file: taste.figure_worth(at) for at, each in enumerate(draft.figures)}
    panels = [
        panel.model_copy(update={"bullets": kept})
        for panel in draft.poster.panels
        if (kept := tuple(bullet for bullet in panel.bullets if _key(bullet) in bullet_worths))
        or panel.figures
    ]
    poster = draft.poster.model_copy(update={"panels": tuple(panels), "abbreviations": {}})
    poster, planner = _with_short_byline(poster, aspects, measure)
    offers = [_offer(panel, planner, bullet_worths, figure_worths) for panel in panels]
    plan = _plan(offers, planner)
    chosen = tuple(filter(None, map(_chosen, plan.cards)))
    poster = poster.model_copy(update={"panels": chosen})
    glossary = _glossary(poster, draft.poster.abbreviations, planner)
    return poster.model_copy(update={"abbreviations": glossary})


def _key(bullet: Bullet) -> str:
    return bullet.text


def _bullet_worths(draft: Draft) -> dict[str, float]:
    """In order of rank, for the bullets within the word cap and within their panel's share."""
    wanted = taste.USUAL_WORDS if draft.max_words is None else draft.max_words
    most = _MOST_BULLETS if wanted <= taste.USUAL_WORDS else len(draft.bullets)
    # A cap is also a wish: the words below it keep most of their worth.
    horizon = wanted if draft.max_words is None else max(1.5 * wanted, taste.USUAL_WORDS)
    homes = {_key(b): at for at, panel in enumerate(draft.poster.panels) for b in panel.bullets}
    counts = [0] * len(draft.poster.panels)
    worths, total = {}, 0
    for bullet in draft.bullets:
        words, home = len(bullet.text.split()), homes[_key(bullet)]
        if counts[home] < most:
            if total + words > wanted:
                break
            worths[_key(bullet)] = taste.bullet_worth(words, total / horizon, counts[home])
            counts[home] += 1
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
    bullet_worths: Mapping[str, float],
    figure_worths: Mapping[str, float],
) -> Offer:
    """Its best one, two, three... bullets, and any of its best figures, all in reading order."""
    ranked = [key for key in bullet_worths if key in map(_key, panel.bullets)]
    bullet_sets = tuple(
        planner.bullet_set(
            panel,
            [bullet for bullet in panel.bullets if _key(bullet) in ranked[:count]],
            sum(bullet_worths[key] for key in ranked[:count]),
        )
        for count in range(min(1, len(ranked)), len(ranked) + 1)
    )
    best = sorted(panel.figures, key=lambda each: -figure_worths[each.file])[:_MOST_FIGURES]
    exhibits = [planner.exhibit(panel, e, figure_worths[e.file]) for e in panel.figures if e in best]
    figure_sets = tuple(
        some for count in range(len(exhibits) + 1) for some in combinations(exhibits, count)
    )
    return Offer(panel, planner.wording.heading(panel), bullet_sets, figure_sets)


def _plan(offers: list[Offer], planner: Planner) -> Plan:
    while (plan := planner.plan(offers)) is None:
        if not offers:
            raise PostDocError("the title and the takeaway alone are too long for the page")
        offers.remove(min(offers, key=lambda offer: offer.bullet_sets[0].worth))
    if any(card.filling.gallery for card in plan.cards):
        return plan
    return _plan_with_a_figure(offers, planner) or plan


def _plan_with_a_figure(offers: Sequence[Offer], planner: Planner) -> Plan | None:
    """Insists on the figure that comes nearest to being legible."""
    singles = [(at, some) for at, offer in enumerate(offers) for some in offer.figure_sets if some]
    if not singles:
        return None
    home, some = min(singles, key=lambda s: sum(e.legible_width**2 / e.aspect for e in s[1]))
    insisting = replace(offers[home], figure_sets=(some,))
    return planner.plan([*offers[:home], insisting, *offers[home + 1 :]])


def _chosen(card: Card) -> Panel | None:
    bullets = card.filling.text.bullets
    figures: tuple[Picture, ...] = tuple(e.picture for row in card.filling.gallery for e in row)
    update = {"bullets": bullets, "figures": figures}
    return card.offer.panel.model_copy(update=update) if bullets or figures else None


def _glossary(poster: Poster, known: Mapping[str, str], planner: Planner) -> dict[str, str]:
    """The abbreviations that the poster uses and never spells out, while the footer has room."""
    parts = [poster.title, poster.takeaway]
    for panel in poster.panels:
        parts += [panel.heading, *map(_key, panel.bullets), *(e.caption for e in panel.figures)]
    text = "\n".join(parts)
    uses = {short: len(re.findall(rf"(?<!\w){re.escape(short)}s?(?!\w)", text)) for short in known}
    glossary: dict[str, str] = {}
    for short in sorted(known, key=lambda short: -uses[short]):
        if uses[short] and known[short].lower() not in text.lower():
            longer = dict(sorted({**glossary, short: known[short]}.items()))
            if planner.masthead.footer_holds(planner.wording.glossary(longer)):
                glossary = longer
    return glossary
