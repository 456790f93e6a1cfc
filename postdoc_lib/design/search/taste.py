"""What makes one layout better than another, as costs that the search adds up.

One unit is about what a square inch of content is worth on a 48x36 in poster. Lengths arrive in
design points.
"""

import numpy as np
from numpy.typing import ArrayLike

from postdoc_lib.design.parts.prose import Floats
from postdoc_lib.model.document import FigureKind
from postdoc_lib.model.page import INCH

# Columns that start below the top of the page, or split a column, make the order less plain.
NESTED_COLUMNS = 80.0
UNEVEN_WIDTH = 5.0
FIGURE_BESIDE_TEXT = 6.0
WRAPPED_HEADING = 15.0

# Ragged lines fall about three characters short of these.
_LINE_CHARACTERS = (47, 77)
# Blank under bullets shows more than blank around a figure.
BARE_BLANK = 1.6
KEY_NUMBER = 400.0
KEY_EQUATION = 260.0


def blank(area: ArrayLike) -> Floats:
    """Convex, so that spare room is spread thinly and never gathers into a hole."""
    square_inches = np.divide(area, INCH**2)
    return np.asarray(square_inches * (0.8 + 0.02 * square_inches))


def line_length(characters: Floats) -> Floats:
    shortest, longest = _LINE_CHARACTERS
    outside = np.maximum(shortest - characters, 0) * 1.5 + np.maximum(characters - longest, 0)
    return np.asarray(outside * (10 + 0.9 * outside))


def two_text_columns(uneven_ems: Floats) -> Floats:
    """By how much longer one is than the other."""
    return np.asarray(35 + 22 * uneven_ems + 3 * uneven_ems**2)


def body_size(size: Floats) -> Floats:
    """Each further point matters less."""
    return 1.1e10 / size**5


def billboard(size: Floats, spare: Floats, off_centre: ArrayLike) -> Floats:
    """Its type should be large, and it should stand within a few grid units of the centre."""
    small = np.where(size > 0, 1_200_000 / np.maximum(size, 1) ** 2, np.inf)
    return np.asarray(small + blank(spare) + np.minimum(12 * np.square(off_centre), 330))


def small_labels(legibility: Floats) -> Floats:
    """By a figure's width over the least at which it is legible. No figure's worth outweighs it."""
    return np.interp(legibility, [0, 0.99, 1.01, 1.5], [7000, 2500, 60, 0])


def figure_gain(area: Floats, kind: FigureKind, highlighted: bool) -> Floats:
    """A table or an equation need only be legible; a figure draws the eye by its size."""
    square_inches = area / INCH**2
    gain = (32 if highlighted else 15) * np.sqrt(square_inches)
    return np.asarray(gain + square_inches * (3.2 if kind == "figure" else 1.4))


def figure_worth(rank: int) -> float:
    """The gain from showing a figure at all."""
    return float(560 * 0.68**rank - 70 - 12 * rank)


def bullet_worth(words: int, filled: float, place_in_panel: int, highlighted: bool) -> float:
    """The gain from a bullet, given the share of the wanted words that rank above it."""
    per_word = float(np.interp(filled, [0, 0.6, 0.8, 1], [13, 9, 3, 0])) + highlighted
    if place_in_panel < 2:
        return words * per_word + 400
    return words * per_word * (1.1, 0.9, 0.7)[min(place_in_panel - 2, 2)]
