"""Put a page's blocks in reading order by cutting it along its white space."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from postdoc_lib.read.pages.layout import Rect

R = TypeVar("R", bound=Rect)
_MAX_DEPTH = 12


def reading_order(rects: Sequence[R], columns: Sequence[Rect]) -> list[R]:
    tucked = {_tucked_in(rect, columns): rect for rect in rects}
    return [tucked[rect] for rect in _cut(list(tucked), columns, 0)]


def _tucked_in(rect: Rect, columns: Sequence[Rect]) -> Rect:
    """An overfull line pokes into the next column without belonging to it."""
    for column in columns:
        if rect.left < column.centre and 0 < rect.right - column.right < 0.4 * column.width:
            return Rect(rect.left, rect.top, column.right, rect.bottom)
    return rect


def _cut(rects: Sequence[R], columns: Sequence[Rect], depth: int) -> list[R]:
    if len(rects) > 1 and depth < _MAX_DEPTH:
        parts = _side_by_side(rects)
        if len(parts) == 1:
            parts = _bands(rects, columns)
        if len(parts) > 1:
            return [rect for part in parts for rect in _cut(part, columns, depth + 1)]
    return sorted(rects, key=lambda rect: (rect.top, rect.left))


def _side_by_side(rects: Sequence[R]) -> list[list[R]]:
    return _runs(rects, lambda rect: (rect.left + 1, rect.right - 1))


def _bands(rects: Sequence[R], columns: Sequence[Rect]) -> list[list[R]]:
    """A gap that happens to cross both columns is no cut: bands that share a gutter stay whole."""
    bands: list[list[R]] = []
    was_spanning = True
    for band in _runs(rects, lambda rect: (rect.top + 1, rect.bottom - 1)):
        spanning = any(sum(rect.x_overlap(column) > 15 for column in columns) > 1 for rect in band)
        if not (was_spanning or spanning) and _share_a_gutter(bands[-1], band, len(columns)):
            bands[-1] += band
        else:
            bands.append(band)
        was_spanning = spanning
    return bands


def _share_a_gutter(upper: list[R], lower: list[R], columns: int) -> bool:
    """On a one-column page, a centred line over a short one is not two columns."""
    return columns > 1 or all(
        len(_side_by_side(part)) > 1 for part in (upper, lower, upper + lower)
    )


def _runs(rects: Sequence[R], extent: Callable[[R], tuple[float, float]]) -> list[list[R]]:
    runs: list[list[R]] = []
    reach = float("-inf")
    for rect in sorted(rects, key=extent):
        start, end = extent(rect)
        if start > reach:
            runs.append([])
        runs[-1].append(rect)
        reach = max(reach, end)
    return runs
