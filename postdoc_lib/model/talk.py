"""What a talk says, which is the contents of slides.yaml, and its slides as placed boxes."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import not_
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from postdoc_lib.model.page import Frame, Image, Shape, Text
from postdoc_lib.model.poster import FORMAT, Bullet, Picture

Kind = Literal["title", "section", "content"]
_IF_ANY = Field(exclude_if=not_)


class Slide(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    kind: Literal["title", "outline", "section", "content", "conclusion"] = "content"
    title: Annotated[str, _IF_ANY] = ""
    """A title slide without one shows the talk's."""
    section: Annotated[str, _IF_ANY] = ""
    """The part of the talk, printed at the foot."""
    bullets: Annotated[tuple[Bullet, ...], _IF_ANY] = ()
    figures: Annotated[tuple[Picture, ...], _IF_ANY] = ()
    notes: Annotated[str, _IF_ANY] = ""
    """For the speaker. The bullets' sources are added to them."""


class Talk(BaseModel):
    model_config = Slide.model_config

    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)] = FORMAT
    title: str
    authors: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    language: str = "en"
    theme: str = "cards"
    accent: str = ""
    font: str = ""
    template: str = ""
    """A PowerPoint file, relative to slides.yaml, whose layouts the PPTX uses."""
    slides: Annotated[tuple[Slide, ...], Field(min_length=1)]
    abbreviations: dict[str, str] = {}
    """Each is spelt out at the foot of the first slide that uses it."""


@dataclass(frozen=True)
class Template:
    """The room that a user's template gives: for each kind of slide, its title's and its body's."""

    width: float
    height: float
    frames: Mapping[Kind, tuple[Frame, Frame]]
    footer: Frame | None
    stretch: float
    """How much wider than Arial its type may run."""


@dataclass(frozen=True)
class Slot:
    """A placeholder, and the style of the text in it."""

    frame: Frame
    font: str
    size: float
    color: str
    bold: bool = False
    anchor: float = 0.0
    """0 sets the text at the top, and 1 at the bottom."""
    centered: bool = False


@dataclass(frozen=True)
class Layout:
    background: str
    trim: tuple[Shape, ...]
    title: Slot
    body: Slot


@dataclass(frozen=True)
class Master:
    width: float
    height: float
    layouts: Mapping[Kind, Layout]
    footer: Slot
    number: Slot
    accent: str
    leading: float = 1.2
    """In ems, as are the `gap` between bullets and their `indent`."""
    gap: float = 0.7
    indent: float = 1.0


@dataclass(frozen=True)
class PlacedSlide:
    kind: Kind
    title: Text
    body: Text | None = None
    pictures: tuple[Image, ...] = ()
    captions: tuple[Text, ...] = ()
    footer: Text | None = None
    number: Text | None = None
    notes: str = ""
