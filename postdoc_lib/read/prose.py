"""Find the lines that are surely running text or headings. Floats grow until they meet one."""

import re

from postdoc_lib.read.blocks import BULLET, SENTENCE_END
from postdoc_lib.read.headings import as_heading
from postdoc_lib.read.layout import Block, Line, Page
from postdoc_lib.read.style import BodyStyle

_SUBCAPTION = re.compile(r"\(?[a-z]\)|Panel [A-Z]\b|[A-H]\. ")
NOTE = re.compile(r"(?i)(notes?|sources?|abbreviations?)[.:]")


def sure_prose(page: Page, blocks: list[Block], body: BodyStyle) -> list[Block]:
    prose = [block for block in blocks if _is_prose(block, page, body)]
    for block in sorted(blocks, key=lambda block: -block.top):
        if len(block.lines) <= 3 and block not in prose and _heads(block, prose, page, body):
            prose.append(block)
    return prose


def _is_prose(block: Block, page: Page, body: BodyStyle) -> bool:
    if NOTE.match(block.text) and len(block.text) > 25:
        return True
    if block.size < 0.7 * body.size or block.wordiness < 0.45 or len(block.text) < 5:
        return False
    column, em, count = page.column_of(block), body.size, len(block.lines)
    indent, slack = block.left - column.left, column.right - block.right
    full = block.width > 0.72 * body.width and (-em < indent < 4 * em or abs(indent - slack) < em)
    if _SUBCAPTION.match(block.text) and not (body.fits(block.size) and full and count > 2):
        return False
    if not body.fits(block.size):
        return full and count > 1 and not block.font.mono and not _in_a_row(block.lines[0], page)
    if count > 1 and full:
        return count > 3 or not all(_in_a_row(line, page) for line in block.lines)
    if block.font is not body.font:
        return False
    if count > 2 and len(block.text) > 24 * count and min(abs(indent), abs(slack)) < 2:
        flush = sum(abs(line.right - block.right) < 1.5 for line in block.lines)
        if flush > count / 2:  # justified beside a wrapped float
            return True
    reads = full or SENTENCE_END.search(block.text) or BULLET.match(block.text)
    return bool(reads) and -2 < indent < 3 * em and not _in_a_row(block.lines[0], page)


def _in_a_row(line: Line, page: Page) -> bool:
    """It has neighbours in its own column, as a table cell has."""
    column = page.column_of(line)
    return any(
        abs(other.baseline - line.baseline) < 0.6 * line.size
        and other is not line
        and column.holds(other)
        for other in page.lines
    )


def _heads(block: Block, prose: list[Block], page: Page, body: BodyStyle) -> bool:
    heading = as_heading(block, body)
    if heading is None or _in_a_row(block.lines[0], page):
        return False
    column = page.column_of(block)
    flush = abs(block.left - column.left) < 2
    if (heading.number or heading.named) and block.size >= 0.97 * body.size and flush:
        return True
    reach = (body.leading + 0.4) * body.size
    return (flush or abs(block.centre - column.centre) < 3 or bool(heading.number)) and any(
        0 < other.top - block.bottom < reach and other.x_overlap(block) > 0 for other in prose
    )
