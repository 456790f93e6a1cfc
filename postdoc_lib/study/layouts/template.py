"""The PostDoc paper's own template: a baseline, held to none of our rules for a good poster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from postdoc_lib import render, suggest
from postdoc_lib.design.parts.prose import Prose, printable, typeset
from postdoc_lib.design.sheet import parse_size
from postdoc_lib.embed.minilm import encode
from postdoc_lib.model.markup import plain
from postdoc_lib.model.page import Frame, Image, Item, Measure, Page, Run, Shape, Text, TextRole
from postdoc_lib.model.poster import Panel, Picture, Poster
from postdoc_lib.pipeline.drawing import file_aspects
from postdoc_lib.store.folder import staged
from postdoc_lib.store.poster_file import load_poster
from postdoc_lib.study.layouts.heuristic import MARGIN, place

_Wording = list[tuple[TextRole, str]]

LEADING = 1.2
PADDING = 14.0
_TITLE_BOX = 0.12
"""The share of the page's height down to the bottom of the title's box."""
_TITLE_SIZES = range(96, 11, -4)
_SCALES: dict[TextRole, float] = {
    "title": 1,
    "byline": 0.45,
    "heading": 1.25,
    "body": 1,
    "caption": 0.75,
}


@dataclass(frozen=True)
class Style:
    font: str
    colors: suggest.Scheme

    @classmethod
    def for_title(cls, title: str) -> "Style":
        vector = encode([title])[0]
        return cls(suggest.font(vector, title), suggest.published_scheme(suggest.palette(vector)))


@dataclass(frozen=True)
class _Box:
    """A filled box of paragraphs, each with its role."""

    paragraphs: Sequence[tuple[TextRole, Prose]]
    style: Style

    def height(self, width: float, size: float) -> float:
        lines = (
            prose.count_lines(_ems(role, width, size)) * _SCALES[role]
            for role, prose in self.paragraphs
        )
        # A width too narrow to count lines in must lose to any other, but stay a number.
        return min(float(sum(lines)), 1e3) * size * LEADING + 2 * PADDING

    def items(self, frame: Frame, size: float) -> list[Item]:
        is_title = any(role == "title" for role, _ in self.paragraphs)
        items: list[Item] = [Shape(frame, self.style.colors.box, "header" if is_title else "panel")]
        drop = (frame.height - self.height(frame.width, size)) / 2
        for role, prose in self.paragraphs:
            text = Text(
                frame.inset(PADDING),
                (prose.lines(_ems(role, frame.width, size)),),
                role,
                self.style.font,
                size * _SCALES[role],
                LEADING,
                indent=float(role == "body"),
                bullet_color=self.style.colors.text if role == "body" else None,
                centered=is_title,
            )
            items.append(text.lowered(drop))
            drop += text.needed_height
        return items


def lay_out(poster: Poster, aspects: Mapping[str, float], measure: Measure, style: Style) -> Page:
    """The template has no place for a takeaway, key numbers, logos or page references."""
    sheet = parse_size(poster.size)
    pictures = [picture for panel in poster.panels for picture in panel.figures]
    panels = [_panel(panel) for panel in poster.panels if panel.bullets]
    header: _Wording = [("title", poster.title), ("byline", ", ".join(poster.authors))]
    title, *boxes = _boxes([header, *panels, *map(_caption, pictures)], style, measure)

    top = Frame(MARGIN, MARGIN, sheet.width - 2 * MARGIN, _TITLE_BOX * sheet.height - MARGIN)
    fitting = (size for size in _TITLE_SIZES if title.height(top.width, size) <= top.height)
    room = Frame(0, top.bottom, sheet.width, sheet.height - top.bottom)
    shapes = [aspects[picture.file] for picture in pictures]
    placed = place(room, boxes[: len(panels)], shapes, boxes[len(panels) :])

    items = title.items(top, next(fitting, _TITLE_SIZES[-1]))
    for box, frame in zip(boxes, placed.texts + placed.captions, strict=True):
        items += box.items(frame, placed.size)
    for picture, frame in zip(pictures, placed.images, strict=True):
        # Vector figures have no ground of their own, and their ink is dark.
        items += [Shape(frame, "#FFFFFF"), Image(frame, picture.file, plain(picture.caption))]
    page = Page(sheet.width, sheet.height, style.colors.background, (*items,), plain(poster.title))
    return page.scaled(sheet.scale)


def redraw(poster_file: Path, *, force: bool = False) -> Page:
    """Draws a poster.yaml in the template, as template.pdf, .png and .pptx beside it."""
    poster, folder = load_poster(poster_file), poster_file.parent
    style = Style.for_title(plain(poster.title))
    page = lay_out(poster, file_aspects(poster, folder), render.Typesetter(), style)
    with staged(folder, force) as stage:
        svg = (stage / "template-background.svg").absolute()
        pattern = suggest.background(page.background, page.width, page.height, seed=poster.title)
        svg.write_text(pattern, encoding="utf-8")
        ground = Image(Frame(0, 0, page.width, page.height), str(svg), "", "background")
        render.write_all([replace(page, items=(ground, *page.items))], folder, stage / "template")
    return page


def _panel(panel: Panel) -> _Wording:
    return [("heading", panel.heading), *(("body", bullet.text) for bullet in panel.bullets)]


def _caption(picture: Picture) -> _Wording:
    return [("caption", picture.caption or picture.label)]


def _boxes(wordings: Sequence[_Wording], style: Style, measure: Measure) -> list[_Box]:
    runs = {
        (role, text): (
            Run(printable(plain(text)), style.colors.text, role in ("title", "heading")),
        )
        for wording in wordings
        for role, text in wording
        if printable(text)
    }
    prose = typeset(list(runs.values()), style.font, measure)
    return [
        _Box([(part[0], prose[runs[part]]) for part in wording if part in runs], style)
        for wording in wordings
    ]


def _ems(role: TextRole, width: float, size: float) -> float:
    return (width - 2 * PADDING) / (size * _SCALES[role]) - (role == "body")
