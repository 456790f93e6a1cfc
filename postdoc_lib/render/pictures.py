"""Picture files: what they are, their shape, and their pixels."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pypdfium2
import typst
from PIL import ExifTags, Image, ImageOps

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.color import to_hex, to_oklab
from postdoc_lib.model.page import QrCode
from postdoc_lib.typefaces import compile_files

Kind = Literal["pdf", "png", "jpg", "svg"]

_SIGNATURES: dict[Kind, bytes] = {"pdf": b"%PDF", "png": b"\x89PNG", "jpg": b"\xff\xd8"}
_SVG_PAGE = b"""
#set page(width: 1in, height: auto, margin: 0pt, fill: none)
#image("picture.svg", width: 100%)
"""


def read_picture(path: Path) -> tuple[bytes, Kind]:
    """The kind comes from the content, because downloaded logos are often misnamed."""
    with _blaming(path):
        content = path.read_bytes()
    for kind, signature in _SIGNATURES.items():
        if content.startswith(signature):
            return content, kind
    if b"<svg" in content:
        return content, "svg"
    raise PostDocError(f"{path}: not a PDF, PNG, JPEG or SVG picture")


def picture_aspect(path: Path) -> float:
    """Width over height, as displayed."""
    content, kind = read_picture(path)
    with _blaming(path):
        if kind in ("pdf", "svg"):
            pdf = content if kind == "pdf" else _convert_svg(content, format="pdf")
            with closing(pypdfium2.PdfDocument(pdf)) as document:
                width, height = document.get_page_size(0)
        else:
            picture = Image.open(io.BytesIO(content))
            width, height = picture.size
            picture.draft(None, (1, 1))  # so that finding a JPEG cut short is quick
            picture.load()
            if picture.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
                width, height = height, width
        return float(width / height)


def rasterize(path: Path, longest_side: int) -> bytes:
    """A PNG or JPEG, sized in pixels. A picture that is already made of pixels keeps its own."""
    content, kind = read_picture(path)
    with _blaming(path):
        if kind == "svg":
            inches = max(1, 1 / picture_aspect(path))
            return _convert_svg(content, format="png", ppi=longest_side / inches)
        if kind == "pdf":
            with closing(pypdfium2.PdfDocument(content)) as document:
                page = document[0]
                scale = longest_side / max(page.get_size())
                return _encode(page.render(scale, rev_byteorder=True).to_pil())
        picture = Image.open(io.BytesIO(content))
        upright = picture.getexif().get(ExifTags.Base.Orientation, 1) == 1
        return content if upright else _encode(ImageOps.exif_transpose(picture))


def logo_color(path: Path) -> str:
    """The commonest vivid colour of a picture, or "" for one in black, white and grey."""
    with _blaming(path):
        picture = Image.open(io.BytesIO(rasterize(path, 200))).convert("RGBA")
    pixels = np.asarray(picture.resize((128, 128), Image.Resampling.NEAREST)).reshape(-1, 4) / 255
    rgb = pixels[pixels[:, 3] > 0.5, :3]
    _, a, b = to_oklab(rgb).T
    vivid = np.hypot(a, b) > 0.04
    if vivid.sum() < 0.005 * len(pixels):
        return ""
    hues = np.round(np.arctan2(b, a)[vivid] / np.pi * 6).astype(int) % 12
    return to_hex(np.median(rgb[vivid][hues == np.bincount(hues).argmax()], axis=0))


def qr_picture(code: QrCode, kind: Literal["svg", "png"]) -> bytes:
    import segno

    buffer = io.BytesIO()
    try:
        symbol = segno.make_qr(code.url, error="m")
    except segno.DataOverflowError as error:
        raise PostDocError("url: too long for a QR code") from error
    symbol.save(buffer, kind=kind, scale=24, border=0, dark=code.color, light=None)
    return buffer.getvalue()


def _encode(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    if picture.has_transparency_data:
        picture.save(buffer, "PNG")
    else:
        # As good as lossless at print resolution, and several times faster than PNG.
        picture.save(buffer, "JPEG", quality=90, subsampling=0)
    return buffer.getvalue()


def _convert_svg(content: bytes, **options: Any) -> bytes:
    return compile_files({"main.typ": _SVG_PAGE, "picture.svg": content}, **options)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise PostDocError(f"{path}: no such picture") from error
    except (
        OSError,
        SyntaxError,
        ValueError,
        Image.DecompressionBombError,
        pypdfium2.PdfiumError,
        typst.TypstError,
    ) as error:
        cause = str(error).partition("\n")[0]
        raise PostDocError(f"{path}: the picture cannot be read: {cause}") from error
