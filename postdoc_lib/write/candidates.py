"""The sentences that pass the rules for standing alone, shortened."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.write.shorten import last_claim, shorten
from postdoc_lib.write.standalone import fault_of


@dataclass(frozen=True)
class Candidate:
    position: int
    """In `Document.sentences`."""
    text: str


def find_candidates(document: Document, pinned: Collection[int] = ()) -> list[Candidate]:
    """Pinned sentences are candidates whatever the rules say."""
    candidates, language = [], document.language
    for position, sentence in enumerate(document.sentences):
        if position in pinned:
            candidates.append(Candidate(position, shorten(sentence.text, language)))
        elif _is_eligible(position, document):
            claims = filter(None, (sentence.text, last_claim(sentence.text)))
            versions = (shorten(claim, language) for claim in claims)
            if text := next((text for text in versions if not fault_of(text, language)), ""):
                candidates.append(Candidate(position, text))
    return candidates


def _is_eligible(position: int, document: Document) -> bool:
    sentence, role = document.sentences[position], document.roles[document.section_of[position]]
    # A sentence that starts in lower case is the tail of another, or of a list.
    is_tail = re.match(r"[a-z]+\b(?!-)", sentence.text)
    # The letters of a significance test are set as maths, but read well as text.
    is_formula = sentence.has_math and not re.search(r"\b[pP] ?[<=>] ?0?\.\d", sentence.text)
    return not (is_formula or is_tail or role in (Role.RELATED_WORK, Role.BACK_MATTER))
