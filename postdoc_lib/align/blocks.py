"""Tell what each slide is for, and join the slides that are really one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from postdoc_lib.align.terms import words
from postdoc_lib.model.alignment import SlideKind
from postdoc_lib.model.deck import Deck, Slide

_OUTLINE = re.compile(
    r"(?i)\W*((talk|presentation|today.s) )?"
    r"(outline|agenda|(table of )?contents|topics|road ?map|plan (of|for) (the|this) talk)\b"
)
_STOCK_HEADING = re.compile(
    r"(?i)\b(introduction|motivation|background|related work|problem|method|experiment|evaluation"
    r"|results|discussion|conclusion|summary|overview)"
)
_CLOSING = re.compile(r"(?i)\b(questions\b|q ?& ?a\b|the end\W*$|back-?up slides)")
_REFERENCES = re.compile(r"(?i)(references|bibliography|works cited)\b")
_YEAR = re.compile(r"\b(19|20)\d\d\b")
_CONTINUED = re.compile(
    r"(?i)[(\[,:–—-] ?(cont|ctd|continued)\b|\b(cont(['’]?d\b|\.)|continued\W*$)"
)
_SHORT_SLIDE = 45
_OVERLAY_SHARE = 0.9


@dataclass(frozen=True)
class Block:
    """A slide with the overlays that build it up."""

    slides: tuple[Slide, ...]
    kind: SlideKind

    @property
    def fullest(self) -> Slide:
        return _fullest(self.slides)


def find_blocks(deck: Deck) -> list[Block]:
    groups: list[list[Slide]] = []
    for slide in deck:
        if groups and _is_overlay(groups[-1][-1], slide):
            groups[-1].append(slide)
        else:
            groups.append([slide])
    shown = [_fullest(group) for group in groups]
    return [Block(tuple(group), _kind(shown, at)) for at, group in enumerate(groups)]


def _fullest(slides: Sequence[Slide]) -> Slide:
    return max(reversed(slides), key=lambda slide: len(slide.text))


def _is_overlay(before: Slide, slide: Slide) -> bool:
    """The same title, and nearly all the words of one are on the other."""
    if before.title != slide.title or not slide.text:
        return False
    fewer, more = sorted((set(words(" ".join(x.lines))) for x in (before, slide)), key=len)
    if not fewer:  # With only a title to go on, two plots of different things would look alike.
        return not (before.pictures and slide.pictures)
    return len(fewer & more) >= _OVERLAY_SHARE * len(fewer)


def _kind(slides: Sequence[Slide], position: int) -> SlideKind:
    slide, following = slides[position], slides[position + 1 : position + 2]
    length = len(slide.text.split())
    stock = {heading.lower() for heading in _STOCK_HEADING.findall(slide.text)}
    lists_headings = len(stock) >= 3 and not slide.title.lower().startswith("conclu")
    if length <= _SHORT_SLIDE and (_OUTLINE.match(slide.title) or lists_headings):
        return "outline"
    if position == 0 and length <= 2 * _SHORT_SLIDE:
        return "title"
    if _is_closing(slide, length):
        return "closing"
    if _REFERENCES.match(slide.title) and (_YEAR.search(slide.text) or "et al" in slide.text):
        return "references"
    if position and _CONTINUED.search(slide.title):
        return "continued"
    announces = slide.title and _is_bare(slide) and following and not _is_bare(following[0])
    return "divider" if announces else "content"


def _is_bare(slide: Slide) -> bool:
    return not slide.lines and not slide.pictures


def _is_closing(slide: Slide, length: int) -> bool:
    if re.search(r"(?i)\bthank(s| you)\b(?! to)", slide.text):
        return length <= 25
    asks_its_own = re.search(r"(?i)(research|open|key|main|two|three) questions", slide.text)
    return length <= 6 and bool(_CLOSING.search(slide.text)) and not asks_its_own
