"""Cut figures out of a PDF, with nothing of the rest of their page in the file."""

import io
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from postdoc_lib.model.document import Box
from postdoc_lib.read.opening import open_pdf

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top in the page's own coordinates."""

_PRINT_SCALE = 600 / 72  # Posters enlarge a figure about four times, which leaves 150 dpi.
_MAX_PIXELS_A_SIDE = 3600
_PROOF_PIXELS_A_SIDE = 400
_MAX_VECTOR_OBJECTS = 20_000  # Denser plots stall viewers and printers.
_SLACK = 3.0


@dataclass(frozen=True)
class Crop:
    suffix: str
    data: bytes


def crop_figures(path: Path, boxes: Sequence[Box]) -> list[Crop]:
    """Each box as a vector PDF where that is clean and faithful, else as a picture for print."""
    with closing(open_pdf(path)) as source:
        return [_crop(source, box) for box in boxes]


def page_image(path: Path, number: int, scale: float = 1.5) -> Image.Image:
    """A whole page, at `scale` pixels a point."""
    with closing(open_pdf(path)) as source:
        image: Image.Image = source[number - 1].render(scale).to_pil().copy()
    return image


def _crop(source: pdfium.PdfDocument, box: Box) -> Crop:
    with closing(pdfium.PdfDocument.new()) as single:
        single.import_pages(source, [box.page - 1])
        page = single[0]
        bounds = _bounds(page, box)
        page.set_mediabox(*bounds)
        page.set_cropbox(*bounds)
        if raw.FPDFPage_CountObjects(page) <= _MAX_VECTOR_OBJECTS:
            proof = _proof(page)
            _remove_outside(page, bounds)
            single.save(file := io.BytesIO())
            if _is_clean(file.getvalue(), proof):
                return Crop(".pdf", file.getvalue())
        return _raster(page)


def _bounds(page: pdfium.PdfPage, box: Box) -> Bounds:
    left, bottom, right, top = page.get_bbox()
    return {
        0: (left + box.left, top - box.bottom, left + box.right, top - box.top),
        90: (left + box.top, bottom + box.left, left + box.bottom, bottom + box.right),
        180: (right - box.right, bottom + box.top, right - box.left, bottom + box.bottom),
        270: (right - box.bottom, top - box.right, right - box.top, top - box.left),
    }[page.get_rotation()]


def _remove_outside(page: pdfium.PdfPage, bounds: Bounds) -> None:
    """A crop box only hides the rest of the page: its text could still be copied out."""
    left, bottom, right, top = bounds
    for drawn in list(page.get_objects(max_depth=1)):
        x0, y0, x1, y1 = drawn.get_bounds()
        margin = 1.0 if drawn.type == raw.FPDF_PAGEOBJ_TEXT else 0.0
        if x1 < left + margin or x0 > right - margin or y1 < bottom + margin or y0 > top - margin:
            page.remove_obj(drawn)
            drawn.close()
    while raw.FPDFPage_GetAnnotCount(page) and raw.FPDFPage_RemoveAnnot(page, 0):
        pass
    page.gen_content()


def _is_clean(vector: bytes, proof: np.ndarray) -> bool:
    """pdfium cannot write back all that it reads, so the file is opened again and compared."""
    with closing(pdfium.PdfDocument(vector)) as document:
        page = document[0]
        if _hides_something(page):
            return False
        return bool((np.abs(_proof(page) - proof).max(axis=2) > 40).mean() < 0.0005)


def _hides_something(page: pdfium.PdfPage) -> bool:
    """Whether text or a picture reaches out of the visible area."""
    left, bottom, right, top = page.get_mediabox()
    for drawn in page.get_objects([raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE]):
        bounds, form = drawn.get_bounds(), drawn.container
        while form is not None:
            bounds, form = form.get_matrix().on_rect(*bounds), form.container
        x0, y0, x1, y1 = bounds
        if max(left - x0, bottom - y0, x1 - right, y1 - top) > _SLACK:
            return True
    return False


def _proof(page: pdfium.PdfPage) -> np.ndarray:
    scale = _PROOF_PIXELS_A_SIDE / max(page.get_size())
    return np.array(page.render(scale, draw_annots=False).to_numpy(), np.int16)


def _raster(page: pdfium.PdfPage) -> Crop:
    scale = min(_PRINT_SCALE, _MAX_PIXELS_A_SIDE / max(page.get_size()))
    image = page.render(scale, draw_annots=False, rev_byteorder=True).to_pil()
    file = io.BytesIO()
    image.save(file, "JPEG", quality=95, subsampling=0)
    return Crop(".jpg", file.getvalue())
