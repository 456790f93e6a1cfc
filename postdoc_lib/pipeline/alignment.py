"""Read a paper and a deck, embed both, and align them."""

import io
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from PIL.Image import Image

from postdoc_lib.align import align, cut, report, view
from postdoc_lib.embed import encoder_for, minilm
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.alignment import Alignment, Paper
from postdoc_lib.model.deck import Deck
from postdoc_lib.model.document import Document, Figure
from postdoc_lib.pipeline.workers import helping, open_in
from postdoc_lib.read import read_any
from postdoc_lib.read.decks import read_deck
from postdoc_lib.read.floats.crops import figure_image, page_image
from postdoc_lib.read.language import detect_language
from postdoc_lib.store.folder import staged

_PIXELS_A_POINT = 1.5
_MOST_PIXELS, _FIGURE_PIXELS = 4000, 700
_MOST_NAMED = 12
_WORDIEST_SLIDE = 200


@dataclass(frozen=True, repr=False)
class AlignedDeck:
    """Prints as the command does, and shows the page in a notebook."""

    paper: Paper
    deck: Deck
    alignment: Alignment
    folder: Path

    @property
    def csv(self) -> Path:
        return self.folder / "alignment.csv"

    @property
    def html(self) -> Path:
        return self.folder / "alignment.html"

    @property
    def rows(self) -> list[report.Row]:
        return report.rows(self.paper, self.deck, self.alignment)

    @property
    def left_out(self) -> list[str]:
        """The sections that no slide is about."""
        return [self.paper.parts[at].name for at in report.left_out(self.paper, self.alignment)]

    def __repr__(self) -> str:
        lines, names = (
            [str(self.csv), str(self.html), report.verdict(self.alignment)],
            self.left_out,
        )
        if names and self.alignment.is_related:
            more = f"; and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
            lines.append(f"The talk leaves out: {'; '.join(names[:_MOST_NAMED])}{more}")
        if not any(slide.image for slide in self.deck):
            lines.append("Slides are shown as text: only a working LibreOffice can draw a PPTX.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return view.in_frame(view.as_html(self.paper, self.deck, self.alignment))


def align_deck(
    paper: str | Path,
    deck: str | Path,
    out: str | Path | None = None,
    *,
    force: bool = False,
    helper: Executor | None = None,
) -> AlignedDeck:
    """Write alignment.csv and alignment.html into `out`, by default DECK-alignment."""
    with helping(Path(paper), helper) as elsewhere:
        reading = open_in(elsewhere, read_paper, Path(paper))
        minilm.load_model()
        text = reading.result()
    with helping(Path(deck), helper) as elsewhere:
        slides = open_in(elsewhere, read_deck, Path(deck)).result()
    if _look_swapped(text, slides):
        raise PostDocError(f"{paper}: looks like the deck, and {deck} like the paper; swap them")
    folder = Path(out or f"{Path(deck).stem}-alignment")
    encode = encoder_for(detect_language(text.sentences))
    result = AlignedDeck(text, slides, align(text, slides, encode), folder)
    with staged(folder, force) as stage:
        (stage / result.csv.name).write_bytes(report.as_csv(result.rows).encode())
        (stage / result.html.name).write_bytes(
            view.as_html(text, slides, result.alignment).encode()
        )
    return result


def read_paper(path: Path) -> Paper:
    document = read_any(path)
    return cut(document, _figure_images(path, document))


def _look_swapped(paper: Paper, deck: Deck) -> bool:
    pages = max(1, *(passage.page for passage in paper.passages))
    words_a_page = sum(len(sentence.split()) for sentence in paper.sentences) / pages
    words_a_slide = sum(len(slide.text.split()) for slide in deck) / len(deck)
    return words_a_slide > max(_WORDIEST_SLIDE, 2 * words_a_page)


def _figure_images(path: Path, document: Document) -> dict[Figure, bytes]:
    if not document.has_pages:
        return {x: _jpeg(figure_image(path, x, _FIGURE_PIXELS)) for x in document.figures if x.box}
    images = {}
    boxes = sorted(((x, x.box) for x in document.figures if x.box), key=lambda pair: pair[1].page)
    for number, group in groupby(boxes, lambda pair: pair[1].page):
        figures = list(group)
        extent = max(max(box.right, box.bottom) for _, box in figures)
        scale = min(_PIXELS_A_POINT, _MOST_PIXELS / extent)
        page = page_image(path, number, scale).convert("RGB")
        for figure, box in figures:
            crop = box.left * scale, box.top * scale, box.right * scale + 1, box.bottom * scale + 1
            images[figure] = _jpeg(page.crop(crop))
    return images


def _jpeg(picture: Image) -> bytes:
    picture.save(file := io.BytesIO(), "JPEG", quality=85)
    return file.getvalue()
