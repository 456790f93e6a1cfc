"""Group a page's characters into spans, in the frame where most of them stand upright."""

from itertools import compress
from operator import not_

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from postdoc_lib.read.pages.characters import ACCENT, ACCENTS, plain
from postdoc_lib.read.pages.fonts import Font
from postdoc_lib.read.pages.layout import Span
from postdoc_lib.read.pages.textpage import Floats, TextPage, fonts_of

_SPACES = [9, 10, 13, 32, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000, 0xFEFF]
_ACCENT_REACH = 120
_BYLINE_CHARACTERS = 500


def read_spans(page: pdfium.PdfPage) -> tuple[list[Span], list[Span], int]:
    """Upright spans in drawing order, the others, and the page turns that make them upright."""
    characters = TextPage(page)
    codes, objects = characters.codes(), characters.objects()
    inked = ~np.isin(codes, _SPACES) & (objects != 0)
    if not inked.any():
        return [], [], 0
    letters = _with_accents(codes.tobytes().decode("utf-32-le", "surrogatepass"), characters, inked)

    # A span starts as a word, or as much of one as a single text object draws.
    raised = _superiors(codes, objects, characters)
    joined = inked[1:] & inked[:-1] & (objects[1:] == objects[:-1]) & (raised[1:] == raised[:-1])
    firsts = np.flatnonzero(inked & np.r_[True, ~joined])
    lasts = np.flatnonzero(inked & np.r_[~joined, True])
    starts, ends = firsts.tolist(), lasts.tolist()
    _, samples, of_object = np.unique(objects[firsts], return_index=True, return_inverse=True)
    sampled = firsts[samples].tolist()
    matrices = characters.matrices(sampled)[of_object]
    sizes = abs(characters.sizes(sampled)[of_object]) * np.hypot(matrices[:, 2], matrices[:, 3])
    quarters = np.arctan2(matrices[:, 1], matrices[:, 0]) / (np.pi / 2)
    direction = int(np.bincount(np.rint(quarters).astype(int) % 4, lasts - firsts + 1).argmax())
    upright = (np.abs((quarters - direction + 2) % 4 - 2) < 0.04).tolist()
    corners = np.hstack([characters.boxes(starts), characters.boxes(ends)]).reshape(-1, 4, 2)
    corners = _turned(corners, page, direction)
    baselines = (
        _turned(characters.origins(starts), page, direction)[:, 1] - 0.35 * sizes * raised[firsts]
    )
    sizes[raised[firsts]] *= 0.65
    fonts = fonts_of(objects[firsts].tolist())
    texts = ["".join(letters[start : end + 1]) for start, end in zip(starts, ends, strict=True)]
    spans = list(
        map(
            Span,
            *corners.min(axis=1).T.tolist(),
            *corners.max(axis=1).T.tolist(),
            map(plain, texts, fonts),
            fonts,
            sizes.round(1).clip(min=0.1).tolist(),
            baselines.tolist(),
            (codes[firsts - 1] == ord(" ")).tolist(),
        )
    )
    _size_bitmap_fonts(spans)
    askew = list(compress(spans, map(not_, upright)))
    return list(compress(spans, upright)), askew, (direction - page.get_rotation() // 90) % 4


def _superiors(
    codes: NDArray[np.uint32], objects: NDArray[np.uint64], characters: TextPage
) -> NDArray[np.bool_]:
    """OpenType superscripts claim the full size and the baseline; only their shapes float."""
    likely = (codes >= ord("0")) & (codes <= ord("9"))
    head = codes[:_BYLINE_CHARACTERS]
    likely[: len(head)] |= (head >= ord("a")) & (head <= ord("h"))
    at = np.flatnonzero(likely).tolist()
    (left, right, bottom, top), (x, y) = characters.outlines(at).T, characters.origins(at).T
    adrift = np.max([left - x, x - right, bottom - y, y - top], axis=0)
    floats = adrift > 0.45 * np.maximum(right - left, top - bottom) + 0.5
    raised = np.zeros(len(codes), bool)
    raised[at] = floats & (floats.sum() < 0.6 * len(at))  # a font with wrong metrics floats whole
    raised[:-1] |= (
        raised[1:] & (objects[1:] == objects[:-1]) & np.isin(codes[:-1], [ord("−"), ord("-")])
    )
    raised[1:-1] |= raised[2:] & raised[:-2] & np.isin(codes[1:-1], [ord(","), ord("–")])
    return raised


def _turned(points: Floats, page: pdfium.PdfPage, turns: int) -> Floats:
    """From PDF space to points from the top left of the page turned clockwise."""
    left, bottom, right, top = page.get_bbox()
    x, y, width, height = points[..., 0] - left, top - points[..., 1], right - left, top - bottom
    for _ in range(turns):
        x, y, width, height = height - y, x, height, width
    return np.stack([x, y], axis=-1)


def _with_accents(text: str, characters: TextPage, inked: NDArray[np.bool_]) -> list[str]:
    """TeX draws an accent as a glyph of its own: move each onto the letter beneath it."""
    letters = list(text)
    accents = [accent.start() for accent in ACCENT.finditer(text)]
    boxes = characters.boxes(range(len(text) if accents else 0))
    for at in accents:
        left, top, right, bottom = boxes[at]
        first = max(at - _ACCENT_REACH, 0)
        near = boxes[first : at + _ACCENT_REACH]
        beneath = (near[:, 0] < (left + right) / 2) & ((left + right) / 2 < near[:, 2])
        beneath &= np.abs(near[:, 3] - bottom) < 0.5 * abs(top - bottom)
        for base in (np.flatnonzero(beneath) + first).tolist():
            if text[base].isalpha() and text[base] not in ACCENTS:
                letters[base] = text[base].replace("ı", "i") + ACCENTS[text[at]]
                inked[at] = False
                break
    return letters


def _size_bitmap_fonts(spans: list[Span]) -> None:
    """Nameless (Type 3) fonts may state any size: tell it from the width of their letters."""
    by_font: dict[tuple[Font, float], list[Span]] = {}
    for span in spans:
        if span.font.name.startswith("#"):
            by_font.setdefault((span.font, span.size), []).append(span)
    for (_, stated), same in by_font.items():
        size = 2.1 * sum(span.width for span in same) / sum(len(span.text) for span in same)
        if not 0.5 < size / stated < 2:
            for span in same:
                span.size = max(round(size), 1)
