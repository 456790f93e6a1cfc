"""A deck of slides as the reader found it."""

from dataclasses import dataclass, field

Frame = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the slide's width and height."""


@dataclass(frozen=True, slots=True)
class Slide:
    title: str
    lines: tuple[str, ...] = ()
    """All its other text: bullets, labels in drawings and charts, rows of tables."""
    pictures: tuple[Frame, ...] = ()
    image: bytes = field(default=b"", repr=False)
    """A JPEG of the whole slide; empty where nothing could draw it."""

    @property
    def text(self) -> str:
        return "\n".join((self.title, *self.lines)).strip()


Deck = tuple[Slide, ...]
"""In the file's order, hidden slides included, so that slide n is at n - 1."""
