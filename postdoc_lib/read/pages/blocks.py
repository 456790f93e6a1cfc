"""Stack lines into blocks, and split blocks into paragraphs."""

import re

from postdoc_lib.read.chinese import WIDE
from postdoc_lib.read.floats.captions import LABEL, opens_caption
from postdoc_lib.read.pages.layout import Block, Line, Rect
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle

BULLET = re.compile(r"[•◦▪■●○‣∙·∗*►▶➢✓\ufffd]\s*(?=\w)|[-–—] (?=\w)")
ENUMERATOR = re.compile(r"\(?(\d{1,2}|[a-h]|[ivx]{1,4})[.)] (?=\D)")
SENTENCE_END = re.compile(r"[.?!:。！？：][\"”’')\]]*[\d,–*†]*$")
_NUMBERED = re.compile(r"(\d+(\.\d+)*\.?|[A-Z]\.(\d+\.?)*|[IVX]+\.) +[A-Z]")
_CODE = re.compile(
    r"^\d{1,2}: |←|:=|^\W*(\d{1,2}[.)]? ?)?((Input|Output|Require|Ensure)s? ?:|(?i:end ?(if|for"
    r"|while)\b)"
    r"|(else:?|end|begin|repeat|done)$|(?i:for|foreach|while|if|else if) .* (do|then)$"
    r"|return\b.{,25}$"
    r"|(if|else|while|for) .{,45}:$)"
)
_OPEN_STACKS = 12


def stack_lines(page: Page, body: BodyStyle) -> list[Block]:
    stacks: list[list[Line]] = []
    for line in page.downward():
        for at in range(len(stacks) - 1, max(len(stacks) - _OPEN_STACKS, 0) - 1, -1):
            last = stacks[at][-1]
            near = last.left < line.right and line.left < last.right
            if near and _continues(stacks[at], line, body) and not _ruled_off(last, line, page):
                stacks.append([*stacks.pop(at), line])
                break
        else:
            stacks.append([line])
    return [Block.of(stack) for stack in stacks]


def _ruled_off(above: Line, line: Line, page: Page) -> bool:
    left, right = max(above.left, line.left) - 2, min(above.right, line.right) + 2
    between = Rect(
        left, above.baseline + 0.25 * above.size, right, line.baseline - 0.62 * line.size
    )
    return page.ink is not None and page.ink.is_ruled(between)


def _continues(stack: list[Line], line: Line, body: BodyStyle) -> bool:
    last = stack[-1]
    if last.x_overlap(line) < 0.5 * min(last.width, line.width):
        return False
    em, pitch = max(last.size, line.size), line.baseline - last.baseline
    reach = max(1.16 * body.leading, 1.4 if body.fits(em) else 1.5) * em
    if WIDE.match(last.text[-1]) and last.width > 0.9 * body.width and last.text[-1] != "。":
        reach = max(reach, 2 * em)  # Chinese abstracts are led more loosely than their papers.
    if len(stack) > 1:
        reach = min(reach, 1.3 * (last.baseline - stack[-2].baseline))
    if not 0.6 * em < pitch <= reach or not _same_size(last, line):
        return False
    if LABEL.match(line.text) and opens_caption(line, last):
        return False
    if LABEL.match(stack[0].text):
        return _extends_caption(stack, line, body)
    return last.bold == line.bold or (last.bold and _runs_on(last, line))


def _extends_caption(stack: list[Line], line: Line, body: BodyStyle) -> bool:
    """Word processors set running text right under a caption."""
    last, em = stack[-1], line.size
    plain = body.fits(em) and line.font is body.font and line.text[0].isupper()
    ended_short = last.right < line.right - 6 * em and not LABEL.fullmatch(last.text)
    if plain and ended_short and (not last.bold or last.left > line.left + 2 * em):
        return False
    hanging = len(stack) == 1 and 0 < line.left - last.left < 7 * em and line.width < last.width
    return hanging or abs(line.centre - last.centre) < em or abs(line.left - last.left) < 2 * em


def _same_size(above: Line, line: Line) -> bool:
    """Scripts and small capitals can outnumber the rest of a line, so the rest counts too."""
    if abs(above.size - line.size) <= 0.06 * line.size:
        return True
    small, large = sorted((above, line), key=lambda line: line.size)
    return sum(abs(span.size - large.size) < 0.2 for span in small.spans) > 1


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


def is_code(block: Block) -> bool:
    coded = sum(line.font.mono or bool(_CODE.search(line.text)) for line in block.lines)
    return coded > 0.34 * len(block.lines)
