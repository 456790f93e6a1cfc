"""The sentences that pass the rules for standing alone, shortened."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.write.shorten import shorten
from postdoc_lib.write.standalone import fault_of


@dataclass(frozen=True)
class Candidate:
    position: int
    """In `Document.sentences`."""
    text: str


def find_candidates(document: Document, pinned: Collection[int] = ()) -> list[Candidate]:
    """Pinned sentences are candidates whatever the rules say."""
    shortened = (
        Candidate(position, shorten(sentence.text))
        for position, sentence in enumerate(document.sentences)
        if position in pinned or _is_eligible(position, document)
    )
    return [one for one in shortened if one.position in pinned or fault_of(one.text) is None]


def _is_eligible(position: int, document: Document) -> bool:
    sentence, role = document.sentences[position], document.roles[document.section_of[position]]
    # A sentence that starts in lower case is the tail of another, or of a list.
    is_tail = re.match(r"[a-z]+\b(?!-)", sentence.text)
    return not (sentence.has_math or is_tail or role in (Role.RELATED_WORK, Role.BACK_MATTER))
