"""A layout's boxes as a small picture."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from postdoc_lib.study.layouts.boxes import Layout
from postdoc_lib.study.report import OTHERS, OURS


def wireframe(layout: Layout, axes: Axes, title: str) -> None:
    """Panels are grey and figures blue."""
    for boxes, color in ((layout.panels, OTHERS), (layout.figures, OURS)):
        for left, top, right, bottom in boxes:
            size = right - left, bottom - top
            axes.add_patch(Rectangle((left, top), *size, fc=(color, 0.45), ec="#333333"))
    axes.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], aspect=1 / layout.aspect, title=title)
