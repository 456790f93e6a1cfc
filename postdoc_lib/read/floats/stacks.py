"""Cut a tall stack of plots at its blank bands, so that a wide slide can show them in a row."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from postdoc_lib.model.document import Figure
from postdoc_lib.read.floats.crops import page_image

_TALL = 1.5
_OFF_CENTRE = 0.04
_WHITE = 245
_SPEAKS_OF_PLACE = re.compile(r"(?i)\b(?:top|bottom|upper|lower|above|below|rows?|left|right)\b")


def unstacked(path: Path, figure: Figure) -> list[Figure]:
    """Two or three parts of about equal height; or the figure whole, if any cut would cross ink."""
    box = figure.box
    if not box or figure.kind != "figure" or figure.turns or box.height < _TALL * box.width:
        return [figure]
    if figure.artwork or _SPEAKS_OF_PLACE.search(figure.caption):
        return [figure]
    art = page_image(path, box.page, 1).crop((box.left, box.top, box.right, box.bottom))
    is_blank = np.asarray(art.convert("L")).min(axis=1) >= _WHITE
    bands = np.flatnonzero(is_blank[:-2] & is_blank[1:-1] & is_blank[2:]) + 1.5
    for parts in (2, 3) if len(bands) else ():
        even = box.height * np.arange(1, parts) / parts
        cuts = bands[np.abs(bands - even[:, None]).argmin(axis=1)]
        if np.abs(cuts - even).max() <= _OFF_CENTRE * box.height:
            edges = pairwise([box.top, *(box.top + cuts).tolist(), box.bottom])
            return [replace(figure, box=replace(box, top=top, bottom=end)) for top, end in edges]
    return [figure]
