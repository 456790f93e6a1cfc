"""What makes one layout better than another, as costs that the search adds up.

One unit is about what a square inch of content is worth on a 48x36 in poster. Lengths arrive in
design points.
"""

import numpy as np
from numpy.typing import ArrayLike

from postdoc_lib.design.prose import Floats
from postdoc_lib.model.page import INCH

# Columns that start below the top of the page, or split a column, make the order less plain.
NESTED_COLUMNS = 22.0
UNEVEN_WIDTH = 5.0
FIGURE_BESIDE_TEXT = 6.0
TWO_TEXT_COLUMNS = 12.0
WRAPPED_HEADING = 15.0

# 45 to 75 characters.
_LINE_EMS = (21.5, 35.0)
USUAL_WORDS = 460


def blank(area: ArrayLike) -> Floats:
    """Convex, so that spare room is spread thinly and never gathers into a hole."""
    square_inches = np.divide(area, INCH**2)
    return np.asarray(square_inches * (0.7 + 0.012 * square_inches))


def line_length(ems: Floats) -> Floats:
    outside = np.maximum(_LINE_EMS[0] - ems, 0) * 1.5 + np.maximum(ems - _LINE_EMS[1], 0)
    return np.asarray(outside * (14 + 2 * outside))


def body_size(size: Floats) -> Floats:
    """Each further point matters less."""
    return 400_000 / size**2


def figure(width: Floats, aspect: float, legible_width: float) -> Floats:
    """Size is a gain, with diminishing returns. Labels too small to read outweigh it."""
    legibility = width / legible_width
    illegible = np.interp(legibility, [0, 0.9, 1.01, 1.4], [1500, 500, 25, 0])
    return np.asarray(illegible - width * (15 / INCH / aspect**0.5))


def figure_worth(rank: int) -> float:
    """The gain from showing a figure at all."""
    return float(330 * 0.55**rank - 7 * rank)


def bullet_worth(words: int, filled: float, place_in_panel: int) -> float:
    """The gain from a bullet, given the share of the wanted words that rank above it."""
    per_word = np.interp(filled, [0, 0.55, 0.8, 1], [5, 3.2, 1.3, 0])
    return float(words * per_word) + (250 if place_in_panel < 2 else 0)
