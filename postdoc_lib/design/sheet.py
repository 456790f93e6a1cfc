"""Paper sizes. Every poster is designed at the area of 48x36 in, then scaled to its sheet."""

import math
import re
from dataclasses import dataclass

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import INCH, TextRole

_POINTS_PER = {"in": INCH, "cm": INCH / 2.54, "mm": INCH / 25.4}
_NAMED = {
    "a0": "841x1189mm",
    "a1": "594x841mm",
    "a2": "420x594mm",
    "a3": "297x420mm",
    "a4": "210x297mm",
    "b0": "1000x1414mm",
    "b1": "707x1000mm",
    "b2": "500x707mm",
}
_NUMBER, _UNIT = r"(\d+(?:\.\d+)?)", "(in|cm|mm)?"
_SHORTEST_INCHES, _LONGEST_INCHES, _MOST_OBLONG = 8, 200, 3
_DESIGN_AREA = 48 * 36 * INCH**2
_A0_AREA = 841 * 1189 * _POINTS_PER["mm"] ** 2
_SMALLEST_ON_A0: dict[TextRole, float] = {
    "title": 72,
    "takeaway": 40,
    "heading": 40,
    "number": 26,
    "body": 26,
    "byline": 20,
    "caption": 20,
}
LEGIBLE_LABELS = 14.0


@dataclass(frozen=True)
class Sheet:
    width: float
    """In design points, as is the height."""
    height: float
    scale: float
    """Printed points for each design point."""

    @classmethod
    def printed(cls, width: float, height: float) -> "Sheet":
        scale = math.sqrt(width * height / _DESIGN_AREA)
        return cls(width / scale, height / scale, scale)

    @property
    def landscape(self) -> bool:
        return self.width > self.height

    @property
    def minimum_scale(self) -> float:
        """Turns a minimum for A0 into design points. Sheets below A0 lower it in proportion."""
        return min(1 / self.scale, math.sqrt(_DESIGN_AREA / _A0_AREA))

    def smallest(self, role: TextRole) -> float:
        return _SMALLEST_ON_A0[role] * self.minimum_scale


def parse_size(size: str) -> Sheet:
    spelled = re.sub(r"[-_](?=[lp])|\s", "", size.lower()).replace("×", "x")
    name = spelled.removesuffix("landscape").removesuffix("portrait")
    match = re.fullmatch(f"{_NUMBER}{_UNIT}x{_NUMBER}{_UNIT}", _NAMED.get(name, name))
    if not match:
        raise PostDocError(
            f"unknown size {size!r}: give WIDTHxHEIGHT in inches (48x36), cm or mm (120x90cm), or "
            f"one of {', '.join(_NAMED).upper()}, with -landscape or -portrait if you like"
        )
    width = float(match[1]) * _POINTS_PER[match[2] or match[4] or "in"]
    height = float(match[3]) * _POINTS_PER[match[4] or match[2] or "in"]
    short, long = sorted((width, height))
    if short < _SHORTEST_INCHES * INCH or long > min(_LONGEST_INCHES * INCH, _MOST_OBLONG * short):
        raise PostDocError(
            f"size {size!r} is out of range: each side must be {_SHORTEST_INCHES} to "
            f"{_LONGEST_INCHES} in (add cm or mm for other units), and one at most "
            f"{_MOST_OBLONG} times the other"
        )
    if spelled.endswith("landscape"):
        return Sheet.printed(long, short)
    if spelled.endswith("portrait"):
        return Sheet.printed(short, long)
    return Sheet.printed(width, height)
