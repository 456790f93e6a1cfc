"""Take running heads, page numbers and margin line numbers off the pages."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from postdoc_lib.read.floats.captions import LABEL
from postdoc_lib.read.pages.layout import Line, Rect, Span
from postdoc_lib.read.pages.page import Page

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?[-–| ]*(\d{1,5}|[ivx]{1,5})[-–| ]*((of|/) ?\d+)?$")


def remove_furniture(pages: list[Page]) -> None:
    for page in pages:
        _remove_line_numbers(page)
    margins = {page: _margin_rows(page) for page in pages}
    seen = Counter(
        key
        for head, foot in margins.values()
        for key in {_key(line) for row in head + foot for line in row}
    )

    for page, both in margins.items():
        for rows in both:
            # A chapter's name changes from page to page, but it shares its row with what does not.
            for row in rows:
                if any(_runs(line, seen, page, len(pages)) for line in row):
                    page.furniture += row
                elif any(LABEL.match(line.text) for line in row) or page.number > 1:
                    break
        gone = set(page.furniture)
        page.lines = [line for line in page.lines if line not in gone]


def _margin_rows(page: Page) -> tuple[list[list[Line]], list[list[Line]]]:
    """The rows in the top and in the bottom margin, each from the edge inward."""
    rows: list[list[Line]] = []
    for line in page.downward():
        if rows and line.baseline - rows[-1][0].baseline < 3:
            rows[-1].append(line)
        else:
            rows.append([line])
    head = [row for row in rows[:4] if row[0].baseline < 0.14 * page.height]
    return head, [row for row in rows[:-5:-1] if row[0].baseline > 0.82 * page.height]


def _key(line: Line) -> tuple[str, int]:
    """What stays the same from page to page: the words, or how far a number is from the page's."""
    if number := _PAGE_NUMBER.match(line.text):
        return str(int(number[1]) - line.page) if number[1].isdecimal() else "roman", 0
    letters = re.sub(r"[\W\d]+", "", line.text)
    return letters if len(letters) > 2 else line.text, round(line.baseline / 4)


def _runs(line: Line, seen: Counter[tuple[str, int]], page: Page, pages: int) -> bool:
    repeats = seen[_key(line)]
    if _PAGE_NUMBER.match(line.text):
        return repeats >= min(pages, 2) and not _crowding(line, page)
    needed = 2 if pages <= 6 else 3
    if sum(map(str.isalpha, line.text)) < 3:
        needed = max(needed, pages // 2)
    if repeats < needed or LABEL.match(line.text):
        return False
    # An axis title can repeat at the top of several pages, but it has its numbers close by.
    return 3 * repeats > 2 * pages or all(seen[_key(other)] > 1 for other in _crowding(line, page))


def _crowding(line: Line, page: Page) -> list[Line]:
    """The lines that touch its row. Unlike an axis, furniture has white space beside it."""
    clear = Rect(0, line.top - 3, page.width, line.bottom + 3)
    return [x for x in page.lines if x.overlaps(clear) and abs(x.baseline - line.baseline) > 3]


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
