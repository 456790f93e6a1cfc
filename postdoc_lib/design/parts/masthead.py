"""What surrounds the panels: the header, the takeaway banner and the footer."""

from dataclasses import dataclass

import numpy as np

from postdoc_lib.design.parts.header import Header
from postdoc_lib.design.parts.prose import Prose
from postdoc_lib.design.parts.wording import Wording
from postdoc_lib.design.sheet import Sheet
from postdoc_lib.design.theme import Theme
from postdoc_lib.model.page import Frame, Item, Shape, Text, TextRole

_LEADING = 1.16
_FOOTER_SIZE = 22


@dataclass(frozen=True)
class Presence:
    """How much of the page the masthead may take."""

    title: float
    """The largest size."""
    takeaway: float
    """The usual size."""
    header_share: float


@dataclass(frozen=True)
class Masthead:
    header: Header
    sheet: Sheet
    theme: Theme
    wording: Wording

    def place(self, presence: Presence, with_banner: bool = True) -> tuple[list[Item], Frame]:
        """Its items, the header's band first, and the frame that they leave for the panels."""
        header = self.header.items(presence.title, presence.header_share)
        usual = presence.takeaway * (1.45 if self.theme.billboard else 1)
        banner = self._banner(usual, header[0].frame.bottom) if with_banner else []
        top = (banner or header)[0].frame.bottom + self.theme.gutter * 1.25
        (footer, bottom), margin = self._footer(), self.theme.margin
        return [*header, *banner, *footer], Frame(
            margin, top, self.sheet.width - 2 * margin, bottom - top
        )

    def footer_holds(self, prose: Prose) -> bool:
        """Whether it fits in the room that every poster leaves below its panels."""
        return bool(prose.count_lines(self._width / _FOOTER_SIZE) <= self._footer_lines)

    @property
    def _width(self) -> float:
        return self.sheet.width - 2 * (self.theme.margin + self.theme.indent)

    @property
    def _footer_lines(self) -> int:
        return 1 if self.sheet.landscape else 2

    def _banner(self, usual: float, top: float) -> list[Item]:
        prose = self.wording.takeaway
        if not prose.ems:
            return []
        smallest = self.sheet.smallest("takeaway")
        sizes = np.maximum(usual * np.linspace(1.18, 0.77, 28), smallest)
        lines = np.minimum(prose.count_lines(self._width / sizes), 1e6)
        # A line saved is worth a quarter of the size. Beyond the usual size, type grows only to
        # fill the lines that it has.
        size = float(sizes[np.argmax(np.minimum(sizes, usual) * 0.76**lines)])
        width, padding = size * prose.balanced(self._width / size), 0.52 * size
        text = self._text(prose, "takeaway", size, width).lowered(top + padding)
        band = Frame(0, top, self.sheet.width, text.frame.height + 2 * padding)
        return [Shape(band, self.theme.banner.fill, "banner"), text]

    def _footer(self) -> tuple[list[Item], float]:
        """Its items, and where the panels must end."""
        text = self._text(self.wording.footer, "caption", _FOOTER_SIZE, self._width)
        height = text.needed_height
        room = max(height, self._footer_lines * _FOOTER_SIZE * _LEADING) + 0.8 * self.theme.margin
        bottom = self.sheet.height - room
        return [text.lowered(bottom + (room - height) * 0.35)] if height else [], bottom

    def _text(self, prose: Prose, role: TextRole, size: float, width: float) -> Text:
        theme = self.theme
        left = theme.margin + theme.indent + theme.centered * (self._width - width) / 2
        font = theme.display_font if role == "takeaway" else theme.font
        frame, lines = Frame(left, 0, width, 0), prose.lines(width / size)
        return Text(frame, (lines,), role, font, size, _LEADING, centered=theme.centered)
