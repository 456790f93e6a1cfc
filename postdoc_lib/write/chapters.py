"""Outline a review or a manual, which has no method and no results, by its own chapters."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from postdoc_lib.model.document import Document
from postdoc_lib.model.phrases import LANGUAGES
from postdoc_lib.model.roles import Role
from postdoc_lib.write.outline import MIN_BULLETS, MIN_PANELS, USUAL_PANELS, Panels
from postdoc_lib.write.statements import Part, Statement
from postdoc_lib.write.topics import OVERVIEW, Topic, heading, holders, holds, is_telling

_HEADING_WORDS = 10
_FEWEST_CHAPTERS = 2
_WORTH_A_PANEL = 0.3


def outline_by_chapter(ranked: Sequence[Statement], document: Document) -> Panels | None:
    """None where too few headings have anything to say."""
    opening, closing = OVERVIEW, Topic(Part.CONCLUSION)
    panels: Panels = {opening: [], closing: []}
    under: dict[int, list[Statement]] = defaultdict(list)
    for one in ranked:
        role = document.roles[one.section]
        if role in (Role.ABSTRACT, Role.INTRODUCTION, Role.CONCLUSION):
            panels[closing if role is Role.CONCLUSION else opening].append(one)
        else:
            for at in holders(one.section, document):
                under[at].append(one)
    panels = {_own(topic, found, document): found for topic, found in panels.items() if found}
    chapters = list(_best_chapters(under, document, len(panels)))
    if len(chapters) < _FEWEST_CHAPTERS:
        return None
    return dict(sorted((panels | {topic: under[topic.section] for topic in chapters}).items()))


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
    worths = {
        at: sum(one.merit for one in found[:3]) / 3 + 0.25 * math.log(min(len(found), whole / 4))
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
