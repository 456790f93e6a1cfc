"""Put placed slides into a presentation's placeholders. Fonts and colours are left to it."""

import io
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER as PH
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from postdoc_lib.model.page import Image, Run, Text
from postdoc_lib.model.talk import Master, PlacedSlide, Slot
from postdoc_lib.render.pictures import rasterize
from postdoc_lib.render.slides import BASELINES
from postdoc_lib.render.talk.template import BODIES, TITLES, layout_for, slots
from postdoc_lib.render.talk.theme import move, spacing

_SCREEN_PIXELS = 2400
_ACCENT = '<a:solidFill><a:schemeClr val="accent1"/></a:solidFill>'
_WHITE = '<a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill>'


def fill_deck(
    deck: Any, slides: Sequence[PlacedSlide], master: Master, folder: Path, is_ours: bool
) -> None:
    """In a deck that `is_ours`, the layouts already have the master's sizes."""
    needs = [(one.kind, 1 + bool(one.body and one.pictures)) for one in slides]
    layouts = {need: layout_for(deck, *need) for need in set(needs)}
    for number, (placed, need) in enumerate(zip(slides, needs, strict=True), start=1):
        slide, styles = deck.slides.add_slide(layouts[need]), master.layouts[placed.kind]
        title, bodies = slots(slide, *TITLES)[0], slots(slide, *BODIES)
        unused = [one.element for one in slide.placeholders if one != title]
        _write(title, placed.title, styles.title, is_ours)
        if placed.body:
            _write(body := bodies.pop(0), placed.body, styles.body, is_ours)
            unused.remove(body.element)
            if placed.pictures:
                _move_text(body, placed.body)
        for image in placed.pictures:
            pixels = max(1, round(_SCREEN_PIXELS * image.frame.width / master.width))
            _add_picture(slide, image, rasterize(folder / image.file, pixels), bodies)
        for caption in placed.captions:
            _add_caption(slide, caption)
        for element in unused:
            element.getparent().remove(element)
        if placed.number:
            _add_foot(slide, placed.footer, number, is_ours)
        if placed.notes:
            slide.notes_slide.notes_text_frame.text = placed.notes


def _write(shape: Any, text: Text, slot: Slot | None, is_ours: bool) -> None:
    """Joins the lines again, so that the text reflows when it is edited."""
    inherits = is_ours and slot is not None and text.size == slot.size
    # A template's accent may not be readable on its ground.
    layout, accent = "", _ACCENT if is_ours and text.role == "body" else ""
    if not inherits:
        indent = Pt(text.size * text.indent)
        margins = f' marL="{indent}" indent="{-indent}"' if indent and is_ours else ""
        gap = text.size * text.gap * (len(text.paragraphs) > 1)
        layout = f"<a:pPr{margins}>{spacing(gap)}</a:pPr>"
    paragraphs = []
    for lines in text.paragraphs:
        runs = groupby(
            (run for one in lines for run in one.runs), lambda run: replace(run, text="")
        )
        xml = (
            _run("".join(r.text for r in same), style, text, inherits, accent)
            for style, same in runs
        )
        paragraphs.append(f"<a:p>{layout}{''.join(xml)}</a:p>")
    if paragraphs:
        _set_paragraphs(shape, _parsed("".join(paragraphs)))


def _set_paragraphs(shape: Any, paragraphs: Iterable[Any]) -> None:
    body = shape.element.get_or_add_txBody()
    for old in body.p_lst:
        body.remove(old)
    body.extend(paragraphs)


def _parsed(xml: str) -> list[Any]:
    return list(parse_xml(f"<a:any {nsdecls('a')}>{xml}</a:any>"))


def _run(words: str, style: Run, text: Text, inherits: bool, accent: str) -> str:
    is_bold = style.bold and text.role != "heading"
    attributes = {
        "sz": 0 if inherits else round(100 * text.size),
        "b": int(is_bold),
        "i": int(style.italic),
        "baseline": BASELINES[style.script],
    }
    given = "".join(f' {name}="{value}"' for name, value in attributes.items() if value)
    color = accent if is_bold else ""
    return f"<a:r><a:rPr{given}>{color}</a:rPr><a:t>{escape(words)}</a:t></a:r>"


def _move_text(shape: Any, text: Text) -> None:
    move(shape, text.frame)
    box = shape.text_frame
    box.word_wrap = True
    # python-pptx would leave out a value that equals the format's default, and so inherit.
    for side in ("lIns", "tIns", "rIns", "bIns"):
        shape.element.txBody.bodyPr.set(side, "0")


def _add_picture(slide: Any, image: Image, content: bytes, free: list[Any]) -> None:
    picture = slide.shapes.add_picture(io.BytesIO(content), 0, 0, 1, 1)
    move(picture, image.frame)
    picture.element.nvPicPr.cNvPr.set("descr", image.alt)
    # A figure may be transparent, and the slide dark.
    picture.element.spPr.extend(_parsed(f'{_WHITE}<a:ln w="{Pt(4)}">{_WHITE}<a:miter/></a:ln>'))
    if free and free[0].placeholder_format.type is PH.OBJECT:
        picture.element.xpath("p:nvPicPr/p:nvPr")[0].append(deepcopy(free.pop(0).element.ph))


def _add_caption(slide: Any, caption: Text) -> None:
    shape = slide.shapes.add_textbox(0, 0, 1, 1)
    shape.name = "Caption"
    _write(shape, caption, None, is_ours=False)
    _move_text(shape, caption)
    for paragraph in shape.element.xpath(".//a:pPr"):
        paragraph.set("algn", "ctr")


def _add_foot(slide: Any, footer: Text | None, number: int, is_ours: bool) -> None:
    """python-pptx leaves a layout's footer and slide number off a new slide."""
    for model in slots(slide.slide_layout, PH.FOOTER, PH.SLIDE_NUMBER):
        is_number = model.placeholder_format.type is PH.SLIDE_NUMBER
        # A template's own footer, such as the name of a conference, stays.
        keeps_text = is_number or bool(model.text_frame.text.strip())
        if keeps_text or footer:
            slide.shapes.clone_placeholder(model)
            shape = slide.shapes[-1]
            if keeps_text:
                _set_paragraphs(shape, map(deepcopy, model.element.txBody.p_lst))
                for field in shape.element.xpath(".//a:fld[@type='slidenum']/a:t"):
                    field.text = str(number)
            elif footer:
                _write(shape, footer, None, is_ours)
