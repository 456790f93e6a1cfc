"""Take the banner, the title and the byline off the title's page."""

from dataclasses import dataclass, field

from postdoc_lib.read.abstract import ends_byline
from postdoc_lib.read.byline import read_byline
from postdoc_lib.read.layout import Block, Line
from postdoc_lib.read.page import Page
from postdoc_lib.read.style import BodyStyle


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
    page.remove(set(head))
    under = sorted(page.blocks, key=lambda block: (block.top // 4, block.left))
    end = next((block.top for block in under if ends_byline(block)), page.height)
    byline = [block for block in under if title.top < block.top < end - 2]
    low = (block for block in page.blocks if block.top > page.height / 2)
    notes = [block for block in low if block.size < 0.97 * body.size or "mail:" in block.text]
    authors, affiliations, credited = read_byline(byline, notes)
    page.remove(credited)
    doubtful = {line for block in byline for line in block.lines}
    return Front(authors, affiliations, [*head, *credited], doubtful)
