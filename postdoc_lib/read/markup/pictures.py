"""The picture files of a document: their size, and their pixels without their metadata."""

import io
import warnings
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
import typst
from PIL import ExifTags, Image, ImageOps

from postdoc_lib.errors import PostDocError
from postdoc_lib.typefaces import compile_files

MAX_PIXELS = 80_000_000
UNREADABLE = (OSError, SyntaxError, ValueError, pdfium.PdfiumError, typst.TypstError)
# Not EPS, which Pillow would hand to Ghostscript to run.
_FORMATS = ("PNG", "JPEG", "TIFF", "GIF", "WEBP", "BMP")
_SVG_PAGE = b'#set page(width: auto, height: auto, margin: 0pt)\n#image("picture.svg")'


def drawable(source: Path | bytes) -> bytes:
    """Its bytes, with an SVG turned into a PDF."""
    content = source.read_bytes() if isinstance(source, Path) else source
    if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return compile_files({"main.typ": _SVG_PAGE, "picture.svg": content}, format="pdf")
    return content


def is_vector(content: bytes) -> bool:
    return content.startswith(b"%PDF")


def size_of(content: bytes) -> tuple[float, float]:
    """In points, as LaTeX would set it."""
    if is_vector(content):
        with closing(pdfium.PdfDocument(content)) as pdf:
            width, height = pdf.get_page_size(0)
        return width, height
    picture = _opened(content)
    points = 72 / (float(picture.info.get("dpi", [0])[0]) or 72)
    on_its_side = (
        picture.format == "JPEG" and picture.getexif().get(ExifTags.Base.Orientation, 1) > 4
    )
    width, height = picture.size[:: -1 if on_its_side else 1]
    return width * points, height * points


def pixels(content: bytes, margins: Sequence[float], longest_side: int) -> Image.Image:
    """On white. `margins` are the shares to cut from the left, top, right and bottom."""
    if is_vector(content):
        with closing(pdfium.PdfDocument(content)) as pdf:
            picture = pdf[0].render(longest_side / max(pdf.get_page_size(0))).to_pil().copy()
    else:
        picture = _opened(content)
        picture.thumbnail((longest_side, longest_side))
        picture = ImageOps.exif_transpose(picture)
    left, top, right, bottom = (max(share, 0) for share in margins)
    width, height = picture.size
    shown = picture.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
    paper = Image.new("RGBA", shown.size, "white")
    return Image.alpha_composite(paper, shown.convert("RGBA")).convert("RGB")


def cropped(content: bytes, margins: Sequence[float]) -> bytes:
    """Empty if it cannot be read."""
    try:
        return encoded(pixels(drawable(content), margins, 6000), "PNG")
    except UNREADABLE:
        return b""


def encoded(picture: Image.Image, kind: str) -> bytes:
    picture.save(file := io.BytesIO(), kind, quality=95, subsampling=0, compress_level=2)
    return file.getvalue()


def _opened(content: bytes) -> Image.Image:
    refusal = PostDocError(f"a picture is over the limit of {MAX_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise refusal from error
    if picture.width * picture.height > MAX_PIXELS:
        raise refusal
    return picture
