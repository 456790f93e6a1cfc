"""Read the slides of a PPTX: titles, text boxes, groups, tables, charts and pictures."""

import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml.ns import qn
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.deck import Deck, Frame, Slide
from postdoc_lib.read.opening import MAX_BYTES, MAX_PAGES

_FURNITURE = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
_TITLE_BAND = 0.25
_TITLE_WORDS = 25
# PowerPoint wraps every shape that holds a formula in this, and python-pptx passes it over.
_ALTERNATIVE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"


def read_pptx(path: Path) -> Deck:
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > 2 * MAX_BYTES:
            raise PostDocError(f"{path}: unpacks to over {2 * MAX_BYTES // 10**6:,} MB")
        with path.open("rb") as file:
            deck = Presentation(file)
        if len(deck.slides) > MAX_PAGES:
            raise PostDocError(f"{path}: is over the limit of {MAX_PAGES:,} slides")
        size = (deck.slide_width or 9_144_000, deck.slide_height or 6_858_000)
        return tuple(_slide(slide, size) for slide in deck.slides)
    except PostDocError:
        raise
    except Exception as error:  # Damage surfaces as zip, XML, key, value and attribute errors.
        raise PostDocError(f"{path}: not a PPTX, or a damaged one") from error


def _slide(slide: Any, size: tuple[int, int]) -> Slide:
    for wrapper in list(slide.element.cSld.iter(_ALTERNATIVE)):
        for shape in wrapper[0].findall(qn("p:sp")) if len(wrapper) else ():
            wrapper.addprevious(shape)
    shapes = [shape for shape in slide.shapes if not _is_furniture(shape)]
    title = _title(slide, shapes, size)
    return Slide(
        " ".join(_lines([title])) if title else "",
        tuple(_lines(shape for shape in shapes if shape != title)),
        tuple(_frame(shape, size) for shape in shapes if _is_picture(shape)),
    )


def _is_furniture(shape: Any) -> bool:
    return bool(shape.is_placeholder and shape.placeholder_format.type in _FURNITURE)


def _is_picture(shape: Any) -> bool:
    return isinstance(shape, Picture | GraphicFrame | GroupShape)


def _title(slide: Any, shapes: list[Any], size: tuple[int, int]) -> Any:
    """The title placeholder, or else the largest short text near the top."""
    if (title := slide.shapes.title) is not None and any(_lines([title])):
        return title
    texts = [shape for shape in shapes if shape.has_text_frame]
    short = [shape for shape in texts if 0 < len(shape.text_frame.text.split()) <= _TITLE_WORDS]
    high = [shape for shape in short if (shape.top or 0) < _TITLE_BAND * size[1]]
    candidates = high or (short if len(texts) <= 4 else [])
    return max(candidates, key=lambda shape: (_type_size(shape), -(shape.top or 0)), default=None)


def _type_size(shape: Any) -> int:
    return max(map(int, shape.element.xpath(".//a:rPr/@sz")), default=1800)


def _lines(shapes: Iterable[Any]) -> Iterator[str]:
    texts = (" ".join(text.split()) for shape in shapes for text in _texts(shape))
    return filter(None, texts)


def _texts(shape: Any) -> Iterable[str]:
    if isinstance(shape, GroupShape):
        return _lines(shape.shapes)
    if shape.has_text_frame:
        return (paragraph.text for paragraph in shape.text_frame.paragraphs)
    if isinstance(shape, GraphicFrame) and shape.has_table:
        return (" ".join(cell.text for cell in row.cells) for row in shape.table.rows)
    if isinstance(shape, GraphicFrame) and shape.has_chart:
        return dict.fromkeys(shape.chart.element.xpath(".//a:t/text() | .//c:strCache//c:v/text()"))
    # A picture's alternative text, unless it is only the name of the file.
    return [text for text in shape.element.xpath(".//p:cNvPr/@descr") if len(text.split()) > 2]


def _frame(shape: Any, size: tuple[int, int]) -> Frame:
    left, top = (shape.left or 0) / size[0], (shape.top or 0) / size[1]
    return left, top, left + (shape.width or 0) / size[0], top + (shape.height or 0) / size[1]
