"""A panel's figures, in rows with their captions, as large as a given space allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from postdoc_lib.design.parts.prose import Floats, Prose
from postdoc_lib.design.search import taste
from postdoc_lib.model.page import INCH
from postdoc_lib.model.poster import Picture

CAPTION_SIZE = 25.0
CAPTION_LEADING = 1.16
ABOVE_CAPTION = 15.0
BETWEEN_FIGURES = 40.0
BETWEEN_ROWS = 28.0
_MOST_IN_FREE_ROWS = 4
# A multiple of the width at which it is legible or, if that is more, an area in square inches.
_LARGEST = {"figure": (3.3, 110), "table": (2.7, 25), "equation": (2.8, 4)}
# Past this share of its largest width, a picture grows only to fill a blank.
_USEFUL = 0.78


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A picture with all that decides its size."""

    picture: Picture
    aspect: float
    caption: Prose
    minimum_scale: float
    highlighted: bool
    worth: float = 0.0

    @property
    def legible_width(self) -> float:
        """Even a figure without labels needs a certain area. An equation is read like text."""
        labels = (self.picture.min_width or 0) * INCH * self.minimum_scale
        if self.picture.kind == "equation":
            return 1.4 * labels or self._width_at(5)
        return max(labels, self._width_at(14 if labels else 26))

    @property
    def smallest_width(self) -> float:
        """Edits that squeeze it below this do not fit. Some page always has this much room."""
        longest_side = 12 * INCH * min(1, self.aspect)
        return min(0.7 * self.legible_width, self._width_at(60), longest_side)

    @property
    def largest_width(self) -> float:
        """Beyond this its labels would outshout the poster's text."""
        times_legible, square_inches = _LARGEST[self.picture.kind]
        if not self.picture.min_width:
            return self._width_at(4 * square_inches)
        return max(times_legible * self.picture.min_width * INCH, self._width_at(square_inches))

    def _width_at(self, square_inches: float) -> float:
        return float((square_inches * self.aspect) ** 0.5 * INCH)


Row = tuple[Exhibit, ...]
Gallery = tuple[Row, ...]


def galleries(exhibits: Sequence[Exhibit]) -> Iterator[Gallery]:
    """The ways to break them into rows, in order. Many figures go in rows of equal length."""
    count = len(exhibits)
    cuts: list[Sequence[int]] = [range(step, count, step) for step in range(1, count + 1)]
    if count <= _MOST_IN_FREE_ROWS:
        cuts = [cut for rows in range(count) for cut in combinations(range(1, count), rows)]
    for cut in cuts:
        yield tuple(tuple(exhibits[start:stop]) for start, stop in pairwise([0, *cut, count]))


def cell_widths(row: Row, width: Floats) -> list[Floats]:
    """The figures of a row are equally tall, so each takes width by its aspect."""
    usable = np.maximum(width - BETWEEN_FIGURES * (len(row) - 1), 1)
    total = sum(exhibit.aspect for exhibit in row)
    return [usable * (exhibit.aspect / total) for exhibit in row]


def row_heights(gallery: Gallery, width: Floats, height: Floats) -> tuple[list[Floats], Floats]:
    """The height of each row's figures, and the height that captions and gaps take."""
    tallest, taken = [], np.zeros_like(width) + BETWEEN_ROWS * (len(gallery) - 1)
    for row in gallery:
        cells = cell_widths(row, width)
        largest = min(exhibit.largest_width / exhibit.aspect for exhibit in row)
        tallest.append(np.minimum(cells[0] / row[0].aspect, largest))
        lines = np.maximum.reduce(
            [e.caption.count_lines(cell / CAPTION_SIZE) for e, cell in zip(row, cells, strict=True)]
        )
        taken += lines * CAPTION_SIZE * CAPTION_LEADING + ABOVE_CAPTION * (lines > 0)
    taken = np.minimum(taken, 1e6)  # finite, for the arithmetic
    room = np.maximum(height - taken, 1e-6)
    tallest = [np.minimum(natural, room) for natural in tallest]
    shrink = np.minimum(room / sum(tallest), 1)
    return [shrink * natural for natural in tallest], taken


def is_legible(gallery: Gallery, width: Floats, height: Floats) -> bool:
    heights, _ = row_heights(gallery, width, height)
    rows = zip(gallery, heights, strict=True)
    return all(tall.item() * e.aspect >= e.legible_width for row, tall in rows for e in row)


def gallery_cost(gallery: Gallery, width: Floats, height: Floats) -> Floats:
    heights, taken = row_heights(gallery, width, height)
    spare = (height - taken) * width
    cost = np.zeros_like(spare)
    for row, tall in zip(gallery, heights, strict=True):
        for exhibit in row:
            wide = tall * exhibit.aspect
            spare -= wide * tall
            cost += taste.small_labels(wide / exhibit.legible_width) - exhibit.worth
            useful = np.minimum(wide, _USEFUL * exhibit.largest_width) ** 2 / exhibit.aspect
            cost -= taste.figure_gain(useful, exhibit.picture.kind, exhibit.highlighted)
            cost[wide < exhibit.smallest_width] = np.inf
    return cost + taste.blank(spare)
