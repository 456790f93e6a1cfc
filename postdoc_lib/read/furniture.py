"""Take running heads, page numbers and margin line numbers off the pages."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from postdoc_lib.read.captions import LABEL
from postdoc_lib.read.layout import Line, Page, Span

_PAGE_NUMBER = re.compile(r"(?i)(page )?[-–| ]*(\d{1,5}|[ivx]{1,5})[-–| ]*((of|/) ?\d+)?$")
_MARGIN = 0.14


def remove_furniture(pages: list[Page]) -> None:
    for page in pages:
        _remove_line_numbers(page)
    seen = Counter(key for page in pages for key in {_key(line) for line in _outermost(page)})
    for page in pages:
        outermost = _outermost(page)
        running = [
            line
            for line in outermost
            if _runs(line, seen[_key(line)], len(pages)) or _is_page_number(line, page)
        ]
        # A chapter's name changes from page to page, but it shares its row with what does not.
        gone = {
            line
            for line in outermost
            if any(abs(line.baseline - other.baseline) < 2 for other in running)
        }
        page.furniture += [line for line in page.lines if line in gone]
        page.lines = [line for line in page.lines if line not in gone]


def _outermost(page: Page) -> list[Line]:
    """The lines in the top and bottom margins that are within three rows of the edge."""
    rows = sorted({round(line.baseline / 3) for line in page.lines})
    edge = {row for row in rows[:3] if 3 * row < _MARGIN * page.height}
    edge |= {row for row in rows[-3:] if 3 * row > (1 - _MARGIN - 0.04) * page.height}
    return [line for line in page.lines if round(line.baseline / 3) in edge]


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"[\W\d]+", "", line.text), round(line.baseline / 4)


def _runs(line: Line, repeats: int, pages: int) -> bool:
    needed = 2 if pages <= 6 else 3
    return repeats >= needed and len(_key(line)[0]) > 3 and not LABEL.match(line.text)


def _is_page_number(line: Line, page: Page) -> bool:
    if not _PAGE_NUMBER.match(line.text):
        return False
    others = [other for other in page.lines if abs(other.baseline - line.baseline) > 2]
    above = all(other.top > line.bottom + 6 for other in others)
    return above or all(other.bottom < line.top - 4 for other in others)


def _remove_line_numbers(page: Page) -> None:
    """They count upward in a strip that no other text enters."""
    strips: dict[tuple[bool, int], list[Span]] = defaultdict(list)
    for line in page.lines:
        for span in {line.spans[0], line.spans[-1]}:
            if span.text.isdecimal() and len(span.text) < 5:
                strips[True, round(span.right / 4)].append(span)
                strips[False, round(span.left / 4)].append(span)
    numbers = {span for strip in strips.values() if _counts_lines(strip, page) for span in strip}
    if numbers:
        page.furniture += numbers
        kept = ([span for span in line.spans if span not in numbers] for line in page.lines)
        page.lines = [Line.of(spans, page.number) for spans in kept if spans]


def _counts_lines(strip: list[Span], page: Page) -> bool:
    if len(strip) < 5:
        return False
    strip = sorted(strip, key=lambda span: span.baseline)
    steps = Counter(int(after.text) - int(before.text) for before, after in pairwise(strip))
    if max(steps[1], steps[5]) < 0.7 * len(strip):
        return False
    long = [line for line in page.lines if len(line.text) > 30]
    digits = set(strip)
    crossing = sum(
        any(s.x_overlap(strip[-1]) > 0 and not s.text.isdecimal() for s in line.spans)
        for line in long
        if line.x_overlap(strip[-1]) > 0 and line.spans[0] not in digits
    )
    outside = min(strip[0].left, page.width - strip[0].right) < 0.2 * page.width
    return outside and crossing <= 1 and strip[-1].top - strip[0].top > 0.15 * page.height
