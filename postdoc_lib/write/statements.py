"""The sentences that could be bullets: shortened, given their part in the story, and weighed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from postdoc_lib.model.document import Document, Section, Sentence
from postdoc_lib.model.poster import Source
from postdoc_lib.model.roles import Role
from postdoc_lib.write import cues
from postdoc_lib.write.shorten import COMFORTABLE_WORDS, shorten
from postdoc_lib.write.standalone import fault_of


class Part(IntEnum):
    """The parts of a poster's story, in order."""

    PROBLEM = 0
    IDEA = 1
    METHOD = 2
    SETUP = 3
    RESULTS = 4
    DISCUSSION = 5
    CONCLUSION = 6


PART_OF_ROLE = {
    Role.METHOD: Part.METHOD,
    Role.SETUP: Part.SETUP,
    Role.RESULTS: Part.RESULTS,
    Role.DISCUSSION: Part.DISCUSSION,
    Role.CONCLUSION: Part.CONCLUSION,
}


@dataclass(frozen=True)
class Statement:
    position: int
    """In `Document.sentences`."""
    section: int
    text: str
    source: Source
    part: Part
    merit: float
    """How well it would read in its part of a poster; 0 is ordinary."""


def find_statements(document: Document) -> list[Statement]:
    statements, position = [], 0
    for at, (section, role) in enumerate(zip(document.sections, document.roles, strict=True)):
        if role not in (Role.RELATED_WORK, Role.BACK_MATTER):
            for offset, (sentence, part, context) in enumerate(_in_context(section, role)):
                text = "" if sentence.has_math else shorten(sentence.text)
                if fault_of(text) is None:
                    source = Source(page=sentence.page, quote=sentence.text)
                    merit = context + _merit(text, sentence.text, part)
                    statements.append(Statement(position + offset, at, text, source, part, merit))
        position += len(section.sentences)
    return statements


def _in_context(section: Section, role: Role) -> Iterator[tuple[Sentence, Part, float]]:
    """Each sentence with its part, and what its place in the paragraph adds to its merit."""
    paragraph, ours, theirs, found = None, False, False, False
    for sentence in section.sentences:
        opens = sentence.paragraph != paragraph
        if opens and role is not Role.ABSTRACT:
            ours, theirs, found = False, False, False
        paragraph, text = sentence.paragraph, sentence.text
        own = bool(cues.OWN_WORK.search(text))
        theirs = not own and (theirs or bool(cues.OTHERS_WORK.search(text)))
        ours = ours or own
        if role in PART_OF_ROLE:
            part = _body_part(text, PART_OF_ROLE[role])
        else:
            found = ours and (_reports(text) or (found and not cues.CONTRIBUTION.search(text)))
            part = Part.RESULTS if found else Part.IDEA if ours else Part.PROBLEM
        # Out of context, a sentence about someone else's method would pass for ours.
        yield sentence, part, 0.3 * (role is Role.ABSTRACT) + 0.1 * opens - 0.8 * theirs


def _body_part(text: str, part: Part) -> Part:
    describes_setup = cues.SETUP.search(text) and not cues.FINDING.search(text)
    return Part.SETUP if part is Part.RESULTS and describes_setup else part


def _reports(text: str) -> bool:
    evidence = re.search(
        r"(?i)\b(?:results?|experiment\w*|outperform\w*|found|data ?sets?)\b", text
    )
    return bool(
        cues.FINDING.search(text)
        and (evidence or cues.QUANTITY.search(text))
        and not cues.CONTRIBUTION.search(text)
    )


def _merit(text: str, original: str, part: Part) -> float:
    words = len(text.split())
    unbracketed = re.sub(r"\([A-Z][\w-]*\)", "", text)
    return (
        _fit_to_part(text, original, part)
        - 0.06 * max(0, words - COMFORTABLE_WORDS)
        - 0.08 * max(0, 12 - words)
        - 0.7 * bool(cues.ANNOUNCES.search(text))
        - 0.35 * len(cues.LEANS_ON_CONTEXT.findall(text))
        - 0.5 * bool(cues.HOUSEKEEPING.search(text))
        - 0.12 * unbracketed.count("(")
        - 0.3 * (text.endswith("?") and part is not Part.PROBLEM)
    )


def _fit_to_part(text: str, original: str, part: Part) -> float:
    finding, quantity = bool(cues.FINDING.search(text)), bool(cues.QUANTITY.search(text))
    own = bool(cues.OWN_WORK.search(text))
    match part:
        case Part.PROBLEM:
            return 0.25 * bool(cues.PROBLEM.search(original))
        case Part.IDEA | Part.METHOD:
            return 0.25 * bool(cues.CONTRIBUTION.search(text)) + 0.15 * own
        case Part.SETUP:
            return 0.15 * bool(re.search(r"\d\d", text)) + 0.1 * bool(cues.SETUP.search(text))
        case Part.RESULTS:
            return 0.45 * finding + 0.35 * quantity + 0.1 * own - 0.3
        case _:
            return 0.25 * finding + 0.1 * own - 0.1 * bool(cues.FUTURE.search(text))
