"""Group statements into the panels of a story, under headings that say what they hold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.write.merit.cues import NO_RESULT_OF_OURS
from postdoc_lib.write.merit.statements import PART_OF_ROLE, Part, Statement
from postdoc_lib.write.panels.topics import Topic, heading, holders, holds, is_telling

MIN_PANELS, USUAL_PANELS = 5, 7
MIN_BULLETS = 2

_MERGES_INTO = (
    (Part.IDEA, Part.METHOD),
    (Part.METHOD, Part.IDEA),
    (Part.METHOD, Part.SETUP),
    (Part.SETUP, Part.METHOD),
    (Part.SETUP, Part.IDEA),
    (Part.DISCUSSION, Part.CONCLUSION),
    (Part.CONCLUSION, Part.DISCUSSION),
    (Part.RESULTS, Part.CONCLUSION),
)
_ESSENTIAL = (Part.PROBLEM, Part.IDEA, Part.RESULTS, Part.CONCLUSION)
_WORTH_A_PANEL = 0.55
_HALVING_COST = 0.25

Panels = dict[Topic, list[Statement]]


def outline(ranked: Sequence[Statement], document: Document) -> Panels:
    """Each panel's statements, best first; the panels in reading order."""
    by_part: Panels = defaultdict(list)
    for statement in ranked:
        by_part[Topic(statement.part)].append(statement)
    _strengthen_results(by_part)
    panels = _merge_thin({topic: found for topic, found in by_part.items() if found})
    while len(panels) < USUAL_PANELS + 1 and (split := _best_split(panels, document)):
        worth, topic, moved = split
        if worth < _WORTH_A_PANEL:
            break
        general = Topic(topic.part)
        panels[general] = [statement for statement in panels[general] if statement not in moved]
        panels[topic] = moved
        if len(panels[general]) < MIN_BULLETS:
            left = [one for one in panels.pop(general) if one.merit >= _WORTH_A_PANEL]
            panels[topic] = sorted(moved + left, key=lambda statement: -statement.merit)
    if Topic(Part.IDEA) not in panels and sum(one.part is Part.METHOD for one in panels) > 1:
        panels = {Topic(Part.IDEA) if k == Topic(Part.METHOD) else k: v for k, v in panels.items()}
    _round_off(panels)
    return dict(sorted(_best_panels(panels).items()))


def _worth(statements: Sequence[Statement]) -> float:
    return sum(statement.merit for statement in statements[:MIN_BULLETS]) / MIN_BULLETS


def _strengthen_results(panels: Panels) -> None:
    """Many papers state a finding in plain words only when they conclude."""
    results = panels[Topic(Part.RESULTS)]
    for lender in (panels[Topic(Part.CONCLUSION)], panels[Topic(Part.DISCUSSION)]):
        findings = (one for one in lender if "finding" in one.cues and "future" not in one.cues)
        for one in [one for one in findings if not NO_RESULT_OF_OURS.search(one.text)]:
            sound = [sum(x.merit >= _WORTH_A_PANEL for x in side) for side in (results, lender)]
            if sound[0] <= MIN_BULLETS < sound[1] and one.merit >= _WORTH_A_PANEL:
                lender.remove(one)
                results.append(replace(one, part=Part.RESULTS))
    results.sort(key=lambda statement: -statement.merit)


def _merge_thin(panels: Panels) -> Panels:
    for part, other in _MERGES_INTO:
        if len(panels.get(Topic(part), ())) in range(1, MIN_BULLETS) and Topic(other) in panels:
            merged = panels[Topic(other)] + panels.pop(Topic(part))
            panels[Topic(other)] = sorted(merged, key=lambda statement: -statement.merit)
    return panels


def _round_off(panels: Panels) -> None:
    """A conclusion of one sentence borrows a claim that the results or the approach can spare."""
    closing = panels.get(Topic(Part.CONCLUSION), [])
    for part in (Part.RESULTS, Part.IDEA):
        lender = panels.get(Topic(part), [])
        spares = [one for one in lender[MIN_BULLETS:] if one.merit >= _WORTH_A_PANEL]
        if spares and closing and sum(one.merit >= 0 for one in closing) < MIN_BULLETS:
            lender.remove(spares[0])
            closing.append(spares[0])
            closing.sort(key=lambda statement: -statement.merit)


def _best_split(panels: Panels, document: Document) -> tuple[float, Topic, list[Statement]] | None:
    """The section that most deserves a panel under its own heading."""
    taken = [topic for topic in panels if topic.section >= 0]
    names = {heading(topic, document).lower() for topic in panels}
    quoted = {one.section for found in panels.values() for one in found}
    spoken_of = {at for section in quoted for at in holders(section, document)}
    splits = []
    for at, (section, role) in enumerate(zip(document.sections, document.roles, strict=True)):
        if role not in (Role.METHOD, Role.RESULTS) or at not in spoken_of:
            continue
        if not is_telling(section.heading, names):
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


def _best_panels(panels: Panels) -> Panels:
    """Those worth printing; then, up to the minimum, a weak one or half of a strong one."""

    def need(topic: Topic) -> float:
        alone = sum(other.part is topic.part for other in panels) == 1
        essential = topic.part in _ESSENTIAL and topic.section < 0
        method = (0.2 if alone else -0.3 * (topic.section < 0)) * (topic.part is Part.METHOD)
        return _worth(panels[topic]) + 2 * essential + method

    sound = [topic for topic, found in panels.items() if found[0].merit > 0 or found[1:]]
    order = sorted(sound if len(sound) > 1 else panels, key=need, reverse=True)
    kept = {topic: panels[topic] for topic in order[:USUAL_PANELS] if need(topic) >= _WORTH_A_PANEL}
    while len(kept) < MIN_PANELS:
        offers = [(need(topic), {topic: panels[topic]}) for topic in order if topic not in kept]
        offers += [
            (_worth(found[MIN_BULLETS:]) - _HALVING_COST, _halved(topic, found))
            for topic, found in kept.items()
            if topic.section < 0
            and topic.part < Part.DISCUSSION
            and len(found) >= 2 * MIN_BULLETS
            and replace(topic, continued=True) not in kept
        ]
        if not offers:
            break
        kept |= max(offers, key=lambda offer: offer[0])[1]
    return kept


def _halved(topic: Topic, found: Sequence[Statement]) -> Panels:
    sound = sum(statement.merit >= _WORTH_A_PANEL for statement in found[:8])
    best = list(found[: max(2 * MIN_BULLETS, sound)])
    if topic.part is not Part.RESULTS:
        best.sort(key=lambda statement: statement.position)
    half = (len(best) + 1) // 2
    halves = {topic: best[:half], replace(topic, continued=True): best[half:]}
    return {key: sorted(half, key=lambda one: -one.merit) for key, half in halves.items()}
