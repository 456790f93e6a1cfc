"""A paper cut into the units that slides point at, and where each slide points."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from postdoc_lib.model.roles import Role

SlideKind = Literal[
    "title", "outline", "divider", "content", "overlay", "continued", "references", "closing"
]


@dataclass(frozen=True, slots=True)
class Part:
    """A section, or the paper's title and authors."""

    heading: str
    number: str = ""
    level: int = 1
    role: Role | None = None
    """None for the title."""
    chapter: int = 0
    """The position of the top-level part that holds it."""

    @property
    def name(self) -> str:
        return f"{self.number} {self.heading}".strip()


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, or a figure or table with its caption."""

    sentences: tuple[str, ...]
    part: int
    page: int = 1
    paragraph: int | None = None
    """As the document counts them; None for a figure or a bare heading."""
    label: str = ""
    inner_text: str = ""
    image: bytes = field(default=b"", repr=False)
    """A JPEG of the figure."""

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass(frozen=True)
class Paper:
    parts: tuple[Part, ...]
    """The title first."""
    passages: tuple[Passage, ...]
    """In the order of their parts, each of which has at least one."""

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        return tuple(sentence for passage in self.passages for sentence in passage.sentences)


@dataclass(frozen=True, slots=True)
class Match:
    kind: SlideKind
    passage: int | None
    """Its position in the paper; None when the slide is unaligned."""
    confidence: float
    """The probability of the passage's section, or of there being none."""


@dataclass(frozen=True, slots=True)
class Alignment:
    matches: tuple[Match, ...]
    """One for each slide."""
    relatedness: float
    """The probability that the deck presents this paper at all."""
    same_title: bool
    """Its opening slides carry at least half of the paper's title."""

    @property
    def is_related(self) -> bool:
        return self.relatedness >= 0.5
