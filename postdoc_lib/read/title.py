"""Find the title: the largest words near the top of the first page that are not a banner."""

import re
from itertools import islice

from postdoc_lib.read.byline import names_in
from postdoc_lib.read.layout import Block, Line
from postdoc_lib.read.page import Page
from postdoc_lib.read.style import BodyStyle
from postdoc_lib.read.text import Vocabulary, plain_text, tidy

_BANNER = re.compile(
    r"(?i)((original|research|review|regular|full|short|technical|working|brief) "
    r"(article|paper|research|report|communication)s?\W*\d*$|open access|article in press"
    r"|(the |international )*(journal|proceedings|transactions|annals) o[fn] |ieee trans|arxiv:"
    r"|accepted manuscript|abstract$|contents lists|www\.|https?:|(\d\.? )?introduction$"
    r"|scientific ?reports$|published (as|in) |.* working paper series$)"
)
_SMALL_WORDS = frozenset("a an and as at by for from in into of on or the to via with".split())


def find_title(pages: list[Page], body: BodyStyle, stated: str) -> Block | None:
    """`stated` is the title in the file's metadata: often junk, but telling when it is printed."""
    for page in pages[:3]:
        candidates = [
            _whole(block, page, body)
            for block in page.blocks
            if block.top < 0.65 * page.height
            and sum(map(str.isalpha, block.text)) > 3
            and len(block.text) < 400
            and not _BANNER.match(block.text)
        ]
        if candidates:
            return max(candidates, key=lambda block: _merit(block, page, body, stated))
    return None


def _merit(block: Block, page: Page, body: BodyStyle, stated: str) -> float:
    words, letters = len(block.text.split()), _letters(block.text)
    merit = min(block.size / body.size, 2.6) + 0.12 * block.font.bold + 0.05 * block.text.isupper()
    if words < 3 and block.text.isascii():
        merit = 1 + (merit - 1) * 0.25 * words
    if words > 2 and letters == _letters(stated) and merit > 1.1:
        merit += 1
    under = (
        line
        for line in page.downward()
        if line.top > block.bottom - 1 and line.x_overlap(block) > 0
    )
    signed = any(names_in(line) for line in islice(under, 2) if line.size < block.size)
    merit += 0.9 * (signed and merit > 1.1)
    dated = re.search(r"(?i)\b(vol(ume)?\.? [\dIVXLC]+|[a-z]{3,9} (19|20)\d\d)$", block.text)
    merit -= 0.8 * bool(dated)
    above_a_journal_link = any(
        "journal homepage" in line.text and 0 < line.top - block.bottom < 40 for line in page.lines
    )
    return merit - 0.4 * block.top / page.height - above_a_journal_link


def _letters(text: str) -> str:
    return re.sub(r"[\W\d]", "", text).lower()


def _whole(block: Block, page: Page, body: BodyStyle) -> Block:
    """With further lines in the same type, however loosely they are set."""
    lines = list(block.lines)
    for line in page.downward():
        last = lines[-1]
        alike = abs(line.size - last.size) < 0.5 and line.font.bold == last.font.bold
        gap = (line.top - last.bottom) / last.size
        under = 0 < gap < (1 if len(names_in(line)) > 1 else 2) and line.x_overlap(last) > 0
        alike = alike and (gap < 0.6 or (line.font is last.font and last.size > 1.12 * body.size))
        after = (
            abs(line.baseline - last.baseline) < 1 and 0 < line.left - last.right < 2 * last.size
        )
        if alike and (under or after) and len(lines) < 8:
            lines.append(line)
    return Block.of(lines)


def title_text(lines: list[Line], vocabulary: Vocabulary) -> str:
    unmarked = []
    for line in lines:
        spans = list(line.spans)
        while len(spans) > 1 and line is lines[-1] and line.is_raised(spans[-1]):
            spans.pop()
        unmarked.append(Line.of(spans, line.page))
    return recase(tidy(plain_text(unmarked, vocabulary)).rstrip("*∗†‡⋆✩☆ "), vocabulary)


def recase(text: str, vocabulary: Vocabulary) -> str:
    """From capitals to title case, sparing the acronyms that the document uses."""
    if not text.isupper():
        return text

    def cased(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        if lower in _SMALL_WORDS:
            opens = match.start() == 0 or text[: match.start()].endswith(": ")
            return word.title() if opens else lower
        if text[: match.start()].endswith(("'", "’")):
            return lower
        return vocabulary.unusual.get(lower) or word.title()

    return re.sub(r"[^\W\d_]+", cased, text)
