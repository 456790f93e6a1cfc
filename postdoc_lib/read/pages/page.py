"""Load a page: its visible lines of text and, where it may hold a float, its ink."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import pypdfium2 as pdfium

from postdoc_lib.model.document import Box
from postdoc_lib.read.floats.captions import LABEL
from postdoc_lib.read.pages.glyphs import read_spans
from postdoc_lib.read.pages.ink import Ink
from postdoc_lib.read.pages.layout import Block, Line, Rect, Span, around
from postdoc_lib.read.pages.lines import join_lines, mend

EQUATION_NUMBER = re.compile(r"(?:^| )\(((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?[a-z]?)\)$")


@dataclass(eq=False)
class Page:
    """Turned so that most of its text is upright."""

    number: int
    width: float
    height: float
    turns: int
    """Clockwise quarter turns from the page as displayed."""
    lines: list[Line]
    """In drawing order."""
    askew: list[Span]
    """Text at any other angle, such as axis labels."""
    ink: Ink | None
    furniture: list[Rect] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    columns: list[Rect] = field(default_factory=list)

    @property
    def is_cover(self) -> bool:
        """It has no running text."""
        return sum(len(line.text) > 70 for line in self.lines) < 3 and len(self.lines) < 40

    def downward(self) -> list[Line]:
        return sorted(self.lines, key=lambda line: (round(line.baseline), line.left))

    def box(self, rect: Rect) -> Box:
        """Where the rectangle lies on the page as displayed."""
        left, top, right, bottom = rect.edges
        width, height = self.width, self.height
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
        for _ in range(self.turns):
            left, top, right, bottom = top, width - right, bottom, width - left
            width, height = height, width
        return Box(self.number, round(left, 1), round(top, 1), round(right, 1), round(bottom, 1))

    def column_of(self, rect: Rect) -> Rect:
        """The column that holds it, or all those that it spans."""
        spanned = [column for column in self.columns if column.x_overlap(rect) > 8]
        return around(spanned or [max(self.columns, key=rect.x_overlap)])

    def remove(self, gone: Collection[Line]) -> None:
        """Take lines out of the blocks."""
        blocks = []
        for block in self.blocks:
            if kept := [line for line in block.lines if line not in gone]:
                blocks.append(block if len(kept) == len(block.lines) else Block.of(kept))
        self.blocks = blocks


def read_page(source: pdfium.PdfPage, number: int, scanned: bool = False) -> Page:
    if scanned:
        from postdoc_lib.read.pages.ocr import scanned_lines

        rows, turns = scanned_lines(source)
        lines, askew = [Line.of(spans, number) for spans in rows], list[Span]()
    else:
        spans, askew, turns = read_spans(source)
    width, height = source.get_size()[:: -1 if turns % 2 else 1]
    if not scanned:
        shown = [x for x in spans if 0 < x.baseline < height and x.right > 0 and x.left < width]
        lines = join_lines(shown, number)
    ink = None
    if number == 1 or any(
        LABEL.match(x.text) or EQUATION_NUMBER.search(x.text[-12:]) for x in lines
    ):
        ink = Ink(source, turns)
        # An embedded drawing can bring along text that is clipped away.
        lines = [line for line in lines if ink.shows(line)]
    return Page(number, width, height, turns, mend(lines), askew, ink)
