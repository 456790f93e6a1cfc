"""Join spans into lines, trusting drawing order within a line and nothing beyond it."""

import re
from bisect import bisect_left
from itertools import pairwise

from postdoc_lib.read.pages.layout import Line, Span

# What may stand well apart from the words that it introduces.
_LEADER = re.compile(
    r"(\d{1,2}(\.\d{1,2})*\.?|[A-Z](\.\d+)*\.?|[IVX]+\.|[•◦▪–\ufffd]"
    r"|(?i:fig(ure|\.)?|table) ?\w{1,4}[.:]?)$"
)
_MOST_NEIGHBOURS = 40


def join_lines(spans: list[Span], page: int) -> list[Line]:
    return [Line.of(part, page) for row in _rows(spans) for part in _split_at_gaps(row)]


def _rows(spans: list[Span]) -> list[list[Span]]:
    rows: list[list[Span]] = []
    size = baseline = right = 0.0
    for span in spans:
        gap, shift, em = span.left - right, abs(span.baseline - baseline), max(size, span.size)
        stacked = span.size < 0.9 * size or span.font.math
        reach = 0.95 if stacked and gap < em else 0.5
        if rows and shift < reach * min(em, 1.8 * size) and gap > -(3 if stacked else 1.2) * em:
            span.spaced = _is_spaced(rows[-1][-1], span, gap / em)
            _append(rows[-1], span)
            right = max(right, span.right)
            if not stacked:
                size, baseline = span.size, span.baseline
        else:
            rows.append([span])
            size, baseline, right = span.size, span.baseline, span.right
    return rows


def _is_spaced(before: Span, span: Span, gap: float) -> bool:
    """pdfium's own spaces are right between words, even under an overhanging f; not in maths."""
    in_words = before.size == span.size and not (before.font.math or span.font.math)
    in_words = in_words and span.text[0].isascii() and before.text[-1].isascii()  # nor at accents
    return gap > 0.14 or (span.spaced and gap > (-0.3 if in_words else 0.03))


def _append(row: list[Span], span: Span) -> None:
    last = row[-1]
    if span.spaced or span.font is not last.font or span.size != last.size:
        row.append(span)
    elif span.text == last.text and abs(span.left - last.left) < 0.1 * span.size:
        pass  # drawn twice, to look bold
    elif abs(span.baseline - last.baseline) < 0.3:  # a word that is drawn in pieces
        last.text += span.text
        last.right = max(last.right, span.right)
    else:
        row.append(span)


def _split_at_gaps(row: list[Span]) -> list[list[Span]]:
    """Cells, side-by-side captions and equation numbers share a row but not a line."""
    em = max([span.size for span in row])
    gaps = [after.left - before.right for before, after in pairwise(row)]
    if max(gaps, default=0) < 0.9 * em:
        return [row]
    spaces = sorted(gap for gap in gaps if gap > 0.14 * em)
    # Justification stretches all the spaces of a line alike.
    widest = (2.6 if len(spaces) > 2 else 1.5) * em
    limit = min(max(1.1 * em, 3 * spaces[len(spaces) // 3]), widest)
    parts = [[row[0]]]
    for gap, span in zip(gaps, row[1:], strict=True):
        if gap > limit and not (len(parts) == 1 and _leads(parts[0], span, gap / em)):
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


def mend(lines: list[Line]) -> list[Line]:
    """Formulas are often drawn out of order: join the pieces of a line that touch each other."""
    downward = sorted(lines, key=lambda line: line.baseline)
    baselines = [line.baseline for line in downward]
    taken: set[Line] = set()
    mended: dict[Line, Line] = {}
    for start in sorted(lines, key=lambda line: line.left - line.right):
        if start in taken:
            continue
        taken.add(start)
        first, last = (bisect_left(baselines, start.baseline + s * start.size) for s in (-0.5, 0.4))
        level, line = downward[first : min(last, first + _MOST_NEIGHBOURS)], start
        while touching := [piece for piece in level if piece not in taken and _touch(piece, line)]:
            taken.update(touching)
            spans = line.spans + [span for piece in touching for span in piece.spans]
            line = Line.of(_respaced(spans, line.size), line.page)
        mended[start] = line
    return [mended[line] for line in lines if line in mended]


def _touch(piece: Line, line: Line) -> bool:
    """It abuts the line or fills a gap in it. A drawing's hidden labels do neither."""
    if piece.x_overlap(line) < -0.6 * min(line.size, 10) or piece.size > 1.5 * line.size:
        return False
    covered = sum(max(piece.x_overlap(span), 0) for span in line.spans)
    if piece.font.math or piece.font.italic or any(s.font is piece.font for s in line.spans):
        return covered < 12 * line.size
    inside = line.left < piece.left and piece.right < line.right
    return covered < 0.6 * piece.width and (inside or piece.size > 0.9 * line.size)


def _respaced(spans: list[Span], em: float) -> list[Span]:
    spans = sorted(spans, key=lambda span: span.left)
    for before, span in pairwise(spans):
        span.spaced = _is_spaced(before, span, (span.left - before.right) / em)
    return spans
