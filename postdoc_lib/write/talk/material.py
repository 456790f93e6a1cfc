"""What a talk can draw on, and the thread of the story that each piece belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded, Selection
from postdoc_lib.write.candidates import Candidate
from postdoc_lib.write.equation import introducing_sentence, key_equation
from postdoc_lib.write.pictures import home_sections
from postdoc_lib.write.ranking import weighed
from postdoc_lib.write.shorten import shorten
from postdoc_lib.write.standalone import fault_of
from postdoc_lib.write.statements import Part, Statement, judged

_MAX_STATEMENTS = 400
_BACKGROUND_PENALTY = 0.3
# The most room that a figure gets on a slide, and label sizes there, all in points.
_ROOM = (860, 360)
_USUAL_LABELS, _LEGIBLE_LABELS = 8, 9


class Stage(IntEnum):
    MOTIVATION = 0
    BACKGROUND = 1
    APPROACH = 2
    BODY = 3
    FINDINGS = 4
    CLOSING = 5


class Thread(NamedTuple):
    """A slide draws on one thread only. They sort in the order of the talk."""

    stage: Stage
    chapter: int = -1
    """In the body, the paper's top-level section."""


@dataclass(frozen=True)
class Exhibit:
    """A figure, a table or an equation."""

    figure: int
    thread: Thread
    position: int
    """Of the sentence at which the paper turns to it."""
    merit: float


def statements_of(
    embedded: Embedded, candidates: Sequence[Candidate], picked: Selection
) -> list[Statement]:
    """The best first. Unlike a poster, a long talk has room for related work."""
    found = judged(candidates, embedded)
    chosen = {one.position: one for one in weighed(found, picked)}
    ranked = [chosen.get(one.position, one) for one in found]
    for one in judged(_background(embedded.document), embedded):
        ranked.append(replace(one, merit=one.merit - _BACKGROUND_PENALTY))
    return sorted(ranked, key=lambda one: -one.merit)[:_MAX_STATEMENTS]


def exhibits_of(document: Document, picked: Selection) -> list[Exhibit]:
    merits = {
        at: 1 + 1 / (1 + rank / 4) - _illegibility(document.figures[at])
        for rank, at in enumerate(picked.figures)
    }
    if (equation := key_equation(document)) is not None:
        merits[equation] = 0.6
    return [_exhibit(at, merit, document) for at, merit in merits.items()]


def thread_of(section: int, part: Part, document: Document) -> Thread:
    chapter = document.chapter_of[section]
    role = document.roles[chapter]
    if role in (Role.ABSTRACT, Role.INTRODUCTION):
        if part is Part.PROBLEM:
            return Thread(Stage.MOTIVATION)
        return Thread(Stage.APPROACH if part < Part.RESULTS else Stage.FINDINGS)
    if role is Role.RELATED_WORK:
        return Thread(Stage.BACKGROUND)
    return Thread(Stage.CLOSING) if role is Role.CONCLUSION else Thread(Stage.BODY, chapter)


def _background(document: Document) -> list[Candidate]:
    shortened = (
        Candidate(at, shorten(sentence.text))
        for at, sentence in enumerate(document.sentences)
        if document.roles[document.section_of[at]] is Role.RELATED_WORK
        and sentence.text[:1].isupper()
        and not sentence.has_math
    )
    return [one for one in shortened if fault_of(one.text) is None]


def _exhibit(at: int, merit: float, document: Document) -> Exhibit:
    figure = document.figures[at]
    aside = (Role.RELATED_WORK, Role.BACK_MATTER)
    homes = sorted(home_sections(figure, document), key=lambda one: document.roles[one] in aside)
    home = homes[0]
    above = introducing_sentence(figure, document) if figure.kind == "equation" else None
    inside = [place for place, section in enumerate(document.section_of) if section == home]
    citing = [place for place in (above, *figure.cited_by) if place in inside]
    near = min(inside, key=lambda place: abs(document.sentences[place].page - figure.page))
    position = next((place for place in citing if place is not None), near)
    return Exhibit(at, thread_of(home, Part.IDEA, document), position, merit)


def _illegibility(figure: Figure) -> float:
    zoom = min(room / side for room, side in zip(_ROOM, figure.size, strict=True))
    return 0.35 * max(0, _LEGIBLE_LABELS - zoom * (figure.label_size or _USUAL_LABELS))
