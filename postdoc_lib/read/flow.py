"""Follow the running text through columns and pages, and cut it into headed parts."""

import re
from dataclasses import dataclass, field, replace

from postdoc_lib.read.blocks import BULLET, ENUMERATOR, SENTENCE_END, is_code
from postdoc_lib.read.headings import Heading, as_heading, strip_number
from postdoc_lib.read.layout import Block, Line
from postdoc_lib.read.page import Page
from postdoc_lib.read.prose import NOTE
from postdoc_lib.read.run_in import split_run_in
from postdoc_lib.read.style import REFERENCES, BodyStyle
from postdoc_lib.read.text import Text, Vocabulary

IMPRINT = re.compile(
    r"(?i)permission to make digital|copyright (\W|\d|is held)|©|ⓒ|c ?[○⃝]|all rights reserved"
    r"|(appearing in )?proceedings of the \d|vol\.? ?:|preprint\.|\d+\w\w conference on|doi:|https?://\S+$"
    r"|(manuscript )?(received|accepted|published|revised)( online| on)?:? (\w+ )?\d"
    r"|\W*(corresponding author|correspondence( to)?:|e-?mail( address(es)?)?:)|978-\d|acm \d"
    r"|this (article|work) is (licensed|published)|this is an open.access|(how to )?cite this"
)
_REFERENCE_ENTRY = re.compile(
    r"(\[\d+\]|\(\d+\)|\d+\.) ?([A-Z]\. ?|[A-Z][\w-]+,? [A-Z][.,A-Z]).*\b(19|20)\d\d\b"
)
_DANGLING = re.compile(r"(,|-|\b(the|of|and|in|a|to|by|with))$")
_AFTER_REFERENCES = re.compile(
    r"(?i)appendi|supplement|acknowledg|(online |materials and )?methods|annex|proofs?\b"
)


@dataclass
class Part:
    heading: Heading | None
    paragraphs: list[Text] = field(default_factory=list)


class Flow:
    def __init__(self, pages: list[Page], body: BodyStyle, vocabulary: Vocabulary) -> None:
        self.pages, self.body, self.vocabulary = pages, body, vocabulary
        self.parts = [Part(None)]
        self._last: Block | None = None
        """The last block of text since the last heading."""
        self._after_formula = self._in_list = False
        self._references: Heading | None = None

    def read(self, blocks: list[Block]) -> list[Part]:
        for at, block in enumerate(blocks):
            if IMPRINT.match(block.text) or "....." in block.text.replace(" ", ""):
                continue
            heading = as_heading(block, self.pages[block.page - 1], self.body)
            if heading and self._is_real(heading, block, blocks[at + 1 : at + 5]):
                self._open(heading, block)
            elif self._references is None:
                self._take(block)
        return self.parts

    def read_plainly(self, blocks: list[Block]) -> Part:
        """For blocks that are known to be nothing but text."""
        for block in blocks:
            if not self._continues(block):
                self.parts[0].paragraphs.append(Text(self.vocabulary))
            for line in block.lines:
                self.parts[0].paragraphs[-1].add(line)
            self._last = block
        return self.parts[0]

    def _is_real(self, heading: Heading, block: Block, following: list[Block]) -> bool:
        words = strip_number(block.text, heading.number)
        if self._references:
            as_large = heading.look[:3] >= self._references.look[:3]
            return as_large or bool(_AFTER_REFERENCES.match(words))
        page = self.pages[block.page - 1]
        column = page.column_of(block)
        placed = block.left - column.left < 4 * block.size or abs(block.centre - column.centre) < 12
        large = block.size > 1.1 * self.body.size and abs(block.left - column.left) < 2
        if heading.named or (placed and heading.look.bold and (heading.number or large)):
            return True
        if not placed or not any(len(b.text) > 60 and b.wordiness > 0.5 for b in following):
            return False
        plain = not heading.look.bold and block.size < 1.12 * self.body.size
        return not (plain and (self._is_unfinished() or following[0].text[0].islower()))

    def _open(self, heading: Heading, block: Block) -> None:
        self._last, self._after_formula = None, False
        self._references = heading if REFERENCES.match(block.text) else None
        if self._references is None:
            self.parts.append(Part(heading))

    def _take(self, block: Block) -> None:
        if self._is_formula(block):
            if self._is_unfinished():
                text = self.parts[-1].paragraphs[-1]
                text.math.append(len(text.string) - 1)
            self._after_formula = True
        elif not self._is_aside(block):
            self._write(block)

    def _write(self, block: Block) -> None:
        marker = BULLET.match(block.text) or ENUMERATOR.match(block.text)
        continues = not marker and self._continues(block)
        if marker:
            block = Block.of([_without(block.lines[0], marker[0]), *block.lines[1:]])
        if not continues:
            heading, block = self._run_in(block, bool(marker))
            if heading and not marker:
                self.parts.append(Part(heading))
            self._in_list = bool(marker)
            self.parts[-1].paragraphs.append(Text(self.vocabulary))
        text = self.parts[-1].paragraphs[-1]
        if self._after_formula and block.text[0].islower():
            text.math.append(len(text.string) + 1)
        for line in block.lines:
            text.add(line)
        self._last, self._after_formula = block, False

    def _run_in(self, block: Block, listed: bool) -> tuple[Heading | None, Block]:
        """A list item keeps its opening phrase where the rest would not stand alone."""
        heading, rest = split_run_in(block, self.body)
        return (None, block) if listed and rest.text[0].islower() else (heading, rest)

    def _is_unfinished(self) -> bool:
        return self._last is not None and not re.search(
            r"[.?!。][\"”’')\]]*$", self.parts[-1].paragraphs[-1].string[-5:]
        )

    def _continues(self, block: Block) -> bool:
        """Whether the block carries on the last paragraph, after a break or a formula."""
        last = self._last
        if last is None:
            return False
        if block.text[0].islower():
            return self._is_unfinished() or not self._after_formula
        if self._after_formula and block.wordiness > 0.7 and block.text[0].isupper():
            return False
        end, first = last.lines[-1], block.lines[0]
        if self._is_unfinished():
            filled = end.right > self.pages[end.page - 1].column_of(end).right - 6 * end.size
            long = filled or (len(last.lines) > 1 and not self._in_list)
            cut = _DANGLING.search(end.text) or (long and not end.text.endswith(":"))
            return bool(cut) or block.wordiness < 0.5
        moved = block.page != last.page or block.top < last.top
        flush = first.left < block.left + 2 and len(block.lines) > 1
        return moved and flush and end.right > last.right - 2 and first.spans[0].font is last.font

    def _is_formula(self, block: Block) -> bool:
        column = self.pages[block.page - 1].column_of(block)
        indent = block.left - column.left
        if indent < 2 and body_like(block, self.body):
            return False
        if block.size < 0.85 * self.body.size:
            return False
        return block.wordiness < 0.3 or (
            indent > 2.5 * block.size
            and block.wordiness < 0.75
            and bool(re.search("[=≤≥∈<>]", block.text))
            and len(block.lines) < 3
        )

    def _is_aside(self, block: Block) -> bool:
        """Footnotes, imprints, stray labels, code and unheaded reference lists."""
        first, text = block.lines[0], block.text
        if _REFERENCE_ENTRY.match(text) or (is_code(block) and not self._continues(block)):
            return True
        column = self.pages[block.page - 1].column_of(block)
        adrift = not -2 * block.size < block.left - column.left < 5 * block.size
        if (
            adrift
            and len(block.lines) < 3
            and text.count(" ") < 6
            and not SENTENCE_END.search(text)
        ):
            return True
        in_sentence = self._is_unfinished() and block.size == self.body.size
        if first.is_raised(first.spans[0]) and not in_sentence and self._is_last(block):
            return True
        if self.body.fits(block.size):
            return False
        if block.wordiness < 0.5 or NOTE.match(text) or block.size < 0.7 * self.body.size:
            return True
        # Small print is running text only where a whole section is set in it, or it is a list.
        if self._last is None:
            return len(text) < 25 or (self.parts[-1].heading is None and len(text) < 200)
        if abs(self._last.size - block.size) < 0.3:
            return False
        return (
            self._is_last(block)
            or len(text) < 80
            or self._is_unfinished()
            and not self._last.text.endswith(":")
        )

    def _is_last(self, block: Block) -> bool:
        """No running text lies beneath it."""
        return not any(
            other.top > block.top
            and other.x_overlap(block) > 0
            and self.body.fits(other.size)
            and len(other.lines) > 1
            and not other.lines[0].is_raised(other.lines[0].spans[0])
            for other in self.pages[block.page - 1].blocks
        )


def body_like(block: Block, body: BodyStyle) -> bool:
    return body.fits(block.size) and (block.wordiness > 0.1 or len(block.lines) > 1)


def _without(line: Line, marker: str) -> Line:
    return drop_start(line, len(marker.replace(" ", ""))) or line


def drop_start(line: Line, count: int) -> Line | None:
    """The line without its first `count` characters, spaces apart."""
    spans = []
    for span in line.spans:
        if count < len(span.text):
            spans.append(replace(span, text=span.text[count:]) if count else span)
        count = max(count - len(span.text), 0)
    return Line.of(spans, line.page) if spans else None
