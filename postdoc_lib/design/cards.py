"""One planned panel as placed boxes."""

from dataclasses import replace

import numpy as np

from postdoc_lib.design.parts.gallery import (
    ABOVE_CAPTION,
    BETWEEN_FIGURES,
    BETWEEN_ROWS,
    CAPTION_LEADING,
    CAPTION_SIZE,
    Exhibit,
    Gallery,
    cell_widths,
    row_heights,
)
from postdoc_lib.design.parts.prose import printable
from postdoc_lib.design.parts.tiles import place_tiles, tiles_height
from postdoc_lib.design.parts.wording import Wording
from postdoc_lib.design.search.grid import (
    ABOVE_FIGURES,
    BADGE_INDENT,
    BELOW_HEADING,
    BETWEEN_COLUMNS,
    BODY_LEADING,
    BULLET_GAP,
    BULLET_INDENT,
    HEADING_LEADING,
    HEADING_PADDING,
)
from postdoc_lib.design.search.panel_options import heading_height, running_heights
from postdoc_lib.design.search.planner import Card, Plan
from postdoc_lib.design.sheet import LEGIBLE_LABELS
from postdoc_lib.model.color import WHITE
from postdoc_lib.model.markup import plain
from postdoc_lib.model.page import INCH, Frame, Image, Item, Shape, Text

_PLATE = 9.0
# How far spare room may open the gaps between bullets, in ems.
_EXTRA_GAP = 1.2


class CardPainter:
    def __init__(self, card: Card, plan: Plan, wording: Wording) -> None:
        self._card, self._grid, self._wording = card, plan.grid, wording
        self._theme, self._colors = plan.grid.theme, wording.colors(card.offer.panel)
        self._size = float(plan.grid.sizes[plan.size])
        self._heading_size = float(plan.grid.heading_sizes[plan.size])

    def items(self, number: int) -> list[Item]:
        frame, theme, colors = self._card.frame, self._theme, self._colors
        items: list[Item] = [Shape(frame, colors.outline, "panel", theme.radius)]
        if colors.outline != colors.fill:
            radius = max(theme.radius - colors.line, 0)
            items.append(Shape(frame.inset(colors.line), colors.fill, radius=radius))
        heading, below = self._heading(number)
        top, bottom = below + BELOW_HEADING, frame.bottom - 0.8 * theme.padding
        inner = replace(frame.inset(theme.padding), top=top, height=bottom - top)
        content = self._beside(inner) if self._card.filling.text_units else self._stacked(inner)
        return [*items, *heading, *content]

    def _heading(self, number: int) -> tuple[list[Item], float]:
        """Its items, and where it ends."""
        frame, theme, colors, size = self._card.frame, self._theme, self._colors, self._heading_size
        inner = frame.inset(theme.padding)
        width = inner.width - BADGE_INDENT * size
        lines = self._card.offer.heading.lines(width / size)
        band = replace(frame, height=float(heading_height(np.array(len(lines)), np.array(size))))
        top, line = frame.top + HEADING_PADDING * size, HEADING_LEADING * size
        badge = Frame(inner.left, top, line, line)
        digits = self._wording.badge(self._card.offer.panel, number).lines(4)
        digit_size = (0.9 if colors.badge == colors.band else 0.72) * size
        box, font = replace(badge, height=0), theme.display_font
        digit = Text(box, (digits,), "caption", font, digit_size, HEADING_LEADING, centered=True)
        rule = Frame(inner.left, band.bottom - colors.line, inner.width, colors.line)
        shapes = [
            Shape(band, colors.band, radius=theme.radius, square_bottom=True),
            Shape(rule, colors.rule),
            Shape(badge, colors.badge, radius=line / 2),
        ]
        # A shape in the colour of what lies behind it would only be in the way when editing.
        grounds = colors.fill, colors.band, colors.band
        items: list[Item] = [s for s, under in zip(shapes, grounds, strict=True) if s.fill != under]
        items.append(digit.lowered((line - digit.needed_height) / 2))
        if lines:
            box = Frame(inner.right - width, top, width, len(lines) * line)
            items.append(Text(box, (lines,), "heading", font, size, HEADING_LEADING))
        return items, band.bottom

    def _stacked(self, inner: Frame) -> list[Item]:
        gallery = self._card.filling.gallery
        tiles, inner = self._tiles(inner)
        texts = self._bullets(inner, self._card.filling.text_columns)
        used = max((text.frame.height for text in texts), default=0)
        room = inner.height - used - ABOVE_FIGURES
        spare = (
            room - _gallery_height(gallery, inner.width, room) if gallery else inner.height - used
        )
        texts = _spread(texts, spare, other_gaps=3 if gallery else 1)
        top = max((text.frame.bottom for text in texts), default=inner.top) + ABOVE_FIGURES
        below = replace(inner, top=top, height=inner.bottom - top)
        return [*tiles, *texts, *(self._gallery(below) if gallery else [])]

    def _beside(self, inner: Frame) -> list[Item]:
        taken = (self._card.filling.text_units or 0) * self._grid.unit
        tiles, left = self._tiles(replace(inner, width=taken - BETWEEN_COLUMNS))
        texts = self._bullets(left, 1)
        texts = _spread(texts, left.height - texts[0].frame.height, other_gaps=1)
        right = replace(inner, left=inner.left + taken, width=inner.width - taken)
        return [*tiles, *texts, *self._gallery(right)]

    def _tiles(self, room: Frame) -> tuple[list[Item], Frame]:
        """Their items, and the room left below them."""
        tiles, size = self._card.filling.text.tiles, np.array(self._size)
        height = float(tiles_height(tiles, np.array(room.width), size))
        below = replace(room, top=room.top + height, height=room.height - height)
        return place_tiles(tiles, room, size, self._theme, self._colors.tile), below

    def _bullets(self, inner: Frame, columns: int) -> list[Text]:
        prose, size = self._card.filling.text.prose, self._size
        width = (inner.width - BETWEEN_COLUMNS * (columns - 1)) / columns
        cut = len(prose)
        if columns == 2:
            running = running_heights(prose, np.array([width]), np.array(size))[::-1, 0]
            cut -= int(np.maximum(running, running[0] - running).round(3).argmin())  # ties: left
        texts = []
        for at, some in enumerate(filter(None, [prose[:cut], prose[cut:]])):
            frame = Frame(inner.left + at * (width + BETWEEN_COLUMNS), inner.top, width, 0)
            paragraphs = tuple(bullet.lines(width / size - BULLET_INDENT) for bullet in some)
            text = Text(frame, paragraphs, "body", self._theme.font, size, BODY_LEADING, BULLET_GAP)
            texts.append(replace(text, indent=BULLET_INDENT, bullet_color=self._colors.emphasis))
        return [text.lowered(0) for text in texts]

    def _gallery(self, zone: Frame) -> list[Item]:
        gallery, width = self._card.filling.gallery, np.array([zone.width])
        heights, _ = row_heights(gallery, width, np.array([zone.height]))
        spare = (zone.height - _gallery_height(gallery, zone.width, zone.height)) / len(gallery)
        items: list[Item] = []
        top = zone.top + spare / 2
        for row, height in zip(gallery, heights, strict=True):
            left, placed = zone.left, []
            for exhibit, cell in zip(row, cell_widths(row, width), strict=True):
                placed += self._exhibit(exhibit, Frame(left, top, cell.item(), height.item()))
                left += cell.item() + BETWEEN_FIGURES
            top = max(item.frame.bottom for item in placed) + BETWEEN_ROWS + spare
            items += placed
        return items

    def _exhibit(self, exhibit: Exhibit, cell: Frame) -> list[Item]:
        picture, width = exhibit.picture, cell.height * exhibit.aspect
        frame = replace(cell, left=cell.left + (cell.width - width) / 2, width=width)
        alt = (
            printable(": ".join(filter(None, [picture.label, plain(picture.caption)]))) or "Figure"
        )
        labels = LEGIBLE_LABELS * width / INCH / picture.min_width if picture.min_width else None
        items: list[Item] = [Image(frame, picture.file, alt, label_size=labels)]
        if self._colors.fill != WHITE:  # papers draw in black on white
            items.insert(0, Shape(frame.inset(-_PLATE), WHITE, radius=self._theme.radius / 2))
        if exhibit.caption.ems:
            width = CAPTION_SIZE * exhibit.caption.balanced(cell.width / CAPTION_SIZE)
            lines = exhibit.caption.lines(width / CAPTION_SIZE)
            box = Frame(cell.left + (cell.width - width) / 2, cell.bottom + ABOVE_CAPTION, width, 0)
            text = Text(box, (lines,), "caption", self._theme.font, CAPTION_SIZE, CAPTION_LEADING)
            items.append(replace(text, centered=True).lowered(0))
        return items


def _gallery_height(gallery: Gallery, width: float, height: float) -> float:
    heights, taken = row_heights(gallery, np.array([width]), np.array([height]))
    return float((np.sum(heights) + taken).item())


def _spread(texts: list[Text], spare: float, other_gaps: int) -> list[Text]:
    """Shares spare height among the gaps between bullets, above them and elsewhere."""
    gaps = max((len(text.paragraphs) for text in texts), default=1)
    share = max(spare, 0) / (gaps + other_gaps)
    extras = [min(share / text.size, _EXTRA_GAP) for text in texts]
    return [
        replace(text, gap=text.gap + extra).lowered(extra * text.size * 0.8)
        for text, extra in zip(texts, extras, strict=True)
    ]
