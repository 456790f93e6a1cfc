"""What a talk can draw on, and the thread of the story that each piece belongs to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.roles import Role, heading_role
from postdoc_lib.model.selection import Embedded, Selection
from postdoc_lib.write.languages import length_of
from postdoc_lib.write.merit.ranking import weighed
from postdoc_lib.write.merit.statements import Part, Statement, judged, source_of
from postdoc_lib.write.panels.equation import introducing_sentence, key_equation
from postdoc_lib.write.sentences.candidates import Candidate
from postdoc_lib.write.sentences.shorten import shorten
from postdoc_lib.write.sentences.standalone import fault_of

_MAX_STATEMENTS = 400
_BACKGROUND_PENALTY = 0.4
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
    ranked = weighed(judged(candidates, embedded), picked, _MAX_STATEMENTS)
    for one in judged(_background(embedded.document), embedded):
        ranked.append(replace(one, merit=one.merit - _BACKGROUND_PENALTY))
    return sorted(ranked, key=lambda one: -one.merit)[:_MAX_STATEMENTS]


def exhibits_of(document: Document, picked: Selection) -> list[Exhibit]:
    figures = document.figures
    merits = {
        at: 0.7 + 1 / (1 + rank / 4) + _prominence(figures[at]) - _illegibility(figures[at])
        for rank, at in enumerate(picked.figures)
    }
    if (equation := key_equation(document)) is not None:
        merits[equation] = 0.6
    return [_exhibit(at, merit, document) for at, merit in merits.items()]


def thread_of(statement: Statement, document: Document) -> Thread:
    thread = _thread(statement.section, statement.part, document)
    heading = document.sections[statement.section].heading
    sums_up = document.sections[statement.section].level == 1 or heading_role(heading)
    if thread.stage is not Stage.CLOSING or not sums_up or "future" in statement.cues:
        return thread
    # A conclusion retells the paper, and its sentences serve where they are first needed.
    return Thread(Stage.APPROACH if "contribution" in statement.cues else Stage.FINDINGS)


def _thread(section: int, part: Part, document: Document) -> Thread:
    chapter = document.chapter_of[section]
    role = document.roles[chapter]
    if role in (Role.ABSTRACT, Role.INTRODUCTION):
        if part is Part.PROBLEM:
            return Thread(Stage.MOTIVATION)
        return Thread(Stage.APPROACH if part < Part.RESULTS else Stage.FINDINGS)
    if role is Role.RELATED_WORK:
        return Thread(Stage.BACKGROUND)
    return Thread(Stage.CLOSING) if role is Role.CONCLUSION else Thread(Stage.BODY, chapter)


def sequel(statement: Statement, document: Document) -> Statement | None:
    """The next sentence, if it could not stand alone but reads well right after this one."""
    at = statement.position + 1
    before, *after = document.sentences[at - 1 : at + 1]
    if not after or after[0].has_math or after[0].paragraph != before.paragraph:
        return None
    language = document.language
    text = shorten(after[0].text, language)
    leans = fault_of(text, language) == "refers back" and not after[0].text[:1].islower()
    if not leans or fault_of(text, language, follows_its_context=True):
        return None
    source = source_of(document, at)
    # Worth less than the statement, so that it is never left on a slide without it.
    worth, words = statement.merit - 1, length_of(text, language)
    return replace(statement, position=at, text=text, source=source, merit=worth, words=words)


def _background(document: Document) -> list[Candidate]:
    shortened = (
        Candidate(at, shorten(sentence.text, document.language))
        for at, sentence in enumerate(document.sentences)
        if document.roles[document.section_of[at]] is Role.RELATED_WORK
        and not sentence.text[:1].islower()
        and not sentence.has_math
    )
    return [one for one in shortened if fault_of(one.text, document.language) is None]


def _exhibit(at: int, merit: float, document: Document) -> Exhibit:
    """It belongs where the paper cites it most, or else among the sentences on its page."""
    figure, section_of = document.figures[at], document.section_of
    above = introducing_sentence(figure, document) if figure.kind == "equation" else None
    citing = figure.cited_by if above is None else (above,)
    if not citing and figure.follows is not None:
        citing = (figure.follows,)
    citations = Counter(section_of[place] for place in citing)

    def remoteness(place: int) -> tuple[bool, bool, int, int]:
        role = document.roles[section_of[place]]
        pages = abs(document.sentences[place].page - figure.page)
        # Where figures are gathered at the end, every citation is far from them.
        pages = pages > 2 if citing else pages
        is_aside = role in (Role.RELATED_WORK, Role.BACK_MATTER)
        return is_aside, role is Role.ABSTRACT, pages, -citations[section_of[place]]

    position = min(citing or range(len(section_of)), key=remoteness)
    return Exhibit(at, _thread(section_of[position], Part.IDEA, document), position, merit)


def _prominence(figure: Figure) -> float:
    """A paper keeps coming back to its main result."""
    return 0.15 * min(len(figure.cited_by), 5)


def _illegibility(figure: Figure) -> float:
    """A plot shows its trend at any size, but a table that cannot be read shows nothing."""
    zoom = min(room / side for room, side in zip(_ROOM, figure.size, strict=True))
    shortfall = max(0, _LEGIBLE_LABELS - zoom * (figure.label_size or _USUAL_LABELS))
    return 0.7 * shortfall if figure.kind == "table" else min(0.8, 0.2 * shortfall)
