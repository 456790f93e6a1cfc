"""What every format comes down to: a flat run of headings, paragraphs and floats."""

from dataclasses import dataclass, field

from postdoc_lib.model.document import FigureKind

MATH = "\ue000"
"""Stands in a text where it holds a formula."""
REFERENCE = "\ue001{}\ue002{}\ue003"
"""A cross-reference: the name of its target, and what to print if that is no float."""
NUMBER_ONLY = "#"
"""Before that name, where the text itself says "Figure"."""

Cell = dict[str, object]
Meta = dict[str, list[str]]


@dataclass
class Heading:
    level: int
    text: str
    number: str = ""


@dataclass
class Paragraph:
    text: str
    bold: bool = False


@dataclass
class Floating:
    kind: FigureKind
    caption: str = ""
    names: list[str] = field(default_factory=list)
    """By which cross-references know it."""
    pictures: list[str] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    """A table's cells, or an equation as a single one, as drawing.typ takes them."""
    inner_text: str = ""


Item = Heading | Paragraph | Floating
