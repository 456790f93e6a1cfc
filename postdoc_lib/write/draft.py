"""Put the selected statements and figures together as a poster with more than enough in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from math import inf

from postdoc_lib.model.document import Document
from postdoc_lib.model.markup import escape
from postdoc_lib.model.poster import Bullet, Draft, Number, Panel, Poster
from postdoc_lib.model.selection import Embedded, Selection
from postdoc_lib.write.merit.ranking import pick_takeaway, short_enough, weighed, without_repeats
from postdoc_lib.write.merit.statements import Part, Statement, is_survey, judged
from postdoc_lib.write.panels.abbreviations import abbreviations
from postdoc_lib.write.panels.captions import with_subscripts
from postdoc_lib.write.panels.chapters import outline_by_chapter
from postdoc_lib.write.panels.emphasis import Emphasis
from postdoc_lib.write.panels.equation import key_equation
from postdoc_lib.write.panels.numbers import key_numbers
from postdoc_lib.write.panels.outline import MIN_BULLETS, outline
from postdoc_lib.write.panels.pictures import homes_of, picture_of
from postdoc_lib.write.panels.topics import Topic, closest_topic, heading
from postdoc_lib.write.sentences.candidates import Candidate

_MAX_BULLETS = 5
_SURVEYED = 400
_RANK_COST = 0.04
_SUPPORTING = (Part.PROBLEM, Part.SETUP, Part.DISCUSSION)
_WORTH_PRINTING, _BETTER_THAN_NOTHING = 0.35, -0.9


@dataclass(frozen=True)
class Wishes:
    """What the user has asked for."""

    pinned: Selection
    excluded: Selection
    max_figures: int | None


def write_draft(
    embedded: Embedded, candidates: Sequence[Candidate], picked: Selection, wishes: Wishes
) -> Draft:
    document = embedded.document
    statements = judged(candidates, embedded)
    pins = [one for one in statements if one.position in wishes.pinned.sentences]
    surveys = is_survey(document)
    ranked = weighed(statements, picked, _SURVEYED if surveys else 0)
    takeaway = pick_takeaway(ranked, embedded)
    ranked = short_enough([one for one in ranked if one != takeaway])
    ranked = without_repeats(ranked, [takeaway, *pins], embedded) or [takeaway]
    panels = (outline_by_chapter if surveys else outline)(ranked, document)
    tiles = {topic: _take_tiles(found) for topic, found in panels.items()}
    panels = {topic: _shortlist(topic, found) for topic, found in panels.items()}
    for pin in pins:
        vector = embedded.sentences[pin.position]
        panels[closest_topic(vector, [pin.section], pin.part, panels, embedded)].append(pin)

    emphasis = Emphasis(document)
    bullets = {
        one: _bullet(one, emphasis(one.text), one in pins)
        for one in sorted(_by_need(panels), key=lambda one: one not in pins)
    }
    figures = (
        *wishes.pinned.figures,
        *_on_topic(picked.figures, embedded),
        *_equation(document, wishes),
    )
    homes = homes_of(figures, wishes.pinned.figures, panels, embedded)
    pictures = {
        at: picture_of(document.figures[at], document, pinned=at in wishes.pinned.figures)
        for at in _figure_order(homes, wishes)
    }
    lead = min((topic for topic in panels if topic.part >= Part.RESULTS), default=None)
    poster = Poster(
        title=escape(with_subscripts(document.title)),
        authors=document.authors,
        affiliations=document.affiliations,
        language=document.language,
        takeaway=escape(takeaway.text),
        takeaway_source=takeaway.source,
        panels=tuple(
            Panel(
                heading=escape(heading(topic, document)),
                highlight=topic == lead,
                numbers=tiles[topic],
                bullets=tuple(bullets[one] for one in sorted(found, key=_reading_order)),
                figures=tuple(pictures[at] for at in sorted(pictures) if homes[at] == topic),
            )
            for topic, found in panels.items()
        ),
        abbreviations=abbreviations(document),
    )
    return Draft(poster, tuple(bullets.values()), tuple(pictures.values()))


def _on_topic(figures: Sequence[int], embedded: Embedded) -> list[int]:
    """The selector favours early figures, which in a long document are often textbook ones."""
    merits = {
        at: float(embedded.figures[at] @ embedded.title) - _RANK_COST * rank
        for rank, at in enumerate(figures)
    }
    return sorted(merits, key=lambda at: -merits[at])


def _reading_order(statement: Statement) -> tuple[bool, int]:
    return "future" in statement.cues, statement.position


def _bullet(statement: Statement, bold: str, pinned: bool) -> Bullet:
    text = escape(statement.text)
    return Bullet(text=text, bold=escape(bold), source=statement.source, pinned=pinned)


def _take_tiles(results: list[Statement]) -> tuple[Number, ...]:
    """Move the key numbers out of a panel's statements, as far as it can spare them."""
    spare = sum(one.merit >= 0 for one in results) - MIN_BULLETS
    tiles = list(key_numbers(results).items())[: max(0, spare)]
    for statement, _ in tiles:
        results.remove(statement)
    return tuple(tile for _, tile in tiles)


def _equation(document: Document, wishes: Wishes) -> list[int]:
    at = key_equation(document)
    return [] if at is None or at in wishes.excluded.figures else [at]


def _shortlist(topic: Topic, statements: Sequence[Statement]) -> list[Statement]:
    plans = [one for one in statements if "future" in one.cues]
    statements = [one for one in statements if one not in plans[1:]]
    best = statements[: _MAX_BULLETS - (topic.part in (*_SUPPORTING, Part.CONCLUSION))]
    floors = chain([-inf, _BETTER_THAN_NOTHING], repeat(_WORTH_PRINTING))
    return [one for one, floor in zip(best, floors, strict=False) if one.merit >= floor]


def _by_need(panels: Mapping[Topic, Sequence[Statement]]) -> list[Statement]:
    """Every panel's first bullets, then the rest by merit, with the fuller panels held back."""
    places = [(place, one) for found in panels.values() for place, one in enumerate(found)]

    def turn(place: int, one: Statement) -> tuple[int, float]:
        patience = 0.25 if one.part in _SUPPORTING else 0.05 if one.part is Part.RESULTS else 0.15
        return min(place, MIN_BULLETS), patience * place - one.merit

    places.sort(key=lambda pair: turn(*pair))
    return [statement for _, statement in places]


def _figure_order(homes: Mapping[int, Topic], wishes: Wishes) -> list[int]:
    """Pins; the selector's best picture of the method and its best result; then its others."""
    method = [at for at, topic in homes.items() if topic.part in (Part.IDEA, Part.METHOD)]
    results = [at for at, topic in homes.items() if topic.part >= Part.RESULTS]
    pins, leaders = wishes.pinned.figures, {*method[:1], *results[:1]}
    order = sorted(homes, key=lambda at: (at not in pins, at not in leaders))
    return order if wishes.max_figures is None else order[: max(wishes.max_figures, len(pins))]
