"""Stack lines into blocks, and split blocks into paragraphs."""

import re

from postdoc_lib.read.captions import LABEL, opens_caption
from postdoc_lib.read.layout import Block, Line
from postdoc_lib.read.style import BodyStyle

BULLET = re.compile(r"[•◦▪■●○‣∙·∗*►▶➢✓\ufffd]\s*(?=\w)|[-–—] (?=\w)")
ENUMERATOR = re.compile(r"\(?(\d{1,2}|[a-h]|[ivx]{1,4})[.)] (?=\D)")
SENTENCE_END = re.compile(r"[.?!:。][\"”’')\]]*[\d,–*†]*$")
_NUMBERED = re.compile(r"(\d+(\.\d+)*\.?|[A-Z]\.(\d+\.?)*|[IVX]+\.) +[A-Z]")
_OPEN_STACKS = 12


def stack_lines(lines: list[Line], body: BodyStyle) -> list[Block]:
    stacks: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        for at in range(len(stacks) - 1, max(len(stacks) - _OPEN_STACKS, 0) - 1, -1):
            if _continues(stacks[at], line, body):
                stacks.append([*stacks.pop(at), line])
                break
        else:
            stacks.append([line])
    return [Block.of(stack) for stack in stacks]


def _continues(stack: list[Line], line: Line, body: BodyStyle) -> bool:
    last = stack[-1]
    em, pitch = max(last.size, line.size), line.baseline - last.baseline
    reach = max(1.16 * body.leading, 1.4 if body.fits(em) else 1.5)
    if len(stack) > 1:
        reach = min(reach, 1.3 * (last.baseline - stack[-2].baseline) / em)
    if not 0.6 * em < pitch <= reach * em or last.x_overlap(line) < 0.5 * min(
        last.width, line.width
    ):
        return False
    if abs(last.size - line.size) > 0.06 * em and min(last.wordiness, line.wordiness) > 0.4:
        return False
    if LABEL.match(line.text) and opens_caption(line, last):
        return False
    if LABEL.match(stack[0].text):
        return line.left > last.left - 8 * em or abs(line.centre - last.centre) < em
    return last.bold == line.bold or (last.bold and _runs_on(last, line))


def _runs_on(bold: Line, line: Line) -> bool:
    """A run-in heading that fills its first line."""
    return line.spans[0].font is bold.font and bold.right > line.right - bold.size


def split_paragraphs(block: Block, body: BodyStyle) -> list[Block]:
    lines = block.lines
    paragraphs = [[lines[0]]]
    for at, line in enumerate(lines[1:], 1):
        right = max(near.right for near in lines[max(at - 2, 0) : at + 2])
        if _opens_paragraph(paragraphs[-1], line, right, body):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return [block] if len(paragraphs) == 1 else [Block.of(lines) for lines in paragraphs]


def _opens_paragraph(before: list[Line], line: Line, right: float, body: BodyStyle) -> bool:
    last, em = before[-1], line.size
    displayed = line.bold or line.size > 1.1 * body.size or line.text.isupper()
    if displayed and last.font is line.font and last.text.isupper() == line.text.isupper():
        return bool(_NUMBERED.match(line.text))
    ended = bool(SENTENCE_END.search(last.text))
    word = line.text.split()[0]
    had_room = last.right + (0.55 * len(word) + 1.5) * em < right
    listed = ended or had_room or last.text.endswith((";", ",", " and"))
    if BULLET.match(line.text):
        return listed or line.text[0] == "•"
    if ENUMERATOR.match(line.text):
        return had_room or (listed and (last.left > line.left + 2 or line.left > last.left + 2))
    if line.text[0].islower():
        return False
    hanging = BULLET.match(before[0].text) or ENUMERATOR.match(before[0].text)
    indented = 0.6 * em < line.left - last.left < 5 * em and not (hanging and len(before) == 1)
    restyled = line.spans[0].font.bold and not last.spans[-1].font.bold
    return had_room or (ended and (indented or (restyled and len(line.spans[0].text) > 3)))
