"""Ask pdfium for a page's characters and group them into spans."""

import ctypes
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import compress, repeat
from operator import not_
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from postdoc_lib.read.fonts import Font, font_named
from postdoc_lib.read.layout import Span

Floats = NDArray[np.float64]
UNMAPPED = "\ufffd"

_POINTER, _INT = ctypes.c_void_p, ctypes.c_int
_ACCENTS = dict(zip("`´ˆ˜¯˘˙¨˚˝ˇ¸", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", strict=True))  # fmt: skip
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_PLAIN = str.maketrans(
    {chr(code): UNMAPPED for code in (*range(32), *range(0x7F, 0xA0), *range(0xD800, 0xF900))}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D800)}
    | dict.fromkeys("\u00ad\u2010\u2011\ufffe", "-")
    | dict.fromkeys("\uf0b7\uf0a7", "•")
    | {"\uffff": UNMAPPED}
)
# Advent, which sets many journals, files these signs under Latin letters.
_ADVENT_SIGNS = str.maketrans("¼þðÞ½", "=+()[")
_SPACES = [9, 10, 13, 32, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000, 0xFEFF]


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The function on plain integers: four times quicker a call than on typed pointers."""
    address = ctypes.cast(function, _POINTER).value or 0
    return ctypes.CFUNCTYPE(result, _POINTER, *arguments)(address)


_unicode = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint, _INT)
_object = _bare(raw.FPDFText_GetTextObject, ctypes.c_size_t, _INT)
_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double, _INT)
_box = _bare(raw.FPDFText_GetLooseCharBox, _INT, _INT, _POINTER)
_matrix = _bare(raw.FPDFText_GetMatrix, _INT, _INT, _POINTER)
_origin = _bare(raw.FPDFText_GetCharOrigin, _INT, _INT, _POINTER, _POINTER)
_font = _bare(raw.FPDFTextObj_GetFont, ctypes.c_size_t)


def read_spans(page: pdfium.PdfPage) -> tuple[list[Span], list[Span], int]:
    """Upright spans in drawing order, the others, and the page turns that make them upright."""
    textpage = page.get_textpage()
    handle, every = ctypes.cast(textpage.raw, _POINTER), range(textpage.count_chars())
    codes = np.fromiter(map(_unicode, repeat(handle), every), np.uint32).clip(max=0x10FFFF)
    for at in np.flatnonzero(codes == 2).tolist():
        codes[at] = ord("-") if raw.FPDFText_IsHyphen(textpage, at) else 2
    objects = np.fromiter(map(_object, repeat(handle), every), np.uint64)
    inked = ~np.isin(codes, _SPACES) & (objects != 0)
    if not inked.any():
        return [], [], 0
    boxes = _filled(_box, handle, every, 4)
    letters = _with_accents(codes.tobytes().decode("utf-32-le", "surrogatepass"), boxes, inked)

    # A piece is a word, or as much of one as a single text object draws.
    joined = inked[1:] & inked[:-1] & (objects[1:] == objects[:-1])
    firsts = np.flatnonzero(inked & np.r_[True, ~joined])
    lasts = np.flatnonzero(inked & np.r_[~joined, True])
    starts = firsts.tolist()
    matrices = _filled(_matrix, handle, starts, 6)
    quarters = np.arctan2(matrices[:, 1], matrices[:, 0]) / (np.pi / 2)
    direction = int(np.bincount(np.rint(quarters).astype(int) % 4, lasts - firsts + 1).argmax())
    upright = (np.abs((quarters - direction + 2) % 4 - 2) < 0.04).tolist()
    corners = np.stack([boxes[firsts], boxes[lasts]], axis=1).reshape(-1, 4, 2)
    corners = _turned(corners, page, direction)
    sizes = np.fromiter(map(_size, repeat(handle), starts), float)
    sizes = np.abs(sizes * np.hypot(matrices[:, 2], matrices[:, 3])).round(1).clip(min=0.1)
    fonts = _fonts(objects[firsts].tolist())
    texts = ["".join(letters[a : b + 1]) for a, b in zip(starts, lasts.tolist(), strict=True)]
    pieces = list(
        map(
            Span,
            *corners.min(axis=1).T.tolist(),
            *corners.max(axis=1).T.tolist(),
            map(_plain, texts, fonts),
            fonts,
            sizes.tolist(),
            _turned(_origins(handle, starts), page, direction)[:, 1].tolist(),
            (codes[firsts - 1] == ord(" ")).tolist(),
        )
    )
    _size_bitmap_fonts(pieces)
    askew = list(compress(pieces, map(not_, upright)))
    return list(compress(pieces, upright)), askew, (direction - page.get_rotation() // 90) % 4


def _filled(function: Callable[..., Any], handle: Any, at: range | list[int], width: int) -> Floats:
    rows = np.zeros((len(at), width), np.float32)
    list(map(function, repeat(handle), at, _addresses(rows)))
    return np.nan_to_num(rows).astype(float)


def _origins(handle: Any, at: list[int]) -> Floats:
    xs, ys = np.zeros(len(at)), np.zeros(len(at))
    list(map(_origin, repeat(handle), at, _addresses(xs), _addresses(ys)))
    return np.stack([xs, ys], axis=1)


def _addresses(rows: NDArray[Any]) -> Iterable[int]:
    return range(rows.ctypes.data, rows.ctypes.data + rows.nbytes, rows.strides[0])


def _turned(points: Floats, page: pdfium.PdfPage, turns: int) -> Floats:
    """From PDF space to points from the top left of the page turned clockwise."""
    left, bottom, right, top = page.get_bbox()
    x, y, width, height = points[..., 0] - left, top - points[..., 1], right - left, top - bottom
    for _ in range(turns):
        x, y, width, height = height - y, x, height, width
    return np.stack([x, y], axis=-1)


def _plain(text: str, font: Font) -> str:
    if text.isascii() and text.isprintable():
        return text
    if font.name.startswith("CM"):
        text = text.replace("↵", "α" if font.math else "ff")  # as macOS re-encodes TeX's fonts
    if font.name.startswith("Adv"):
        text = text.translate(_ADVENT_SIGNS)
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def _with_accents(text: str, boxes: Floats, inked: NDArray[np.bool_]) -> list[str]:
    """TeX draws an accent as a glyph of its own: move each onto the letter beneath it."""
    letters = list(text)
    for accent in _ACCENT.finditer(text):
        at = accent.start()
        left, top, right, bottom = boxes[at]
        first = max(at - 120, 0)
        near = boxes[first : at + 120]
        beneath = (near[:, 0] < (left + right) / 2) & ((left + right) / 2 < near[:, 2])
        beneath &= np.abs(near[:, 3] - bottom) < 0.5 * abs(top - bottom)
        for base in (np.flatnonzero(beneath) + first).tolist():
            if text[base].isalpha() and text[base] not in _ACCENTS:
                letters[base] = text[base].replace("ı", "i") + _ACCENTS[accent[0]]
                inked[at] = False
                break
    return letters


def _fonts(objects: list[int]) -> list[Font]:
    handles = list(map(_font, objects))
    known: dict[int, Font] = {}
    for handle in dict.fromkeys(handles):
        font, name = ctypes.cast(handle, raw.FPDF_FONT), ctypes.create_string_buffer(256)
        raw.FPDFFont_GetBaseFontName(font, name, len(name))
        flags = max(raw.FPDFFont_GetFlags(font), 0)
        known[handle] = font_named(name.value.decode("latin-1") or f"#{handle}", flags)
    return [known[handle] for handle in handles]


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
