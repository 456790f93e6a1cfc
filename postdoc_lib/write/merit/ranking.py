"""Order statements by the selector's choice and by how well they read, without repeats."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded, Selection
from postdoc_lib.model.terms import terms_of
from postdoc_lib.write.merit import cues
from postdoc_lib.write.merit.statements import Part, Statement, is_survey

_FIRST_PICK = 0.6
_HALF_VALUE_RANK = 20
_SAME_MEANING = 0.82
_SAME_WORDS = 0.6
_SAME_START = 6
_MAX_TAKEAWAY_WORDS = 35
_MAX_BULLET_WORDS = 30
_FINDINGS = (Part.RESULTS, Part.CONCLUSION)
_ENOUGH, _PLENTY, _SOUND = 2, 15, 0.6
_TAKEAWAY_PARTS = (Part.IDEA, Part.RESULTS, Part.DISCUSSION, Part.CONCLUSION)


def weighed(
    statements: Sequence[Statement], selection: Selection, most: int = 0
) -> list[Statement]:
    """The selected statements, best first, with the selector's opinion added to their merit.

    The best of the others make up their number to `most`.
    """
    by_position = {statement.position: statement for statement in statements}
    picked = [by_position.pop(position) for position in selection.sentences]
    others = sorted(by_position.values(), key=lambda statement: -statement.merit)
    valued = [
        replace(statement, merit=statement.merit + _FIRST_PICK / (1 + rank / _HALF_VALUE_RANK))
        for rank, statement in enumerate(picked)
    ]
    valued += others[: max(0, most - len(valued))]
    return sorted(valued, key=lambda statement: -statement.merit)


def short_enough(ranked: Sequence[Statement]) -> list[Statement]:
    """A long sentence stays only for a finding given in no shorter one, or in a thin paper."""
    short = [one for one in ranked if one.words <= _MAX_BULLET_WORDS]
    for part in _FINDINGS if len(short) >= _PLENTY else Part:
        lacking = _ENOUGH - sum(one.part is part and one.merit >= _SOUND for one in short)
        short += [one for one in ranked if one.part is part and one not in short][: max(0, lacking)]
    return sorted(short, key=lambda statement: -statement.merit)


def without_repeats(
    ranked: Sequence[Statement], printed: Sequence[Statement], embedded: Embedded
) -> list[Statement]:
    """Papers say their main points three times; keep the first of each, unless it is printed."""
    statements = [*printed, *ranked]
    vectors = embedded.sentences[[statement.position for statement in statements]]
    parts = np.array([statement.part for statement in statements])
    # A repeat jars most beside its twin, and more still if both open with "We propose".
    openings = np.array([" ".join(one.text.split()[:2]) for one in statements])
    closeness = (parts == parts[:, None]) * (0.1 + 0.12 * (openings == openings[:, None]))
    closeness[:, : len(printed)] = 0
    similar = vectors @ vectors.T > _SAME_MEANING - closeness
    stems = [_stems(statement.text) for statement in statements]
    starts = [statement.text.split()[:_SAME_START] for statement in statements]
    kept = list(range(len(printed)))
    for at, own in enumerate(stems[len(printed) :], len(printed)):
        if not any(
            similar[at, other]
            or starts[at] == starts[other]
            or len(own & stems[other]) > _SAME_WORDS * max(6, min(len(own), len(stems[other])))
            for other in kept
        ):
            kept.append(at)
    # A conclusion is there to say things again, as long as it does so in other words.
    closing = [at for at, one in enumerate(statements) if one.part is Part.CONCLUSION]
    for at in closing:
        if len(set(closing).intersection(kept[len(printed) :])) < _ENOUGH and all(
            len(stems[at] & stems[other]) <= _SAME_WORDS * len(stems[at]) for other in kept
        ):
            kept.append(at)
    return [statements[at] for at in sorted(kept[len(printed) :])]


def pick_takeaway(statements: Sequence[Statement], embedded: Embedded) -> Statement:
    """The claim closest to the title, best with a result in it."""
    document = embedded.document

    def strength(statement: Statement) -> float:
        text = statement.text
        section = document.sections[statement.section]
        summarises = statement.source.quote in abstract or (
            document.roles[statement.section] is Role.CONCLUSION and section.level == 1
        )
        return (
            0.7 * statement.merit
            + 1.5 * float(embedded.sentences[statement.position] @ embedded.title)
            + 0.6 * summarises
            + 0.55 * ("finding" in statement.cues)
            - 0.5 * bool(cues.NAMES_A_TOPIC.search(text))
            - 0.8 * bool(cues.NO_RESULT_OF_OURS.search(text))
            - 1.0 * _opens_with_a_cited_author(text, whole)
            - (0.3 if "own work" in statement.cues else 0.5) * title_terms.isdisjoint(_stems(text))
            + 0.25 * bool(cues.MEASUREMENT.search(text))
            - 1.0 * (statement.part not in _TAKEAWAY_PARTS and not (surveys and summarises))
            - 0.8 * ("future" in statement.cues or text.endswith(("?", "？")))
            - 0.2 * len(leaning.findall(text))
            # The title is printed just above it.
            - 0.12 * max(0, 10 - len(_stems(text) - title_terms))
            - 1.0 * (statement.words > _MAX_TAKEAWAY_WORDS)
        )

    abstract, leaning = document.abstract, cues.cues_of(document.language)["leans"]
    title_terms, surveys = _stems(document.title), is_survey(document)
    whole = " ".join(sentence.text for sentence in document.sentences)
    return max(statements, key=strength)


def _opens_with_a_cited_author(text: str, whole: str) -> bool:
    name = re.match(r"[A-Z][a-z]{2,}\b", text)
    return bool(name and re.search(rf" {name[0]}(?: et al|(?:['’]s)? [(\[]\d)", whole))


def _stems(text: str) -> frozenset[str]:
    return frozenset(x for x in terms_of(text) if len(x) > 3 or x.isdigit() or not x.isascii())
