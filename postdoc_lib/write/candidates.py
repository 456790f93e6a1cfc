"""The sentences that pass the rules for standing alone, shortened."""

import re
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


def find_candidates(document: Document) -> list[Candidate]:
    shortened = (
        Candidate(position, shorten(sentence.text))
        for position, sentence in enumerate(document.sentences)
        if not sentence.has_math
        # A sentence that starts in lower case is the tail of another, or of a list.
        and not re.match(r"[a-z]+\b(?!-)", sentence.text)
        and document.roles[document.section_of[position]]
        not in (Role.RELATED_WORK, Role.BACK_MATTER)
    )
    return [candidate for candidate in shortened if fault_of(candidate.text) is None]
