"""Colour arithmetic. Colours are written "#RRGGBB"; OKLab (Ottosson 2020) is the even space."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

MIN_CONTRAST = 4.5
BLACK, WHITE = "#000000", "#FFFFFF"

_RGB_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
).T
_CONES_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
).T


def to_rgb(color: str) -> Floats:
    """Red, green and blue, each from 0 to 1."""
    return np.frombuffer(bytes.fromhex(color.removeprefix("#")), np.uint8) / 255


def to_hex(rgb: ArrayLike) -> str:
    return "#" + bytes(np.rint(np.clip(rgb, 0, 1) * 255).astype(np.uint8)).hex().upper()


def contrast(first: str, second: str) -> float:
    """The WCAG ratio of two colours, from 1 to 21."""
    darker, lighter = sorted(_linear(to_rgb(c)) @ (0.2126, 0.7152, 0.0722) for c in (first, second))
    return float((lighter + 0.05) / (darker + 0.05))


def to_oklab(rgb: ArrayLike) -> Floats:
    """Converts along the last axis, so it takes one colour or an array of them."""
    oklab: Floats = np.cbrt(_linear(rgb) @ _RGB_TO_CONES) @ _CONES_TO_OKLAB
    return oklab


def from_oklab(oklab: ArrayLike) -> Floats:
    """A colour that sRGB cannot show comes back with channels outside 0 to 1."""
    cones = (np.asarray(oklab) @ np.linalg.inv(_CONES_TO_OKLAB)) ** 3
    linear = cones @ np.linalg.inv(_RGB_TO_CONES)
    curved = 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055
    return np.asarray(np.where(linear <= 0.0031308, 12.92 * linear, curved), float)


def _linear(rgb: ArrayLike) -> Floats:
    rgb = np.asarray(rgb, float)
    return np.asarray(np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4), float)
