"""Turn python-pptx's plain presentation into one whose master and layouts carry our theme."""

import re
from dataclasses import replace
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.shapes import PP_PLACEHOLDER as PH
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from postdoc_lib.model.page import Frame, Shape
from postdoc_lib.model.talk import Kind, Layout, Master, Slot
from postdoc_lib.render.talk.template import BODIES, TITLES, slots
from postdoc_lib.render.typesetter import OFFICE_FONTS

_KEPT: dict[str, Kind] = {
    "Title Slide": "title",
    "Title and Content": "content",
    "Section Header": "section",
    "Two Content": "content",
    "Title Only": "content",
}
_ANCHORS = {0.0: "t", 1.0: "b"}


def themed_deck(master: Master) -> Any:
    deck, content = Presentation(), master.layouts["content"]
    deck.slide_width, deck.slide_height = Pt(master.width), Pt(master.height)
    deck.element.sldSz.attrib.pop("type")
    _set_scheme(deck.slide_master, master)
    _style(deck.slide_master, content, master, is_list=True)
    for layout in list(deck.slide_layouts):
        if kind := _KEPT.get(layout.name):
            _style(layout, master.layouts[kind], master, is_list=kind == "content")
            for at, shape in enumerate(master.layouts[kind].trim):
                layout.shapes.element.append(_rectangle(shape, 100 + at))
        else:
            deck.slide_layouts.remove(layout)
    return deck


def move(shape: Any, frame: Frame) -> None:
    shape.left, shape.top, shape.width, shape.height = map(
        Pt, (frame.left, frame.top, frame.width, frame.height)
    )


def _set_scheme(slide_master: Any, master: Master) -> None:
    """So that what the user adds later takes the deck's colours and fonts."""
    content, part = (
        master.layouts["content"],
        slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME),
    )
    colors = {
        "dk1": content.body.color,
        "lt1": content.background,
        "dk2": master.footer.color,
        "accent1": master.accent,
    }
    xml = part.blob.decode()
    for name, color in colors.items():
        xml = re.sub(rf"(?s)(<a:{name}>).*?(</a:{name}>)", rf"\1{_color(color)}\2", xml)
    for name, slot in (("major", content.title), ("minor", content.body)):
        xml = re.sub(
            rf'(<a:{name}Font>\s*<a:latin typeface=")[^"]*', rf"\1{OFFICE_FONTS[slot.font]}", xml
        )
    part._blob = xml.encode()


def _style(holder: Any, layout: Layout, master: Master, is_list: bool) -> None:
    holder.background.fill.solid()
    holder.background.fill.fore_color.rgb = RGBColor.from_string(layout.background[1:])
    bodies = sorted(slots(holder, *BODIES), key=lambda one: one.left)
    whole, gutter = layout.body.frame, layout.body.size
    for at, body in enumerate(bodies):
        width = (whole.width + gutter) / len(bodies)
        frame = replace(whole, left=whole.left + at * width, width=width - gutter)
        _shape_slot(body, replace(layout.body, frame=frame), master, is_list)
    # Looked up by type alone: once the master's are gone, a layout's have no size to go by.
    singles = dict.fromkeys(TITLES, layout.title)
    singles |= {PH.FOOTER: master.footer, PH.SLIDE_NUMBER: master.number}
    for one in list(holder.placeholders):
        if slot := singles.get(one.placeholder_format.type):
            _shape_slot(one, slot, master, is_list=False)
        elif one.placeholder_format.type is PH.DATE:
            one.element.getparent().remove(one.element)


def _shape_slot(placeholder: Any, slot: Slot, master: Master, is_list: bool) -> None:
    move(placeholder, slot.frame)
    indent, gap = (Pt(slot.size * master.indent), master.gap) if is_list else (0, master.gap / 2)
    bullet = '<a:buClr><a:schemeClr val="accent1"/></a:buClr>' if is_list else "<a:buNone/>"
    styled = parse_xml(
        f'<a:txBody {nsdecls("a")}><a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" '
        f'anchor="{_ANCHORS[slot.anchor]}"><a:noAutofit/></a:bodyPr><a:lstStyle>'
        f'<a:lvl1pPr marL="{indent}" indent="{-indent}" algn="{"ctr" if slot.centered else "l"}">'
        f"{spacing(slot.size * gap * (not slot.bold))}{bullet}"
        f'<a:defRPr sz="{round(100 * slot.size)}" b="{slot.bold:d}" cap="none">'
        f"<a:solidFill>{_color(slot.color)}</a:solidFill></a:defRPr></a:lvl1pPr></a:lstStyle></a:txBody>"
    )
    placeholder.element.txBody[:2] = list(styled)


def spacing(gap: float) -> str:
    """Single lines, and so many points between paragraphs."""
    return (
        '<a:lnSpc><a:spcPct val="100000"/></a:lnSpc><a:spcBef><a:spcPts val="0"/></a:spcBef>'
        f'<a:spcAft><a:spcPts val="{round(100 * gap)}"/></a:spcAft>'
    )


def _rectangle(shape: Shape, number: int) -> Any:
    """python-pptx adds shapes only to slides."""
    box = shape.frame
    return parse_xml(
        f'<p:sp {nsdecls("p", "a")}><p:nvSpPr><p:cNvPr id="{number}" name="Rule"/><p:cNvSpPr/>'
        f'<p:nvPr userDrawn="1"/></p:nvSpPr><p:spPr><a:xfrm>'
        f'<a:off x="{Pt(box.left)}" y="{Pt(box.top)}"/>'
        f'<a:ext cx="{Pt(box.width)}" cy="{Pt(box.height)}"/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
        f"<a:solidFill>{_color(shape.fill)}</a:solidFill></p:spPr></p:sp>"
    )


def _color(color: str) -> str:
    return f'<a:srgbClr val="{color[1:]}"/>'
