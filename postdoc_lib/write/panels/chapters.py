"""Outline a review or a manual, which has no method and no results, by its own chapters."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from postdoc_lib.model.document import Document
from postdoc_lib.model.phrases import LANGUAGES
from postdoc_lib.model.roles import Role, heading_role
from postdoc_lib.write.merit.statements import Part, Statement
from postdoc_lib.write.panels.outline import MIN_BULLETS, MIN_PANELS, USUAL_PANELS, Panels
from postdoc_lib.write.panels.pictures import home_sections, showable_figures
from postdoc_lib.write.panels.topics import (
    OVERVIEW,
    UNHEADED,
    Topic,
    heading,
    holders,
    holds,
    is_telling,
)

_FRAME = {
    Role.ABSTRACT: OVERVIEW,
    Role.INTRODUCTION: OVERVIEW,
    Role.DISCUSSION: Topic(Part.DISCUSSION),
    Role.CONCLUSION: Topic(Part.CONCLUSION),
}
_HEADING_WORDS = 10
_BULLETS = 4
_FEWEST_CHAPTERS = 2
_WORTH_A_PANEL = 0.3


def outline_by_chapter(ranked: Sequence[Statement], document: Document) -> Panels:
    panels: Panels = defaultdict(list)
    under: dict[int, list[Statement]] = defaultdict(list)
    for one in ranked:
        role, title = document.roles[one.section], document.sections[one.section].heading
        has_a_topic = role is Role.INTRODUCTION and title and heading_role(title) is None
        if role in _FRAME and not has_a_topic:
            panels[_FRAME[role]].append(one)
        else:
            for at in holders(one.section, document):
                under[at].append(one)
    panels = {_own(topic, found, document): found for topic, found in panels.items()}
    chapters = list(_best_chapters(under, document, len(panels)))
    if len(chapters) < _FEWEST_CHAPTERS:
        return _in_order(ranked)
    return dict(sorted((panels | {topic: under[topic.section] for topic in chapters}).items()))


def _in_order(ranked: Sequence[Statement]) -> Panels:
    """With no headings to go by, the best statements from the start, the middle and the end."""
    best = sorted(ranked[: _BULLETS * len(UNHEADED)], key=lambda one: one.position)
    count = max(1, min(len(UNHEADED), len(best) // MIN_BULLETS))
    parts = (best[at * len(best) // count : (at + 1) * len(best) // count] for at in range(count))
    return {x: sorted(part, key=ranked.index) for x, part in zip(UNHEADED, parts, strict=False)}


def _own(topic: Topic, found: Sequence[Statement], document: Document) -> Topic:
    """In a language that we have no headings for, the document's own will do."""
    section = min(one.section for one in found)
    is_known = document.language in LANGUAGES or not document.sections[section].heading
    return topic if is_known else Topic(topic.part, section)


def _best_chapters(
    under: dict[int, list[Statement]], document: Document, taken: int
) -> Iterator[Topic]:
    """Sizeable sections with good statements, none inside another, from all over the document."""
    uses = Counter(section.heading.lower() for section in document.sections)
    whole = sum(len(found) for at, found in under.items() if document.chapter_of[at] == at)
    homes = (home_sections(document.figures[at], document)[0] for at in showable_figures(document))
    illustrated = {at for home in homes for at in holders(home, document)}
    worths = {
        at: sum(one.merit for one in found[:3]) / 3
        + 0.25 * math.log(min(len(found), whole / 4))
        + 0.3 * (at in illustrated)
        for at, found in under.items()
        if len(found) >= MIN_BULLETS
        and uses[(title := document.sections[at].heading).lower()] <= 2
        and is_telling(title, set(), _HEADING_WORDS)
        # A chapter that is most of the document reads better as its sections.
        and (len(found) < 0.45 * whole or len(under) < USUAL_PANELS)
    }
    for count in range(taken, USUAL_PANELS):
        best = max(worths, key=worths.__getitem__, default=None)
        if best is None or (count >= MIN_PANELS and worths[best] < _WORTH_A_PANEL):
            return
        yield (topic := Topic(Part.METHOD, best))
        worths = {
            at: worth - 0.2 * (abs(at - best) < len(document.sections) / 12)
            for at, worth in worths.items()
            if not (holds(topic, at, document) or holds(Topic(Part.METHOD, at), best, document))
            and heading(Topic(Part.METHOD, at), document) != heading(topic, document)
        }
