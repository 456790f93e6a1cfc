"""Make sections of the text that is left once front matter and floats are gone."""

from collections.abc import Iterator
from itertools import count

from postdoc_lib.model.document import Section, Sentence
from postdoc_lib.read.body.asides import is_clutter
from postdoc_lib.read.body.flow import Flow, Part
from postdoc_lib.read.body.headings import strip_number
from postdoc_lib.read.body.levels import assign_levels
from postdoc_lib.read.body.sentences import split_sentences
from postdoc_lib.read.body.text import plain_text
from postdoc_lib.read.body.vocabulary import Vocabulary
from postdoc_lib.read.front.abstract import split_abstract, unlabelled
from postdoc_lib.read.front.title import recase
from postdoc_lib.read.pages.blocks import is_code, split_paragraphs
from postdoc_lib.read.pages.layout import Block
from postdoc_lib.read.pages.order import reading_order
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle


def read_sections(pages: list[Page], body: BodyStyle, vocabulary: Vocabulary) -> Iterator[Section]:
    abstract, rest = split_abstract(list(_paragraphs(pages, body)), pages, body)
    summary = Flow(pages, body, vocabulary).read_plainly(abstract)
    parts = Flow(pages, body, vocabulary).read(rest)
    assign_levels([part.heading for part in parts if part.heading])
    numbers = count()

    def sentences_of(part: Part) -> tuple[Sentence, ...]:
        split = (split_sentences(text, next(numbers), pages) for text in part.paragraphs)
        return tuple(sentence for paragraph in split for sentence in paragraph)

    if sentences := sentences_of(summary):
        yield Section("Abstract", tuple(map(unlabelled, sentences)))
    for part in parts:
        sentences = sentences_of(part)
        if heading := part.heading:
            words = strip_number(plain_text(heading.lines, vocabulary), heading.number)
            yield Section(recase(words, vocabulary), sentences, heading.level, heading.number)
        elif sentences:
            yield Section("", sentences)


def _paragraphs(pages: list[Page], body: BodyStyle) -> Iterator[Block]:
    for page in pages:
        for block in reading_order(page.blocks, page.columns):
            small_print = block.size < 0.95 * body.size and len(block.lines) < 14
            if not (
                (small_print and is_clutter(block)) or (len(block.lines) > 2 and is_code(block))
            ):
                yield from (part for part in split_paragraphs(block, body) if not is_clutter(part))
