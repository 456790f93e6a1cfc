"""A procedural background, where PostDoc asks an image generator for one."""

import random

import numpy as np

from postdoc_lib.model.color import BLACK, MIN_CONTRAST, WHITE, contrast, to_hex, to_rgb
from postdoc_lib.suggest.palettes import text_on

_RINGS = 11
_POINTS = 120
_GRADIENT, _LINES = 0.22, 0.13
"""How far each may move from the colour toward black or white."""


def background(color: str, width: float, height: float, seed: str = "") -> str:
    """SVG of contour lines on a soft gradient. `text_on(color)` is legible all over it."""
    chance = random.Random(seed)
    far, line = shades(color)
    left = chance.random() < 0.5
    hills = [(0.92 if left else 0.08, 0.06), (0.06 if left else 0.94, 0.95)]
    reach = (width * height) ** 0.5
    rings = [ring for x, y in hills for ring in _hill(x * width, y * height, reach, chance)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}">'
        f'<linearGradient id="wash" x1="{int(left)}" x2="{int(not left)}" y2="1">'
        f'<stop stop-color="{to_hex(to_rgb(color))}"/><stop offset="1" stop-color="{far}"/>'
        '</linearGradient><rect width="100%" height="100%" fill="url(#wash)"/>'
        f'<path d="{"".join(rings)}" fill="none" stroke="{line}" stroke-width="{reach / 700:g}"/>'
        "</svg>"
    )


def shades(color: str) -> tuple[str, str]:
    """The gradient's far end, which moves away from the text's colour, and the lines' colour."""
    ink = text_on(color)
    far = _mixed(color, BLACK if ink == WHITE else WHITE, _GRADIENT)
    lines = (_mixed(color, ink, share) for share in np.linspace(_LINES, 0, 6))
    return far, next(line for line in lines if contrast(line, ink) >= MIN_CONTRAST)


def _mixed(color: str, other: str, share: float) -> str:
    return to_hex((1 - share) * to_rgb(color) + share * to_rgb(other))


def _hill(x: float, y: float, reach: float, chance: random.Random) -> list[str]:
    """Nested wobbly rings. The wobble drifts slowly from one to the next, so none cross."""
    angles = np.linspace(0, 2 * np.pi, _POINTS, endpoint=False)
    waves = [(lobes, chance.uniform(0, 2 * np.pi), chance.uniform(-1, 1)) for lobes in (2, 3, 5)]
    rings = []
    for step in np.linspace(0.08, 1, _RINGS):
        wobble = sum(
            0.2 / n * np.sin(n * angles + phase + drift * step) for n, phase, drift in waves
        )
        points = x + 1j * y + 0.55 * reach * step * (1 + wobble) * np.exp(1j * angles)
        rings.append("M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points) + "Z")
    return rings
