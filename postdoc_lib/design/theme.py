"""A theme is a TOML file of fonts, spacing and colours."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from postdoc_lib.errors import PostDocError

_FOLDER = Path(__file__).with_name("themes")


@dataclass(frozen=True)
class BandColors:
    fill: str
    text: str
    detail: str
    accent: str


@dataclass(frozen=True)
class CardColors:
    fill: str
    band: str
    """Behind the heading."""
    rule: str
    heading: str
    badge: str
    number: str
    emphasis: str
    """Bullet marks and bold phrases."""
    outline: str | None = None


@dataclass(frozen=True)
class Theme:
    font: str
    margin: float
    gutter: float
    padding: float
    radius: float
    ground: str
    ink: str
    muted: str
    header: BandColors
    banner: BandColors
    card: CardColors
    highlight: CardColors


def load_theme(name: str) -> Theme:
    files = {path.stem: path for path in _FOLDER.glob("*.toml")}
    if name.lower() not in files:
        raise PostDocError(f"unknown theme {name!r}: choose from {', '.join(sorted(files))}")
    values = tomllib.loads(files[name.lower()].read_text(encoding="utf-8"))
    values |= {key: BandColors(**values[key]) for key in ("header", "banner")}
    values |= {key: CardColors(**values[key]) for key in ("card", "highlight")}
    return Theme(**values)
