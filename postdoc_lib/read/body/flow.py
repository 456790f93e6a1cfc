"""Follow the running text through columns and pages, and cut it into headed parts."""

import re
from dataclasses import dataclass, field

from postdoc_lib.read.body.asides import is_formula, is_lowest, is_note, is_stray
from postdoc_lib.read.body.headings import Heading, as_heading, strip_number
from postdoc_lib.read.body.run_in import split_run_in
from postdoc_lib.read.body.text import Text
from postdoc_lib.read.body.vocabulary import Vocabulary
from postdoc_lib.read.floats.prose import in_a_row
from postdoc_lib.read.pages.blocks import BULLET, ENUMERATOR, SENTENCE_END, is_code
from postdoc_lib.read.pages.layout import Block
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import REFERENCES, BodyStyle

_DANGLING = re.compile(r"(,|-|\b(the|of|and|in|a|to|by|with))$")
_AFTER_REFERENCES = re.compile(
    r"(?i)appendi|supplement|acknowledg|(online |materials and )?methods|ann?ex|proofs?\b"
    r"|anhang|apéndice|附录"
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
            heading = as_heading(block, self.pages[block.page - 1], self.body)
            following = blocks[at + 1 : at + 5]
            if heading and self._is_real(heading, block, following):
                self._open(heading, block)
            elif self._references is None and not self._interrupts(block, following):
                self._take(block)
        return self.parts

    def read_plainly(self, blocks: list[Block]) -> Part:
        """For blocks that are known to be nothing but text."""
        for block in blocks:
            if not self._continues(block):
                self.parts[0].paragraphs.append(Text(self.vocabulary))
            self._write(block)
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
        marked = heading.look.bold or heading.look.capitals
        if heading.named:
            return block.size >= self.body.size or not in_a_row(block.lines[0], page)
        if placed and marked and (heading.number or large):
            return True
        if not placed or not any(len(b.text) > 60 and b.wordiness > 0.5 for b in following):
            return False
        if block.size > 1.12 * self.body.size:
            return True
        runs_on = re.match("[a-z]+ [a-z]", following[0].text)
        return not (runs_on or (self._is_unfinished() and not heading.look.bold))

    def _interrupts(self, block: Block, following: list[Block]) -> bool:
        """An unmarked note at the foot of a column, inside a sentence that goes on after it."""
        last = self._last
        if last is None or block.text[0].islower() or self._after_formula or len(block.lines) > 8:
            return False
        apart = last.page == block.page and block.top - last.bottom > block.size
        resumed = next((b for b in following if b.page > block.page or b.top < block.top), None)
        return (
            apart
            and resumed is not None
            and resumed.text[0].islower()
            and not SENTENCE_END.search(last.text)
            and last.lines[-1].right > last.right - 2
            and len(last.lines) > 1
            and block.wordiness > 0.5
            and is_lowest(block, self.pages[block.page - 1], self.body)
        )

    def _open(self, heading: Heading, block: Block) -> None:
        self._last, self._after_formula = None, False
        self._references = heading if REFERENCES.match(block.text) else None
        if self._references is None:
            self.parts.append(Part(heading))

    def _take(self, block: Block) -> None:
        page, body = self.pages[block.page - 1], self.body
        if is_formula(block, page, body):
            if self._is_unfinished():
                self.parts[-1].paragraphs[-1].mark_math()
            self._after_formula = True
        elif not (is_stray(block, page, body) or is_note(block, self._last, page, body)):
            # "(2)" can come to the start of a line in the middle of a sentence.
            inline = not self._in_list and self._last and _DANGLING.search(self._last.text[-9:])
            marker = BULLET.match(block.text) or (None if inline else ENUMERATOR.match(block.text))
            if not marker and self._continues(block):
                self._write(block)
            elif marker or not is_code(block):
                self._write(self._open_paragraph(block, marker[0] if marker else ""))

    def _open_paragraph(self, block: Block, marker: str) -> Block:
        """Gives back the block without its list marker and run-in heading."""
        block = block.without_start(marker) or block
        heading, rest = split_run_in(block, self.body)
        if heading and not marker:
            self.parts.append(Part(heading))
        self.parts[-1].paragraphs.append(Text(self.vocabulary))
        self._in_list = bool(marker)
        # A list item keeps its opening phrase where the rest would not stand alone.
        return block if marker and rest.text[0].islower() else rest

    def _write(self, block: Block) -> None:
        text = self.parts[-1].paragraphs[-1]
        if self._after_formula and block.text[0].islower():
            text.math.append(len(text.string) + 1)
        for line in block.lines:
            text.add(line)
        self._last, self._after_formula = block, False

    def _is_unfinished(self) -> bool:
        return self._last is not None and not re.search(
            r"[.?!。！？][\"”’')\]]*$", self.parts[-1].paragraphs[-1].string[-5:]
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
