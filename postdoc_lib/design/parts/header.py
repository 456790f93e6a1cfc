"""The band at the top: title, authors, affiliations, logos and QR code."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile

import numpy as np

from postdoc_lib.design.parts.prose import Prose, printable
from postdoc_lib.design.parts.wording import Wording
from postdoc_lib.design.sheet import Sheet
from postdoc_lib.design.theme import Theme
from postdoc_lib.model.color import BLACK, WHITE
from postdoc_lib.model.page import Frame, Image, Item, QrCode, Shape, Text, TextRole
from postdoc_lib.model.poster import Poster

LEAST_SHARE, MOST_SHARE = 0.121, 0.20
_LEADING = 1.14
_PADDING = 48
_DIVIDER = 3
_NAME_EMS = 8
_BESIDE_DIVIDER = 56
_MARK_HEIGHT = 216


@dataclass(frozen=True)
class _Row:
    prose: Prose
    role: TextRole
    size: float
    above: float


@dataclass(frozen=True)
class _Block:
    rows: list[_Row]
    left: float
    width: float

    @property
    def height(self) -> float:
        return sum(
            row.above * (at > 0)
            + float(row.prose.count_lines(self.width / row.size)) * row.size * _LEADING
            for at, row in enumerate(self.rows)
        )

    def filling(self, height: float) -> "_Block":
        """With a larger byline, where that fits in the height."""
        for growth in (1.3, 1.2, 1.1):
            rows = [
                replace(row, size=row.size * growth) if row.role == "byline" else row
                for row in self.rows
            ]
            grown = replace(self, rows=rows)
            if grown.height <= min(height, 1.35 * self.height):
                return grown
        return self


@dataclass(frozen=True)
class Header:
    poster: Poster
    aspects: Mapping[str, float]
    sheet: Sheet
    theme: Theme
    wording: Wording

    def items(self, largest_title: float, share: float) -> list[Item]:
        """The band first. It takes about `share` of the page, or more for a long title."""
        least = max(LEAST_SHARE, share - 0.02) * self.sheet.height
        blocks = self._best_blocks(largest_title, share)
        room = max(share * self.sheet.height - 2 * _PADDING, *(block.height for block in blocks))
        blocks = [block.filling(room) for block in blocks]
        texts = [self._texts(block) for block in blocks]
        heights = [some[-1].frame.bottom if some else 0 for some in texts]
        band = Frame(0, 0, self.sheet.width, max(max(heights) + 2 * _PADDING, least))
        items: list[Item] = [Shape(band, self.theme.header.fill, "header")]
        for some, height in zip(texts, heights, strict=True):
            items += [text.lowered((band.height - height) / 2) for text in some]
        for block in blocks[1:]:
            top = (band.height - max(heights)) / 2
            divider = Frame(block.left - _BESIDE_DIVIDER, top, _DIVIDER, max(heights))
            items.append(Shape(divider, self.theme.header.accent))
        return items + self._marks(band)

    def _best_blocks(self, largest: float, share: float) -> list[_Block]:
        smallest = self.sheet.smallest("title")
        sizes = np.linspace(max(largest, smallest), smallest, 24).tolist()
        fitting = (
            (size, blocks)
            for size in sizes
            for blocks in self._arrangements(size)
            if max(block.height for block in blocks) <= self._room(size / sizes[0], share)
        )
        if first := next(fitting, None):
            # A break after the title's colon is worth a little size.
            nearly = takewhile(lambda each: each[0] > 0.85 * first[0], chain([first], fitting))
            return next((blocks for _, blocks in nearly if self._breaks_well(blocks[0])), first[1])
        return min(self._arrangements(smallest), key=lambda some: max(b.height for b in some))

    def _room(self, reduction: float, share: float) -> float:
        """The smaller that a title has had to become, the more of the page it may take."""
        allowed = min(share + 0.5 * max(0, 0.8 - reduction) ** 1.5, MOST_SHARE)
        return allowed * self.sheet.height - 2 * _PADDING

    def _breaks_well(self, block: _Block) -> bool:
        title, lead = block.rows[0], self.wording.title_parts[0]
        ems = block.width / title.size
        return lead.ems < _NAME_EMS or title.prose.ems < ems or len(self._parts(title, ems)) > 1

    def _arrangements(self, size: float) -> list[list[_Block]]:
        """The byline under the title, or beside a title of several lines."""
        wording, margin = self.wording, self.theme.margin + self.theme.indent
        width = self.sheet.width - 2 * margin - sum(w + self.theme.gutter for w in self._plates)
        authors = size * (0.44 if wording.authors.ems < 70 else 0.36)
        title = [_Row(wording.title, "title", size, 0)]
        affiliations = max(0.72 * authors, self.sheet.smallest("byline"))
        byline = [
            _Row(wording.authors, "byline", authors, 0.14 * size),
            _Row(wording.affiliations, "byline", affiliations, 0.08 * size),
        ]
        byline = [row for row in byline if row.prose.ems]
        if self.theme.centered:
            marks = min(self.sheet.width - 2 * margin - width, width / 8)
            return [[_Block(title + byline, margin + marks, width - marks)]]
        arrangements = [[_Block(title + byline, margin, width)]]
        title_width = size * wording.title.balanced(0.74 * width / size)
        if (
            longer_part := size * max(part.ems for part in wording.title_parts) * 1.02
        ) < 0.74 * width:
            title_width = max(title_width, longer_part)
        rest = width - title_width - 2 * _BESIDE_DIVIDER
        wraps = wording.title.ems * size > width
        if byline and wraps and self.sheet.landscape and rest > 15 * authors:
            beside = _Block(byline, margin + title_width + 2 * _BESIDE_DIVIDER, rest)
            arrangements.append([_Block(title, margin, title_width), beside])
        return arrangements

    def _texts(self, block: _Block) -> list[Text]:
        texts: list[Text] = []
        theme = self.theme
        for row in block.rows:
            top = texts[-1].frame.bottom + row.above if texts else 0
            parts = self._parts(row, block.width / row.size)
            ems = max(part.balanced(block.width / row.size) for part in parts)
            left = block.left + theme.centered * (block.width - ems * row.size) / 2
            paragraphs = tuple(part.lines(ems) for part in parts)
            font = theme.display_font if row.role == "title" else theme.font
            frame = Frame(left, top, ems * row.size, 0)
            text = Text(frame, paragraphs, row.role, font, row.size, _LEADING)
            texts.append(replace(text, centered=theme.centered).lowered(0))
        return texts

    def _parts(self, row: _Row, ems: float) -> list[Prose]:
        """A title breaks after its colon when that costs no line."""
        parts = self.wording.title_parts
        if row.role != "title" or not all(part.ems for part in parts):
            return [row.prose]
        free = sum(part.count_lines(ems) for part in parts) <= row.prose.count_lines(ems)
        return parts if free else [row.prose]

    @cached_property
    def _plates(self) -> list[float]:
        """The widths of the white plates behind the logos and the QR code."""
        aspects = [self.aspects[file] for file in self.poster.logos]
        logos = [_MARK_HEIGHT * min(max(aspect, 1) ** 0.6, 2.4) for aspect in aspects]
        shrink = min(1, 0.25 * self.sheet.width / (sum(logos) or 1))
        return [width * shrink for width in logos] + [_MARK_HEIGHT] * bool(self.poster.url)

    def _marks(self, band: Frame) -> list[Item]:
        gutter = self.theme.gutter * 0.75
        left = (
            band.right
            - self.theme.margin
            - self.theme.indent
            - sum(self._plates)
            - (len(self._plates) - 1) * gutter
        )
        items: list[Item] = []
        for file, width in zip([*self.poster.logos, None], self._plates, strict=False):
            height = min(_MARK_HEIGHT, 1.5 * min(self._plates)) if file else width
            plate = Frame(left, (band.height - height) / 2, width, height)
            items.append(Shape(plate, WHITE, radius=min(self.theme.radius, width / 8)))
            inner = plate.inset(0.11 * min(width, height))
            if file is None:
                items.append(QrCode(inner, printable(self.poster.url), BLACK))
            else:
                items.append(Image(_centered(inner, self.aspects[file]), file, "Logo", "logo"))
            left += width + gutter
        return items


def _centered(frame: Frame, aspect: float) -> Frame:
    width = min(frame.width, frame.height * aspect)
    left, top = (frame.width - width) / 2, (frame.height - width / aspect) / 2
    return Frame(frame.left + left, frame.top + top, width, width / aspect)
