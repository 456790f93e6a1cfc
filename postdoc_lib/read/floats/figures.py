"""Collect a document's figures, tables and equations, and describe each."""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import cast

import pypdfium2 as pdfium

from postdoc_lib.model.document import Figure, FigureKind, Sentence
from postdoc_lib.read.body.text import plain_text, tidy
from postdoc_lib.read.body.vocabulary import Vocabulary
from postdoc_lib.read.floats.artwork import PADDING, artwork
from postdoc_lib.read.floats.captions import Caption, split_label
from postdoc_lib.read.floats.citations import cited_by
from postdoc_lib.read.floats.equations import find_equations
from postdoc_lib.read.floats.lifting import (
    Float,
    find_captions,
    find_pictures,
    set_scene,
    tables_are_above,
)
from postdoc_lib.read.floats.plates import match_plates
from postdoc_lib.read.floats.regions import Scene, share_out
from postdoc_lib.read.pages.ink import Ink
from postdoc_lib.read.pages.layout import Line, Rect, Span, around
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle


def extract_floats(
    pdf: pdfium.PdfDocument, pages: list[Page], front: list[Line], body: BodyStyle
) -> list[Float]:
    """Their text leaves the pages' blocks. `front` holds the title and the byline."""
    captions = {page: find_captions(page, body) for page in pages}
    uncaptioned = not any(c.kind == "figure" for found in captions.values() for c in found)
    scenes: dict[Page, Scene] = {}
    for page in pages:
        if (uncaptioned or captions[page]) and page.ink is None:
            with closing(pdf[page.number - 1]) as source:
                page.ink = Ink(source, page.turns)
        if page.ink and (captions[page] or uncaptioned):
            on_page = [line for line in front if line.page == page.number]
            scenes[page] = set_scene(page, page.ink, captions[page], on_page, body)
    tables_above = tables_are_above(scenes, captions)
    floats: list[Float] = []
    for page in pages:
        found = (
            _captioned(scenes[page], captions[page], tables_above, body) if page in scenes else []
        )
        if uncaptioned:
            found += _pictures(scenes[page], found, sum(item.kind == "figure" for item in floats))
        found += find_equations(page, [item.art for item in found], body)
        floats += sorted(found, key=lambda item: (page.column_of(item.art).left, item.art.top))
    every = [caption for found in captions.values() for caption in found]
    floats += match_plates(pdf, pages, every, floats)
    return [item for item in floats if item.label and item.kind != "listing"]


def _captioned(
    scene: Scene, captions: list[Caption], tables_above: bool, body: BodyStyle
) -> list[Float]:
    page, parts = scene.page, share_out(scene, captions, tables_above)
    floats = []
    for caption in captions:
        block = caption.block
        if caption in parts:
            _lift_out(page, around(parts[caption]))
            label = "" if caption.continued else caption.label
            floats.append(Float(page, caption.kind, label, artwork(caption, parts[caption]), block))
        elif (
            body.fits(block.size)
            and block.lines[0].spans[0].font is body.font
            and len(block.lines) > 2
        ):
            page.blocks.append(block)  # a paragraph that happens to begin with a label
    return floats


def _pictures(scene: Scene, others: list[Float], earlier: int) -> list[Float]:
    free = [art for art in find_pictures(scene) if not any(art.overlaps(o.art) for o in others)]
    for art in free:
        _lift_out(scene.page, art)
    return [
        Float(scene.page, "figure", f"Figure {n}", art) for n, art in enumerate(free, earlier + 1)
    ]


def _lift_out(page: Page, area: Rect) -> None:
    page.remove({line for line in page.lines if area.holds(line)})


def describe(
    floats: list[Float], sentences: Sequence[Sentence], vocabulary: Vocabulary
) -> tuple[Figure, ...]:
    citing = cited_by(sentences)
    figures: dict[str, Figure] = {}
    for item in floats:
        caption = plain_text(item.caption.lines, vocabulary) if item.caption else ""
        if parts := split_label(caption, vocabulary.language):
            caption = parts[2]
        name, repeat = item.label, 1
        while name in figures:
            repeat += 1
            name = f"{item.label} ({repeat})"
        inner_text, label_size = _inner_text(item.page, item.art)
        box = item.page.box(item.art.grown(PADDING))
        kind = cast(FigureKind, item.kind)
        cited = citing.get(re.sub(r"(?<=\d)\(?[a-z]\)?$", "", name), ())
        figures[name] = Figure(
            kind, name, caption, box.page, box, inner_text, label_size, cited, item.page.turns
        )
    return tuple(figures.values())


def _inner_text(page: Page, art: Rect) -> tuple[str, float | None]:
    texts: list[Line | Span] = [*page.lines, *page.askew]
    inside = [text for text in texts if art.holds(text)]
    sizes = sorted(text.size for text in inside for _ in text.text)
    return tidy(" ".join(text.text for text in inside)), sizes[len(sizes) // 2] if sizes else None
