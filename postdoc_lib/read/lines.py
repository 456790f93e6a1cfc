"""Join spans into lines, trusting drawing order within a line and nothing beyond it."""

import re
from itertools import pairwise

import pypdfium2 as pdfium

from postdoc_lib.read.glyphs import read_spans
from postdoc_lib.read.layout import Line, Page, Rect, Span

# What may stand well apart from the words that it introduces.
_LEADER = re.compile(
    r"(\d{1,2}(\.\d{1,2})*\.?|[A-Z](\.\d+)*\.?|[IVX]+\.|[•◦▪–\ufffd]"
    r"|(?i:fig(ure|\.)?|table) ?\w{1,4}[.:]?)$"
)


def read_page(source: pdfium.PdfPage, number: int) -> Page:
    spans, askew, turns = read_spans(source)
    width, height = source.get_size()[:: -1 if turns % 2 else 1]
    sheet = Rect(0, 0, width, height)
    rows = _rows([span for span in spans if sheet.overlaps(span)])
    lines = [Line.of(part, number) for row in rows for part in _split_at_gaps(row)]
    return Page(number, width, height, turns, lines, askew)


def _rows(spans: list[Span]) -> list[list[Span]]:
    rows: list[list[Span]] = []
    size = baseline = right = 0.0
    for span in spans:
        gap, shift, em = span.left - right, abs(span.baseline - baseline), max(size, span.size)
        stacked = span.size < 0.9 * size or span.font.math
        reach = 0.95 if stacked and gap < em else 0.5
        if rows and shift < reach * min(em, 1.8 * size) and gap > -(3 if stacked else 1.2) * em:
            last = rows[-1][-1]
            if span.text == last.text and abs(span.left - last.left) < 0.1 * em:
                continue  # drawn twice, to look bold
            span.spaced = gap > 0.14 * em or (span.spaced and gap > 0.03 * em)
            rows[-1].append(span)
            right = max(right, span.right)
            if not stacked:
                size, baseline = span.size, span.baseline
        else:
            span.spaced = True
            rows.append([span])
            size, baseline, right = span.size, span.baseline, span.right
    return rows


def _split_at_gaps(row: list[Span]) -> list[list[Span]]:
    """Cells, side-by-side captions and equation numbers share a row but not a line."""
    em = max([span.size for span in row])
    gaps = [after.left - before.right for before, after in pairwise(row)]
    if max(gaps, default=0) < 0.9 * em:
        return [row]
    spaces = sorted(gap for gap in gaps if gap > 0.14 * em)
    # Justification stretches all the spaces of a line alike.
    limit = min(max(1.1 * em, 3 * spaces[len(spaces) // 3]), (2.6 if len(spaces) > 2 else 1.5) * em)
    parts = [[row[0]]]
    for at, (gap, span) in enumerate(zip(gaps, row[1:], strict=True)):
        if gap > limit and not (len(parts) == 1 and _leads(row[: at + 1], span, gap / em)):
            parts.append([])
        parts[-1].append(span)
    return parts


def _leads(leader: list[Span], following: Span, gap: float) -> bool:
    return (
        gap < 3.6
        and following.text[0].isalpha()
        and abs(leader[0].size - following.size) < 0.15 * following.size
        and bool(_LEADER.match("".join(span.text for span in leader)))
    )
