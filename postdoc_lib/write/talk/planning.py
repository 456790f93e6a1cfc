"""Share statements and figures out over an exact number of slides.

Any of them can anchor a slide, which then gathers the best statements near it. Each step adds the
most valuable such slide or, once the paper runs thin, spreads a full slide over two.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded
from postdoc_lib.write.merit.statements import Part, Statement
from postdoc_lib.write.talk.material import Exhibit, Stage, Thread, thread_of

# What a slide's first, second, ... bullet adds to its value: alone, and beside a figure.
_SHARES, _SHARES_BY_A_FIGURE = (0.9, 0.7, 0.4, 0.2), (0.4, 0.25, 0.1)
_WORDS, _WORDS_BY_A_FIGURE = 72, 50
_WORTH_SAYING = 0.7
"""Added to merit, so that any statement fit for a slide counts for more than nothing."""
_OPENING_BONUS = {Stage.MOTIVATION: 4.0, Stage.APPROACH: 3.0, Stage.BODY: 0.4}
_FIRST_FIGURE_BONUS = 0.8
_SAME_MEANING = 0.88
_CROWDING = 0.9
_SUMMARY_DISCOUNT = 0.55
"""Sentences that sum up a paper are its best, but a talk cannot be made of those alone."""


@dataclass(frozen=True)
class Group:
    """A slide to be."""

    thread: Thread
    statements: tuple[Statement, ...]
    """The best first."""
    exhibit: Exhibit | None = None

    @property
    def place(self) -> tuple[Thread, float]:
        if self.exhibit:
            return self.thread, self.exhibit.position + self.exhibit.figure / 1000
        return self.thread, median(one.position for one in self.statements)


Move = tuple[float, tuple[Group, ...], Group | None]
"""Its value, the slides that it adds, and the slide that they replace."""


def plan(
    statements: Sequence[Statement],
    exhibits: Sequence[Exhibit],
    embedded: Embedded,
    count: int,
    cost: Callable[[Sequence[Group]], int] = len,
    least_value: float = -np.inf,
) -> list[Group]:
    """Groups in the order of the talk, whose `cost` in slides is `count` if the paper allows."""
    planner, groups = _Planner(statements, exhibits, embedded, count), list[Group]()
    while cost(groups) < count:
        moves = sorted([*planner.additions(groups), *_splits(groups)], key=lambda move: -move[0])
        outcomes = (
            [*(group for group in groups if group is not replaced), *added]
            for value, added, replaced in moves
            if value >= least_value
        )
        if (best := next((one for one in outcomes if cost(one) <= count), None)) is None:
            break
        groups = best
    return sorted(groups, key=lambda group: group.place)


def joined(groups: Sequence[Group], document: Document) -> list[Group]:
    """Neighbours from one section become one slide, where that has room for both."""
    kept: list[Group] = []
    for group in groups:
        pair = [*kept[-1:], group]
        said = [one for each in pair for one in each.statements]
        alike = len({(each.thread, document.section_of[int(each.place[1])]) for each in pair}) == 1
        fits = len(said) <= len(_SHARES) and sum(one.words for one in said) <= _WORDS
        if kept and alike and fits and not any(each.exhibit for each in pair):
            kept[-1] = Group(group.thread, tuple(sorted(said, key=lambda one: -one.merit)))
        else:
            kept.append(group)
    return kept


class _Planner:
    def __init__(
        self,
        statements: Sequence[Statement],
        exhibits: Sequence[Exhibit],
        embedded: Embedded,
        count: int,
    ) -> None:
        self._statements, self._exhibits, self._embedded = statements, exhibits, embedded
        document = embedded.document
        self._threads = [thread_of(one, document) for one in statements]
        self._threads += [one.thread for one in exhibits]
        self._gains = self._affinities() + [one.merit + _WORTH_SAYING for one in statements]
        vectors = embedded.sentences[[one.position for one in statements]]
        self._twins = vectors @ vectors.T > _SAME_MEANING
        # Each thread's fair share of the slides grows with what it has to say, but more slowly.
        mass = Counter[Thread]()
        for thread, one in zip(self._threads, statements, strict=False):
            mass[thread] += 3 if one.merit > 0 and thread.stage is not Stage.FINDINGS else 1
        for exhibit in exhibits:
            mass[exhibit.thread] += 9 if exhibit.merit > 0 else 7
        total = sum(size**0.7 for size in mass.values())
        self._quota = {thread: count * size**0.7 / total for thread, size in mass.items()}

    def additions(self, groups: Sequence[Group]) -> Iterator[Move]:
        said = {one.position for group in groups for one in group.statements}
        shown = {group.exhibit for group in groups}
        free = np.array([one.position not in said for one in self._statements], bool)
        gains = np.where(free, self._gains - 1.5 * self._twins[~free].any(axis=0), -np.inf)
        best = np.argsort(-gains, axis=1, kind="stable")[:, : 2 * len(_SHARES)].tolist()
        in_thread = Counter(group.thread for group in groups)
        in_section = Counter(self._section(group) for group in groups)
        pictured = {group.thread for group in groups if group.exhibit}
        unused = [*free, *(one not in shown for one in self._exhibits)]
        for anchor in np.flatnonzero(unused).tolist():
            value, group = self._gather(anchor, best[anchor], gains[anchor])
            before = in_thread[group.thread]
            value -= _CROWDING * before / max(self._quota[group.thread], 0.7)
            value -= 0.05 * in_section[self._section(group)]
            value += 0 if before else self._opening_bonus(group.thread)
            value += _FIRST_FIGURE_BONUS * bool(group.exhibit and group.thread not in pictured)
            yield value, (group,), None

    def _gather(
        self, anchor: int, best: list[int], gains: NDArray[np.float64]
    ) -> tuple[float, Group]:
        number = anchor - len(self._statements)
        exhibit = self._exhibits[number] if number >= 0 else None
        shares, room = (_SHARES_BY_A_FIGURE, _WORDS_BY_A_FIGURE) if exhibit else (_SHARES, _WORDS)
        members: list[int] = []
        for at in dict.fromkeys(best if exhibit else [anchor, *best]):
            words = self._statements[at].words
            if at == anchor or (gains[at] > 0 and words <= room and len(members) < len(shares)):
                members.append(at)
                room -= words
        members.sort(key=lambda at: -gains[at])
        value = sum(share * gains[at] for share, at in zip(shares, members, strict=False))
        value *= 1 if self._threads[anchor].stage is Stage.BODY else _SUMMARY_DISCOUNT
        value += 1.9 * exhibit.merit if exhibit else -0.6 * (len(members) == 1)
        chosen = tuple(self._statements[at] for at in members)
        return float(value), Group(self._threads[anchor], chosen, exhibit)

    def _affinities(self) -> NDArray[np.float64]:
        """How well each statement (column) goes with each anchor (row)."""
        embedded, document = self._embedded, self._embedded.document
        said = [one.position for one in self._statements]
        places = [*said, *(one.position for one in self._exhibits)]
        figures = embedded.figures[[one.figure for one in self._exhibits]]
        alike = np.vstack([embedded.sentences[said], figures]) @ embedded.sentences[said].T

        def same(keys: Sequence[object]) -> NDArray[np.bool_]:
            numbers: dict[object, int] = {}
            column = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
            equal: NDArray[np.bool_] = column[:, None] == column[: len(said)]
            return equal

        after = -np.subtract.outer(places, said)
        same_section = same([document.section_of[at] for at in places])
        nearness = (
            0.4 * same_section
            + 0.2 * same([document.sentences[at].paragraph for at in places])
            - 0.3 * np.log1p(np.abs(after) / 8)
            - 0.3
        )
        # The abstract and the introduction tell one story, however far apart its sentences are.
        local = np.array([thread.stage in (Stage.BODY, Stage.CLOSING) for thread in self._threads])
        affinity = np.minimum(1.5 * (alike - 0.5), 0.3) + np.where(local[:, None], nearness, 0)
        # Beside a figure, a fine statement about something else is worse than none.
        is_commentary = (after >= -1) & (after <= 6)
        # What is said of another figure, or in another section, can be false of this one.
        is_foreign = is_commentary[len(said) :].any(axis=0) | ~same_section
        unlike = np.minimum(4 * (alike - 0.65), 0)
        on_topic = np.where(is_commentary & same_section, 0.4, unlike - 1.3 * is_foreign)
        affinity[len(said) :] += on_topic[len(said) :]
        affinity[len(said) :] += [0.3 * (one.part is Part.RESULTS) for one in self._statements]
        return np.where(same(self._threads), affinity, -np.inf)

    def _opening_bonus(self, thread: Thread) -> float:
        roles = self._embedded.document.roles
        shows_results = thread.stage is Stage.BODY and roles[thread.chapter] is Role.RESULTS
        return _OPENING_BONUS.get(thread.stage, 0.0) + shows_results

    def _section(self, group: Group) -> int:
        return self._embedded.document.section_of[int(group.place[1])]


def _splits(groups: Sequence[Group]) -> Iterator[Move]:
    for group in groups:
        said = group.statements
        if group.exhibit and said:
            halves = Group(group.thread, (), group.exhibit), Group(group.thread, said)
            yield -2.4 + 0.45 * len(said), halves, group
        elif len(said) > 1:
            early = [one for one in said if one.position < median(one.position for one in said)]
            late = [one for one in said if one not in early]
            halves = Group(group.thread, tuple(early)), Group(group.thread, tuple(late))
            yield -3.4 + 0.6 * len(said), halves, group
