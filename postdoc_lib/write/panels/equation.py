"""Find the one equation worth printing, and the words that introduce it."""

import re

from postdoc_lib.model.document import Document, Figure, Sentence
from postdoc_lib.model.roles import Role
from postdoc_lib.write.sentences.shorten import shorten
from postdoc_lib.write.sentences.standalone import fault_of

_CENTRAL = re.compile(
    r"(?i)(?=.*\b(?:we|our)\b).*\b(?:objective|loss(?! of)|energy|cost|score|scoring"
    r"|optimi[sz]ation|(?:min|max)imi[sz]"
    r"|our (?:model|formulation)|we (?:propose|formulate|define|model)|likelihood|posterior|govern)"
)
_HANDS_OVER = re.compile(r":|,? (?:as follows|i\.e\.|where )")
_DANGLING = re.compile(r"\b(?:as|by|is|are|to|of|be|with|that|becomes|have|get|obtain|following)$")
_MAX_GAP_POINTS = 30
_MIN_ASPECT = 2.5


def key_equation(document: Document) -> int | None:
    """The method's most cited equation, among those that a plain sentence calls central."""
    introduced = [
        at
        for at, figure in enumerate(document.figures)
        if figure.kind == "equation"
        and figure.box
        and figure.size[0] >= _MIN_ASPECT * figure.size[1]
        and (position := introducing_sentence(figure, document)) is not None
        and document.roles[document.section_of[position]] is Role.METHOD
        and _CENTRAL.match(introduction(document.sentences[position]))
    ]
    return max(introduced, key=lambda at: len(document.figures[at].cited_by), default=None)


def introducing_sentence(equation: Figure, document: Document) -> int | None:
    """The sentence on the line just above it."""
    below = equation.box
    if below is None or not document.has_pages:
        return equation.follows
    above = [
        (box.bottom, position)
        for position, sentence in enumerate(document.sentences)
        if sentence.page == below.page
        for box in sentence.boxes
        if box.page == below.page
        and -2 < below.top - box.bottom < _MAX_GAP_POINTS
        and box.left < below.right
        and below.left - below.width < box.right
    ]
    return max(above)[1] if above else None


def introduction(sentence: Sentence) -> str:
    """Its words up to the equation, where those can stand alone; else nothing."""
    head = shorten(_HANDS_OVER.split(sentence.text)[0].rstrip(". ") + ".").rstrip(".")
    # The caption stands below the equation, so it cannot hand over to it.
    whole = re.sub(r" (?:as|by)$|(?<=the) following(?= )", "", head) + "."
    return "" if fault_of(whole) or _DANGLING.search(whole[:-1]) else whole
