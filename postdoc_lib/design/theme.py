"""A theme is a TOML file of fonts, spacing and colours. It need only say how it differs."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.color import WHITE, contrast, from_oklab, to_hex, to_oklab, to_rgb

_FOLDER = Path(__file__).with_name("themes")
_BASE = "cards"
# Enough for the accent to be read on its own tints as well as on white.
_ACCENT_CONTRAST = 5.5


def _resolve(color: str, info: ValidationInfo) -> str:
    accent = str(info.context)
    if shade := re.fullmatch(r"accent (100|\d\d?) (\d{1,3})", color):
        return _shade(accent, int(shade[1]) / 100, int(shade[2]) / 100)
    return accent if color == "accent" else _hex(color)


Color = Annotated[str, AfterValidator(_resolve)]
Spacing = Annotated[float, Field(ge=12, le=150)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class BandColors(_Table):
    fill: Color
    text: Color
    detail: Color
    accent: Color


class CardColors(_Table):
    fill: Color
    outline: Color
    band: Color
    """Behind the heading."""
    rule: Color
    line: float = Field(ge=0, le=10)
    """The weight of the outline and of the rule under the heading."""
    heading: Color
    badge: Color
    number: Color
    emphasis: Color
    """Bullet marks, bold phrases and key numbers."""
    tile: Color


class Theme(_Table):
    font: str
    display_font: str
    margin: Spacing
    indent: float = Field(ge=0, le=150)
    """Moves the masthead's text in, to line up with the text of panels that have no edge."""
    gutter: Spacing
    padding: Spacing
    radius: float = Field(ge=0, le=40)
    centered: bool
    billboard: bool = False
    words: int = Field(ge=50, le=2000)
    """The most words of bullets that a new poster gets, unless the user says otherwise."""
    ground: Color
    ink: Color
    muted: Color
    header: BandColors
    banner: BandColors
    card: CardColors
    highlight: CardColors


def theme_names() -> list[str]:
    """The built-in themes, the default first."""
    return sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda n: (n != _BASE, n))


def load_theme(name: str, accent: str = "", font: str = "", folder: Path = Path()) -> Theme:
    """A built-in theme, or a .toml file in `folder`, with another accent or display font."""
    values = _read(folder / name) if name.lower().endswith(".toml") else _built_in(name)
    values |= {"display_font": font} if font else {}
    own = values.pop("accent")
    try:
        readable = _readable(_hex(accent or str(own)))
    except ValueError as error:
        raise PostDocError(f"accent: {error}") from error
    try:
        return Theme.model_validate(values, context=readable)
    except ValidationError as error:
        fault = error.errors()[0]
        key, cause = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
        raise PostDocError(f"{folder / name}: {key}: {cause}") from error


def _built_in(name: str) -> dict[str, Any]:
    if name.lower() not in theme_names():
        names = ", ".join(theme_names())
        raise PostDocError(f"unknown theme {name!r}: choose from {names}, or name a .toml file")
    return _read(_FOLDER / f"{name.lower()}.toml")


def _read(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise PostDocError(f"{path}: {getattr(error, 'strerror', error)}") from error
    if path == _FOLDER / f"{_BASE}.toml":
        return values
    base = _built_in(str(values.pop("extends", _BASE)))
    for key, value in values.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        base[key] = base[key] | value if both_tables else value
    return base


def _hex(color: str) -> str:
    digits = color.strip().removeprefix("#").upper()
    if not re.fullmatch("([0-9A-F]{3}){1,2}", digits):
        raise ValueError(f"{color!r} is not a hex colour such as '#0B5CAD'")
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def _readable(accent: str) -> str:
    """Darkened as little as it takes."""
    color, lightness = accent, float(to_oklab(to_rgb(accent))[0])
    while contrast(color, WHITE) < _ACCENT_CONTRAST:
        lightness -= 0.01
        color = _shade(accent, lightness, 1)
    return color


def _shade(color: str, lightness: float, chroma: float) -> str:
    """The same hue, with less chroma still where sRGB cannot show more."""
    oklab = to_oklab(to_rgb(color))
    if lightness < 0.4 and 35 < np.degrees(np.arctan2(oklab[2], oklab[1])) < 115:
        chroma *= 0.2  # dark orange and dark yellow are brown, and charcoal suits them better
    shades = np.outer(np.linspace(chroma, 0, 40), oklab)
    shades[:, 0] = lightness
    rgb = from_oklab(shades)
    return to_hex(rgb[(np.abs(rgb - 0.5) <= 0.501).all(axis=1).argmax()])
