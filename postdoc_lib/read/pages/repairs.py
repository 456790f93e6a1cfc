"""Correct the lines of running text once the columns are known."""

from postdoc_lib.read.pages.characters import UNMAPPED
from postdoc_lib.read.pages.layout import Line, Rect, Span
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle


def part_at_gutters(page: Page, body: BodyStyle) -> None:
    """An overfull line can touch the next column's, and would tie the two columns together."""
    for column in page.columns[1:]:
        flush = [x for x in page.lines if abs(x.left - column.left) < 1 and body.fits(x.size)]
        page.lines = [part for line in page.lines for part in _parted(line, column, flush, body)]


def _parted(line: Line, column: Rect, flush: list[Line], body: BodyStyle) -> list[Line]:
    crosses = line.left < column.left - 0.5 * body.width and line.right > column.centre
    if crosses and body.fits(line.size) and not line.gappy:
        reach = 1.1 * body.leading * body.size
        if any(abs(other.baseline - line.baseline) < reach for other in flush):
            left = [span for span in line.spans if span.left < column.left - 1]
            right = [span for span in line.spans if span.left >= column.left - 1]
            return [Line.of(spans, line.page) for spans in (left, right) if spans]
    return [line]


def close_holes(page: Page, body: BodyStyle) -> None:
    """A formula that is drawn as a picture leaves a hole in its line."""
    full = [x for x in page.lines if x.width > 0.9 * body.width and body.fits(x.size)]
    lines: list[Line] = []
    for line in page.lines:
        if lines and _is_hole(last := lines[-1], line, full, page, body):
            edges = last.right, last.top, line.left, last.bottom
            hole = Span(*edges, UNMAPPED, last.font, last.size, last.baseline, spaced=True)
            lines[-1] = Line.of([*last.spans, hole, *line.spans], page.number)
        else:
            lines.append(line)
    page.lines = lines


def _is_hole(before: Line, after: Line, full: list[Line], page: Page, body: BodyStyle) -> bool:
    """Unlike the gap between two cells, it has a full line of its paragraph above or below."""
    if (
        abs(before.baseline - after.baseline) > 1
        or not 0 < after.left - before.right < 8 * body.size
    ):
        return False
    if not (before.font is after.font is body.font and body.fits(before.size)):
        return False
    column = page.column_of(before)
    flush = before.left < column.left + 2 * body.size and column.holds(after)
    reads = after.text.count(" ") > 1 or after.text[-1] in ".,"
    near = before.grown((body.leading - 0.7) * body.size)
    return (
        flush
        and reads
        and any(near.overlaps(line) and line.right > after.left and not line.gappy for line in full)
    )
