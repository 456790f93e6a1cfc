"""The NGO metrics of the PostDoc paper's appendix C."""

from typing import NamedTuple

import numpy as np

from postdoc_lib.study.layouts.boxes import Boxes, areas, intersections


class Scores(NamedTuple):
    equilibrium: float
    padding: float
    density: float
    overlap: float
    overall: float


def printed(boxes: Boxes) -> Scores:
    """As printed, but with `min` for its `max`, under which two of the four are constants."""
    return _scores(boxes, divisor=len(boxes))


def corrected(boxes: Boxes) -> Scores:
    """Without the division by the box count, which drives equilibrium to 1 and density to 0."""
    return _scores(boxes, divisor=1)


def _scores(boxes: Boxes, divisor: int) -> Scores:
    area = areas(boxes)
    centre = area @ (boxes[:, :2] + boxes[:, 2:]) / 2 / area.sum()
    parts = (
        float(1 - np.abs(2 * (centre - 0.5) / divisor).mean()),
        float(1 - (boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)).prod()),
        min(1, float(area.sum() / divisor)),
        1 - min(1, float(np.triu(intersections(boxes, boxes), k=1).sum())),
    )
    return Scores(*parts, overall=sum(parts) / len(parts))
