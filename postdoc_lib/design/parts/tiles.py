"""Key numbers, set large in tiles above a panel's bullets."""

from dataclasses import dataclass, replace

import numpy as np

from postdoc_lib.design.parts.prose import Floats, Prose
from postdoc_lib.design.theme import Theme
from postdoc_lib.model.page import Frame, Item, Shape, Text
from postdoc_lib.model.poster import Number

MOST_IN_A_ROW = 3
_VALUE_EMS = 2.9
_SMALLEST_VALUE = 40.0
_LEADING = 1.14
_PADDING = 20.0
_GAP = 20.0
_SHORT_LABEL_EMS = 28


@dataclass(frozen=True)
class Tile:
    number: Number
    value: Prose
    label: Prose


@dataclass(frozen=True)
class _Row:
    """Labels stand beside their values, unless several short ones share the row."""

    tiles: tuple[Tile, ...]
    width: Floats
    size: Floats
    """Of the labels, which is the body size."""

    @property
    def beside(self) -> bool:
        return len(self.tiles) == 1 or any(t.label.ems > _SHORT_LABEL_EMS for t in self.tiles)

    @property
    def inner(self) -> Floats:
        return (self.width + _GAP) / len(self.tiles) - _GAP - 2 * _PADDING

    @property
    def value_ems(self) -> float:
        return max(tile.value.ems for tile in self.tiles) * 1.02 + 0.01

    @property
    def value_size(self) -> Floats:
        return np.minimum(
            self.inner * (0.5 if self.beside else 1) / self.value_ems, _VALUE_EMS * self.size
        )

    @property
    def label_width(self) -> Floats:
        return self.inner - self.beside * (self.value_ems * self.value_size + 1.5 * _GAP)

    @property
    def height(self) -> Floats:
        ems = self.label_width / self.size
        lines = np.maximum.reduce([tile.label.count_lines(ems) for tile in self.tiles])
        label, value = lines * self.size * _LEADING, self.value_size * _LEADING
        height = (np.maximum(label, value) if self.beside else label + value) + 1.5 * _PADDING
        return np.where(self.value_size < _SMALLEST_VALUE, np.inf, height)


def tiles_height(tiles: tuple[Tile, ...], width: Floats, size: Floats) -> Floats:
    """With the gap below them."""
    return np.asarray(_heights(tiles, width, size).min(axis=0)) if tiles else np.zeros_like(width)


def place_tiles(
    tiles: tuple[Tile, ...], room: Frame, size: Floats, theme: Theme, fill: str
) -> list[Item]:
    items: list[Item] = []
    top = room.top
    abreast = int(_heights(tiles, np.array(room.width), size).argmin()) + 1
    for row in _rows(tiles, np.array(room.width), size, abreast):
        width, height = float(row.inner) + 2 * _PADDING, float(row.height)
        for at, tile in enumerate(row.tiles):
            frame = Frame(room.left + at * (width + _GAP), top, width, height)
            items += [
                Shape(frame, fill, radius=theme.radius * 0.7),
                *_texts(tile, row, frame, theme),
            ]
        top += height + _GAP
    return items


def _heights(tiles: tuple[Tile, ...], width: Floats, size: Floats) -> Floats:
    """With one, two and three to a row."""
    return np.array(
        [
            sum(np.minimum(row.height, 1e6) + _GAP for row in _rows(tiles, width, size, abreast))
            for abreast in range(1, MOST_IN_A_ROW + 1)
        ]
    )


def _rows(tiles: tuple[Tile, ...], width: Floats, size: Floats, abreast: int) -> list[_Row]:
    return [
        _Row(tiles[start : start + abreast], width, size) for start in range(0, len(tiles), abreast)
    ]


def _texts(tile: Tile, row: _Row, frame: Frame, theme: Theme) -> list[Text]:
    size, label_size, width = float(row.value_size), float(row.size), float(row.label_width)
    box = Frame(frame.left + _PADDING, frame.top, float(row.inner), 0)
    value = Text(box, (tile.value.lines(np.inf),), "number", theme.display_font, size, _LEADING)
    lines = tile.label.lines(width / label_size)
    label = Text(box, (lines,), "caption", theme.font, label_size, _LEADING)
    if not row.beside:
        value = replace(value, centered=True).lowered(0.6 * _PADDING)
        return [value, replace(label, centered=True).lowered(value.frame.bottom - frame.top)]
    value = replace(value, frame=replace(box, width=row.value_ems * size))
    label = replace(label, frame=replace(box, left=box.right - width, width=width))
    return [text.lowered((frame.height - text.needed_height) / 2) for text in (value, label)]
