"""Give each candidate its part in the story, and weigh how well it would read there."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from postdoc_lib.model.document import Document
from postdoc_lib.model.phrases import LANGUAGES, say
from postdoc_lib.model.poster import Source
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded
from postdoc_lib.write.languages import length_of
from postdoc_lib.write.merit import cues
from postdoc_lib.write.merit.doubts import Doubts
from postdoc_lib.write.merit.features import describe
from postdoc_lib.write.merit.judge import Verdict, shipped_judge
from postdoc_lib.write.sentences.candidates import Candidate
from postdoc_lib.write.sentences.shorten import COMFORTABLE_WORDS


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
# How well each kind of sentence suits each part.
_SUITS = {
    Part.PROBLEM: {"problem": 1.0},
    Part.IDEA: {"idea": 1.0, "method": 0.9},
    Part.METHOD: {"method": 1.0, "idea": 0.9, "setup": 0.4, "problem": 0.4, "results": 0.4},
    Part.SETUP: {"setup": 1.0, "method": 0.3},
    Part.RESULTS: {"results": 1.0, "conclusion": 0.5},
    Part.DISCUSSION: {"conclusion": 1.0, "results": 0.8},
    Part.CONCLUSION: {"conclusion": 1.0, "results": 0.9, "idea": 0.8, "method": 0.4},
}
# The parts open to a sentence from each kind of section.
_OPEN_TO = {
    Role.ABSTRACT: (Part.PROBLEM, Part.IDEA, Part.SETUP, Part.RESULTS, Part.CONCLUSION),
    Role.INTRODUCTION: (Part.PROBLEM, Part.IDEA, Part.SETUP, Part.RESULTS, Part.CONCLUSION),
    Role.METHOD: (Part.METHOD, Part.SETUP, Part.RESULTS),
    Role.SETUP: (Part.SETUP, Part.RESULTS),
    Role.RESULTS: (Part.SETUP, Part.RESULTS, Part.DISCUSSION),
    Role.DISCUSSION: (Part.DISCUSSION,),
    Role.CONCLUSION: (Part.CONCLUSION,),
}
_SUMMARIES = (Role.ABSTRACT, Role.INTRODUCTION)
_FEW_RESULTS, _LITTLE_OWN_WORK = 0.02, 0.1


@dataclass(frozen=True)
class Statement:
    position: int
    """In `Document.sentences`."""
    section: int
    text: str
    source: Source
    part: Part
    merit: float
    """About 0 for a sound but minor detail, 1 for a good bullet and 2 for a headline."""
    cues: frozenset[str] = frozenset()
    """The names of those in `cues.cues_of` that its text holds."""
    words: int = 0
    """As `length_of` counts them."""


def source_of(document: Document, position: int, quote: str = "") -> Source:
    sentence, section = document.sentences[position], ""
    if not document.has_pages:
        home = document.sections[document.section_of[position]]
        section = f"{home.number} {home.heading}".strip() or say("Introduction", document.language)
    return Source(page=sentence.page, section=section, quote=quote or sentence.text)


def is_survey(document: Document) -> bool:
    """A review or a manual reports no study of its own, so only its chapters can order a poster."""
    if document.language not in LANGUAGES:
        return True
    sizes = Counter(document.roles[section] for section in document.section_of)
    if sizes[Role.RESULTS] > _FEW_RESULTS * sizes.total():
        return False
    named = cues.cues_of(document.language)
    ours = sum(bool(named["own work"].search(sentence.text)) for sentence in document.sentences)
    claims = not document.abstract or named["finding"].search(document.abstract)
    return ours < _LITTLE_OWN_WORK * (1 if claims else 2) * len(document.sentences)


def judged(candidates: Sequence[Candidate], embedded: Embedded) -> list[Statement]:
    document, doubts = embedded.document, Doubts(embedded.document)
    judge, surveys = shipped_judge(document.language), is_survey(document)
    cue_names = cues.cues_of(document.language)
    statements = []
    for one, features in zip(candidates, describe(candidates, embedded), strict=True):
        section = document.section_of[one.position]
        verdict = judge(features, embedded.sentences[one.position])
        role = document.roles[section]
        part = _part(verdict, role, one.text)
        # A results panel is worth more half empty than padded with things that are not results.
        misfit = (1.4 if part is Part.RESULTS else 0.8) * (1 - _suits(verdict, part))
        if surveys and role not in (*_SUMMARIES, Role.DISCUSSION, Role.CONCLUSION):
            part, misfit = Part.METHOD, 0.0
        words = length_of(one.text, document.language)
        merit = _merit(one.text, words, verdict, part) - misfit
        if part is Part.RESULTS and cues.NO_RESULT_OF_OURS.search(one.text):
            merit -= 1.0
        merit -= 0.45 * doubts.undefined_names(one.text)
        if not surveys and doubts.is_about_others(one.position):
            merit -= 0.15 if part is Part.PROBLEM else 0.6
        source = source_of(document, one.position)
        found = frozenset(name for name in cue_names if features[name])
        statements.append(
            Statement(one.position, section, one.text, source, part, merit, found, words)
        )
    return statements


def _merit(text: str, words: int, verdict: Verdict, part: Part) -> float:
    return (
        verdict.grade
        - 0.75
        - 2.0 * verdict.fault
        - 0.07 * max(0, words - COMFORTABLE_WORDS)
        + 0.25 * (part >= Part.RESULTS and bool(cues.MEASUREMENT.search(text)))
    )


def _part(verdict: Verdict, role: Role, text: str) -> Part:
    def claim(part: Part) -> float:
        # A summary's sentence concludes only when it is plainly nothing else.
        if part is Part.CONCLUSION and role in _SUMMARIES:
            return verdict.kinds["conclusion"]
        if part is Part.PROBLEM and role is Role.ABSTRACT and cues.DONE.search(text):
            return 0.0
        # An introduction also tells of others' results, and of imagined ones.
        if part is Part.RESULTS and role is Role.INTRODUCTION and not cues.EVIDENCE.search(text):
            return 0.0
        if part is Part.RESULTS and cues.PROCEDURE.search(text) and not cues.FINDING.search(text):
            return 0.0
        return _suits(verdict, part) + 0.2 * (part is PART_OF_ROLE.get(role))

    return max(_OPEN_TO.get(role, tuple(Part)), key=claim)


def _suits(verdict: Verdict, part: Part) -> float:
    return sum(weight * verdict.kinds[kind] for kind, weight in _SUITS[part].items())
