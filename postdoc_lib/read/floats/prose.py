"""Find the lines that are surely running text or headings. Floats grow until they meet one."""

import re
from collections import Counter

from postdoc_lib.read.body.headings import as_heading
from postdoc_lib.read.pages.blocks import BULLET, SENTENCE_END, is_code
from postdoc_lib.read.pages.layout import Block, Line
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle

_SUBCAPTION = re.compile(r"\(?[a-z]\)|Panel [A-Z]\b|[A-H]\. ")
NOTE = re.compile(r"(?i)(notes?|sources?|abbreviations?|legend)[.:]")


def sure_prose(page: Page, body: BodyStyle) -> list[Block]:
    prose = [block for block in page.blocks if _is_prose(block, page, body)]
    for block in sorted(page.blocks, key=lambda block: -block.top):
        if len(block.lines) <= 3 and block not in prose and _heads(block, prose, page, body):
            prose.append(block)
    return prose


def _is_prose(block: Block, page: Page, body: BodyStyle) -> bool:
    if NOTE.match(block.text) and len(block.text) > 25:
        return True
    lines, em = block.lines, body.size
    if block.size < 0.55 * em or block.wordiness < 0.45 or len(block.text) < 5:
        return False
    if sum(line.gappy for line in lines) > 0.45 * len(lines) or is_code(block):
        return False
    column = page.column_of(block)
    indent, slack = block.left - column.left, column.right - block.right
    long = sum(line.width > 0.7 * body.width for line in lines) >= 0.55 * (len(lines) - 1)
    full = long and block.width > 0.72 * body.width
    full = full and (-em < indent < 4 * em or abs(indent - slack) < em)
    if _SUBCAPTION.match(block.text) and not (body.fits(block.size) and full and len(lines) > 2):
        return False
    if not body.fits(block.size):
        return full and len(lines) > 1 and not in_a_row(lines[0], page)
    if full and len(lines) > 1:
        return len(lines) > 3 or not all(in_a_row(line, page) for line in lines)
    if block.font is not body.font:
        return False
    if min(abs(indent), abs(slack)) < 2 and _is_wrapped(block):
        return True
    ends = SENTENCE_END.search(block.text) and not (
        block.text[0].islower() and block.text[-1] == ":"
    )
    reads = full or ends or BULLET.match(block.text)
    return bool(reads) and -2 < indent < 3 * em and not in_a_row(lines[0], page)


def _is_wrapped(block: Block) -> bool:
    """Justified to a narrow measure, as beside a wrapped float."""
    edges = Counter(round(line.right / 2) for line in block.lines if len(line.text) > 22)
    return max(edges.values(), default=0) > max(2, len(block.lines) / 3)


def in_a_row(line: Line, page: Page) -> bool:
    """It has neighbours in its own column, as a table cell has."""
    column = page.column_of(line)
    return any(
        abs(other.baseline - line.baseline) < 0.6 * line.size
        and other is not line
        and column.holds(other)
        for other in page.lines
    )


def _heads(block: Block, prose: list[Block], page: Page, body: BodyStyle) -> bool:
    heading = as_heading(block, page, body)
    if heading is None or block.lines[0].gappy or in_a_row(block.lines[0], page):
        return False
    column = page.column_of(block)
    flush = abs(block.left - column.left) < 2
    if (heading.number or heading.named) and block.size >= 0.97 * body.size and flush:
        return True
    reach = (body.leading + 0.4) * body.size
    return (flush or abs(block.centre - column.centre) < 3 or bool(heading.number)) and any(
        0 < other.top - block.bottom < reach and other.x_overlap(block) > 0 for other in prose
    )
