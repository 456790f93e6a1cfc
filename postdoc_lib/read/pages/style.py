"""Measure how a document sets its running text; every other rule is relative to that."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from postdoc_lib.read.pages.fonts import Font
from postdoc_lib.read.pages.layout import Line, Rect, around
from postdoc_lib.read.pages.page import Page

REFERENCES = re.compile(
    r"(?i)([\dIVX]+\.? *|\W+)?(references?( cited| and notes| list)?|bibliography"
    r"|(literature|works) cited|literatur(verzeichnis)?|referencias( bibliográficas)?"
    r"|bibliogra(f[ií]a|[fp]h?ie)|quellenverzeichnis|参 ?考 ?文 ?献|參考文獻)[.:：]?$"
)


@dataclass(frozen=True)
class BodyStyle:
    font: Font
    size: float
    leading: float
    """From baseline to baseline, in multiples of the size."""
    width: float
    """Of a column."""

    def fits(self, size: float) -> bool:
        return abs(size - self.size) <= 0.05 * self.size


def measure_body(pages: list[Page]) -> BodyStyle:
    lines = _before_references([line for page in pages for line in page.lines])
    lines = [line for line in lines if len(line.text) > 25] or lines
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    size = max(sizes, key=lambda size: sum(sizes[round(size + d, 1)] for d in (-0.1, 0, 0, 0.1)))
    lines = [line for line in lines if abs(line.size - size) < 0.3]
    font = Counter(line.font for line in lines).most_common(1)[0][0]
    pitches = (round((b.baseline - a.baseline) / size, 2) for a, b in pairwise(lines))
    usual = sorted(pitch for pitch in pitches if 0.9 < pitch < 3) or [1.2]
    widths = sorted(line.width for line in lines)
    commonest = Counter(round(width / 12) for width in widths).most_common(1)[0][0] * 12
    near = [width for width in widths if 0.85 * commonest - 6 <= width <= 1.15 * commonest + 6]
    return BodyStyle(font, size, usual[len(usual) * 2 // 5], near[len(near) * 9 // 10])


def _before_references(lines: list[Line]) -> list[Line]:
    later = range(len(lines) // 5 + 1, len(lines))
    return lines[: next((at for at in later if REFERENCES.match(lines[at].text)), None)]


def find_columns(pages: list[Page], body: BodyStyle) -> None:
    """Left-hand and right-hand pages may differ; a page full of floats follows its fellows."""
    lefts: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for page in pages:
        full = (line for line in page.lines if 0.9 < line.width / body.width < 1.03)
        lefts[page.number % 2, round(page.width)].update(round(line.left) for line in full)
    for page in pages:
        page.columns = []
        usual = lefts[page.number % 2, round(page.width)].most_common(12)
        for left, count in usual:
            column = Rect(left, 0, left + body.width, page.height)
            if count > usual[0][1] / 12 and all(column.x_overlap(c) < 0 for c in page.columns):
                page.columns.append(column)
        page.columns.sort(key=lambda column: column.left)
        wide = [
            line for line in page.lines if line.width > 1.3 * body.width and body.fits(line.size)
        ]
        if len(wide) > 0.4 * len(page.lines) or not page.columns:
            text = around(wide or page.lines or [Rect(0, 0, page.width, 0)])
            page.columns = [Rect(text.left, 0, text.right, page.height)]
