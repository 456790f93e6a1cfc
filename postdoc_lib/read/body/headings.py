"""Recognise headings, standing alone or run in, and give them levels."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from postdoc_lib.model.words import count_words
from postdoc_lib.read.chinese import WIDE
from postdoc_lib.read.pages.layout import Block, Line
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import REFERENCES, BodyStyle

_NUMBER = re.compile(
    r"(?:(?:Chapter|Section|Kapitel|Cap[ií]tulo) |第 ?(?=\d+ ?章))?"
    r"(?P<number>\d{1,2}(?:\. \d{1,2}(?= ?[\u4e00-\u9fff])|\.\d{1,2})*|[IVX]{1,4}(?=[.)])"
    r"|[A-Z](?:\.\d{1,2})+|[A-Z](?=[.)]))"
    r"(?: ?章\s*|[.):、]\s*|\s+|(?=[\u4e00-\u9fff]))(?:\| )?(?=[^\W\d_]|\d\w|[\"“(¿])"
)
_CHAPTER = re.compile(
    r"(?i)(introduction|background|related works?|(materials? and )?methods?( and materials)?"
    r"|methodology|experiments?|experimental( section)?|results( and discussions?)?|discussion"
    r"|conclusions?( and future work)?|acknowledge?ments?|references|bibliography|abstract"
    r"|appendi(x|ces)( [A-Z]\b.*)?|einleitung|ergebnisse|diskussion|fazit|danksagung|anhang"
    r"|introducción|resultados|discusión|conclusiones|agradecimientos|引 ?言|绪 ?论"
    r"|结 ?[论语]|致 ?谢)$"
)
_NOT_A_HEADING = re.compile(
    r"(?i)(theorem|lemma|proposition|corollary|definition|remark|example|assumption|claim|proof"
    r"|observation|property|step|case|input|output|require|ensure|fig(ure)?|table"
    r"|algorithm(?= \d))s?\b\W*(\d|$|\()"
    r"|(chapter|kapitel|cap[ií]tulo) \d+$|[A-Z]\.\d+:|[•(]|.+([=@<>{}]|[a-z]\(\w+[,)]"
    r"|https?:|\.{4}|\. \. \.)"
)
_MAX_WORDS = 18


class Look(NamedTuple):
    """Sorts from the least prominent to the most."""

    size: float
    capitals: bool
    bold: bool
    upright: bool
    centred: bool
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
    start = text.find(number) + len(number) if number in text else 0
    return text[start:].lstrip(" .):、章|■\ufffd").rstrip(" .:—–-")


def as_heading(block: Block, page: Page, body: BodyStyle) -> Heading | None:
    """A heading, as far as the block's own look can tell."""
    text = block.text
    if len(block.lines) > 3 or count_words(text) > _MAX_WORDS + 1 or _NOT_A_HEADING.match(text):
        return None
    column = page.column_of(block)
    centred = abs(block.lines[-1].centre - column.centre) < 3
    heading = heading_of(block, centred=centred)
    words = strip_number(text, heading.number)
    letters = sum(map(str.isalpha, words)) + len(WIDE.findall(words))
    if letters < 3 or block.wordiness < 0.4 or words[-1] in ",;，；。":
        return None
    return heading if heading.named or _stands_out(block, heading, words, body) else None


def heading_of(block: Block, run_in: bool = False, centred: bool = False) -> Heading:
    number = _number(block.lines[0], block.text)
    words = strip_number(block.text, number)
    named = bool(_CHAPTER.match(words) or REFERENCES.match(words)) and not words[0].islower()
    bold, italic = all(line.bold for line in block.lines), all(line.italic for line in block.lines)
    capitals = sum(map(str.isupper, words)) > max(5, 2 * sum(map(str.islower, words)))
    look = Look(round(block.size * 2) / 2, capitals, bold, not italic, centred, block.font.name)
    return Heading(block.lines, number, named, look, run_in)


def _number(line: Line, text: str) -> str:
    if number := _NUMBER.match(text):
        return number["number"]
    # An appendix letter has no full stop, only a wide space after it.
    first, second = line.spans[0], line.spans[min(1, len(line.spans) - 1)]
    lettered = re.fullmatch("[A-Z]|[IVX]+", first.text)
    return first.text if lettered and second.left - first.right > 0.7 * line.size else ""


def _stands_out(block: Block, heading: Heading, words: str, body: BodyStyle) -> bool:
    look, number = heading.look, heading.number
    if block.size < 0.8 * body.size or block.font.mono or block.font.math:
        return False
    if words.split()[0].islower() and not (number and look.size > body.size):
        return False
    sentence = block.text.endswith(".") and words.count(" ") > 7
    if block.size > 1.12 * body.size or (look.bold and not body.font.bold):
        return not sentence or bool(number)
    if number.isdecimal() and block.size < 0.95 * body.size and not look.capitals:
        return False  # a numbered step, or a footnote
    restyled = all(s.font is not body.font for line in block.lines for s in line.word_spans)
    if number:
        return (restyled or look.capitals or "." in number) and not sentence
    short = count_words(words) <= 10 and block.text[-1] not in ".:："
    return short and (restyled or look.capitals) and block.size > 0.88 * body.size
