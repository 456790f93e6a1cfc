"""The sentences that pass the rules for standing alone, shortened."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.write.sentences.shorten import last_claim, shorten
from postdoc_lib.write.sentences.standalone import MAX_WORDS, fault_of

_ENOUGH, _AT_A_PINCH = 20, 60


@dataclass(frozen=True)
class Candidate:
    position: int
    """In `Document.sentences`."""
    text: str


def find_candidates(document: Document, pinned: Collection[int] = ()) -> list[Candidate]:
    """Pinned sentences are candidates whatever the rules say."""
    candidates = _passing(document, pinned, MAX_WORDS)
    # An author who only writes long sentences is better quoted at length than not at all.
    return candidates if len(candidates) >= _ENOUGH else _passing(document, pinned, _AT_A_PINCH)


def _passing(document: Document, pinned: Collection[int], most_words: int) -> list[Candidate]:
    candidates, language = [], document.language
    for position, sentence in enumerate(document.sentences):
        if position in pinned:
            candidates.append(Candidate(position, shorten(sentence.text, language)))
        elif _is_eligible(position, document):
            claims = filter(None, (sentence.text, last_claim(sentence.text)))
            versions = (shorten(claim, language) for claim in claims)
            sound = (text for text in versions if not fault_of(text, language, most=most_words))
            candidates += [Candidate(position, text) for text in islice(sound, 1)]
    return candidates


def _is_eligible(position: int, document: Document) -> bool:
    sentence, role = document.sentences[position], document.roles[document.section_of[position]]
    # A sentence that starts in lower case is the tail of another, or of a list.
    is_tail = re.match(r"[a-z]+\b(?!-)", sentence.text)
    # The letters of a significance test are set as maths, but read well as text.
    is_formula = sentence.has_math and not re.search(r"\b[pP] ?[<=>] ?0?\.\d", sentence.text)
    return not (is_formula or is_tail or role in (Role.RELATED_WORK, Role.BACK_MATTER))
