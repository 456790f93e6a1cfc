"""Put a page's blocks in reading order by cutting it along its white space."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from postdoc_lib.read.layout import Rect

R = TypeVar("R", bound=Rect)
_MAX_DEPTH = 12


def reading_order(rects: Sequence[R], depth: int = 0) -> list[R]:
    if len(rects) > 1 and depth < _MAX_DEPTH:
        parts = _columns(rects)
        if len(parts) == 1:
            parts = _bands(rects)
        if len(parts) > 1:
            return [rect for part in parts for rect in reading_order(part, depth + 1)]
    return sorted(rects, key=lambda rect: (rect.top, rect.left))


def _columns(rects: Sequence[R]) -> list[list[R]]:
    return _runs(rects, lambda rect: (rect.left + 1, rect.right - 1))


def _bands(rects: Sequence[R]) -> list[list[R]]:
    """A gap that happens to cross both columns is no cut: bands that share a gutter stay whole."""
    bands: list[list[R]] = []
    for band in _runs(rects, lambda rect: (rect.top + 1, rect.bottom - 1)):
        if bands and len(_columns(bands[-1] + band)) > 1:
            bands[-1] += band
        else:
            bands.append(band)
    return bands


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
