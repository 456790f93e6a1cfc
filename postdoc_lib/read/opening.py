"""Open a file, or say in one line why it cannot be read."""

import os
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from postdoc_lib import watchdog
from postdoc_lib.errors import PostDocError

MAX_BYTES = 500_000_000
MAX_PAGES = 2_000
SECONDS_A_STEP = 60
"""For opening a file, or reading one page."""
_HEAD_BYTES, _TAIL_BYTES = 2048, 65_536


def open_pdf(path: Path) -> pdfium.PdfDocument:
    """The caller closes the document."""
    check_file(path)
    _check_ends(path)
    watchdog.allow(SECONDS_A_STEP)
    try:
        pdf = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        cause = "is password-protected; save an unlocked copy" if locked else "is damaged"
        raise PostDocError(f"{path}: the PDF {cause}") from error
    if (pages := len(pdf)) > MAX_PAGES:
        pdf.close()
        raise PostDocError(f"{path}: {pages:,} pages is over the limit of {MAX_PAGES:,}")
    return pdf


def check_file(path: Path) -> None:
    if not path.exists():
        raise PostDocError(f"{path}: no such file")
    if not path.is_file():
        raise PostDocError(f"{path}: is a {'folder' if path.is_dir() else 'device'}, not a file")
    if (size := path.stat().st_size) == 0:
        raise PostDocError(f"{path}: the file is empty")
    if size > MAX_BYTES:
        raise PostDocError(f"{path}: the file is over the limit of {MAX_BYTES // 10**6} MB")
    if not os.access(path, os.R_OK):
        raise PostDocError(f"{path}: cannot be read (Permission denied)")


def _check_ends(path: Path) -> None:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        tail = file.read()
    if b"%PDF-" not in head:
        others = "DOCX, Markdown, HTML, LaTeX, JATS and text files are known by their suffixes"
        raise PostDocError(f"{path}: not a PDF; {others}")
    # pdfium would quietly rebuild part of a cut-off file.
    _, end_marker, after = tail.rpartition(b"%%EOF")
    if not end_marker or b" obj" in after:
        raise PostDocError(f"{path}: the PDF is truncated; download or export it again")
