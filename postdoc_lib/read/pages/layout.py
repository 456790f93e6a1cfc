"""What lies on a page: spans make lines, lines make blocks. Points, from the top left."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from postdoc_lib.read.pages.fonts import Font


@dataclass(eq=False, slots=True)
class Rect:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def x_overlap(self, other: "Rect") -> float:
        """Negative when they stand apart: minus the gap."""
        return min(self.right, other.right) - max(self.left, other.left)

    def y_overlap(self, other: "Rect") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def overlaps(self, other: "Rect", by: float = 0) -> bool:
        """It reaches more than `by` into the other."""
        return (
            self.top < other.bottom - by
            and self.bottom > other.top + by
            and self.left < other.right - by
            and self.right > other.left + by
        )

    def holds(self, other: "Rect") -> bool:
        """The other's midpoint is inside."""
        return self.top <= other.middle <= self.bottom and self.left <= other.centre <= self.right

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*(rect.edges for rect in rects), strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(eq=False, slots=True)
class Span(Rect):
    """A word, or the part of one that is set in one font at one size."""

    text: str
    font: Font
    size: float
    baseline: float
    spaced: bool
    """A space comes before it."""


def _typical(spans: list[Span]) -> Span:
    """One in the font and size that most of the characters have."""
    first = spans[0]
    if any(span.font is not first.font or span.size != first.size for span in spans):
        styles: dict[tuple[float, Font], list[Span]] = {}
        for span in spans:
            styles.setdefault((span.size, span.font), []).append(span)
        spans = max(styles.values(), key=lambda same: sum([len(span.text) for span in same]))
    return max(spans, key=lambda span: len(span.text))


@dataclass(eq=False)
class Line(Rect):
    spans: list[Span]
    text: str
    font: Font
    size: float
    baseline: float
    page: int

    @staticmethod
    def words(spans: list[Span]) -> str:
        return "".join([" " + span.text if span.spaced else span.text for span in spans]).strip()

    @classmethod
    def of(cls, spans: list[Span], page: int) -> Self:
        text = cls.words(spans)
        main = _typical(spans)
        size, baseline = main.size, main.baseline
        if text.isupper():  # small capitals take the size of their initials
            level = (s for s in spans if abs(s.baseline - baseline) < 1 and s.text[0].isalpha())
            size = max((span.size for span in level), default=size)
        left, right = min([s.left for s in spans]), max([s.right for s in spans])
        top, bottom = baseline - 0.76 * size, baseline + 0.22 * size
        return cls(left, top, right, bottom, spans, text, main.font, size, baseline, page)

    def is_raised(self, span: Span) -> bool:
        return span.size < 0.9 * self.size and span.baseline < self.baseline - 0.15 * self.size

    def is_lowered(self, span: Span) -> bool:
        return span.size < 0.9 * self.size and span.baseline > self.baseline + 0.07 * self.size

    @cached_property
    def word_spans(self) -> list[Span]:
        """Those that hold letters in a text font, on the baseline."""
        return [
            span
            for span in self.spans
            if not span.font.math
            and abs(span.baseline - self.baseline) < 1
            and (span.text[0].isalpha() or any(map(str.isalpha, span.text)))
        ]

    @cached_property
    def bold(self) -> bool:
        return self.font.bold and all(span.font.bold for span in self.word_spans)

    @cached_property
    def italic(self) -> bool:
        return self.font.italic and all(span.font.italic for span in self.word_spans)

    @cached_property
    def gappy(self) -> bool:
        """It has the wide spaces of a table row."""
        gaps = [b.left - a.right for a, b in pairwise(self.spans) if b.spaced]
        wide = sum(gap > 0.85 * self.size for gap in gaps[1:])
        return wide > 1 or wide > len(gaps) / 5

    @cached_property
    def wordiness(self) -> float:
        """The share of its characters that are in real words."""
        in_words = sum([len(span.text) for span in self.word_spans if len(span.text) > 1])
        return in_words / sum([len(span.text) for span in self.spans])


@dataclass(eq=False)
class Block(Rect):
    lines: list[Line]
    text: str
    font: Font
    size: float

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        styles: Counter[tuple[Font, float]] = Counter()
        for line in lines:
            styles[line.font, line.size] += len(line.text)
        font, size = max(styles, key=styles.__getitem__)
        return cls(*around(lines).edges, lines, " ".join(line.text for line in lines), font, size)

    def without_start(self, start: str) -> "Block | None":
        """`start` is how its first line begins. None if nothing is left."""
        count, spans = len(start.replace(" ", "")), []
        for span in self.lines[0].spans:
            if count < len(span.text):
                spans.append(replace(span, text=span.text[count:]) if count else span)
            count = max(count - len(span.text), 0)
        lines = [Line.of(spans, self.page), *self.lines[1:]] if spans else self.lines[1:]
        return Block.of(lines) if lines else None

    @property
    def page(self) -> int:
        return self.lines[0].page

    @cached_property
    def wordiness(self) -> float:
        return sum(line.wordiness * len(line.text) for line in self.lines) / len(self.text)
