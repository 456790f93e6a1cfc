"""A layout as bare boxes, which is all that the authors' posters and LayoutDM give."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.page import Image, Page, Shape

Boxes = NDArray[np.float64]
"""A row of left, top, right and bottom for each box, as shares of the page."""

_INSIDE = 0.8
_SAME_COLUMN = 0.25


@dataclass(frozen=True, eq=False)
class Layout:
    """Panels and figures. The title is left out, since the authors' layouts do not mark it."""

    boxes: Boxes
    is_figure: NDArray[np.bool_]
    aspect: float
    """The page's width over its height."""

    @classmethod
    def of(cls, page: Page) -> Self:
        items = [
            item
            for item in page.items
            if isinstance(item, Shape | Image) and item.role in ("banner", "panel", "figure")
        ]
        edges = [(i.frame.left, i.frame.top, i.frame.right, i.frame.bottom) for i in items]
        boxes = np.array(edges) / np.tile([page.width, page.height], 2)
        return cls(boxes, np.array([i.role == "figure" for i in items]), page.width / page.height)

    @property
    def panels(self) -> Boxes:
        return self.boxes[~self.is_figure]

    @property
    def figures(self) -> Boxes:
        return self.boxes[self.is_figure]

    @property
    def blocks(self) -> Boxes:
        """What is scored: a figure inside a panel is part of it, and no overlap."""
        held = intersections(self.figures, self.panels).max(axis=1, initial=0)
        return np.concatenate([self.panels, self.figures[held < _INSIDE * areas(self.figures)]])

    @property
    def figure_share(self) -> float:
        return float(areas(self.figures).sum())

    @property
    def column_spread(self) -> float:
        """From the highest to the lowest bottom of the blocks that have none beneath them."""
        left, top, right, bottom = self.blocks.T
        shared = np.minimum.outer(right, right) - np.maximum.outer(left, left)
        in_column = shared > _SAME_COLUMN * np.minimum.outer(right - left, right - left)
        ends_lower = np.less.outer(bottom, bottom) & np.less.outer(top, top)
        return float(np.ptp(bottom[~(in_column & ends_lower).any(axis=1)]))


def areas(boxes: Boxes) -> NDArray[np.float64]:
    return np.asarray((boxes[:, 2:] - boxes[:, :2]).prod(axis=1))


def intersections(first: Boxes, second: Boxes) -> NDArray[np.float64]:
    """The area that each of the first shares with each of the second."""
    starts = np.maximum(first[:, None, :2], second[:, :2])
    ends = np.minimum(first[:, None, 2:], second[:, 2:])
    return np.asarray((ends - starts).clip(min=0).prod(axis=2))
