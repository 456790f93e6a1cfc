"""A document as the reader found it. Everything remembers where it came from."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from postdoc_lib.model.roles import Role, section_roles
from postdoc_lib.model.words import count_words

FigureKind = Literal["figure", "table", "equation"]


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle in points from the top left of a page as it is displayed. Pages count from 1."""

    page: int
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    page: int = 1
    """Where it starts."""
    boxes: tuple[Box, ...] = ()
    """One for each line it runs over; none for a source without pages."""
    paragraph: int = 0
    """Counts through the whole document."""
    has_math: bool = False
    """It holds symbols, scripts or a formula that plain text cannot show faithfully."""

    @property
    def words(self) -> int:
        return count_words(self.text)


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and the sentences before the next heading of any level."""

    heading: str
    """Without its number; empty for text before the first heading."""
    sentences: tuple[Sentence, ...]
    level: int = 1
    number: str = ""


@dataclass(frozen=True, slots=True)
class Artwork:
    """What to draw for a figure that is not cut from a page. Only the reader looks inside."""

    layout: str
    """A table, a formula or rows of pictures, as JSON."""
    pictures: tuple[Path | bytes, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Figure:
    kind: FigureKind
    label: str
    """Normalised: "Figure 3", "Table II", "Equation 4"."""
    caption: str
    """Without the label."""
    page: int = 1
    box: Box | None = None
    """The artwork alone, without its caption or equation number; None if there is none to show.
    In a document without pages only its size means anything."""
    inner_text: str = ""
    label_size: float | None = None
    """The typical size in points of the text inside it, where that is real text."""
    cited_by: tuple[int, ...] = ()
    """Positions in `Document.sentences`."""
    turns: int = 0
    """Clockwise quarter turns that bring a sideways table upright."""
    artwork: Artwork | None = None
    """In a document without pages, what fills the box."""
    follows: int | None = None
    """In a document without pages, the position of the last sentence that starts before it."""

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of its box once upright."""
        assert self.box, "this figure has no artwork"
        return (self.box.width, self.box.height)[:: -1 if self.turns % 2 else 1]  # type: ignore[return-value]


@dataclass(frozen=True)
class Document:
    title: str
    sections: tuple[Section, ...]
    """In reading order, the abstract first. Their levels give the tree."""
    figures: tuple[Figure, ...] = ()
    authors: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    language: str = "en"
    """An ISO 639-1 code."""
    has_pages: bool = True
    """False for formats such as DOCX and Markdown, where everything counts as on page 1."""
    notes: tuple[str, ...] = ()
    """What the user should know of the reading, such as a picture that is missing."""

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for section in self.sections for sentence in section.sentences)

    @cached_property
    def section_of(self) -> tuple[int, ...]:
        """For each sentence, the position of its section."""
        return tuple(at for at, section in enumerate(self.sections) for _ in section.sentences)

    @cached_property
    def chapter_of(self) -> tuple[int, ...]:
        """For each section, the position of the top-level section that holds it."""
        chapters: list[int] = []
        for at, section in enumerate(self.sections):
            chapters.append(chapters[-1] if chapters and section.level > 1 else at)
        return tuple(chapters)

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        """For each section, its part in the story."""
        return section_roles(self.sections, self.chapter_of)

    @property
    def abstract(self) -> str:
        return " ".join(
            sentence.text
            for sentence, section in zip(self.sentences, self.section_of, strict=True)
            if self.roles[section] is Role.ABSTRACT
        )
