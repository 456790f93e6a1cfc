"""Read the words of a scanned page from its pixels."""

import os
import re
from functools import cache
from statistics import median
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from postdoc_lib.read.pages.characters import narrow
from postdoc_lib.read.pages.fonts import font_named
from postdoc_lib.read.pages.layout import Rect, Span

_LONG_SIDE = 1800
_SURE = 0.9
_SMALLER, _LARGER = 0.75, 1.7
"""Sizes are measured so roughly that only beyond these does a line differ from the text."""
_BOLD_STROKE = 1.5

Pixels = NDArray[np.uint8]
Row = tuple[Rect, str, float]
"""A line's box in pixels, its text, and how sure the model is of it."""


def scanned_lines(page: pdfium.PdfPage) -> tuple[list[list[Span]], int]:
    """The words of each line, and the clockwise quarter turns that bring them upright."""
    scale = _LONG_SIDE / max(page.get_size())
    picture = np.asarray(page.render(scale, draw_annots=False).to_pil().convert("L"))
    readings: dict[int, list[Row]] = {}
    for turns in (0, 1, 3, 2):
        readings[turns] = rows = _rows(np.rot90(picture, -turns))
        if not readings[0] or (rows and median(sure for *_, sure in rows) > _SURE):
            break
    turns = max(readings, key=lambda at: sum(len(t) * sure**4 for _, t, sure in readings[at]))
    rows = [row for row in readings[turns] if row[2] > 0.5]
    return (_spans(rows, np.rot90(picture, -turns) < 128, scale) if rows else []), turns


def _rows(picture: Pixels) -> list[Row]:
    found = _engine()(np.ascontiguousarray(picture))
    if not getattr(found, "txts", None):
        return []
    rows = []
    for corners, text, sure in zip(found.boxes, found.txts, found.scores, strict=True):
        box = Rect(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
        if text.strip():  # The model also reads a line on its side, which we want to notice.
            rows.append((box, narrow(text.strip()), sure * (box.width > box.height)))
    return rows


def _spans(rows: list[Row], dark: NDArray[np.bool_], scale: float) -> list[list[Span]]:
    """A scan names no fonts: size is told from the letters' height, weight from their strokes."""
    shapes = [_shape(box, dark) for box, _, _ in rows]
    usual = median(size for size, _, _ in shapes)
    plain = median(stroke / size for size, _, stroke in shapes)
    lines: list[list[Span]] = []
    for (box, text, _), (size, baseline, stroke) in zip(rows, shapes, strict=True):
        size = usual if _SMALLER < size / usual < _LARGER else size
        font = font_named("Scan-Bold" if stroke / size > _BOLD_STROKE * plain else "Scan", 0)
        left, step = box.left / scale, box.width / len(text) / scale
        size, baseline = round(size / scale) or 1, baseline / scale
        top, bottom = baseline - 0.76 * size, baseline + 0.22 * size
        lines.append([])
        for word in re.finditer(r"\S+", text):
            start, end = (left + at * step for at in word.span())
            lines[-1].append(Span(start, top, end, bottom, word[0], font, size, baseline, True))
    return lines


def _shape(box: Rect, dark: NDArray[np.bool_]) -> tuple[float, float, float]:
    """A line's size, its baseline and the mean width of its strokes."""
    patch = dark[max(int(box.top), 0) : int(box.bottom), max(int(box.left), 0) : int(box.right)]
    strokes = (patch[:, 1:] & ~patch[:, :-1]).sum(axis=1)
    if not strokes.any():
        return box.height, box.bottom, 0
    body = np.flatnonzero(strokes >= 0.5 * strokes.max())
    size = min(2.2 * (body[-1] + 1 - body[0]), box.height)
    return float(size), box.top + float(body[-1] + 1), float(patch.sum() / strokes.sum())


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    from rapidocr import RapidOCR

    quiet = {"Global.log_level": "critical", "Global.use_cls": False, "Global.text_score": 0.0}
    return RapidOCR(params=quiet)
