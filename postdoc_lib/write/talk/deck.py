"""Put the planned slides together with a title, an outline, dividers and a conclusion."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from postdoc_lib.model.document import Document
from postdoc_lib.model.markup import escape
from postdoc_lib.model.poster import Bullet
from postdoc_lib.model.selection import Embedded, Selection
from postdoc_lib.model.talk import Slide, Talk
from postdoc_lib.write import cues
from postdoc_lib.write.abbreviations import abbreviations
from postdoc_lib.write.candidates import Candidate
from postdoc_lib.write.emphasis import Emphasis
from postdoc_lib.write.pictures import picture_of
from postdoc_lib.write.ranking import pick_takeaway, without_repeats
from postdoc_lib.write.statements import Part, Statement
from postdoc_lib.write.talk.material import Stage, Thread, exhibits_of, statements_of, thread_of
from postdoc_lib.write.talk.planning import Group, plan
from postdoc_lib.write.talk.titles import Titles

_USUAL_SLIDES = 15
_FRAME = 3
"""The title, outline and conclusion slides."""
_DIVIDERS_FROM = 25
_MAX_PARTS = 5
_CLOSING_WORDS = 85
_OPENING, _ENDING = Thread(Stage.MOTIVATION), Thread(Stage.CLOSING)


def write_talk(
    embedded: Embedded, candidates: Sequence[Candidate], picked: Selection, slides: int | None
) -> tuple[Talk, dict[Bullet, float]]:
    """The talk, and each bullet's merit. Without a count, only slides worth showing are made."""
    document = embedded.document
    ranked = statements_of(embedded, candidates, picked)
    closing = _closing(ranked, embedded)
    rest = without_repeats([one for one in ranked if one not in closing], closing, embedded)
    count = (slides or _USUAL_SLIDES) - _FRAME
    divided = count + _FRAME >= _DIVIDERS_FROM

    def cost(groups: Sequence[Group]) -> int:
        parts = {_part(group.thread) for group in groups} - {_OPENING, _ENDING}
        return len(groups) + divided * min(len(parts), _MAX_PARTS - 1)

    exhibits = exhibits_of(document, picked)
    groups = plan(rest, exhibits, embedded, count, cost, -math.inf if slides else -0.3)
    writer = _Writer(document)
    parts = _parts(groups, writer.titles)
    made = [Slide(kind="title"), _outline([name for name, _ in parts])]
    for name, members in parts:
        if divided and _part(members[0].thread) not in (_OPENING, _ENDING):
            made.append(Slide(kind="section", title=escape(name)))
        made += [writer.slide(group, escape(name)) for group in members]
    made.append(Slide(kind="conclusion", title="Conclusions", bullets=writer.bullets(closing)))
    talk = Talk(
        title=escape(document.title),
        authors=document.authors,
        affiliations=document.affiliations,
        slides=tuple(made),
        abbreviations=abbreviations(document),
    )
    return talk, writer.merits


class _Writer:
    def __init__(self, document: Document) -> None:
        self._document, self._emphasis = document, Emphasis(document)
        self.titles, self.merits = Titles(document), dict[Bullet, float]()

    def slide(self, group: Group, section: str) -> Slide:
        title, rest = self.titles(group)
        told = [one.position for one in group.statements if one not in rest.statements]
        figures = []
        if group.exhibit:
            figure = self._document.figures[group.exhibit.figure]
            picture = picture_of(figure, self._document)
            repeats = self.titles.is_caption(title, picture.caption)
            figures = [picture.model_copy(update={"caption": ""}) if repeats else picture]
            told += figure.cited_by[:2]
        sentences = (self._document.sentences[at] for at in dict.fromkeys(told))
        return Slide(
            title=escape(title),
            section=section,
            bullets=self.bullets(sorted(rest.statements, key=lambda one: one.position)),
            figures=tuple(figures),
            notes="\n".join(f"p. {one.page}: {one.text}" for one in sentences),
        )

    def bullets(self, statements: Sequence[Statement]) -> tuple[Bullet, ...]:
        made = {}
        for one in statements:
            bold = escape(self._emphasis(one.text))
            made[Bullet(text=escape(one.text), bold=bold, source=one.source)] = one.merit
        self.merits |= made
        return tuple(made)


def _closing(ranked: Sequence[Statement], embedded: Embedded) -> list[Statement]:
    """The takeaway, the best of the paper's conclusions, and last what is still to do."""
    takeaway = pick_takeaway(ranked, embedded)

    def fitness(one: Statement) -> float:
        concludes = thread_of(one.section, one.part, embedded.document) == _ENDING
        return one.merit + 0.5 * concludes + 0.3 * (one.part is Part.CONCLUSION)

    late = sorted((one for one in ranked if one.part >= Part.RESULTS), key=fitness, reverse=True)
    chosen, room = [], _CLOSING_WORDS - len(takeaway.text.split())
    for one in without_repeats(late[:12], [takeaway], embedded):
        if len(chosen) < 3 and len(one.text.split()) <= room and fitness(one) > 0:
            chosen.append(one)
            room -= len(one.text.split())
    chosen.sort(key=lambda one: (bool(cues.FUTURE.search(one.text)), one.position))
    return [takeaway, *chosen]


def _part(thread: Thread) -> Thread:
    """The threads before the paper's body make one part of the talk, as do those after it."""
    if thread.stage is Stage.BODY:
        return thread
    return _OPENING if thread.stage < Stage.BODY else _ENDING


def _parts(groups: Sequence[Group], titles: Titles) -> list[tuple[str, list[Group]]]:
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
        ("Introduction", opening),
        *((name(run), run) for run in body),
        ("Conclusions", ending),
    ]
    return [(title, run) for title, run in parts if run]


def _outline(names: Sequence[str]) -> Slide:
    listed = list(dict.fromkeys([*names, "Conclusions"]))[:_MAX_PARTS]
    bullets = tuple(Bullet(text=escape(name)) for name in listed)
    return Slide(kind="outline", title="Outline", bullets=bullets)
