"""Read the slides of a PDF, a page each, without the theme's headers and footers."""

import io
import re
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.deck import Deck, Frame, Slide
from postdoc_lib.read.opening import open_pdf
from postdoc_lib.read.pages.characters import UNMAPPED
from postdoc_lib.read.pages.glyphs import read_spans
from postdoc_lib.read.pages.layout import Line
from postdoc_lib.read.pages.lines import join_lines

_IMAGE_PIXELS = 800
_MARGIN = 0.11
_TITLE_BAND = 0.27
_LEAST_PICTURE = 0.03


@dataclass(frozen=True)
class _Page:
    lines: list[Line]
    askew: str
    height: float
    pictures: tuple[Frame, ...]
    image: bytes

    def in_margin(self, line: Line) -> bool:
        return not _MARGIN < line.middle / self.height < 1 - _MARGIN


def read_pdf_deck(path: Path) -> Deck:
    with closing(open_pdf(path)) as pdf:
        try:
            pages = [_read_page(source, number) for number, source in enumerate(pdf, 1)]
        except pdfium.PdfiumError as error:
            raise PostDocError(f"{path}: the PDF is damaged") from error
    sizes: Counter[float] = Counter()
    repeats: Counter[tuple[str, int]] = Counter()
    for page in pages:
        repeats.update({_signature(line) for line in page.lines if page.in_margin(line)})
        for line in page.lines:
            sizes[line.size] += 0 if page.in_margin(line) else len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    recurring = {line for line, count in repeats.items() if count >= max(3, 0.4 * len(pages))}
    return tuple(_slide(page, body, recurring) for page in pages)


def _read_page(source: pdfium.PdfPage, number: int) -> _Page:
    with closing(source):
        spans, askew, turns = read_spans(source)
        width, height = source.get_size()[:: -1 if turns % 2 else 1]
        # Beamer hides the later steps of a slide by moving them off the page.
        shown = [s for s in spans if 0 < s.baseline < height and s.right > 0 and s.left < width]
        labels = [s.text for s in askew if 0 < s.middle < height and 0 < s.centre < width]
        jpeg = io.BytesIO()
        bitmap = source.render(scale=_IMAGE_PIXELS / max(width, height), rev_byteorder=True)
        bitmap.to_pil().save(jpeg, "JPEG", quality=80)
        lines = join_lines(shown, number)
        return _Page(lines, " ".join(labels), height, _pictures(source), jpeg.getvalue())


def _pictures(source: pdfium.PdfPage) -> tuple[Frame, ...]:
    """Bitmaps and included drawings, but not icons or backgrounds."""
    x, y, right, top = source.get_bbox()
    width, height = right - x, top - y
    frames = []
    for one in source.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM], max_depth=1):
        left, lower, right, upper = one.get_bounds()
        frame = (
            (left - x) / width,
            (top - upper) / height,
            (right - x) / width,
            (top - lower) / height,
        )
        on_page = 0 < frame[0] + frame[2] < 2 and 0 < frame[1] + frame[3] < 2
        if on_page and _LEAST_PICTURE < (frame[2] - frame[0]) * (frame[3] - frame[1]) < 0.95:
            frames.append(frame)
    return tuple(frames)


def _signature(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text), round(line.baseline / 4)


def _slide(page: _Page, body: float, recurring: set[tuple[str, int]]) -> Slide:
    def is_furniture(line: Line) -> bool:
        # Navigation bars change from slide to slide, but are always tiny.
        repeated = _signature(line) in recurring and line.size <= body
        tiny = line.size < 0.68 * body and line.middle < page.height / 2
        return page.in_margin(line) and (repeated or tiny or line.text.isdigit())

    lines = [line for line in page.lines if not is_furniture(line)]
    title = _title(lines, page.height, body)
    texts = [*(line.text for line in lines if line not in title), page.askew]
    return Slide(
        _clean(" ".join(line.text for line in title)),
        tuple(filter(None, map(_clean, texts))),
        page.pictures,
        page.image,
    )


def _title(lines: list[Line], height: float, body: float) -> list[Line]:
    """The largest type near the top, or anywhere on a title or divider slide."""
    worded = [line for line in lines if re.match(r"(?![•◦▪▶▸■]).*[^\W\d_]{2}", line.text)]
    high = [line for line in worded if line.middle < _TITLE_BAND * height]
    high = [line for line in high if line.size >= 0.9 * body]
    candidates = high or [line for line in worded if line.size > 1.1 * body or len(worded) < 3]
    if not candidates:
        return []
    largest = max(line.size for line in candidates)
    first = min((x for x in candidates if x.size > 0.9 * largest), key=lambda line: line.top)
    alike = [line for line in lines if abs(line.size - first.size) < 0.07 * first.size]
    title, reach = [first], 1.5 if high else 2.5
    for line in sorted(alike, key=lambda line: (round(line.baseline), line.left)):
        step = (line.baseline - title[-1].baseline) / first.size
        same_style = line.font is first.font or step < 0.3
        if line is not first and -0.3 < step < reach and same_style and len(title) < 3:
            title.append(line)
    return sorted(title, key=lambda line: (round(line.baseline), line.left))


def _clean(text: str) -> str:
    return " ".join(text.replace(UNMAPPED, " ").split())
