"""Pages as a PDF drawn by Typst, and as PNG previews."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import pypdfium2
import typst

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import INCH, Image, Item, Page, QrCode
from postdoc_lib.render.pictures import Kind, qr_picture, rasterize, read_picture
from postdoc_lib.render.typesetter import all_text
from postdoc_lib.typefaces import FALLBACK_FONTS, compile_files

PREVIEW_PIXELS = 2000
_SCREEN_PIXELS = 1500
_SCREEN_FIGURE_PIXELS = 700

Reader = Callable[[Path], tuple[bytes, Kind]]


def write_pdf(pages: Sequence[Page], folder: Path, path: Path) -> None:
    """Pictures are found relative to `folder`."""
    path.write_bytes(_compile(pages, folder, read_picture, format="pdf"))


def write_png(pdf: Path, path: Path) -> None:
    """A preview of the PDF's first page. Typst's own can take gigabytes for a masked figure."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[0]
        # pdfium rounds the size up.
        bitmap = page.render((PREVIEW_PIXELS - 0.01) / page.get_width(), rev_byteorder=True)
        bitmap.to_pil().save(path, "PNG", compress_level=1)


def preview(page: Page, folder: Path) -> bytes:
    """A PNG for the screen, made quickly from small copies of the pictures."""
    ppi = _SCREEN_PIXELS * INCH / max(page.width, page.height)
    return _compile(
        [page], folder, lambda path: _small(*read_picture(path), path), format="png", ppi=ppi
    )


@lru_cache(maxsize=32)
def _small(content: bytes, kind: Kind, path: Path) -> tuple[bytes, Kind]:
    """The content is an argument so that a file that changes is drawn again."""
    return (rasterize(path, _SCREEN_FIGURE_PIXELS), "jpg") if kind == "pdf" else (content, kind)


def _compile(pages: Sequence[Page], folder: Path, read: Reader, **options: Any) -> bytes:
    files = {"main.typ": Path(__file__).with_name("pages.typ").read_bytes()}
    data = {
        "title": pages[0].title,
        "authors": pages[0].authors,
        "fallback_fonts": FALLBACK_FONTS,
        "pages": [
            {
                "width": page.width,
                "height": page.height,
                "background": page.background,
                "items": [_describe(item, folder, read, files) for item in page.items],
            }
            for page in pages
        ],
    }
    files["pages.json"] = json.dumps(data).encode()
    try:
        return compile_files(files, all_text(pages), **options)
    except typst.TypstError as error:
        raise PostDocError(f"{folder}: a picture cannot be drawn: {error.message}") from error


def _describe(item: Item, folder: Path, read: Reader, files: dict[str, bytes]) -> dict[str, Any]:
    """The item as JSON. Its picture, if it has one, joins `files`."""
    described = {"kind": type(item).__name__, **asdict(item)}
    if isinstance(item, Image):
        content, kind = read(folder / item.file)
    elif isinstance(item, QrCode):
        content, kind = qr_picture(item, "svg"), "svg"
        described["alt"] = item.url
    else:
        return described
    described["source"] = f"{len(files)}.{kind}"
    files[described["source"]] = content
    return described
