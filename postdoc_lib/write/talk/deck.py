"""Put the planned slides together with a title, an outline, dividers and a conclusion."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from postdoc_lib.model.document import Figure
from postdoc_lib.model.markup import escape
from postdoc_lib.model.phrases import say, whereabouts
from postdoc_lib.model.poster import Bullet, Source
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded, Selection
from postdoc_lib.model.talk import Slide, Talk
from postdoc_lib.write.merit.ranking import pick_takeaway, without_repeats
from postdoc_lib.write.merit.statements import Part, Statement, source_of
from postdoc_lib.write.panels.abbreviations import abbreviations
from postdoc_lib.write.panels.captions import SENTENCE_END
from postdoc_lib.write.panels.emphasis import Emphasis
from postdoc_lib.write.panels.pictures import picture_of
from postdoc_lib.write.sentences.candidates import Candidate
from postdoc_lib.write.sentences.shorten import shorten
from postdoc_lib.write.sentences.standalone import fault_of
from postdoc_lib.write.talk.material import (
    Stage,
    Thread,
    exhibits_of,
    sequel,
    statements_of,
    thread_of,
)
from postdoc_lib.write.talk.planning import Group, joined, plan
from postdoc_lib.write.talk.titles import Titles

_USUAL_SLIDES = 15
_FRAME = 3
"""The title, outline and conclusion slides."""
_DIVIDERS_FROM = 25
_MAX_PARTS = 5
_CLOSING_WORDS = 85
_REPEAT_PENALTY = 1.5
_ROOM_FOR_A_SEQUEL = 45
_OPENING, _ENDING = Thread(Stage.MOTIVATION), Thread(Stage.CLOSING)


def write_talk(
    embedded: Embedded, candidates: Sequence[Candidate], picked: Selection, slides: int | None
) -> tuple[Talk, dict[Bullet, float]]:
    """The talk, and each bullet's merit. Without a count, only slides worth showing are made."""
    document = embedded.document
    ranked = statements_of(embedded, candidates, picked)
    closing = _closing(ranked, embedded)
    rest = _unsaid(ranked, closing, embedded)
    count = (slides or _USUAL_SLIDES) - _FRAME
    divided = count + _FRAME >= _DIVIDERS_FROM

    def cost(groups: Sequence[Group]) -> int:
        parts = {_part(group.thread) for group in groups} - {_OPENING, _ENDING}
        return len(groups) + divided * min(len(parts), _MAX_PARTS - 1)

    exhibits = exhibits_of(document, picked)
    groups = plan(rest, exhibits, embedded, count, cost, -math.inf if slides else -0.8)
    if not slides:
        groups = joined(groups, document)
    elif cost(groups) < count:
        # A short paper and a long talk: points may be made again, in the paper's other words.
        spare = [one for one in ranked if one not in (*rest, *closing)]
        rest += [replace(one, merit=one.merit - _REPEAT_PENALTY) for one in spare]
        groups = plan(rest, exhibits, embedded, count, cost)
    writer = _Writer(embedded)
    language, ending = document.language, say("Conclusions", document.language)
    parts = _parts(groups, writer.titles, language)
    made = [Slide(kind="title"), _outline([*(name for name, _ in parts), ending], language)]
    for name, members in parts:
        if divided and _part(members[0].thread) not in (_OPENING, _ENDING):
            made.append(Slide(kind="section", title=escape(name)))
        made += [writer.slide(group, escape(name)) for group in members]
    made.append(Slide(kind="conclusion", title=ending, bullets=writer.bullets(closing)))
    talk = Talk(
        title=escape(document.title),
        authors=document.authors,
        affiliations=document.affiliations,
        language=language,
        slides=tuple(made),
        abbreviations=abbreviations(document),
    )
    return talk, writer.merits


class _Writer:
    def __init__(self, embedded: Embedded) -> None:
        self._document, self._emphasis = embedded.document, Emphasis(embedded.document)
        self.titles, self.merits = Titles(embedded), dict[Bullet, float]()

    def slide(self, group: Group, section: str) -> Slide:
        title, rest = self.titles(group)
        told = [one.position for one in group.statements if one not in rest.statements]
        figures, said = [], list(rest.statements)
        said.sort(key=lambda one: one.position)
        if group.thread.stage is Stage.APPROACH:
            said.sort(key=lambda one: ("contribution" not in one.cues, -one.merit))
        for one in rest.statements:
            words = sum(other.words for other in said)
            has_room = len(said) + bool(group.exhibit) < 3 and words <= _ROOM_FOR_A_SEQUEL
            if has_room and (following := sequel(one, self._document)):
                said.insert(said.index(one) + 1, following)
        bullets = self.bullets(said)
        if group.exhibit:
            figure = self._document.figures[group.exhibit.figure]
            picture = picture_of(figure, self._document)
            repeats = self.titles.is_caption(title, picture.caption)
            figures = [picture.model_copy(update={"caption": ""}) if repeats else picture]
            bullets = bullets or self._from_caption(figure, picture.caption)
            told += figure.cited_by[:2]
        sources = (source_of(self._document, at) for at in dict.fromkeys(told))
        return Slide(
            title=escape(title),
            section=section,
            bullets=bullets,
            figures=tuple(figures),
            notes="\n".join(
                f"{whereabouts([x], self._document.language)}: {x.quote}" for x in sources
            ),
        )

    def _from_caption(self, figure: Figure, printed: str) -> tuple[Bullet, ...]:
        """Where the text has nothing to set beside a figure, a long caption often has."""
        language, section = self._document.language, figure.label * (not self._document.has_pages)
        made = [
            Bullet(text=escape(text), source=Source(page=figure.page, section=section, quote=said))
            for said in SENTENCE_END.split(figure.caption)[1:]
            if not fault_of(text := shorten(said.rstrip(".") + ".", language), language)
            and escape(text) not in printed
        ]
        self.merits |= dict.fromkeys(made, 0.0)
        return tuple(made[:2])

    def bullets(self, statements: Sequence[Statement]) -> tuple[Bullet, ...]:
        made = {}
        for one in statements:
            bold = escape(self._emphasis(one.text))
            made[Bullet(text=escape(one.text), bold=bold, source=one.source)] = one.merit
        self.merits |= made
        return tuple(made)


def _closing(ranked: Sequence[Statement], embedded: Embedded) -> list[Statement]:
    """The takeaway, the best of the paper's conclusions, and last what is still to do."""
    roles = embedded.document.roles
    ranked = [one for one in ranked if roles[one.section] is not Role.RELATED_WORK] or ranked
    takeaway = pick_takeaway(ranked, embedded)

    def fitness(one: Statement) -> float:
        concludes = roles[one.section] is Role.CONCLUSION
        return one.merit + 0.5 * concludes + 0.3 * (one.part is Part.CONCLUSION)

    late = sorted((one for one in ranked if one.part >= Part.RESULTS), key=fitness, reverse=True)
    chosen, room = list[Statement](), _CLOSING_WORDS - takeaway.words
    for one in without_repeats(late[:12], [takeaway], embedded):
        if len(chosen) < 3 and one.words <= room and fitness(one) > 0:
            chosen.append(one)
            room -= one.words
    chosen.sort(key=lambda one: ("future" in one.cues, one.position))
    return [takeaway, *chosen]


def _unsaid(
    ranked: Sequence[Statement], closing: Sequence[Statement], embedded: Embedded
) -> list[Statement]:
    """The conclusion may repeat the start of the talk, but not the slides just before it."""
    rest = [one for one in ranked if one not in closing]
    late = [one for one in rest if thread_of(one, embedded.document).stage > Stage.BODY]
    early = without_repeats([one for one in rest if one not in late], [], embedded)
    return [*early, *without_repeats(late, closing, embedded)]


def _part(thread: Thread) -> Thread:
    """The threads before the paper's body make one part of the talk, as do those after it."""
    if thread.stage is Stage.BODY:
        return thread
    return _OPENING if thread.stage < Stage.BODY else _ENDING


def _parts(groups: Sequence[Group], titles: Titles, language: str) -> list[tuple[str, list[Group]]]:
    """Named runs of slides. The shortest neighbours are joined until an outline can list them."""
    runs = {part: list(run) for part, run in groupby(groups, lambda group: _part(group.thread))}
    body = [runs[part] for part in runs if part.stage is Stage.BODY]
    while len(body) >= _MAX_PARTS:
        at = min(range(len(body) - 1), key=lambda at: len(body[at]) + len(body[at + 1]))
        body[at : at + 2] = [body[at] + body[at + 1]]

    def name(run: Sequence[Group]) -> str:
        largest = Counter(group.thread for group in run).most_common(2)
        first, *second = map(titles.of_thread, sorted(thread for thread, _ in largest))
        both = " · ".join([first, *second])
        return both if len(both) <= 70 else titles.of_thread(largest[0][0])

    opening, ending = runs.get(_OPENING, []), runs.get(_ENDING, [])
    parts = [
        (say("Introduction", language), opening),
        *((name(run), run) for run in body),
        (say("Conclusions", language), ending),
    ]
    return [(title, run) for title, run in parts if run]


def _outline(names: Sequence[str], language: str) -> Slide:
    listed = list(dict.fromkeys(names))[:_MAX_PARTS]
    bullets = tuple(Bullet(text=escape(name)) for name in listed)
    return Slide(kind="outline", title=say("Outline", language), bullets=bullets)
