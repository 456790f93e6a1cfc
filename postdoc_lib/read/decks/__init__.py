"""Read a deck into slides: PDF, PPTX, or legacy .ppt through LibreOffice."""

import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.deck import Deck, Slide
from postdoc_lib.read.decks.office import Converter, convert, find_office
from postdoc_lib.read.decks.pdf import read_pdf_deck
from postdoc_lib.read.opening import MAX_BYTES

__all__ = ["read_deck"]


def read_deck(path: Path, converter: Converter = convert) -> Deck:
    kind = _kind(path)
    deck = read_pdf_deck(path) if kind == "pdf" else _read_powerpoint(path, kind, converter)
    if not any(slide.text for slide in deck):
        raise PostDocError(f"{path}: the deck has no readable text; if it is a scan, run OCR first")
    return deck


def _kind(path: Path) -> str:
    """Told from the contents, because downloads are often misnamed."""
    if not path.is_file():
        raise PostDocError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
    if path.stat().st_size > MAX_BYTES:
        raise PostDocError(f"{path}: the file is over the limit of {MAX_BYTES // 10**6} MB")
    try:
        with path.open("rb") as file:
            head = file.read(2048)
    except OSError as error:
        raise PostDocError(f"{path}: cannot be read ({error.strerror})") from error
    if head.startswith(b"PK"):
        return "pptx"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        return "ppt"
    if b"%PDF-" in head:
        return "pdf"
    raise PostDocError(f"{path}: {'not a PDF, PPTX or PPT deck' if head else 'the file is empty'}")


def _read_powerpoint(path: Path, kind: str, converter: Converter) -> Deck:
    from postdoc_lib.read.decks.powerpoint import read_pptx  # slow to import, and PDFs need none

    if not find_office():
        if kind == "ppt":
            raise PostDocError(
                f"{path}: a legacy or password-protected PowerPoint file; save it as PPTX or PDF, "
                "or install LibreOffice (libreoffice.org) and put soffice on PATH"
            )
        return read_pptx(path)
    with tempfile.TemporaryDirectory(prefix="postdoc-") as name:
        deck = read_pptx(path if kind == "pptx" else converter(path, kind, "pptx", Path(name)))
        drawn: Deck = ()
        with suppress(PostDocError):  # The text is enough to align by.
            drawn = read_pdf_deck(converter(path, kind, "pdf", Path(name)))
    if len(drawn) != len(deck):  # No picture is better than another slide's.
        return deck
    return tuple(map(_as_drawn, deck, drawn))


def _as_drawn(slide: Slide, drawn: Slide) -> Slide:
    """Pasted charts, formulas and SmartArt show their text only once they are drawn."""
    known = _letters(slide.text)
    unseen = [line for line in drawn.text.splitlines() if _letters(line) not in known]
    return replace(slide, lines=(*slide.lines, *unseen), image=drawn.image)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
