"""A page as placed boxes, in points from its top left. Writers draw these and decide nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

INCH = 72.0


class Snippet(NamedTuple):
    text: str
    font: str
    bold: bool
    italic: bool = False


Measure = Callable[[Sequence[Snippet]], Sequence[float]]
"""The width of each snippet, in ems, as the renderer will set it."""

TextRole = Literal["title", "byline", "takeaway", "heading", "number", "body", "caption"]


@dataclass(frozen=True, slots=True)
class Frame:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, margin: float) -> "Frame":
        return Frame(
            self.left + margin, self.top + margin, self.width - 2 * margin, self.height - 2 * margin
        )

    def scaled(self, by: float) -> "Frame":
        return Frame(self.left * by, self.top * by, self.width * by, self.height * by)


@dataclass(frozen=True, slots=True)
class Shape:
    frame: Frame
    fill: str
    """Colours are written "#RRGGBB"."""
    role: Literal["header", "banner", "panel", "trim"] = "trim"
    radius: float = 0.0
    square_bottom: bool = False

    def scaled(self, by: float) -> Self:
        return replace(self, frame=self.frame.scaled(by), radius=self.radius * by)


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    color: str
    bold: bool = False
    scale: float = 1.0
    """Its size as a share of the size of the text that holds it."""
    italic: bool = False
    script: int = 0
    """1 for a superscript and -1 for a subscript."""


@dataclass(frozen=True, slots=True)
class Line:
    runs: tuple[Run, ...]
    """With the space at which the line broke, so that the lines add up to their paragraph."""
    ems: float


Paragraph = tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Text:
    """Paragraphs that are already broken into lines."""

    frame: Frame
    paragraphs: tuple[Paragraph, ...]
    role: TextRole
    font: str
    size: float
    leading: float
    """From baseline to baseline, in ems, as are `gap` and `indent`."""
    gap: float = 0.0
    indent: float = 0.0
    bullet_color: str | None = None
    """When set, a bullet hangs in the indent of each paragraph."""
    centered: bool = False

    @property
    def needed_height(self) -> float:
        lines = sum(map(len, self.paragraphs))
        return self.size * (lines * self.leading + (len(self.paragraphs) - 1) * self.gap)

    @property
    def plain(self) -> str:
        return "\n".join(
            "".join(run.text for line in paragraph for run in line.runs)
            for paragraph in self.paragraphs
        )

    def lowered(self, by: float) -> Self:
        """Moved down, in a frame exactly as tall as its lines."""
        frame = replace(self.frame, top=self.frame.top + by, height=self.needed_height)
        return replace(self, frame=frame)

    def scaled(self, by: float) -> Self:
        return replace(self, frame=self.frame.scaled(by), size=self.size * by)


@dataclass(frozen=True, slots=True)
class Image:
    frame: Frame
    file: str
    alt: str
    role: Literal["figure", "logo", "background"] = "figure"
    label_size: float | None = None
    """The size at which its own labels print, where that is known."""

    def scaled(self, by: float) -> Self:
        label_size = self.label_size and self.label_size * by
        return replace(self, frame=self.frame.scaled(by), label_size=label_size)


@dataclass(frozen=True, slots=True)
class QrCode:
    frame: Frame
    url: str
    color: str

    def scaled(self, by: float) -> Self:
        return replace(self, frame=self.frame.scaled(by))


Item = Shape | Text | Image | QrCode


@dataclass(frozen=True, slots=True)
class Page:
    width: float
    height: float
    background: str
    items: tuple[Item, ...]
    """From back to front."""
    title: str = ""
    authors: tuple[str, ...] = ()

    def scaled(self, by: float) -> Self:
        items = tuple(item.scaled(by) for item in self.items)
        return replace(self, width=self.width * by, height=self.height * by, items=items)
