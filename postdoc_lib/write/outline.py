"""Group statements into the panels of a story, under headings that say what they hold."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded, Vectors
from postdoc_lib.write.statements import PART_OF_ROLE, Part, Statement

MIN_PANELS, USUAL_PANELS = 5, 7
MIN_BULLETS = 2

_HEADINGS = {
    Part.PROBLEM: "Motivation",
    Part.IDEA: "Approach",
    Part.METHOD: "Method",
    Part.SETUP: "Study Design",
    Part.RESULTS: "Key Results",
    Part.DISCUSSION: "Discussion",
    Part.CONCLUSION: "Conclusions",
}
_MERGES_INTO = (
    (Part.IDEA, Part.METHOD),
    (Part.METHOD, Part.IDEA),
    (Part.METHOD, Part.SETUP),
    (Part.SETUP, Part.METHOD),
    (Part.SETUP, Part.RESULTS),
    (Part.DISCUSSION, Part.CONCLUSION),
    (Part.CONCLUSION, Part.DISCUSSION),
)
_ESSENTIAL = (Part.PROBLEM, Part.IDEA, Part.RESULTS, Part.CONCLUSION)
_SAYS_NOTHING = re.compile(
    r"(?i)^(?:(?:the|our|proposed|experimental|empirical|main|overall|general|other|further|and"
    r"|additional|materials?|methods?|methodology|approach|results?|experiments?|evaluations?"
    r"|discussions?|analysis|overview|notations?|definitions?|preliminaries|background|summary"
    r"|introduction|examples?|remarks?|details?|study|statistical|statistics|\d+)\W*)*$"
)
_MAX_HEADING_WORDS = 7
_WORTH_A_PANEL = 0.4


@dataclass(frozen=True, order=True)
class Topic:
    """A panel to be: a whole part of the story, or one of the paper's sections within it."""

    part: Part
    section: int = -1


def outline(ranked: Sequence[Statement], document: Document) -> dict[Topic, list[Statement]]:
    """Each panel's statements, best first; the panels in reading order."""
    by_part: dict[Topic, list[Statement]] = defaultdict(list)
    for statement in ranked:
        by_part[Topic(statement.part)].append(statement)
    panels = _merge_thin(dict(by_part))
    while len(panels) < USUAL_PANELS + 1 and (split := _best_split(panels, document)):
        worth, topic, moved = split
        if len(panels) >= MIN_PANELS and worth < _WORTH_A_PANEL:
            break
        general = Topic(topic.part)
        panels[general] = [statement for statement in panels[general] if statement not in moved]
        panels[topic] = moved
        if len(panels[general]) < MIN_BULLETS:
            del panels[general]
    return dict(sorted(_drop_weak(panels).items()))


def heading(topic: Topic, document: Document) -> str:
    if topic.section >= 0:
        return _as_heading(document.sections[topic.section].heading)
    return _HEADINGS[topic.part]


def holds(topic: Topic, section: int, document: Document) -> bool:
    """Whether a section is the topic's own or lies under it."""
    level = document.sections[topic.section].level
    between = document.sections[topic.section + 1 : section + 1]
    return 0 <= topic.section <= section and all(inner.level > level for inner in between)


def closest_topic(
    vector: Vectors,
    sections: Sequence[int],
    part: Part,
    panels: Mapping[Topic, Sequence[Statement]],
    embedded: Embedded,
) -> Topic:
    """The panel made from one of these sections, or else the most alike in that part."""

    def affinity(topic: Topic) -> float:
        positions = [statement.position for statement in panels[topic][:4]]
        own_section = any(holds(topic, section, embedded.document) for section in sections)
        other_section = topic.section >= 0 and not own_section
        return (
            float(max(embedded.sentences[positions] @ vector))
            + 0.6 * own_section
            - 0.3 * other_section
            - 0.7 * abs(topic.part - part)
            - 2.0 * ((topic.part >= Part.RESULTS) != (part >= Part.RESULTS))
        )

    return max(panels, key=affinity)


def _worth(statements: Sequence[Statement]) -> float:
    return sum(statement.merit for statement in statements[:3]) / 3


def _merge_thin(panels: dict[Topic, list[Statement]]) -> dict[Topic, list[Statement]]:
    for part, other in _MERGES_INTO:
        if len(panels.get(Topic(part), ())) in range(1, MIN_BULLETS) and Topic(other) in panels:
            merged = panels[Topic(other)] + panels.pop(Topic(part))
            panels[Topic(other)] = sorted(merged, key=lambda statement: -statement.merit)
    return panels


def _best_split(
    panels: dict[Topic, list[Statement]], document: Document
) -> tuple[float, Topic, list[Statement]] | None:
    """The section that most deserves a panel under its own heading."""
    taken = [topic for topic in panels if topic.section >= 0]
    names = {heading(topic, document).lower() for topic in panels}
    splits = []
    for at, (section, role) in enumerate(zip(document.sections, document.roles, strict=True)):
        if role not in (Role.METHOD, Role.RESULTS) or not _is_telling(section.heading, names):
            continue
        topic = Topic(PART_OF_ROLE[role], at)
        pool = panels.get(Topic(topic.part), [])
        moved = [statement for statement in pool if holds(topic, statement.section, document)]
        left = [statement for statement in pool if statement not in moved]
        keeps_results = topic.part is Part.METHOD or _worth(left) >= _WORTH_A_PANEL
        if len(moved) >= MIN_BULLETS and keeps_results and not _swallows(topic, moved, document):
            siblings = sum(other.part is topic.part for other in taken)
            splits.append((_worth(moved) - 0.12 * siblings, topic, moved))
    return max(splits, key=lambda split: split[0], default=None)


def _swallows(topic: Topic, moved: Sequence[Statement], document: Document) -> bool:
    """A chapter that is nearly the whole method reads better as its subsections."""
    chapters = {document.chapter_of[at] for at, r in enumerate(document.roles) if r is Role.METHOD}
    sections = {statement.section for statement in moved}
    return chapters == {topic.section} and len(sections) > 2


def _is_telling(title: str, taken: set[str]) -> bool:
    return (
        not _SAYS_NOTHING.match(title)
        and len(title.split()) <= _MAX_HEADING_WORDS
        and _as_heading(title).lower() not in taken
        and not re.search(r"[\[\]=_^{}]|(?i:\b(?:theorem|lemma|proof|figure|table)\b)", title)
    )


def _drop_weak(panels: dict[Topic, list[Statement]]) -> dict[Topic, list[Statement]]:
    def need(topic: Topic) -> float:
        alone = sum(other.part is topic.part for other in panels) == 1
        essential = topic.part in _ESSENTIAL and topic.section < 0
        leftovers = topic == Topic(Part.METHOD) and not alone
        return (
            _worth(panels[topic])
            + essential
            + 0.3 * (alone and topic.part is Part.METHOD)
            - 0.5 * leftovers
        )

    while len(panels) > MIN_PANELS:
        weakest = min(panels, key=need)
        if len(panels) <= USUAL_PANELS and need(weakest) >= _WORTH_A_PANEL:
            break
        del panels[weakest]
    return panels


_SMALL_WORDS = frozenset(
    [
        "a",
        "an",
        "and",
        "as",
        "at",
        "by",
        "for",
        "from",
        "in",
        "into",
        "of",
        "on",
        "or",
        "over",
        "the",
        "to",
        "via",
        "vs",
        "vs.",
        "with",
    ]
)


def _as_heading(title: str) -> str:
    words = (title.lower() if title.isupper() and len(title) > 5 else title).rstrip(".:").split()
    return " ".join(
        word.lower()
        if at and word.lower() in _SMALL_WORDS and word != "A" and not words[at - 1].endswith(":")
        else word[0].upper() + word[1:]
        if word.islower() and word.isascii() and not re.match(r"\w-", word)
        else word
        for at, word in enumerate(words)
    )
