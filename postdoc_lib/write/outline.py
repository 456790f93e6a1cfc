"""Group statements into the panels of a story, under headings that say what they hold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.write.statements import PART_OF_ROLE, Part, Statement
from postdoc_lib.write.topics import Topic, heading, holds, is_telling

MIN_PANELS, USUAL_PANELS = 5, 7
MIN_BULLETS = 2

_MERGES_INTO = (
    (Part.IDEA, Part.METHOD),
    (Part.METHOD, Part.IDEA),
    (Part.METHOD, Part.SETUP),
    (Part.SETUP, Part.METHOD),
    (Part.SETUP, Part.RESULTS),
    (Part.DISCUSSION, Part.CONCLUSION),
    (Part.CONCLUSION, Part.DISCUSSION),
    (Part.RESULTS, Part.CONCLUSION),
    (Part.CONCLUSION, Part.RESULTS),
)
_ESSENTIAL = (Part.PROBLEM, Part.IDEA, Part.RESULTS, Part.CONCLUSION)
_WORTH_A_PANEL = 0.4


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
    if Topic(Part.IDEA) not in panels and sum(one.part is Part.METHOD for one in panels) > 1:
        panels = {Topic(Part.IDEA) if k == Topic(Part.METHOD) else k: v for k, v in panels.items()}
    return dict(sorted(_drop_weak(_halve_until_enough(panels)).items()))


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
        if role not in (Role.METHOD, Role.RESULTS) or not is_telling(section.heading, names):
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


def _halve_until_enough(panels: dict[Topic, list[Statement]]) -> dict[Topic, list[Statement]]:
    """A short paper, or one without headings, has too few sections to name its panels."""
    halvable = [
        topic
        for topic, found in panels.items()
        if topic.section < 0 and len(found) >= 2 * MIN_BULLETS
    ]
    halvable.sort(key=lambda topic: -_worth(panels[topic][MIN_BULLETS:]))
    for topic in halvable[: max(0, MIN_PANELS - len(panels))]:
        best = panels[topic][:8]
        if topic.part is not Part.RESULTS:
            best.sort(key=lambda statement: statement.position)
        half = (len(best) + 1) // 2
        for key, found in ((topic, best[:half]), (replace(topic, continued=True), best[half:])):
            panels[key] = sorted(found, key=lambda statement: -statement.merit)
    return panels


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
