"""A row of scores for a layout: the NGO metrics, and beside them what a reader would notice."""

from collections.abc import Sequence

import numpy as np

from postdoc_lib.design.parts.prose import printable, typeset
from postdoc_lib.design.sheet import Sheet
from postdoc_lib.model.page import Measure, Page, Run, Text
from postdoc_lib.study.layouts import ngo
from postdoc_lib.study.layouts.boxes import Layout, areas, intersections
from postdoc_lib.study.layouts.heuristic import SIZES
from postdoc_lib.study.layouts.template import LEADING, PADDING

_POINT = 1.0
_FONT = "Arimo"


def of_boxes(layout: Layout) -> dict[str, float]:
    blocks = layout.blocks
    readings = {"printed": ngo.printed(blocks), "corrected": ngo.corrected(blocks)}
    return {
        **{
            f"{reading} {name}": value
            for reading, scores in readings.items()
            for name, value in scores._asdict().items()
        },
        "boxes": len(blocks),
        "column spread": 100 * layout.column_spread,
        "figure share": 100 * layout.figure_share,
    }


def of_page(page: Page) -> dict[str, float]:
    texts = [item for item in page.items if isinstance(item, Text)]
    runs = [
        (t, run) for t in texts for lines in t.paragraphs for line in lines for run in line.runs
    ]
    scale = Sheet.printed(page.width, page.height).scale
    return {
        **of_boxes(Layout.of(page)),
        "overflow": 100 * _overflows(page, texts),
        "smallest type": min(text.size * run.scale for text, run in runs) / scale,
        "words": sum(len(run.text.split()) for text, run in runs if _is_content(text, run)),
    }


def of_filled(layout: Layout, texts: Sequence[str], measure: Measure) -> dict[str, float]:
    """For bare boxes, with each panel's text poured into the room that figures leave in it.

    The type is the largest that fits every panel, and so no more than a best case.
    """
    sheet = Sheet.printed(layout.aspect, 1)
    panels, sizes = layout.panels, np.array(SIZES)
    widths = (panels[:, 2] - panels[:, 0]) * sheet.width
    free = areas(panels) - intersections(panels, layout.figures).sum(axis=1)
    heights = free * sheet.width * sheet.height / widths
    # Mangled formulas would send the typesetter looking through the system's fonts.
    runs = [(Run(printable(text.encode("ascii", "ignore").decode()), "#000000"),) for text in texts]
    prose = typeset([one for one in runs if one[0].text], _FONT, measure)
    fits = np.ones(len(sizes), bool)
    for one, width, height in zip(runs, widths, heights, strict=True):
        if one in prose:
            lines = prose[one].count_lines((width - 2 * PADDING) / sizes)
            fits &= lines * sizes * LEADING + 2 * PADDING <= height
    return {
        **of_boxes(layout),
        "overflow": 100 * (not fits.any()),
        "smallest type": float(sizes[fits].max(initial=sizes.min())),
        "words": sum(len(text.split()) for text in texts),
    }


def best_by_ngo(layouts: Sequence[Layout]) -> Layout:
    """How the paper picks among LayoutDM's samples."""
    return max(layouts, key=lambda layout: ngo.printed(layout.blocks).overall)


def _is_content(text: Text, run: Run) -> bool:
    """Page references are set smaller than the text that holds them."""
    return text.role not in ("title", "byline") and run.scale == 1


def _overflows(page: Page, texts: Sequence[Text]) -> bool:
    """Something leaves the page, a text leaves its frame, or two blocks collide."""
    frames = [item.frame for item in page.items]
    beyond = max(max(-f.left, -f.top, f.right - page.width, f.bottom - page.height) for f in frames)
    spills = max(text.needed_height - text.frame.height for text in texts)
    blocks = Layout.of(page).blocks
    collision = np.triu(intersections(blocks, blocks), k=1).max() * page.height
    return bool(max(beyond, spills, collision) > _POINT)
