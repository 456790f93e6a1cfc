"""Open a user's PowerPoint file, and find the layouts and the room that it offers."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER as PH
from pptx.exc import PythonPptxError

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Frame
from postdoc_lib.model.talk import Kind, Template

TITLES, BODIES = (PH.TITLE, PH.CENTER_TITLE), (PH.OBJECT, PH.BODY, PH.SUBTITLE)
_EMU = 12700
_ABOUT_THE_FILE = ("/core-properties", "/thumbnail")
_MAX_BYTES = 300_000_000
_USUAL_INSETS = {"lIns": 91440, "tIns": 45720, "rIns": 91440, "bIns": 45720}
_SAFE_FONTS = re.compile(r"(Arial|Helvetica|Times New Roman|Liberation Sans)$")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, PythonPptxError, KeyError, ValueError, SyntaxError)


def open_template(path: Path) -> Any:
    """The presentation without its slides. A .potx differs from a .pptx only in a label."""
    relabelled = io.BytesIO()
    try:
        with zipfile.ZipFile(path) as source, zipfile.ZipFile(relabelled, "w") as target:
            if sum(one.file_size for one in source.infolist()) > _MAX_BYTES:
                raise PostDocError(f"{path}: too large for a template; delete its slides")
            for name in source.namelist():
                data = source.read(name)
                if name == "[Content_Types].xml":
                    data = data.replace(b"template.main+xml", b"presentation.main+xml")
                target.writestr(name, data)
        deck = Presentation(relabelled)
    except OSError as error:
        raise PostDocError(f"{path}: {error.strerror}") from error
    except (*_UNREADABLE, RuntimeError) as error:
        raise PostDocError(f"{path}: not a PowerPoint file (.pptx or .potx)") from error
    # Its preview shows an old slide, and python-pptx would write LibreOffice's properties twice.
    links = deck.part.package._rels
    for name in [key for key, one in links.items() if one.reltype.endswith(_ABOUT_THE_FILE)]:
        links.pop(name)
    for slide in deck.element.xpath("p:sldIdLst/p:sldId"):
        deck.part.rels.pop(slide.rId)
    # These list the slides that were there.
    stale = "p:sldIdLst/* | p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"
    for element in deck.element.xpath(stale):
        element.getparent().remove(element)
    if layout_for(deck, "content") is None or not deck.slide_height:
        raise PostDocError(f"{path}: has no layout with a title and a text placeholder")
    return deck


def measure_template(deck: Any) -> Template:
    def frames(kind: Kind) -> tuple[Frame, Frame]:
        layout = layout_for(deck, kind)
        return _room(slots(layout, *TITLES)[0]), _room(slots(layout, *BODIES)[0])

    content = layout_for(deck, "content")
    footer = next(map(_room, slots(content, PH.FOOTER)), None)
    kinds: tuple[Kind, ...] = ("title", "section", "content")
    size = deck.slide_width / _EMU, deck.slide_height / _EMU
    return Template(*size, {kind: frames(kind) for kind in kinds}, footer, _stretch(content))


def layout_for(deck: Any, kind: Kind, bodies: int = 1) -> Any:
    """The layout that is made for this kind of slide, or else the roomiest that will do."""

    def suitability(layout: Any) -> tuple[bool, bool, bool, float]:
        found, made_for = slots(layout, *BODIES), layout.element.get("type")
        is_cover = made_for == "title" or bool(slots(layout, PH.CENTER_TITLE, PH.SUBTITLE))
        is_divider = made_for == "secHead" or "section" in layout.name.lower()
        return (
            {"title": is_cover, "section": is_divider, "content": not (is_cover or is_divider)}[
                kind
            ],
            len(found) == bodies and (is_cover or kind == "content"),
            made_for in ("obj", "twoObj"),
            found[0].width * found[0].height,
        )

    usable = (
        layout
        for master in deck.slide_masters
        for layout in master.slide_layouts
        if slots(layout, *TITLES) and slots(layout, *BODIES)
    )
    return max(usable, key=suitability, default=None)


def slots(holder: Any, *types: PH) -> list[Any]:
    """The placeholders of these types on a layout or a slide, the largest first."""
    found = (
        one
        for one in holder.placeholders
        if one.placeholder_format.type in types
        and one.element.ph.get("orient") != "vert"
        and one.width
        and one.height
    )
    return sorted(found, key=lambda one: -one.width * one.height)


def _room(placeholder: Any) -> Frame:
    boxes = [box for one in _lineage(placeholder) for box in one.element.xpath(".//a:bodyPr")]
    left, top, right, bottom = (
        next((int(box.get(side)) for box in boxes if box.get(side)), usual)
        for side, usual in _USUAL_INSETS.items()
    )
    width, height = placeholder.width - left - right, placeholder.height - top - bottom
    return Frame(placeholder.left + left, placeholder.top + top, width, height).scaled(1 / _EMU)


def _lineage(placeholder: Any) -> Iterator[Any]:
    while placeholder is not None:
        yield placeholder
        placeholder = getattr(placeholder, "_base_placeholder", None)


def _stretch(layout: Any) -> float:
    """Most fonts get the room of a wide one, which is what stands in where they are missing."""
    master = layout.slide_master
    related = (
        one.target_part for one in master.part.rels.values() if one.reltype.endswith("theme")
    )
    xml = b"".join(part.blob for part in (*related, master.part, layout.part)).decode(
        errors="ignore"
    )
    fonts = re.findall(r'<a:latin typeface="([^"+]+)"', xml)
    capitals = 1.2 if 'cap="all"' in xml else 1.0
    return capitals * (1.0 if all(map(_SAFE_FONTS.match, fonts)) else 1.17)
