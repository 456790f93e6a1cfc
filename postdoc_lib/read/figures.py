"""Collect a document's figures, tables and equations, and describe each."""

from collections.abc import Sequence
from statistics import median
from typing import cast

import pypdfium2 as pdfium

from postdoc_lib.model.document import Figure, FigureKind, Sentence
from postdoc_lib.read.captions import LABEL
from postdoc_lib.read.citations import cited_by
from postdoc_lib.read.equations import equation_numbers, find_equations
from postdoc_lib.read.floats import (
    Float,
    find_captions,
    find_pictures,
    lift_out,
    set_scene,
    tables_are_above,
)
from postdoc_lib.read.ink import Ink
from postdoc_lib.read.layout import Block, Page, Rect
from postdoc_lib.read.prose import sure_prose
from postdoc_lib.read.regions import Scene, share_out
from postdoc_lib.read.style import BodyStyle
from postdoc_lib.read.text import Vocabulary, plain_text, tidy

_PADDING = 1.5


def extract_floats(
    pdf: pdfium.PdfDocument, pages: list[Page], front: list[Block], body: BodyStyle
) -> list[Float]:
    """Their text leaves the pages' blocks. `front` is the title and the byline."""
    captions = {page: found for page in pages if (found := find_captions(page, body))}
    uncaptioned = not any(c.kind == "figure" for found in captions.values() for c in found)
    scenes: dict[Page, Scene] = {}
    equations: dict[Page, list[Float]] = {}
    for page in pages:
        if page in captions or uncaptioned or equation_numbers(page, body):
            source = pdf[page.number - 1]
            ink = Ink(source, page)
            source.close()
            labels = [caption.block for caption in captions.get(page, [])]
            equations[page] = find_equations(page, ink, [*labels], body)
            if page in captions or uncaptioned:
                fixed = [block for block in front if block.page == page.number]
                fixed += labels + sure_prose(page, page.blocks, body)
                scenes[page] = set_scene(page, ink, fixed, body)
    tables_above = tables_are_above(scenes, captions)
    floats: list[Float] = []
    for page, numbered in equations.items():
        found: list[Float] = []
        if page in captions:
            arts = share_out(scenes[page], captions[page], tables_above)
            found += [
                Float(page, c.kind, "" if c.continued else c.label, art, c.block)
                for c, art in arts.items()
            ]
            page.blocks += [
                c.block
                for c in captions[page]
                if c not in arts
                and body.fits(c.block.size)
                and c.block.font is body.font
                and len(c.block.lines) > 2
            ]
        if uncaptioned:
            count = sum(item.kind == "figure" for item in floats)
            pictures = [
                p for p in find_pictures(scenes[page]) if not any(p.overlaps(f.art) for f in found)
            ]
            found += [
                Float(page, "figure", f"Figure {n}", art)
                for n, art in enumerate(pictures, count + 1)
            ]
        for item in found:
            lift_out(page, item.art)
        found += [item for item in numbered if not any(item.art.overlaps(f.art, 2) for f in found)]
        floats += sorted(found, key=lambda item: (page.column_of(item.art).left, item.art.top))
    return [item for item in floats if item.label and item.kind != "listing"]


def describe(
    floats: list[Float], sentences: Sequence[Sentence], vocabulary: Vocabulary
) -> tuple[Figure, ...]:
    citing = cited_by(sentences)
    figures: dict[str, Figure] = {}
    for item in floats:
        caption = plain_text(item.caption.lines, vocabulary) if item.caption else ""
        if label := LABEL.match(caption):
            caption = caption[label.end() :]
        name, repeat = item.label, 1
        while name in figures:
            repeat += 1
            name = f"{item.label} ({repeat})"
        inner_text, label_size = _inner_text(item.page, item.art)
        box = item.page.box(item.art.grown(_PADDING))
        kind = cast(FigureKind, item.kind)
        cited = citing.get(name, ())
        figures[name] = Figure(kind, name, caption, box.page, box, inner_text, label_size, cited)
    return tuple(figures.values())


def _inner_text(page: Page, art: Rect) -> tuple[str, float | None]:
    inside = [text for text in (*page.lines, *page.askew) if art.holds(text)]
    sizes = [text.size for text in inside for _ in text.text]
    return tidy(" ".join(text.text for text in inside)), median(sizes) if sizes else None
