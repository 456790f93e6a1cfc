"""Cut figures out of a PDF, with nothing of the rest of their page in the file."""

import io
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_uint
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from postdoc_lib.model.document import Box, Figure
from postdoc_lib.read.opening import open_pdf

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top in the page's own coordinates."""

_PRINT_SCALE = 600 / 72  # Posters enlarge a figure about four times, which leaves 150 dpi.
MAX_PIXELS_A_SIDE = 3600
_PROOF_PIXELS_A_SIDE = 400
_MAX_VECTOR_OBJECTS = 20_000  # Denser plots stall viewers and printers.
_GRAZES = 0.2
# Text or a picture that is largely hidden would carry more of the page than it shows.
_MIN_VISIBLE = {raw.FPDF_PAGEOBJ_TEXT: 0.7, raw.FPDF_PAGEOBJ_IMAGE: 0.6}


@dataclass(frozen=True)
class Crop:
    suffix: str
    data: bytes


def crop_figure(path: Path, figure: Figure) -> Crop:
    if figure.artwork:
        from postdoc_lib.read.markup.drawing import draw

        return draw(figure.artwork)
    assert figure.box, "this figure has nothing to show"
    with closing(open_pdf(path)) as source:
        return crop_page(source, figure.box, figure.turns)


def crop_page(source: pdfium.PdfDocument, box: Box, turns: int = 0) -> Crop:
    """A vector PDF where that is clean and faithful, else a picture at print resolution."""
    page = source[box.page - 1]
    bounds = _bounds(page, box)
    page.set_mediabox(*bounds)
    page.set_cropbox(*bounds)
    page.set_rotation((page.get_rotation() + 90 * turns) % 360)
    dense = raw.FPDFPage_CountObjects(page) > _MAX_VECTOR_OBJECTS
    drawn = [] if dense else list(islice(_placed(page), _MAX_VECTOR_OBJECTS))
    if 0 < len(drawn) < _MAX_VECTOR_OBJECTS:
        proof = _proof(page)
        _remove_outside(page, drawn)
        vector = _saved_alone(source, box.page)
        if _is_clean(vector, proof):
            return Crop(".pdf", vector)
    return _raster(page)


def figure_image(path: Path, figure: Figure, longest_side: int) -> Image.Image:
    """For a document without pages, where there is no page to show it on."""
    from postdoc_lib.read.markup.pictures import pixels

    return pixels(crop_figure(path, figure).data, (0, 0, 0, 0), longest_side)


def page_image(path: Path, number: int, scale: float = 1.5) -> Image.Image:
    """A whole page, at `scale` pixels a point."""
    with closing(open_pdf(path)) as source:
        image: Image.Image = source[number - 1].render(scale).to_pil().copy()
    return image


def _bounds(page: pdfium.PdfPage, box: Box) -> Bounds:
    left, bottom, right, top = page.get_bbox()
    return {
        0: (left + box.left, top - box.bottom, left + box.right, top - box.top),
        90: (left + box.top, bottom + box.left, left + box.bottom, bottom + box.right),
        180: (right - box.right, bottom + box.top, right - box.left, bottom + box.bottom),
        270: (right - box.bottom, top - box.right, right - box.top, top - box.left),
    }[page.get_rotation()]


def _placed(
    page: pdfium.PdfPage, form: pdfium.PdfObject | None = None
) -> Iterator[tuple[pdfium.PdfObject, float]]:
    """Everything drawn, with the share of it that is visible. Hidden groups are not entered."""
    left, bottom, right, top = page.get_mediabox()
    matrix, outer = pdfium.PdfMatrix(), form
    while outer is not None:
        matrix, outer = matrix.multiply(outer.get_matrix()), outer.container
    level = 0 if form is None else form.level + 1
    for drawn in page.get_objects(max_depth=1, form=form, level=level):
        x0, y0, x1, y1 = matrix.on_rect(*drawn.get_bounds()) if form else drawn.get_bounds()
        visible = _share(x0, x1, left, right) * _share(y0, y1, bottom, top)
        yield drawn, visible
        if drawn.type == raw.FPDF_PAGEOBJ_FORM and visible:
            yield from _placed(page, drawn)


def _share(start: float, end: float, low: float, high: float) -> float:
    start, end = start - 0.01, end + 0.01  # A rule has no thickness.
    return max(0.0, min(end, high) - max(start, low)) / (end - start)


def _remove_outside(page: pdfium.PdfPage, drawn: list[tuple[pdfium.PdfObject, float]]) -> None:
    """A crop box only hides the rest of the page: its text could still be copied out."""
    showing = set()
    for one, visible in reversed(drawn):  # A group comes after its members.
        if one.type == raw.FPDF_PAGEOBJ_FORM:
            shows = id(one) in showing
        else:
            shows = visible > (_GRAZES if one.type == raw.FPDF_PAGEOBJ_TEXT else 0)
        if shows:
            showing.add(id(one.container))
            _colour_as_rgb(one)
        elif one.level == 0:  # pdfium does not save changes inside a group.
            page.remove_obj(one)
            one.close()
    page.gen_content()


def _colour_as_rgb(drawn: pdfium.PdfObject) -> None:
    """pdfium would write a CMYK or calibrated colour back as black."""
    if drawn.level == 0 and drawn.type in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_TEXT):
        channels = [c_uint() for _ in "rgba"]
        if raw.FPDFPageObj_GetFillColor(drawn, *channels):
            raw.FPDFPageObj_SetFillColor(drawn, *channels)
        if raw.FPDFPageObj_GetStrokeColor(drawn, *channels):
            raw.FPDFPageObj_SetStrokeColor(drawn, *channels)


def _saved_alone(source: pdfium.PdfDocument, number: int) -> bytes:
    """A page drawn into a new file brings only what it uses: no notes, thumbnail or metadata."""
    with closing(pdfium.PdfDocument.new()) as single:
        page = single.new_page(*source[number - 1].get_size())
        with closing(source.page_as_xobject(number - 1, single)) as drawing:
            page.insert_obj(drawing.as_pageobject())
        page.gen_content()
        single.save(file := io.BytesIO())
    return file.getvalue()


def _is_clean(vector: bytes, proof: np.ndarray) -> bool:
    """pdfium cannot write back all that it reads, so the file is opened again and compared."""
    with closing(pdfium.PdfDocument(vector)) as document:
        page = document[0]
        if any(visible < _MIN_VISIBLE.get(one.type, 1e-9) for one, visible in _placed(page)):
            return False
        copy = _proof(page)
    return copy.shape == proof.shape and (np.abs(copy - proof).max(axis=2) > 40).mean() < 0.001


def _proof(page: pdfium.PdfPage) -> np.ndarray:
    scale = _PROOF_PIXELS_A_SIDE / max(page.get_size())
    return np.array(page.render(scale, draw_annots=False).to_numpy(), np.int16)


def _raster(page: pdfium.PdfPage) -> Crop:
    scale = min(_PRINT_SCALE, MAX_PIXELS_A_SIDE / max(page.get_size()))
    image = page.render(scale, draw_annots=False, rev_byteorder=True).to_pil()
    file = io.BytesIO()
    image.save(file, "JPEG", quality=95, subsampling=0)
    return Crop(".jpg", file.getvalue())
