"""Pages as PowerPoint slides of native, editable shapes."""

import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Length, Pt

from postdoc_lib.model.page import INCH, Frame, Image, Page, Paragraph, QrCode, Shape, Text
from postdoc_lib.render.pictures import qr_picture, rasterize
from postdoc_lib.render.typesetter import OFFICE_FONTS

LONGEST_SIDE = 56 * INCH
PRINT_PPI = 150
_BLANK_LAYOUT = 6


def save_slides(pages: Sequence[Page], folder: Path, path: Path) -> float:
    first = pages[0]
    scale = 1.0
    while max(first.width, first.height) * scale > LONGEST_SIDE:
        scale /= 2  # print shops like "print at 200%"
    deck = Presentation()
    deck.slide_width, deck.slide_height = Pt(first.width * scale), Pt(first.height * scale)
    properties = deck.core_properties
    properties.title, properties.author = first.title[:255], ", ".join(first.authors)[:255]
    properties.comments = properties.last_modified_by = ""
    for page in pages:
        slide = deck.slides.add_slide(deck.slide_layouts[_BLANK_LAYOUT])
        _fill(slide.background.fill, page.background)
        for item in page.scaled(scale).items:
            if isinstance(item, Shape):
                _add_shape(slide.shapes, item)
            elif isinstance(item, Text):
                _add_text(slide.shapes, item)
            else:
                _add_picture(slide.shapes, item, folder, scale)
    deck.save(str(path))
    return scale


def _add_shape(shapes: Any, item: Shape) -> None:
    rounded = (
        MSO_SHAPE.ROUND_2_SAME_RECTANGLE if item.square_bottom else MSO_SHAPE.ROUNDED_RECTANGLE
    )
    shape = shapes.add_shape(rounded if item.radius else MSO_SHAPE.RECTANGLE, *_box(item.frame))
    if item.radius:
        shape.adjustments[0] = item.radius / min(item.frame.width, item.frame.height)
    shape.name = item.role.capitalize()
    _fill(shape.fill, item.fill)
    shape.line.fill.background()
    shape.element.remove(shape.element.xpath("p:style")[0])  # the template's shadow


def _add_picture(shapes: Any, item: Image | QrCode, folder: Path, scale: float) -> None:
    if isinstance(item, QrCode):
        content, alt = qr_picture(item, "png"), f"QR code for {item.url}"
    else:
        pixels = round(item.frame.width / scale / INCH * PRINT_PPI)
        content, alt = rasterize(folder / item.file, max(pixels, 1)), item.alt
    picture = shapes.add_picture(io.BytesIO(content), *_box(item.frame))
    picture.element.nvPicPr.cNvPr.set("descr", alt)


def _add_text(shapes: Any, item: Text) -> None:
    shape = shapes.add_textbox(*_box(item.frame))
    shape.name = item.role.capitalize()
    box = shape.text_frame
    box.word_wrap, box.auto_size = True, MSO_AUTO_SIZE.NONE
    box.margin_left = box.margin_top = box.margin_right = box.margin_bottom = 0
    for at, lines in enumerate(item.paragraphs):
        paragraph = box.add_paragraph() if at else box.paragraphs[0]
        paragraph.alignment = PP_ALIGN.CENTER if item.centered else PP_ALIGN.LEFT
        paragraph.line_spacing = Pt(item.size * item.leading)
        paragraph.space_before = Pt(item.size * item.gap if at else 0)
        if item.bullet_color:
            _hang_bullet(paragraph, item.bullet_color, Pt(item.size * item.indent))
        _add_runs(paragraph, lines, item)


def _hang_bullet(paragraph: Any, color: str, indent: Length) -> None:
    properties = paragraph._p.get_or_add_pPr()  # python-pptx has no interface for bullets
    properties.set("marL", str(indent))
    properties.set("indent", str(-indent))
    namespace = nsdecls("a")
    for element in (
        f'<a:buClr {namespace}><a:srgbClr val="{_rgb(color)}"/></a:buClr>',
        f'<a:buFont {namespace} typeface="Arial"/>',
        f'<a:buChar {namespace} char="•"/>',
    ):
        properties.append(parse_xml(element))


def _add_runs(paragraph: Any, lines: Paragraph, item: Text) -> None:
    """Joins the lines again, so that the text reflows when it is edited."""
    runs = (run for line in lines for run in line.runs)
    for style, same in groupby(runs, lambda run: replace(run, text="")):
        added = paragraph.add_run()
        added.text, font = "".join(run.text for run in same), added.font
        font.name, font.bold, font.italic = OFFICE_FONTS[item.font], style.bold, style.italic
        font.color.rgb = _rgb(style.color)
        # Slide programs shrink scripts themselves.
        font.size = Pt(item.size * (1 if style.script else style.scale))
        if style.script:
            font._element.set("baseline", "30000" if style.script > 0 else "-25000")


def _fill(fill: Any, color: str) -> None:
    fill.solid()
    fill.fore_color.rgb = _rgb(color)


def _rgb(color: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(color.removeprefix("#")))


def _box(frame: Frame) -> tuple[Length, Length, Length, Length]:
    return Pt(frame.left), Pt(frame.top), Pt(frame.width), Pt(frame.height)
