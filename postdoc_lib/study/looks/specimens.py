"""Titles to try the models on, and pictures of what the models make of them."""

import io
import json
from collections.abc import Sequence

from matplotlib import pyplot as plt
from matplotlib.figure import Figure

from postdoc_lib.suggest import Scheme, background
from postdoc_lib.typefaces import compile_files

TITLES = (
    "Canopy Gaps Speed the Regrowth of Tropical Forests",
    "Warming Oceans and the Decline of Coral Reefs",
    "Dark Matter in the Halos of Distant Galaxies",
    "Brick Kilns and Pottery in the Roman Desert",
    "Love and Longing in Victorian Poetry",
    "Blood Pressure and the Risk of Heart Failure",
    "Wildfire Smoke and Childhood Asthma",
    "Minimum Wages and Youth Employment",
    "Fewer Sensors, Better Maps: Greedy Placement for Urban Air Monitoring",
    "Tighter Bounds for Online Matching with Delays",
    "A Compiler Pass That Halves Cache Misses",
    "Sleep, Memory and the Ageing Brain: A 10-Year Study",
)
"""Fictional and model-written."""

_WIDTH, _HEIGHT = 300, 170
_SHEET = f"""
#set page(width: auto, height: auto, margin: 0pt)
#let tile((title, font, fill, ink, backdrop)) = box(width: {_WIDTH}pt, height: {_HEIGHT}pt, {{
  place(image(bytes(backdrop), width: 100%))
  set text(font: font, weight: 700, size: 17pt, fill: rgb(ink))
  place(center + horizon, block(width: 84%, inset: 14pt, radius: 4pt, fill: rgb(fill), title))
}})
#grid(columns: 4, gutter: 8pt, ..json("tiles.json").map(tile))
"""


def contact_sheet(titles: Sequence[str], fonts: Sequence[str], schemes: Sequence[Scheme]) -> Figure:
    """Each title in its font, in a box on its procedural background."""
    tiles = [
        (
            title,
            font,
            scheme.box,
            scheme.text,
            background(scheme.background, _WIDTH, _HEIGHT, title),
        )
        for title, font, scheme in zip(titles, fonts, schemes, strict=True)
    ]
    files = {"main.typ": _SHEET.encode(), "tiles.json": json.dumps(tiles).encode()}
    pixels = plt.imread(io.BytesIO(compile_files(files, format="png", ppi=100)))
    figure = plt.figure(figsize=(11, 11 * pixels.shape[0] / pixels.shape[1]))
    figure.add_axes((0, 0, 1, 1), frame_on=False, xticks=[], yticks=[]).imshow(pixels)
    return figure
