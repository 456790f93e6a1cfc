"""Find the title: the largest words near the top of the first page that are not a banner."""

import re
from itertools import takewhile

from postdoc_lib.read.body.text import plain_text, tidy
from postdoc_lib.read.body.vocabulary import Vocabulary
from postdoc_lib.read.chinese import WIDE
from postdoc_lib.read.front.byline import names_in
from postdoc_lib.read.pages.contents import CONTENTS
from postdoc_lib.read.pages.layout import Block, Line
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle

_BANNER = re.compile(
    r"(?i)((original|research|review|regular|full|short|technical|working|brief) "
    r"(article|paper|research|report|communication)s?\W*\d*$|open access|article in press"
    r"|(the |international )*(journal|proceedings|transactions|annals) o[fn] |ieee trans|arxiv:"
    r"|accepted manuscript|abstract$|\S*\d{3}\S*$|(table of )?contents$|contents lists|www\."
    r"|https?:|(\d\.? )?introduction$"
    r"|scientific ?reports$|published (as|in) |.* working paper series$)"
)
# What a cover says of the kind of work, above or under its title.
_GENRE = re.compile(
    r"(?i)(an? )?((final|technical|project|annual) report|((doctoral|master.?s?"
    r"|bachelor.?s?|ph\.?d\.?"
    r"|[bm]\.?sc\.?) )?(thesis|dissertation)|(bachelor|master|diplom|abschluss|doktor)arbeit"
    r"|tesis|trabajo (de )?fin(al)? de|.{,8}(学位|毕业)论文)($|:| (of the|submitted"
    r"|presented|zur|im"
    r"|de|doctoral|grado|máster|para|for the|in partial)\b)"
)
_ISSUE = re.compile(
    r"\b((?i:vol(ume)?)\.? [\dIVXLC]+|(?i:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov"
    r"|dec)\w* \d{4})$"
)
_CANDIDATES = 8
_SMALL_WORDS = re.compile(r"a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|via|with")


def find_title(pages: list[Page], body: BodyStyle, stated: str) -> Block | None:
    """`stated` is the title in the file's metadata: often junk, but telling when it is printed."""
    for page in pages[:3]:
        blocks = [block for block in page.blocks if _could_be_title(block, page, body)]
        largest = sorted(blocks, key=lambda block: (-block.size, block.top))[:_CANDIDATES]
        lines = page.downward()
        wholes = [_whole(block, lines, body) for block in largest]
        tails = {line for whole in wholes for line in whole.lines[1:]}
        if candidates := [x for x in wholes if not page.is_cover or x.lines[0] not in tails]:
            return max(candidates, key=lambda block: _merit(block, lines, body, stated))
    return None


def _could_be_title(block: Block, page: Page, body: BodyStyle) -> bool:
    plain = body.fits(block.size) and block.font is body.font
    return (
        (block.top < 0.65 * page.height or page.is_cover)
        and len(block.text) < 400
        and sum(map(str.isalpha, block.text)) > 3
        and not (plain and block.text[-1] == ".")
        and not (_BANNER.match(block.text) or CONTENTS.match(block.text))
        and not (page.is_cover and (_GENRE.match(block.text) or _is_institution(block.text)))
    )


def _is_institution(text: str) -> bool:
    return len(text.split()) < 8 and bool(re.search(r"(?i)\buniversi|hochschule|大学$", text))


def _merit(block: Block, lines: list[Line], body: BodyStyle, stated: str) -> float:
    words = len(block.text.split())
    merit = min(block.size / body.size, 2.6) + 0.12 * block.font.bold + 0.05 * block.text.isupper()
    if words < 3 and block.text.isascii():
        merit = 1 + (merit - 1) * 0.25 * words
    under = [line for line in lines if line.top > block.bottom - 1 and line.x_overlap(block) > 0][
        :2
    ]
    if merit > 1.1:
        merit += words > 2 and _letters(block.text) == _letters(stated)
        merit += 0.9 * any(names_in(line) for line in under if line.size < block.size)
    merit -= bool(_ISSUE.search(block.text)) or any("journal homepage" in x.text for x in under)
    return merit - block.top / 2000


def _letters(text: str) -> str:
    return re.sub(r"[\W\d]", "", text).lower()


def _whole(block: Block, downward: list[Line], body: BodyStyle) -> Block:
    """With further lines in the same type, however loosely they are set."""
    lines = list(block.lines)
    for line in downward:
        last = lines[-1]
        if abs(line.size - last.size) > 0.5 or line.font.bold != last.font.bold or len(lines) > 7:
            continue
        gap = (line.top - last.bottom) / last.size
        beside = (
            abs(line.baseline - last.baseline) < 1 and 0 < line.left - last.right < 2 * last.size
        )
        loose = gap < 2 and line.font is last.font and last.size > 1.12 * body.size
        under = gap > 0 and line.x_overlap(last) > 0 and (gap < 0.6 or loose)
        if beside or (under and len(names_in(line)) < 2):
            lines.append(line)
    return Block.of(lines)


def title_text(lines: list[Line], vocabulary: Vocabulary) -> str:
    lines = [lines[0], *takewhile(lambda line: not _GENRE.match(line.text), lines[1:])]
    unmarked = []
    for line in lines:
        spans = list(line.spans)
        while len(spans) > 1 and line is lines[-1] and line.is_raised(spans[-1]):
            spans.pop()
        unmarked.append(Line.of(spans, line.page))
    return recase(tidy(plain_text(unmarked, vocabulary)).rstrip("*∗†‡⋆✩☆ "), vocabulary)


def recase(text: str, vocabulary: Vocabulary) -> str:
    """From capitals to title case, sparing the acronyms that the document uses."""
    words = re.findall(r"[^\W\d_]{2,}", text)
    mixed = any(_SMALL_WORDS.fullmatch(word) for word in words) or WIDE.search(text)
    if mixed or sum(map(str.isupper, words)) <= 0.6 * len(words):
        return text

    def cased(match: re.Match[str]) -> str:
        word, lower, before = match[0], match[0].lower(), text[: match.start()]
        if not word.isupper() or before.upper().endswith("APPENDIX "):
            return word
        if vocabulary.language != "en":  # These have no title case.
            usual = vocabulary.usual.get(lower, word.title() if len(word) > 3 else lower)
            opens = not before or before.endswith((": ", ". "))
            beside_digit = text[match.end() :][:1].isdigit() or before[-1:].isdigit()
            return word if beside_digit else usual[0].upper() + usual[1:] if opens else usual
        if _SMALL_WORDS.fullmatch(lower):
            return word.title() if not before or before.endswith((": ", ". ")) else lower
        if before.endswith(("'", "’")):
            return lower
        return word if before[-1:].isdigit() else vocabulary.unusual.get(lower, word.title())

    return re.sub(r"[^\W\d_]+", cased, text)
