"""Take the banner, the title and the byline off the title's page."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from postdoc_lib.read.front.abstract import ends_byline
from postdoc_lib.read.front.byline import read_byline
from postdoc_lib.read.pages.layout import Block, Line
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle

_EXAMINERS = re.compile(
    r"(?i)((first|second|thesis|academic|main|principal) |erst|zweit|co-?)?(supervis(ors?|ed by)"
    r"|advis[eo]rs?|examiners?|committee|gutachter|betreu(er|ung|t von)|prüfer|referent|tutor"
    r"|director|asesor|dirigid[ao] por|under the (supervision|direction|guidance) of|指导\w师|导师)"
    r"(in|a|es| ?\d)? ?([:：]|$|(?<=by|on|of|or) )"
)


@dataclass
class Front:
    authors: list[str] = field(default_factory=list)
    affiliations: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """Those that are surely front matter."""
    doubtful: set[Line] = field(default_factory=set)
    """The other lines between the title and the text: dates, or the labels of a teaser figure."""


def take_front(title: Block, pages: list[Page], body: BodyStyle) -> Front:
    page = pages[title.page - 1]
    head = [line for line in page.lines if line.bottom < title.top] + title.lines
    banner = [block for block in page.blocks if block.bottom < title.top]
    page.remove(set(head))
    under = sorted(page.blocks, key=lambda block: (block.top // 4, block.left))
    end = next((block.top for block in under if ends_byline(block)), page.height)
    byline = [block for block in under if title.top < block.top < end - 2]
    end = min([end, *(block.top for block in byline if _EXAMINERS.match(block.text))])
    credits = [above for block in byline if (above := _before_examiners(block, end))]
    low = (block for block in page.blocks if block.top > page.height / 2)
    notes = [block for block in low if block.size < 0.97 * body.size or "mail:" in block.text]
    authors, affiliations, credited = read_byline(credits, notes)
    if page.is_cover and not affiliations:
        affiliations = read_byline([], banner)[1]
    page.remove(credited)
    doubtful = {line for block in byline for line in block.lines}
    return Front(authors, affiliations, [*head, *credited], doubtful)


def _before_examiners(block: Block, end: float) -> Block | None:
    """A thesis also names people who did not write it."""
    lines = list(takewhile(lambda line: not _EXAMINERS.match(line.text), block.lines))
    return Block.of(lines) if lines and block.top < end - 2 else None
