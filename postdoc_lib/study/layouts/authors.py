"""The layouts that authors made themselves: NJU-Fudan, as marked up by Qiang et al."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from postdoc_lib.design.sheet import Sheet
from postdoc_lib.study.cache import code_digest, digest, remember
from postdoc_lib.study.corpora.nju_fudan import poster_text
from postdoc_lib.study.layouts.boxes import Layout, intersections
from postdoc_lib.study.registry import fetch, listing

# The attribute "right" holds the top. Many of the files are not well-formed XML.
_BOX = re.compile(r'<(Panel|Figure) left="(.*?)" right="(.*?)" width="(.*?)" height="(.*?)"')
_PAGE = re.compile(r'<Poster Width="(.*?)" Height="(.*?)"')
# Subscripts and footnote marks are not what a reader means by the smallest type.
_SMALL_PERCENTILE = 5
_FEWEST_LETTERS = 200


@dataclass(frozen=True)
class Authored:
    name: str
    layout: Layout
    """Each panel is followed by its figures."""
    texts: tuple[str, ...]
    """One for each panel."""


def load() -> list[Authored]:
    files = [file for file in listing("nju-fudan") if file.endswith("/info.xml")]
    return [parse(file.split("/")[1], fetch(file).read_text(encoding="utf-8")) for file in files]


def parse(name: str, xml: str) -> Authored:
    width, height = map(float, _PAGE.findall(xml)[0])
    found = _BOX.findall(xml)
    places = np.array([row[1:] for row in found], float) / np.tile([width, height], 2)
    boxes = np.hstack([places[:, :2], places[:, :2] + places[:, 2:]]).clip(0, 1)
    layout = Layout(boxes, np.array([row[0] == "Figure" for row in found]), width / height)
    return Authored(name, layout, tuple(map(poster_text, xml.split("<Panel ")[1:])))


def made_up(count: int) -> list[Authored]:
    """Random columns of panels, which stand in for the authors' in quick runs and tests."""
    rng, posters = np.random.default_rng(0), []
    for number in range(count):
        columns, boxes = int(rng.integers(2, 4)), []
        for column in range(columns):
            left, right = 0.02 + column * 0.98 / columns, (column + 1) * 0.98 / columns
            cut = rng.uniform(0.45, 0.65)
            boxes += [(left, 0.15, right, cut), (left, cut + 0.02, right, 0.98)]
            boxes += [(left + 0.02, 0.8, right - 0.02, 0.96)]
        layout = Layout(np.array(boxes), np.tile([False, False, True], columns), columns * 0.4)
        posters.append(Authored(f"made-up-{number}", layout, ("Some words. " * 20,) * 2 * columns))
    return posters


def smallest_type(pdf: Path, layout: Layout) -> float:
    """Small type in panels and outside figures, in points on a page of 48x36 in's area.

    Not a number for a poster that has no text layer.
    """
    key = digest(pdf.read_bytes(), layout.boxes.tobytes(), code_digest("study/layouts/authors.py"))
    return float(remember("poster-type", key, lambda: _smallest_type(pdf, layout)))


def _smallest_type(pdf: Path, layout: Layout) -> float:
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        text, matrix, sizes, boxes = page.get_textpage(), pdfium.FS_MATRIX(), [], []
        shown = pypdfium2.PdfPosConv(page, (0, 0, 10_000, 10_000, 0))
        for at in range(text.count_chars()):
            if chr(pdfium.FPDFText_GetUnicode(text, at)).isalpha():
                pdfium.FPDFText_GetMatrix(text, at, matrix)
                size = abs(pdfium.FPDFText_GetFontSize(text, at))
                sizes.append(size * math.hypot(matrix.c, matrix.d))
                x, y = shown.to_bitmap(*text.get_charbox(at)[:2])
                boxes.append((x, y, x + 1, y + 1))
        scale = Sheet.printed(*page.get_size()).scale
    inside = intersections(np.reshape(boxes, (-1, 4)) / 10_000, layout.boxes) > 0
    is_prose = inside.any(axis=1) & ~inside[:, layout.is_figure].any(axis=1)
    if is_prose.sum() < _FEWEST_LETTERS:
        return math.nan
    return float(np.percentile(np.array(sizes)[is_prose], _SMALL_PERCENTILE) / scale)
