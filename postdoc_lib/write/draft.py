"""Put the selected statements and figures together as a poster with more than enough in it."""

from collections.abc import Mapping, Sequence

from postdoc_lib.model.poster import Bullet, Draft, Panel, Poster
from postdoc_lib.model.selection import Embedded, Selection
from postdoc_lib.write.candidates import Candidate
from postdoc_lib.write.outline import MIN_BULLETS, Topic, heading, outline
from postdoc_lib.write.pictures import picture_of, topic_of
from postdoc_lib.write.ranking import pick_takeaway, weighed, without_repeats
from postdoc_lib.write.statements import Part, Statement, judged
from postdoc_lib.write.terms import Emphasis, abbreviations

_MAX_BULLETS = 5
_MAX_BULLET_WORDS = 30
_SUPPORTING = (Part.PROBLEM, Part.SETUP, Part.DISCUSSION)
_WORTH_PRINTING = 0.1


def write_draft(
    embedded: Embedded,
    candidates: Sequence[Candidate],
    selection: Selection,
    max_figures: int | None = None,
) -> Draft:
    document = embedded.document
    ranked = weighed(judged(candidates, embedded), selection)
    takeaway = pick_takeaway(ranked, embedded)
    ranked = [one for one in ranked if len(one.text.split()) <= _MAX_BULLET_WORDS]
    ranked = without_repeats([takeaway, *ranked], embedded)[1:] or [takeaway]
    panels = {topic: _shortlist(topic, found) for topic, found in outline(ranked, document).items()}

    emphasis = Emphasis(document)
    bullets = {
        found: Bullet(text=found.text, bold=emphasis(found.text), source=found.source)
        for found in _by_need(panels)
    }
    homes = {at: topic_of(at, panels, embedded) for at in selection.figures}
    pictures = {at: picture_of(document.figures[at]) for at in _story_first(homes)[:max_figures]}
    poster = Poster(
        title=document.title,
        authors=document.authors,
        affiliations=document.affiliations,
        takeaway=takeaway.text,
        takeaway_source=takeaway.source,
        panels=tuple(
            Panel(
                heading=heading(topic, document),
                highlight=topic == Topic(Part.RESULTS),
                bullets=tuple(bullets[one] for one in sorted(found, key=lambda s: s.position)),
                figures=tuple(pictures[at] for at in sorted(pictures) if homes[at] == topic),
            )
            for topic, found in panels.items()
        ),
        abbreviations=abbreviations(document),
    )
    return Draft(poster, tuple(bullets.values()), tuple(pictures.values()))


def _shortlist(topic: Topic, statements: Sequence[Statement]) -> list[Statement]:
    spares = statements[MIN_BULLETS : _MAX_BULLETS - (topic.part in _SUPPORTING)]
    return [*statements[:MIN_BULLETS], *(one for one in spares if one.merit >= _WORTH_PRINTING)]


def _by_need(panels: Mapping[Topic, Sequence[Statement]]) -> list[Statement]:
    """Every panel's first bullets, then the rest by merit, with the fuller panels held back."""
    places = [(place, one) for found in panels.values() for place, one in enumerate(found)]

    def turn(place: int, one: Statement) -> tuple[int, float]:
        patience = 0.25 if one.part in _SUPPORTING else 0.05 if one.part is Part.RESULTS else 0.15
        return min(place, MIN_BULLETS), patience * place - one.merit

    places.sort(key=lambda pair: turn(*pair))
    return [statement for _, statement in places]


def _story_first(homes: Mapping[int, Topic]) -> list[int]:
    """The selector's order, but led by its best picture of the method and its best result."""
    method = [at for at, topic in homes.items() if topic.part in (Part.IDEA, Part.METHOD)]
    results = [at for at, topic in homes.items() if topic.part >= Part.RESULTS]
    leaders = {*method[:1], *results[:1]}
    return sorted(homes, key=lambda at: at not in leaders)
