"""Measure and draw the figures of a document without pages: pictures, tables and equations."""

import json
import re
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import typst
from PIL import Image

from postdoc_lib import typefaces
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Artwork, Box
from postdoc_lib.read.floats.crops import MAX_PIXELS_A_SIDE, Crop, crop_page
from postdoc_lib.read.markup import pictures
from postdoc_lib.read.markup.folder import Folder
from postdoc_lib.read.markup.items import Cell, Floating

_SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".svg", ".tif", ".tiff", ".gif")
_TYPE_SIZE, _WIDEST_TABLE = 9.0, 480
_MOST_CELLS, _MOST_PICTURES = 1200, 12
# A picture's own size says little, so it counts as printed this large, like a paper's figures.
_PRINTED_AREA = 330 * 230
_SMALLEST_SIDE, _GAP = 48, 0.04


class Measured(NamedTuple):
    artwork: Artwork
    width: float
    height: float
    label_size: float | None = None


def artworks(floats: Sequence[Floating], folder: Folder) -> list[Measured | None]:
    grids = {at: _grid(one) for at, one in enumerate(floats) if _is_drawable(one)}
    sizes = dict(zip(grids, _measured(list(grids.values())), strict=True))
    return [
        Measured(Artwork(json.dumps(grids[at])), *size, _TYPE_SIZE)
        if (size := sizes.get(at))
        else _arranged(one, folder)
        for at, one in enumerate(floats)
    ]


def draw(artwork: Artwork) -> Crop:
    layout = json.loads(artwork.layout)
    try:
        if artwork.pictures:
            return _painted([pictures.drawable(one) for one in artwork.pictures], layout)
        files, text = _typst_files([layout], measuring=False)
        return Crop(".pdf", typefaces.compile_files(files, text, format="pdf"))
    except pictures.UNREADABLE as error:
        names = ", ".join(one.name for one in artwork.pictures if isinstance(one, Path))
        raise PostDocError(f"a picture is damaged{': ' * bool(names)}{names}") from error


def _is_drawable(one: Floating) -> bool:
    return 0 < sum(map(len, one.rows)) <= _MOST_CELLS


def _grid(one: Floating) -> dict[str, Any]:
    if one.kind == "equation":
        return {"columns": 0, "rows": one.rows}
    columns = max(sum(int(str(cell["across"])) for cell in row) for row in one.rows)
    whole = [row for row in one.rows if len(row) == columns]
    numeric = [2 * sum(_is_brief(row[at]) for row in whole) > len(whole) for at in range(columns)]
    return {"columns": columns, "rows": one.rows, "numeric": [False, *numeric[1:]]}


def _is_brief(cell: Cell) -> bool:
    runs: Any = cell["runs"]
    return sum(len(re.findall(r"[^\W\d]", text)) for text, style in runs if style != "math") < 5


def _measured(grids: list[dict[str, Any]]) -> list[tuple[float, float] | None]:
    """All at once, halving the batch around any that Typst refuses."""
    files, text = _typst_files(grids, measuring=True)
    try:
        return list(map(tuple, typefaces.ask(files, typefaces.fonts_for(text)))) if grids else []
    except (typst.TypstError, RuntimeError):
        half = len(grids) // 2
        return _measured(grids[:half]) + _measured(grids[half:]) if half else [None]


def _typst_files(grids: list[dict[str, Any]], measuring: bool) -> tuple[dict[str, bytes], str]:
    style = {"fonts": typefaces.FALLBACK_FONTS, "size": _TYPE_SIZE, "widest": _WIDEST_TABLE}
    text = json.dumps(style | {"drawings": grids, "measuring": measuring}, ensure_ascii=False)
    program = Path(__file__).with_name("drawing.typ").read_bytes()
    return {"main.typ": program, "drawings.json": text.encode()}, text


def _arranged(one: Floating, folder: Folder) -> Measured | None:
    """Its pictures in the rows, all of one width, that come nearest to a landscape."""
    found = [_piece(name, folder) for name in one.pictures[:_MOST_PICTURES]]
    pieces = [piece for piece in found if piece]
    # Half a figure under the whole one's caption would mislead.
    if not pieces or len(pieces) < len(one.pictures):
        return None
    sources, margins, sizes = zip(*pieces, strict=True)
    if not one.caption and min(map(min, sizes)) < _SMALLEST_SIDE:
        return None
    options = [_frames(sizes, across) for across in range(1, len(sizes) + 1)]
    frames, height = min(options, key=lambda option: max(1.7 * option[1], 1 / (1.7 * option[1])))
    layout = {"frames": frames, "height": height, "margins": margins}
    width = (_PRINTED_AREA / height) ** 0.5
    return Measured(Artwork(json.dumps(layout), sources), width, width * height)


def _piece(target: str, folder: Folder) -> tuple[Path | bytes, list[float], list[float]] | None:
    name, _, trim = target.partition("|")
    if source := folder.embedded.get(name) or folder.find(name, _SUFFIXES):
        with suppress(*pictures.UNREADABLE, ZeroDivisionError):
            width, height = pictures.size_of(pictures.drawable(source))
            left, bottom, right, top = map(float, (trim or "0,0,0,0").split(","))
            margins = [left / width, top / height, right / width, bottom / height]
            if min(size := [width - left - right, height - top - bottom]) >= 1:
                return source, margins, size
    folder.left_out.append(name)
    return None


def _frames(sizes: Sequence[list[float]], across: int) -> tuple[list[list[float]], float]:
    """Each picture's left, top, width and height, and the whole height, in a width of 1."""
    frames, top = [], 0.0
    for start in range(0, len(sizes), across):
        aspects = [width / height for width, height in sizes[start : start + across]]
        filled = sum(aspects) * across / len(aspects)
        height = (1 - _GAP * (across - 1)) / filled
        left = (1 - height * sum(aspects) - _GAP * (len(aspects) - 1)) / 2
        for aspect in aspects:
            frames.append([left, top, aspect * height, height])
            left += aspect * height + _GAP
        top += height + _GAP
    return frames, top - _GAP


def _painted(contents: list[bytes], layout: dict[str, Any]) -> Crop:
    if len(contents) == 1 and pictures.is_vector(contents[0]):
        with closing(pdfium.PdfDocument(contents[0])) as pdf:
            (width, height), (left, top, right, bottom) = pdf.get_page_size(0), layout["margins"][0]
            edges = left * width, top * height, (1 - right) * width, (1 - bottom) * height
            return crop_page(pdf, Box(1, *edges))
    side = MAX_PIXELS_A_SIDE // (1 + (len(contents) > 1))
    parts = [pictures.pixels(*one, side) for one in zip(contents, layout["margins"], strict=True)]
    whole = parts[0]
    if len(parts) > 1:
        scale = MAX_PIXELS_A_SIDE / max(1, layout["height"]) * 0.75
        whole = Image.new("RGB", (round(scale), round(scale * layout["height"]) or 1), "white")
        for part, frame in zip(parts, layout["frames"], strict=True):
            left, top, width, height = (round(scale * length) for length in frame)
            whole.paste(part.resize((width or 1, height or 1)), (left, top))
    if contents[0].startswith(b"\xff\xd8"):
        return Crop(".jpg", pictures.encoded(whole, "JPEG"))
    return Crop(".png", pictures.encoded(whole, "PNG"))
