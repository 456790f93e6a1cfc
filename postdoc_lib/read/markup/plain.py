"""Find the headings and paragraphs of plain text, in which no character is markup."""

import re
from collections.abc import Iterator

from postdoc_lib.model.words import count_words
from postdoc_lib.read.markup.items import Item, Paragraph
from postdoc_lib.read.pages.blocks import BULLET, ENUMERATOR, SENTENCE_END

_RULE = re.compile(r"[-=~_*#\s]{3,}")
_WIDEST_WRAP = 130
_HEADING_WORDS = 10


def items(text: str) -> list[Item]:
    lines = [line.strip() for line in text.splitlines()]
    lengths = sorted(len(line) for line in lines if line) or [0]
    return list(_paragraphs(lines, lengths[len(lengths) * 9 // 10]))


def _paragraphs(lines: list[str], width: int) -> Iterator[Paragraph]:
    """A short line on its own counts as bold, which makes it a heading."""
    held: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not line or _RULE.fullmatch(line):
            continue
        marker = None if held else BULLET.match(line)
        held.append(line.removeprefix(marker[0]) if marker else line)
        had_room = len(line) + len(following.partition(" ")[0]) < 0.8 * width
        listed = BULLET.match(following) or ENUMERATOR.match(following)
        ended = not following or _RULE.fullmatch(following) or width > _WIDEST_WRAP
        if ended or listed or (had_room and not following[0].islower()):
            whole = re.sub(r"(?<=[a-z]-) (?=[a-z])", "", " ".join(held))
            short = len(held) == 1 and count_words(whole) <= _HEADING_WORDS and not marker
            yield Paragraph(whole, bold=short and not SENTENCE_END.search(whole))
            held = []
