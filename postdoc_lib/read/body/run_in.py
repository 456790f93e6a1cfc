"""Part a bold or italic opening phrase from the paragraph that it heads."""

import re

from postdoc_lib.read.body.headings import Heading, heading_of
from postdoc_lib.read.pages.layout import Block, Line, Span
from postdoc_lib.read.pages.style import BodyStyle

# These label a paragraph without naming a topic, so they are dropped and open no section.
_TAG = re.compile(
    r"(?i)(theorem|lemma|proposition|corollary|definition|remark|example|claim|proof|note"
    r"|algorithm|pros|cons)\b|\W*\w+ [A-Z]?[\d.]+\W*$"
)


def split_run_in(block: Block, body: BodyStyle) -> tuple[Heading | None, Block]:
    """The heading, if there is one, and the rest of the paragraph."""
    spans = [(line, span) for line in block.lines[:3] for span in line.spans]
    cut = _end_of_opening([span for _, span in spans], body)
    if not cut:
        return None, block
    head = Block.of(_lines(spans[:cut]))
    if not _is_label(head, spans[cut - 1][1], spans[cut][1]):
        return None, block
    rest = Block.of(_lines(spans[cut:]) + block.lines[3:])
    return None if _TAG.match(head.text) else heading_of(head, run_in=True), rest


def _end_of_opening(spans: list[Span], body: BodyStyle) -> int:
    """How many spans the opening phrase has in a style of its own; 0 if there is no such phrase."""
    start = next((at for at, span in enumerate(spans[:4]) if span.text[0].isalpha()), 0)
    font = spans[start].font
    if font is body.font or font.math or font.mono or not spans[start].text[0].isupper():
        return 0
    for at, span in enumerate(spans[start:], start):
        restyled = span.font.bold != font.bold or (
            not font.bold and span.font.italic != font.italic
        )
        if span.spaced and not span.font.math and (restyled or span.font is body.font):
            return at + _aside(spans[at:])
    return 0


def _aside(spans: list[Span]) -> int:
    """The length of what may follow the phrase in plain type: "2.1", "(Smith, 2020).", a dash."""
    text = ""
    for count, span in enumerate(spans[: min(10, len(spans) - 1)], 1):
        text += span.text
        if re.fullmatch(r"[:.—–-]|[\d.]*(\(.*\)|\d)[.:]", text) and spans[count].spaced:
            return count
    return 0


def _is_label(head: Block, last: Span, following: Span) -> bool:
    text, bold = head.text, head.font.bold
    if text.count(" ") > (20 if bold else 9) or sum(map(str.isalpha, text)) < 3:
        return False
    if text[-1] in ".:?—–-":
        abbreviated = re.search(r"\b(al|vs|e\.g|i\.e|[A-Z])\.$", text)
        return not abbreviated and (text[-1] == ":" or not following.text[0].islower())
    if not following.text[0].isupper() or re.search(r"(?i)\b(the|an?|of|our|and)$", text):
        return False
    wide_gap = following.left - last.right > 0.7 * last.size
    stressed = bold or (" " in text and text.istitle())
    return wide_gap or bool(_TAG.match(text)) or (stressed and not following.text[1:].isupper())


def _lines(spans: list[tuple[Line, Span]]) -> list[Line]:
    return [
        Line.of([span for owner, span in spans if owner is line], line.page)
        for line in dict.fromkeys(line for line, _ in spans)
    ]
