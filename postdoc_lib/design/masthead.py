"""What surrounds the panels: the header, the takeaway banner and the footer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from postdoc_lib.design.prose import Prose, printable
from postdoc_lib.design.sheet import Sheet
from postdoc_lib.design.theme import Theme
from postdoc_lib.design.wording import Wording
from postdoc_lib.model.page import Frame, Image, Item, QrCode, Shape, Text, TextRole
from postdoc_lib.model.poster import Poster

HEADER_SHARE = (0.12, 0.20)
_LEADING = 1.16
_HEADER_PADDING = 44
_FOOTER_SIZE = 22
_MARK_HEIGHT = 210
_PAPER = "#FFFFFF"


@dataclass(frozen=True)
class Presence:
    """How much of the page the masthead may take."""

    title: float
    """The largest size, as is `takeaway`."""
    takeaway: float
    header_share: float
    """What the header aims to stay within."""


@dataclass(frozen=True)
class Masthead:
    poster: Poster
    aspects: Mapping[str, float]
    sheet: Sheet
    theme: Theme
    wording: Wording

    def place(self, presence: Presence) -> tuple[list[Item], Frame]:
        """Its items, and the frame that they leave for the panels."""
        header = self.header(presence)
        banner = self._banner(presence, header[0].frame.bottom)
        top = (banner or header)[0].frame.bottom + self.theme.gutter * 1.25
        footer, bottom = self._footer()
        body = Frame(self.theme.margin, top, self._width, bottom - top)
        return [*header, *banner, *footer], body

    def header(self, presence: Presence) -> list[Item]:
        """The band first."""
        marks = self._mark_widths()
        width = self._width - sum(marks) - len(marks) * self.theme.gutter
        smallest = self.sheet.smallest("title")
        sizes = np.linspace(max(presence.title, smallest), smallest, 20)
        heights = np.array([self._header_height(size, width) for size in sizes])
        # A long title may take more than the usual share before it gets small.
        wanted = presence.header_share + (1 - sizes / sizes[0]) ** 2 * 0.4
        fits = heights <= np.minimum(wanted, HEADER_SHARE[1]) * self.sheet.height
        texts = self._header_texts(float(sizes[fits.argmax() if fits.any() else -1]), width)
        used = texts[-1].frame.bottom if texts else 0
        least = max(HEADER_SHARE[0] + 0.001, presence.header_share - 0.03) * self.sheet.height
        band = Frame(0, 0, self.sheet.width, max(used + 2 * _HEADER_PADDING, least))
        texts = [_lowered(text, (band.height - used) / 2) for text in texts]
        return [Shape(band, self.theme.header.fill, "header"), *texts, *self._marks(band)]

    def footer_holds(self, prose: Prose) -> bool:
        """Whether it fits in the room that every poster leaves below its panels."""
        return bool(prose.count_lines(self._width / _FOOTER_SIZE) <= self._footer_lines)

    @property
    def _width(self) -> float:
        return self.sheet.width - 2 * self.theme.margin

    @property
    def _footer_lines(self) -> int:
        return 1 if self.sheet.width > self.sheet.height else 2

    def _header_rows(self, title: float) -> list[tuple[Prose, TextRole, float, float]]:
        """Each with its size and the space above it."""
        wording = self.wording
        authors = 0.42 * title if wording.authors.ems < 110 else 0.36 * title
        affiliations = max(0.72 * authors, self.sheet.smallest("byline"))
        rows: list[tuple[Prose, TextRole, float, float]] = [
            (wording.title, "title", title, 0),
            (wording.authors, "byline", authors, 0.16 * title),
            (wording.affiliations, "byline", affiliations, 0.09 * title),
        ]
        return [row for row in rows if row[0].ems]

    def _header_height(self, title: float, width: float) -> float:
        return 2 * _HEADER_PADDING + sum(
            above + float(prose.count_lines(width / size)) * size * _LEADING
            for prose, _, size, above in self._header_rows(title)
        )

    def _header_texts(self, title: float, width: float) -> list[Text]:
        texts: list[Text] = []
        for prose, role, size, above in self._header_rows(title):
            top = above + (texts[-1].frame.bottom if texts else 0)
            texts.append(self._text(prose, role, size, top, size * prose.balanced(width / size)))
        return texts

    def _mark_widths(self) -> list[float]:
        """The white plates of the logos and the QR code. Logos get about equal areas."""
        logos = [
            _MARK_HEIGHT * min(max(self.aspects[file], 1) ** 0.6, 2.4) for file in self.poster.logos
        ]
        shrink = min(1, 0.26 * self._width / (sum(logos) + len(logos) * self.theme.gutter or 1))
        return [width * shrink for width in logos] + [_MARK_HEIGHT] * bool(self.poster.url)

    def _marks(self, band: Frame) -> list[Item]:
        widths, gutter = self._mark_widths(), self.theme.gutter
        left = band.right - self.theme.margin - sum(widths) - (len(widths) - 1) * gutter
        items: list[Item] = []
        for file, width in zip([*self.poster.logos, None], widths, strict=False):
            height = min(_MARK_HEIGHT, 1.3 * width)
            plate = Frame(left, (band.height - height) / 2, width, height)
            items.append(Shape(plate, _PAPER, radius=min(self.theme.radius, width / 8)))
            inner = plate.inset(0.11 * min(width, height))
            if file is None:
                items.append(QrCode(inner, printable(self.poster.url), self.theme.header.fill))
            else:
                items.append(Image(_centered(inner, self.aspects[file]), file, "Logo", "logo"))
            left += width + gutter
        return items

    def _banner(self, presence: Presence, top: float) -> list[Item]:
        prose = self.wording.takeaway
        if not prose.ems:
            return []
        smallest = self.sheet.smallest("takeaway")
        sizes = np.linspace(max(presence.takeaway, smallest), smallest, 12)
        heights = prose.count_lines(self._width / sizes) * sizes
        fits = heights <= sizes[0] * (1.9 if self.sheet.width > self.sheet.height else 2.7)
        size = float(sizes[fits.argmax() if fits.any() else -1])
        width, padding = size * prose.balanced(self._width / size), 0.56 * size
        text = self._text(prose, "takeaway", size, top + padding, width)
        band = Frame(0, top, self.sheet.width, text.frame.height + 2 * padding)
        return [Shape(band, self.theme.banner.fill, "banner"), text]

    def _footer(self) -> tuple[list[Item], float]:
        """Its items, and where the panels must end."""
        text = self._text(self.wording.footer, "caption", _FOOTER_SIZE, 0, self._width)
        room = max(text.frame.height, self._footer_lines * _FOOTER_SIZE * _LEADING)
        bottom = self.sheet.height - room - 0.8 * self.theme.margin
        below = (self.sheet.height - bottom - text.frame.height) * 0.4
        return [_lowered(text, bottom + below)] if self.wording.footer.ems else [], bottom

    def _text(self, prose: Prose, role: TextRole, size: float, top: float, width: float) -> Text:
        lines = prose.lines(width / size)
        frame = Frame(self.theme.margin, top, width, len(lines) * size * _LEADING)
        return Text(frame, (lines,), role, self.theme.font, size, _LEADING)


def _lowered(text: Text, by: float) -> Text:
    return replace(text, frame=replace(text.frame, top=text.frame.top + by))


def _centered(frame: Frame, aspect: float) -> Frame:
    width = min(frame.width, frame.height * aspect)
    left, top = (frame.width - width) / 2, (frame.height - width / aspect) / 2
    return Frame(frame.left + left, frame.top + top, width, width / aspect)
