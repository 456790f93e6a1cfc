"""Recognise headings, standing alone or run in, and give them levels."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from postdoc_lib.read.layout import Block, Line, Span
from postdoc_lib.read.style import REFERENCES, BodyStyle

_NUMBER = re.compile(
    r"(?:(?:Chapter|Section) )?(?P<number>\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}(?=[.)])"
    r"|[A-Z](?:\.\d{1,2})+|[A-Z](?=[.)]))(?:[.):]\s*|\s+)(?:\| )?(?=[^\W\d_]|\d\w|[\"“(])"
)
_CHAPTER = re.compile(
    r"(?i)(introduction|background|related works?|(materials? and )?methods?( and materials)?"
    r"|methodology|experiments?|experimental( section)?|results( and discussions?)?|discussion"
    r"|conclusions?( and future work)?|acknowledge?ments?|references|bibliography|abstract"
    r"|appendi(x|ces)( [A-Z]\b.*)?)$"
)
_NOT_A_HEADING = re.compile(
    r"(?i)(theorem|lemma|proposition|corollary|definition|remark|example|assumption|claim|proof"
    r"|observation|property|step|case|input|output|require|ensure|fig(ure)?|table)s?\b\W*(\d|$|\()"
    r"|.*([=@<>{}\ufffd]|https?:|\.{4}|\. \. \.)"
)
_MAX_WORDS = 18


class Look(NamedTuple):
    """Sorts from the least prominent to the most."""

    size: float
    capitals: bool
    bold: bool
    upright: bool
    font: str


@dataclass(eq=False)
class Heading:
    lines: list[Line]
    number: str
    named: bool
    """It is one of the names that papers give their chapters."""
    look: Look
    run_in: bool = False
    level: int = 1


def strip_number(text: str, number: str) -> str:
    start = text.index(number) + len(number) if number else 0
    return text[start:].lstrip(" .):|■\ufffd").rstrip(" .:—–-")


def as_heading(block: Block, body: BodyStyle) -> Heading | None:
    text = block.text.lstrip("■\ufffd ")
    if len(block.lines) > 3 or text.count(" ") > _MAX_WORDS or _NOT_A_HEADING.match(text):
        return None
    number = _number(block.lines[0], text)
    words = strip_number(text, number)
    if sum(map(str.isalpha, words)) < 3 or block.wordiness < 0.4 or words[-1] in ",;":
        return None
    named = bool(_CHAPTER.match(words) or REFERENCES.match(words)) and words[0].isupper()
    look = _look(block, words)
    if not named and not _stands_out(block, look, words, number, body):
        return None
    return Heading(block.lines, number, named, look)


def _number(line: Line, text: str) -> str:
    if number := _NUMBER.match(text):
        return number["number"]
    # An appendix letter has no full stop, only a wide space after it.
    first, second = line.spans[0], line.spans[min(1, len(line.spans) - 1)]
    lettered = re.fullmatch("[A-Z]|[IVX]+", first.text)
    return first.text if lettered and second.left - first.right > 0.7 * line.size else ""


def _look(block: Block, words: str) -> Look:
    bold, italic = all(line.bold for line in block.lines), all(line.italic for line in block.lines)
    capitals = words.isupper() and len(words) > 5
    return Look(round(block.size * 2) / 2, capitals, bold, not italic, block.font.name)


def _stands_out(block: Block, look: Look, words: str, number: str, body: BodyStyle) -> bool:
    if block.size < 0.8 * body.size or block.font.mono or block.font.math:
        return False
    if words[0].islower() and not (number and look.bold):
        return False
    sentence = block.text.endswith(".") and words.count(" ") > 7
    if block.size > 1.12 * body.size or (look.bold and not body.font.bold):
        return not sentence or bool(number)
    restyled = all(s.font is not body.font for line in block.lines for s in line.word_spans)
    if number:
        return (restyled or look.capitals or "." in number) and not sentence
    short = words.count(" ") < 10 and block.text[-1] not in ".:"
    return short and (restyled or look.capitals) and block.size > 0.88 * body.size


def split_run_in(block: Block, body: BodyStyle) -> tuple[Heading, Block] | None:
    """A bold or italic phrase that opens a paragraph and is no part of its first sentence."""
    spans = [(line, span) for line in block.lines[:3] for span in line.spans]
    opener = next((span for _, span in spans[:4] if span.text[0].isalpha()), None)
    if opener is None or opener.font in (block.font, body.font) and len(block.lines) > 2:
        return None
    if opener.font is body.font or opener.font.math or opener.font.mono:
        return None
    start = next(at for at, (_, span) in enumerate(spans) if span is opener)
    plain = (
        at
        for at, (_, span) in enumerate(spans[start:], start)
        if span.spaced
        and (span.font.bold, span.font.italic) != (opener.font.bold, opener.font.italic)
        and not span.font.math
    )
    cut = next(plain, 0)
    if not cut:
        return None
    head = Block.of(_lines(spans[:cut]))
    (_, last), (_, following) = spans[cut - 1], spans[cut]
    if not _is_label(
        head.text, following.text, following.left - last.right > 0.7 * last.size, opener.font.bold
    ):
        return None
    number = _number(head.lines[0], head.text)
    words = strip_number(head.text, number)
    if len(words) < 3 or words[0].islower() or (start and not number and len(words) < 6):
        return None
    rest = Block.of(_lines(spans[cut:]) + block.lines[3:])
    named = bool(_CHAPTER.match(words))
    return Heading(head.lines, number, named, _look(head, words), run_in=True), rest


def _is_label(text: str, following: str, wide_gap: bool, bold: bool) -> bool:
    if text.count(" ") > (_MAX_WORDS if bold else 9):
        return False
    if text[-1] in ".:?—–":
        return not re.search(r"\b(al|vs|e\.g|i\.e|[A-Z])\.$", text) and (
            text[-1] == ":" or not following[0].islower()
        )
    opens_sentence = following[0].isupper() and not following[1:].isupper()
    return (bold and opens_sentence) or (wide_gap and following[0].isupper())


def _lines(spans: list[tuple[Line, Span]]) -> list[Line]:
    return [
        Line.of([span for owner, span in spans if owner is line], line.page)
        for line in dict.fromkeys(line for line, _ in spans)
    ]


def assign_levels(headings: list[Heading]) -> None:
    """Numbers decide; an unnumbered heading ranks by how it looks beside the others."""
    roman = sum(heading.number in ("I", "II", "III") for heading in headings) > 1
    levels: dict[Look, int] = {}
    for heading in headings:
        if heading.number and not heading.run_in:
            heading.level = _depth(heading, roman)
            levels.setdefault(heading.look, heading.level)
    alone = [heading for heading in headings if not heading.run_in]
    chapters = [look for look, level in levels.items() if level == 1]
    named = [heading.look for heading in alone if heading.named]
    looks = sorted({heading.look for heading in alone}, reverse=True)
    top = max(chapters or named or looks, key=[h.look for h in alone].count, default=None)
    if not chapters and named:
        top = max(named, key=lambda look: (named.count(look) > 1, look))
    lesser = [look for look in looks if top and look[:4] < top[:4]]
    depth = 0
    for heading in headings:
        if heading.run_in:
            heading.level = max(heading.number.count("."), depth) + 1
            if heading.named and (depth == 0 or _is_closing(heading)):
                heading.level = 1
            continue
        if not heading.number:
            rank = min(lesser.index(heading.look), 1) + 2 if heading.look in lesser else 1
            heading.level = 1 if _is_closing(heading) else levels.get(heading.look, rank)
        depth = heading.level = min(heading.level, depth + 1)


def _depth(heading: Heading, roman: bool) -> int:
    if roman and not (re.fullmatch("[IVX]+", heading.number)):
        return 2 if heading.number.isalpha() else 3
    return heading.number.removesuffix(".0").count(".") + 1


def _is_closing(heading: Heading) -> bool:
    return bool(re.match(r"(?i)acknowledg|references|bibliography|appendi", heading.lines[0].text))
