"""pdfium's per-character calls, made for many characters at once."""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from itertools import count, repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from postdoc_lib.read.pages.fonts import Font, font_named

Floats = NDArray[np.float64]
_POINTER, _INT = ctypes.c_void_p, ctypes.c_int
_HYPHEN_MARK = 2


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The function on plain integers, keeping the GIL: several times quicker for each call."""
    address = ctypes.cast(function, _POINTER).value or 0
    return ctypes.PYFUNCTYPE(result, _POINTER, *arguments)(address)


_unicode = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint, _INT)
_object = _bare(raw.FPDFText_GetTextObject, ctypes.c_size_t, _INT)
_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double, _INT)
_box = _bare(raw.FPDFText_GetLooseCharBox, _INT, _INT, _POINTER)
_outline = _bare(raw.FPDFText_GetCharBox, _INT, _INT, *[_POINTER] * 4)
_matrix = _bare(raw.FPDFText_GetMatrix, _INT, _INT, _POINTER)
_origin = _bare(raw.FPDFText_GetCharOrigin, _INT, _INT, _POINTER, _POINTER)
_font = _bare(raw.FPDFTextObj_GetFont, ctypes.c_size_t)


class TextPage:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._textpage = page.get_textpage()
        self._handles = repeat(ctypes.cast(self._textpage.raw, _POINTER))
        self._every = range(self._textpage.count_chars())

    def codes(self) -> NDArray[np.uint32]:
        codes = np.fromiter(map(_unicode, self._handles, self._every), np.uint32).clip(max=0x10FFFF)
        for at in np.flatnonzero(codes == _HYPHEN_MARK).tolist():
            if raw.FPDFText_IsHyphen(self._textpage, at):
                codes[at] = ord("-")
        return codes

    def objects(self) -> NDArray[np.uint64]:
        """For each character, the address of the text object that draws it."""
        return np.fromiter(map(_object, self._handles, self._every), np.uint64)

    def sizes(self, at: Sequence[int]) -> Floats:
        return np.fromiter(map(_size, self._handles, at), float)

    def boxes(self, at: Sequence[int]) -> Floats:
        """Left, top, right and bottom, in PDF space."""
        return self._filled(_box, at, 4)

    def matrices(self, at: Sequence[int]) -> Floats:
        return self._filled(_matrix, at, 6)

    def outlines(self, at: Sequence[int]) -> Floats:
        """Left, right, bottom and top of the glyphs' own shapes."""
        return self._written(_outline, at, 4)

    def origins(self, at: Sequence[int]) -> Floats:
        return self._written(_origin, at, 2)

    def _written(self, function: Callable[..., Any], at: Sequence[int], width: int) -> Floats:
        """For calls that write each number through a pointer of its own."""
        columns = np.zeros((width, len(at)))
        list(map(function, self._handles, at, *map(_addresses, columns)))
        return np.nan_to_num(columns.T)

    def _filled(self, function: Callable[..., Any], at: Sequence[int], width: int) -> Floats:
        rows = np.zeros((len(at), width), np.float32)
        list(map(function, self._handles, at, _addresses(rows)))
        return np.nan_to_num(rows).astype(float)


def _addresses(rows: NDArray[Any]) -> Iterable[int]:
    return count(rows.ctypes.data, rows.strides[0])


def fonts_of(objects: list[int]) -> list[Font]:
    handles = list(map(_font, objects))
    known: dict[int, Font] = {}
    for handle in dict.fromkeys(handles):
        font, name = ctypes.cast(handle, raw.FPDF_FONT), ctypes.create_string_buffer(256)
        raw.FPDFFont_GetBaseFontName(font, name, len(name))
        flags = max(raw.FPDFFont_GetFlags(font), 0)
        known[handle] = font_named(name.value.decode(errors="replace") or f"#{handle}", flags)
    return [known[handle] for handle in handles]
