"""Read a PDF: pages, then furniture, front matter, floats and running text, in that order."""

from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

import pypdfium2 as pdfium

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Document, Section
from postdoc_lib.read.blocks import is_code, split_paragraphs, stack_lines
from postdoc_lib.read.byline import read_byline
from postdoc_lib.read.figures import describe, extract_floats
from postdoc_lib.read.flow import Flow
from postdoc_lib.read.front import byline_blocks, split_abstract
from postdoc_lib.read.furniture import remove_furniture
from postdoc_lib.read.headings import strip_number
from postdoc_lib.read.levels import assign_levels
from postdoc_lib.read.opening import open_pdf
from postdoc_lib.read.order import reading_order
from postdoc_lib.read.page import Page, read_page
from postdoc_lib.read.sentences import split_sentences
from postdoc_lib.read.style import BodyStyle, find_columns, measure_body
from postdoc_lib.read.text import Vocabulary, plain_text
from postdoc_lib.read.title import find_title, recase, title_text


def read_pdf(path: Path) -> Document:
    with closing(open_pdf(path)) as pdf:
        try:
            document = _read(pdf)
        except pdfium.PdfiumError as error:
            raise PostDocError(f"{path}: the PDF is damaged") from error
    if document is None or not document.sentences:
        raise PostDocError(f"{path}: the PDF has no readable text; if it is a scan, run OCR first")
    return document


def _read(pdf: pdfium.PdfDocument) -> Document | None:
    pages = list(_pages(pdf))
    remove_furniture(pages)
    if not any(page.lines for page in pages):
        return None
    body = measure_body(pages)
    find_columns(pages, body)
    for page in pages:
        page.blocks = stack_lines(page, body)
    title = find_title(pages, body, pdf.get_metadata_value("Title"))
    if title is None:
        return None

    first = pages[title.page - 1]
    banner = [line for line in first.lines if line.bottom < title.top]
    first.remove({*banner, *title.lines})
    byline = byline_blocks(title, first.blocks)
    notes = [b for b in first.blocks if b.size < 0.97 * body.size and b.top > first.height / 2]
    authors, affiliations, credited = read_byline(byline, notes)
    first.remove(credited)
    floats = extract_floats(pdf, pages, [*banner, *title.lines, *credited], body)
    first.remove({line for block in byline for line in block.lines})

    vocabulary = Vocabulary(line for page in pages for line in page.lines)
    sections = _sections(pages, title.page, body, vocabulary)
    sentences = [sentence for section in sections for sentence in section.sentences]
    return Document(
        title_text(title.lines, vocabulary),
        sections,
        describe(floats, sentences, vocabulary),
        tuple(authors),
        tuple(affiliations),
    )


def _pages(pdf: pdfium.PdfDocument) -> Iterator[Page]:
    for number, source in enumerate(pdf, 1):
        with closing(source):
            yield read_page(source, number)


def _sections(
    pages: list[Page], first: int, body: BodyStyle, vocabulary: Vocabulary
) -> tuple[Section, ...]:
    blocks = [
        paragraph
        for page in pages[first - 1 :]
        for block in reading_order(page.blocks, page.columns)
        if len(block.lines) < 3 or not is_code(block)
        for paragraph in split_paragraphs(block, body)
    ]
    if not blocks:
        return ()
    abstract, rest = split_abstract(blocks, pages, body)
    parts = Flow(pages, body, vocabulary).read(rest)
    assign_levels([part.heading for part in parts if part.heading])
    summary = Flow(pages, body, vocabulary).read_plainly(abstract)
    numbers = count()
    sections = []
    for part in (summary, *parts):
        sentences = tuple(
            s
            for text in part.paragraphs
            for n in [next(numbers)]
            for s in split_sentences(text, n, pages)
        )
        if heading := part.heading:
            words = strip_number(plain_text(heading.lines, vocabulary), heading.number)
            sections.append(
                Section(recase(words, vocabulary), sentences, heading.level, heading.number)
            )
        elif sentences:
            sections.append(Section("Abstract" if part is summary else "", sentences))
    return tuple(sections)
