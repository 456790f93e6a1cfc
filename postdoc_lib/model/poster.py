"""What a poster says: the contents of poster.yaml.

The title, takeaway, headings, bullets, captions and numbers may hold the markup of `markup.py`.
"""

from dataclasses import dataclass
from operator import not_
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator

from postdoc_lib.model.document import FigureKind

FORMAT = 1

Pinned = Annotated[bool, Field(exclude_if=not_)]
"""The layout never drops a pinned item. Left out of the file when false."""


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)


class Source(_Entry):
    page: int
    section: Annotated[str, Field(exclude_if=not_)] = ""
    """The heading above it, in a document that has no pages."""
    quote: str = ""


class Bullet(_Entry):
    text: str
    bold: str = ""
    """A phrase of the text to set in bold."""
    source: Source | None = None
    more_sources: tuple[Source, ...] | None = None
    """Where a language model joined several sentences."""
    pinned: Pinned = False


class Number(_Entry):
    """A key number, set large in a tile."""

    value: str
    label: str = ""
    """What it measures, in the source's own words."""
    source: Source | None = None
    pinned: Pinned = False


class Picture(_Entry):
    file: str
    """A PDF, PNG, JPEG or SVG file, relative to poster.yaml."""
    caption: str = ""
    label: str = ""
    """What the paper calls it, such as "Figure 3"."""
    page: int | None = None
    min_width: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """Inches of width at which its own labels print at 14 pt."""
    kind: FigureKind = "figure"
    pinned: Pinned = False


class Panel(_Entry):
    heading: str
    highlight: bool = False
    numbers: Annotated[tuple[Number, ...], Field(exclude_if=not_)] = ()
    bullets: tuple[Bullet, ...] = ()
    figures: tuple[Picture, ...] = ()


class Poster(_Entry):
    format: int = FORMAT
    title: str
    authors: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    takeaway: str = ""
    takeaway_source: Source | None = None
    language: str = "en"
    """An ISO 639-1 code, for line breaks and the few words that PostDoc adds."""
    size: str = "48x36"
    theme: str = "cards"
    """A built-in theme, or a .toml file relative to poster.yaml."""
    accent: str = ""
    """A hex colour in place of the theme's."""
    font: str = ""
    """A family in place of the theme's for the title, takeaway, headings and numbers."""
    logos: tuple[str, ...] = ()
    url: str = ""
    """Printed as a QR code."""
    panels: tuple[Panel, ...] = ()
    abbreviations: dict[str, str] = {}
    """Short forms and what the paper says they stand for, printed at the foot."""

    @field_validator("format")
    @classmethod
    def _is_known(cls, number: int) -> int:
        if number != FORMAT:
            raise ValueError(f"this release reads format {FORMAT}, not {number}")
        return number


@dataclass(frozen=True)
class Draft:
    """More than a page can hold, ranked, for the layout to choose from."""

    poster: Poster
    """Every candidate, in the order in which it would be read."""
    bullets: tuple[Bullet, ...]
    """The poster's bullets, the most valuable first."""
    figures: tuple[Picture, ...]
    """The poster's figures, the most valuable first."""
    max_words: int | None = None
    """The user's cap on the words of all bullets."""
