"""Find where the abstract begins and ends, labelled or not, and drop the keywords after it."""

import re
from dataclasses import replace

from postdoc_lib.model.document import Sentence
from postdoc_lib.model.roles import Role, heading_role
from postdoc_lib.model.words import count_words
from postdoc_lib.read.body.headings import as_heading, heading_of, strip_number
from postdoc_lib.read.front.byline import looks_like_byline
from postdoc_lib.read.language import detect_language, is_foreign
from postdoc_lib.read.pages.layout import Block
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle

ABSTRACT = re.compile(
    r"(A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|R(?i:esum(en( ejecutivo)?|o)|[ée]sumé)"
    r"|S(?i:ummary)(?=$|[.:])"
    r"|(Z(?i:usammenfassung)|K(?i:urz(zusammen)?fassung))(?=$|[.:]| [A-Z—–]))"
    r"\b ?[.:—–-]* ?|[【\[〔]? ?(内容|中文)?[摘提] ?要 ?[】\]〕]? ?[:：]? ?"
)
KEYWORDS = re.compile(
    r"(?i)(key ?-?word(s\b(?! (are|can|in)\b)| ?[:—])|k e y w o r d s"
    r"|index terms|categories and subject|general terms"
    r"|ccs concepts|jel (class|code|no)|acm reference format|pacs\b|msc\b|article (history|info)"
    r"|a r t i c l e|(ams|mathematics) subject class|author keywords|acm classification"
    r"|palabras? claves?|palavras.chave|mots.cl[ée]|schlüsselw[oö]rte|schlagw[oö]rte|stichw[oö]rte"
    r"|[【\[〔]? ?(关 ?键 ?[词字]|關鍵[詞字]|中图法?分类号|文献标[识志]码))"
)
_INLINE_LABEL = re.compile(
    r"(?i)(background|objectives?|aims?|purpose|introduction|context|importance|motivation|design"
    r"|settings?|participants|(materials and |patients and )?methods?|results?|findings"
    r"|main (text|body)"
    r"|conclusions?|interpretation|significance|discussion"
    r"|hintergrund|ziele?|methoden?|methodik|ergebnisse|schlussfolgerung(en)?|fazit"
    r"|introducción|objetivos?|(material(es)? y )?métodos?|metodología|resultados"
    r"|conclusi[oó]n(es)?"
    r")( and \w+)?(:|\.(?= [A-Z])|$) ?|[【\[]?(目的|方法|结果|结论)[】\]：:] ?"
)
_BOOK_PAGES = 20


def _is_running(block: Block) -> bool:
    long = count_words(block.text) > 17
    return long and not looks_like_byline(block.text) and block.wordiness > 0.5


def _opens_body(block: Block) -> bool:
    first = block.lines[0]
    heading = heading_of(Block.of([first]))
    numbered = heading.number in ("1", "I") and (heading.look.bold or heading.look.capitals)
    return (heading.named or numbered) and not first.is_raised(first.spans[0])


def split_abstract(
    blocks: list[Block], pages: list[Page], body: BodyStyle
) -> tuple[list[Block], list[Block]]:
    """The abstract's paragraphs, and the blocks of the main text."""
    blocks = _without_translations(blocks) or blocks
    if len(pages) >= _BOOK_PAGES and pages[0].is_cover:
        blocks = _from_first_matter(blocks, pages, body)
    early = [block for block in blocks if block.page <= blocks[0].page + 2]
    opening = next(
        (at for at, b in enumerate(early) if _opens_body(b) and not ABSTRACT.match(b.text)),
        len(early),
    )
    labelled = next((at for at, b in enumerate(early) if ABSTRACT.match(b.text)), None)
    if labelled is not None and _comes_too_late(early[labelled], early[:labelled]):
        labelled = None
    running = next((at for at, b in enumerate(early[:opening]) if _is_running(b)), None)
    start = running if labelled is None else labelled
    if start is None:
        return [], _without_keywords(blocks[opening if opening < len(early) else 0 :], body)
    end = _abstract_end(early, start, labelled is not None, pages, body)
    size = next((b.size for b in early[start:end] if _is_running(b)), body.size)
    abstract = [
        trimmed
        for block in early[start:end]
        if abs(block.size - size) < 0.1 * size or block is early[start]
        if (trimmed := _without_labels(block))
    ]
    return abstract, _without_keywords(blocks[opening:start] + blocks[end:], body)


def _from_first_matter(blocks: list[Block], pages: list[Page], body: BodyStyle) -> list[Block]:
    """A thesis has declarations, thanks and a dedication before its abstract or first chapter."""
    for at, block in enumerate(blocks):
        if block.page > _BOOK_PAGES:
            break
        heading = as_heading(block, pages[block.page - 1], body)
        words = strip_number(block.text, heading.number) if heading else ""
        if ABSTRACT.match(block.text) or (heading and heading_role(words) is Role.INTRODUCTION):
            return blocks[at:]
    return blocks


def _without_translations(blocks: list[Block]) -> list[Block]:
    """Without an abstract in a second language, and the title, byline and keywords around it."""
    labels = [at for at, block in enumerate(blocks) if ABSTRACT.match(block.text)]
    language = detect_language([block.text for block in blocks]) if labels else "en"
    dropped: set[int] = set()
    for label in labels:
        text = next((b.text for b in blocks[label : label + 3] if count_words(b.text) > 17), "")
        if is_foreign(text, language):
            end, start = label + 1, label
            while end < len(blocks) and _is_translated(blocks[end], language):
                end += 1
            while start and is_foreign(blocks[start - 1].text, language):
                start -= 1
            dropped.update(range(start, end))
    return [block for at, block in enumerate(blocks) if at not in dropped]


def _is_translated(block: Block, language: str) -> bool:
    return is_foreign(block.text, language) or bool(KEYWORDS.match(block.text))


def _comes_too_late(label: Block, before: list[Block]) -> bool:
    """A paper may close with a summary; only a cover sheet comes before an abstract."""
    if label.text[0] in "SZ":
        return sum(map(_is_running, before)) > 1
    return any(_opens_body(block) and block.page < label.page for block in before)


def _abstract_end(
    blocks: list[Block], start: int, labelled: bool, pages: list[Page], body: BodyStyle
) -> int:
    last: Block | None = None
    for at, block in enumerate(blocks[start:], start):
        if last is None:
            if at > start and _opens_body(block) and not _INLINE_LABEL.match(block.text):
                return at
            last = block if _is_running(block) else None
            continue
        structured = _INLINE_LABEL.match(block.text) and abs(block.size - last.size) < 0.5
        if structured and not re.match(r"(?i)(introduc|background|hintergrund)", block.text):
            last = block if _is_running(block) else last
            continue
        if (
            KEYWORDS.match(block.text)
            or as_heading(block, pages[block.page - 1], body)
            or _ends_it(last, block, labelled, body)
        ):
            return at
        if abs(block.size - last.size) < 0.3:
            last = block
    return len(blocks) if last else start + 1


def _ends_it(last: Block, block: Block, labelled: bool, body: BodyStyle) -> bool:
    """The main text can begin without a heading."""
    ended = last.text.rstrip("”)").endswith((".", "。"))
    if not ended or block.size < 0.95 * min(last.size, body.size):
        return False
    restyled = abs(block.size - last.size) > 0.3 or block.font is not last.font
    apart = block.page != last.page or block.top - last.bottom > 1.6 * body.leading * body.size
    resized = len(block.lines) > 1 and abs(block.width - last.width) > 3 * body.size < last.height
    return restyled or apart or resized or not labelled


def _without_labels(block: Block) -> Block | None:
    first = block.lines[0].text
    end = label.end() if (label := ABSTRACT.match(first)) else 0
    end = label.end() if (label := _INLINE_LABEL.match(first, end)) else end
    return block.without_start(first[:end])


def _without_keywords(blocks: list[Block], body: BodyStyle) -> list[Block]:
    kept: list[Block] = []
    above: Block | None = None
    for block in blocks:
        labelled = KEYWORDS.match(block.text) and block.page <= blocks[0].page + 1
        if labelled or (above and _lists_keywords(block, above, body)):
            above = block
        else:
            above = None
            kept.append(block)
    return kept


def _lists_keywords(block: Block, above: Block, body: BodyStyle) -> bool:
    close = (
        -3 < block.top - above.bottom < 1.2 * body.leading * body.size
        and block.x_overlap(above) > 0
    )
    bare_label = KEYWORDS.match(above.text) and len(above.text) < 36
    listed = len(block.text) < 500 if bare_label else not (_is_running(block) or block.font.bold)
    return close and listed and not _opens_body(block)


def unlabelled(sentence: Sentence) -> Sentence:
    """Without the "Methods:" that a structured abstract may set in the middle of a line."""
    label = _INLINE_LABEL.match(sentence.text)
    if label is None or label.end() == len(sentence.text):
        return sentence
    return replace(sentence, text=sentence.text[label.end() :])


def ends_byline(block: Block) -> bool:
    return bool(ABSTRACT.match(block.text)) or _is_running(block) or _opens_body(block)
