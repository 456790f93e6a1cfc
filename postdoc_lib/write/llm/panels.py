"""Shape the model's topics into a whole poster, with the paper's sentences where it falls short."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from postdoc_lib.model.poster import Bullet

FEWEST_PANELS, MOST_PANELS = 5, 8
FEWEST_BULLETS, MOST_BULLETS = 2, 5
# A reply with less than this share of the words that fit is filled up, with some to spare.
_ENOUGH, _AMPLE = 0.9, 1.1


@dataclass(frozen=True)
class Entry:
    bullet: Bullet
    sources: tuple[int, ...]
    """Positions among the sentences sent, the closest first."""
    home: int
    """The extractive panel that holds its closest source."""
    rank: int
    is_added: bool = False
    """The model wrote nothing in its place."""


@dataclass(eq=False)
class Group:
    """A panel to be."""

    heading: str
    entries: list[Entry] = field(default_factory=list)

    @property
    def home(self) -> int:
        return Counter(entry.home for entry in self.entries).most_common(1)[0][0]

    @property
    def sources(self) -> list[int]:
        return [at for entry in self.entries for at in entry.sources]


def completed(groups: Sequence[Group], extractive: Sequence[Entry], words: int) -> list[Group]:
    """The whole story in order, in about so many words if the paper's sentences allow."""
    groups = _with_every_part([group for group in groups if group.entries], extractive)
    while len(groups) > MOST_PANELS:
        _merge(groups, range(len(groups) - 1))
    for group in groups:
        best = sorted(group.entries, key=lambda entry: entry.rank)[:MOST_BULLETS]
        group.entries = [entry for entry in group.entries if entry in best]
    wanted = 0 if _words(groups) >= _ENOUGH * words else _AMPLE * words
    for spare in _unused(extractive, groups):
        is_short = _words(groups) < wanted
        room = math.inf if spare.bullet.pinned else MOST_BULLETS if is_short else FEWEST_BULLETS
        if taker := next((g for g in heirs(spare.home, groups) if len(g.entries) < room), None):
            taker.entries.append(spare)
    for group in groups:
        _take_back(group, groups)
    while len(groups) > FEWEST_PANELS and (places := _lone_bullets(groups)):
        _merge(groups, places)
    return groups


def heirs(home: int, groups: Sequence[Group]) -> list[Group]:
    """The groups that took over an extractive panel's sentences, or else the one nearest to it."""
    shares = {group: sum(entry.home == home for entry in group.entries) for group in groups}
    ranked = sorted(groups, key=lambda group: (-shares[group], abs(group.home - home)))
    return [group for group in ranked if shares[group]] or ranked[:1]


def _with_every_part(groups: list[Group], extractive: Sequence[Entry]) -> list[Group]:
    """Brings back each panel that was left out, and those lumped together while there are few."""
    for home in sorted({entry.home for entry in extractive}):
        if any(group.home == home for group in groups):
            continue
        lumped = [entry for group in groups for entry in group.entries if entry.home == home]
        overfull = any(len(g.entries) > MOST_BULLETS for g in heirs(home, groups))
        if lumped and (len(groups) < FEWEST_PANELS or overfull):
            for group in groups:
                group.entries = [entry for entry in group.entries if entry.home != home]
            groups.append(Group("", lumped))
        elif not lumped and (spares := [e for e in _unused(extractive, groups) if e.home == home]):
            groups.append(Group("", spares[:1]))
    return sorted(groups, key=lambda group: group.home)


def _words(groups: Sequence[Group]) -> int:
    return sum(len(entry.bullet.text.split()) for group in groups for entry in group.entries)


def _unused(extractive: Sequence[Entry], groups: Sequence[Group]) -> list[Entry]:
    used = {at for group in groups for at in group.sources}
    return sorted((e for e in extractive if e.sources[0] not in used), key=lambda e: e.rank)


def _take_back(thin: Group, groups: Sequence[Group]) -> None:
    """Fills a group that is too small with bullets on its subject that stand elsewhere."""
    for other in groups:
        for entry in [entry for entry in other.entries if entry.home == thin.home]:
            if len(thin.entries) < FEWEST_BULLETS < len(other.entries):
                other.entries.remove(entry)
                thin.entries.append(entry)


def _lone_bullets(groups: Sequence[Group]) -> list[int]:
    """Where a group is too small for a panel, and would fit in one with its neighbour."""
    sizes = enumerate(pairwise(len(group.entries) for group in groups))
    return [at for at, two in sizes if min(two) < FEWEST_BULLETS and sum(two) <= MOST_BULLETS]


def _merge(groups: list[Group], places: Iterable[int]) -> None:
    """Joins the group at one of these places with the next: small ones on one subject first."""

    def cost(at: int) -> tuple[bool, int]:
        first, second = groups[at : at + 2]
        return first.home != second.home, len(first.entries) + len(second.entries)

    at = min(places, key=cost)
    groups[at : at + 2] = [Group("", groups[at].entries + groups[at + 1].entries)]
