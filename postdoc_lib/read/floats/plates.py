"""Manuscripts list their figures' legends together, and give each figure a page at the end."""

from contextlib import closing

import pypdfium2 as pdfium

from postdoc_lib.read.floats.captions import LABEL, Caption
from postdoc_lib.read.floats.lifting import Float
from postdoc_lib.read.pages.ink import Ink
from postdoc_lib.read.pages.layout import Rect, around
from postdoc_lib.read.pages.page import Page

_SMALLEST_SIDE = 70


def match_plates(
    pdf: pdfium.PdfDocument, pages: list[Page], captions: list[Caption], floats: list[Float]
) -> list[Float]:
    """Give figures that bear only a label their legends, and return those that bear none."""
    legends = {c.label: c.block for c in captions if c.kind == "figure" and len(c.block.text) > 20}
    floats[:] = [item for item in floats if not _is_legend_alone(item)]
    for item in floats:
        legend = legends.pop(item.label, None)
        if legend and item.caption and LABEL.fullmatch(item.caption.text):
            item.caption = legend
    last = max((legend.page for legend in legends.values()), default=len(pages))
    taken = {item.page for item in floats}
    bare = (page for page in pages[last:] if page not in taken and page.is_cover)
    plates = [(page, art) for page in bare if (art := _drawing(pdf, page))]
    if len(plates) != len(legends):
        return []  # A wrong caption is worse than a missing figure.
    for page, _ in plates:
        page.blocks.clear()
    return [
        Float(page, "figure", label, art, legend)
        for (page, art), (label, legend) in zip(plates, legends.items(), strict=True)
    ]


def _is_legend_alone(item: Float) -> bool:
    """All that lies above the first legend is the heading of their list."""
    inside = " ".join(line.text for line in item.page.lines if item.art.holds(line)).lower()
    return item.kind == "figure" and inside.endswith(("legends", "captions")) and len(inside) < 20


def _drawing(pdf: pdfium.PdfDocument, page: Page) -> Rect | None:
    with closing(pdf[page.number - 1]) as source:
        ink = Ink(source, page.turns)
    whole, furniture = Rect(0, 0, page.width, page.height), [x.grown(2) for x in page.furniture]
    drawn = ink.marks(whole, [*furniture, *(line.grown(1) for line in page.lines)])
    if not drawn or min(around(drawn).width, around(drawn).height) < _SMALLEST_SIDE:
        return None
    return around(ink.marks(whole, furniture))
