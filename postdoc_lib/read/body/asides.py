"""Tell running text from what interrupts it: formulas, imprints, cells, code and notes."""

import re

from postdoc_lib.read.floats.prose import NOTE, in_a_row
from postdoc_lib.read.pages.blocks import BULLET, SENTENCE_END
from postdoc_lib.read.pages.layout import Block
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle

_IMPRINT = re.compile(
    r"(?i)permission to make digital|copyright (\W|\d|is held)|©|\ufffd ?(19|20)\d\d |ⓒ|c ?[○⃝]"
    r"|all rights reserved"
    r"|(appearing in )?proceedings of the \d|vol\.? ?:|preprint\.|\d+\w\w conference on|doi:"
    r"|10\.\d{4}/|https?://\S+$"
    r"|(manuscript )?(received|accepted|published|revised)( online| on)?:? (\w+ )?\d"
    r"|\W*(corresponding author|correspondence( to)?:|e-?mail( address(es)?)?:)|978-\d|acm \d"
    r"|this (article|work) is (licensed|published)|this is an open.access|(how to )?cite this"
)
_NOTICE = re.compile(
    r"(?i)todos los derechos reservados|alle rechte vorbehalten|版权所有|^(收稿日期"
    r"|基金项目|文章编号)"
    r"|^\W*(insert )?(figure|table)s? \d[^.]{,20} (about |near )?here\W*$"
)
_REFERENCE_ENTRY = re.compile(
    r"(\[\d+\]|\(\d+\)|\d+\.) ?([A-Z]\. ?|[A-Z][\w-]+,? [A-Z][.,A-Z]).*\b(19|20)\d\d\b"
)


def is_clutter(block: Block) -> bool:
    """An imprint, a table of contents, or the place kept for a manuscript's figure."""
    contents = "....." in block.text.replace(" ", "")
    address = re.search(r"(?i)e-?mail: ", block.text) and len(block.lines) < 5
    aside = _IMPRINT.match(block.text) or (len(block.lines) < 8 and _NOTICE.search(block.text))
    return contents or bool(address or aside)


def is_formula(block: Block, page: Page, body: BodyStyle) -> bool:
    indent = block.left - page.column_of(block).left
    if block.size < 0.85 * body.size or (
        indent < 2 and (block.wordiness > 0.1 or len(block.lines) > 1)
    ):
        return False
    displayed = indent > 2.5 * block.size and len(block.lines) < 3
    signed = re.search("[=≤≥∈<>×∑]", block.text) and not SENTENCE_END.search(block.text[-2:])
    return block.wordiness < 0.3 or (displayed and (bool(signed) or block.wordiness < 0.5))


def is_stray(block: Block, page: Page, body: BodyStyle) -> bool:
    """A loose label, a table without a caption, or an entry of an unheaded reference list."""
    if _REFERENCE_ENTRY.match(block.text) or block.size < 0.7 * body.size:
        return True
    if block.width > 0.5 * body.width:
        return all(line.gappy for line in block.lines) and not SENTENCE_END.search(block.text)
    adrift = not -2 * block.size < block.left - page.column_of(block).left < 5 * block.size
    if block.text.count(" ") < 4 * len(block.lines) and not SENTENCE_END.search(block.text):
        return adrift or in_a_row(block.lines[0], page)
    return not body.fits(block.size) and adrift


def is_note(block: Block, last: Block | None, page: Page, body: BodyStyle) -> bool:
    """Small print is running text only in a list, or where a section is set in it from the start.

    `last` is the section's running text so far.
    """
    first = block.lines[0]
    if (
        first.is_raised(first.spans[0])
        and not BULLET.match(first.text)
        and is_lowest(block, page, body)
    ):
        return True
    if body.fits(block.size):
        return False
    if block.wordiness < 0.5 or NOTE.match(block.text):
        return True
    if last is None:
        return block.width < 0.6 * body.width and not SENTENCE_END.search(block.text)
    if abs(last.size - block.size) < 0.3:
        return False
    interrupts = not SENTENCE_END.search(last.text)
    return interrupts or len(block.text) < 80 or is_lowest(block, page, body)


def is_lowest(block: Block, page: Page, body: BodyStyle) -> bool:
    """No running text lies beneath it."""
    return not any(
        other.bottom > block.bottom
        and other.x_overlap(block) > 0
        and body.fits(other.size)
        and len(other.lines) > 1
        and not other.lines[0].is_raised(other.lines[0].spans[0])
        for other in page.blocks
    )
