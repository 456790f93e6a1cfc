"""Read a PDF: pages, then furniture, front matter, floats and running text, in that order."""

from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from postdoc_lib import watchdog
from postdoc_lib.errors import PostDocError, blaming, require
from postdoc_lib.model.document import Document
from postdoc_lib.read.body.sections import read_sections
from postdoc_lib.read.body.vocabulary import Vocabulary
from postdoc_lib.read.floats.figures import describe, extract_floats
from postdoc_lib.read.front.banner import Front, take_front
from postdoc_lib.read.front.title import find_title, title_text
from postdoc_lib.read.opening import SECONDS_A_STEP, open_pdf
from postdoc_lib.read.pages.blocks import stack_lines
from postdoc_lib.read.pages.contents import remove_contents
from postdoc_lib.read.pages.furniture import remove_furniture
from postdoc_lib.read.pages.page import Page, read_page
from postdoc_lib.read.pages.repairs import close_holes, part_at_gutters
from postdoc_lib.read.pages.style import find_columns, measure_body

MAX_SCANNED_PAGES = 300
_STAMP_CHARACTERS = 200  # A library or a scanner may add a line of real text to every page.


def read_pdf(path: Path) -> Document:
    with closing(open_pdf(path)) as pdf, blaming(path):
        try:
            document = _read(pdf, path.stem)
        except pdfium.PdfiumError as error:
            raise PostDocError("the PDF is damaged") from error
    if not document.sentences:
        raise PostDocError(f"{path}: the PDF has no readable text")
    return document


def _read(pdf: pdfium.PdfDocument, name: str) -> Document:
    pages = [_page(pdf, number) for number in range(1, len(pdf) + 1)]
    scans = _scanned(pdf, pages)
    for number in scans:
        pages[number - 1] = _page(pdf, number, scanned=True)
    watchdog.allow(SECONDS_A_STEP + len(pages))
    remove_furniture(pages)
    if not any(page.lines for page in pages):
        return Document(name, ())
    body = measure_body(pages)
    find_columns(pages, body)
    remove_contents(pages)
    for page in pages:
        part_at_gutters(page, body)
        close_holes(page, body)
        page.blocks = stack_lines(page, body)
    vocabulary = Vocabulary(line for page in pages for line in page.lines)

    title = find_title(pages, body, pdf.get_metadata_value("Title"))
    front = take_front(title, pages, body) if title else Front()
    floats = extract_floats(pdf, pages, front.lines, body)
    if title:  # what is left of the byline, now that a teaser figure has taken its labels
        pages[title.page - 1].remove(front.doubtful)
    text = Document(name, tuple(read_sections(pages, body, vocabulary)))
    return Document(
        title_text(title.lines, vocabulary) if title else name,
        text.sections,
        describe(floats, text.sentences, vocabulary),
        tuple(front.authors),
        tuple(front.affiliations),
        vocabulary.language,
        notes=("The text was read from a scan: check its spelling and numbers.",) * bool(scans),
    )


def _page(pdf: pdfium.PdfDocument, number: int, scanned: bool = False) -> Page:
    watchdog.allow(SECONDS_A_STEP * (1 + 2 * scanned))
    with closing(pdf[number - 1]) as source:
        return read_page(source, number, scanned)


def _scanned(pdf: pdfium.PdfDocument, pages: list[Page]) -> list[int]:
    """The pages that are pictures of text. A few among real text are taken for plates."""
    bare = [page for page in pages if sum(len(x.text) for x in page.lines) < _STAMP_CHARACTERS]
    if 2 * len(bare) <= len(pages):
        return []
    scans = [page.number for page in bare if _is_picture(pdf, page)]
    if 2 * len(scans) <= len(pages):
        return []
    if len(scans) > MAX_SCANNED_PAGES:
        raise PostDocError(f"{len(scans):,} scanned pages is over the limit of {MAX_SCANNED_PAGES}")
    require("rapidocr", "ocr", "reading a scan")
    return scans


def _is_picture(pdf: pdfium.PdfDocument, page: Page) -> bool:
    with closing(pdf[page.number - 1]) as source:
        images = (one.get_bounds() for one in source.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return bool(area > 0.5 * page.width * page.height)
