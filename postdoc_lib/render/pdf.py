"""Pages as PDF and PNG, drawn by Typst."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import INCH, Image, Item, Page, QrCode
from postdoc_lib.render.pictures import qr_picture, read_picture
from postdoc_lib.render.typesetter import FALLBACK_FONTS, all_text, compile_files

PREVIEW_PIXELS = 2400


def write_pdf(pages: Sequence[Page], folder: Path, path: Path) -> None:
    """Pictures are found relative to `folder`."""
    path.write_bytes(_compile(pages, folder, format="pdf"))


def write_png(pages: Sequence[Page], folder: Path, path: Path) -> None:
    """A preview of the first page."""
    ppi = PREVIEW_PIXELS * INCH / pages[0].width
    path.write_bytes(_compile(pages[:1], folder, format="png", ppi=ppi))


def _compile(pages: Sequence[Page], folder: Path, **options: Any) -> bytes:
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
                "items": [_describe(item, folder, files) for item in page.items],
            }
            for page in pages
        ],
    }
    files["pages.json"] = json.dumps(data).encode()
    try:
        return compile_files(files, all_text(pages), **options)
    except typst.TypstError as error:
        raise PostDocError(f"{folder}: a picture cannot be drawn: {error.message}") from error


def _describe(item: Item, folder: Path, files: dict[str, bytes]) -> dict[str, Any]:
    """The item as JSON. Its picture, if it has one, joins `files`."""
    described = {"kind": type(item).__name__, **asdict(item)}
    if isinstance(item, Image):
        content, kind = read_picture(folder / item.file)
    elif isinstance(item, QrCode):
        content, kind = qr_picture(item, "svg"), "svg"
        described["alt"] = item.url
    else:
        return described
    described["source"] = f"{len(files)}.{kind}"
    files[described["source"]] = content
    return described
