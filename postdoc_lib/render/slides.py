"""Pages as PowerPoint slides of native, editable shapes."""

import io
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Length, Pt

from postdoc_lib.model.page import INCH, Frame, Image, Page, Paragraph, QrCode, Run, Shape, Text
from postdoc_lib.render.pictures import qr_picture, rasterize
from postdoc_lib.render.typesetter import OFFICE_FONTS

LONGEST_SIDE = 56 * INCH
PRINT_PPI = 150
_MOST_PIXELS = 6000  # a side; bounds the memory that a wall-sized sheet takes
_BLANK_LAYOUT = 6
BASELINES = {-1: -25000, 0: 0, 1: 30000}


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
        slide.shapes.turbo_add_enabled = True  # or each new shape scans all the others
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
        pixels = round(max(item.frame.width, item.frame.height) / scale / INCH * PRINT_PPI)
        content, alt = rasterize(folder / item.file, min(pixels + 1, _MOST_PIXELS)), item.alt
    picture = shapes.add_picture(io.BytesIO(content), *_box(item.frame))
    picture.element.nvPicPr.cNvPr.set("descr", alt)


def _add_text(shapes: Any, item: Text) -> None:
    shape = shapes.add_textbox(*_box(item.frame))
    shape.name = item.role.capitalize()
    box = shape.text_frame
    box.word_wrap, box.auto_size = True, MSO_AUTO_SIZE.NONE
    box.margin_left = box.margin_top = box.margin_right = box.margin_bottom = 0
    # python-pptx has no interface for bullets or scripts, and sets one attribute at a time.
    paragraphs = "".join(_paragraph(at, lines, item) for at, lines in enumerate(item.paragraphs))
    body = shape.element.txBody
    body.remove(body.p_lst[0])
    body.extend(parse_xml(f"<a:txBody {nsdecls('a')}>{paragraphs}</a:txBody>"))


def _paragraph(at: int, lines: Paragraph, item: Text) -> str:
    """Joins the lines again, so that the text reflows when it is edited."""
    indent, align = Pt(item.size * item.indent), "ctr" if item.centered else "l"
    bullet = item.bullet_color and (
        f'<a:buClr>{_color(item.bullet_color)}</a:buClr><a:buFont typeface="Arial"/>'
        '<a:buChar char="•"/>'
    )
    runs = groupby((run for line in lines for run in line.runs), lambda run: replace(run, text=""))
    return (
        f'<a:p><a:pPr marL="{indent}" indent="{-indent}" algn="{align}">'
        f'<a:lnSpc><a:spcPts val="{round(100 * item.size * item.leading)}"/></a:lnSpc>'
        f'<a:spcBef><a:spcPts val="{round(100 * item.size * item.gap * (at > 0))}"/></a:spcBef>'
        f"{bullet or ''}</a:pPr>"
        + "".join(_run("".join(run.text for run in same), style, item) for style, same in runs)
        + "</a:p>"
    )


def _run(text: str, style: Run, item: Text) -> str:
    size = item.size * (1 if style.script else style.scale)  # slide programs shrink scripts
    return (
        f'<a:r><a:rPr sz="{round(100 * size)}" b="{style.bold:d}" i="{style.italic:d}" '
        f'baseline="{BASELINES[style.script]}"><a:solidFill>{_color(style.color)}</a:solidFill>'
        f'<a:latin typeface="{OFFICE_FONTS[item.font]}"/></a:rPr><a:t>{escape(text)}</a:t></a:r>'
    )


def _color(color: str) -> str:
    return f'<a:srgbClr val="{_rgb(color)}"/>'


def _fill(fill: Any, color: str) -> None:
    fill.solid()
    fill.fore_color.rgb = _rgb(color)


def _rgb(color: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(color.removeprefix("#")))


def _box(frame: Frame) -> tuple[Length, Length, Length, Length]:
    return Pt(frame.left), Pt(frame.top), Pt(frame.width), Pt(frame.height)
