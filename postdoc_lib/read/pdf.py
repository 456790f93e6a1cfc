"""Read a PDF: pages, then furniture, front matter, floats and running text, in that order."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Document
from postdoc_lib.read.blocks import stack_lines
from postdoc_lib.read.figures import describe, extract_floats
from postdoc_lib.read.front import Front, take_front
from postdoc_lib.read.furniture import remove_furniture
from postdoc_lib.read.opening import open_pdf
from postdoc_lib.read.page import Page, read_page
from postdoc_lib.read.repairs import close_holes, part_at_gutters
from postdoc_lib.read.sections import read_sections
from postdoc_lib.read.style import find_columns, measure_body
from postdoc_lib.read.title import find_title, title_text
from postdoc_lib.read.vocabulary import Vocabulary


def read_pdf(path: Path) -> Document:
    with closing(open_pdf(path)) as pdf:
        try:
            document = _read(pdf, path.stem)
        except pdfium.PdfiumError as error:
            raise PostDocError(f"{path}: the PDF is damaged") from error
    if not document.sentences:
        raise PostDocError(f"{path}: the PDF has no readable text; if it is a scan, run OCR first")
    return document


def _read(pdf: pdfium.PdfDocument, name: str) -> Document:
    pages = list(_pages(pdf))
    remove_furniture(pages)
    if not any(page.lines for page in pages):
        return Document(name, ())
    body = measure_body(pages)
    find_columns(pages, body)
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
    )


def _pages(pdf: pdfium.PdfDocument) -> Iterator[Page]:
    for number, source in enumerate(pdf, 1):
        with closing(source):
            yield read_page(source, number)
