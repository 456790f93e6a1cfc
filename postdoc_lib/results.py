"""What the Python calls return. Each shows itself in a notebook and prints as its command does."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from postdoc_lib.model.document import Document, Figure, Sentence

if TYPE_CHECKING:
    from postdoc_lib.model.page import Page
    from postdoc_lib.model.poster import Poster
    from postdoc_lib.model.talk import Talk

POSTER_FILES = ("poster.yaml", "poster.pptx", "poster.pdf", "poster.png")


@dataclass(frozen=True, repr=False)
class Reading(Document):
    """A document, as `postdoc read` gives it."""

    def as_dict(self) -> dict[str, object]:
        return {
            "title": self.title,
            "authors": list(self.authors),
            "affiliations": list(self.affiliations),
            "language": self.language,
            "abstract": self.abstract,
            "sections": [
                {
                    "heading": section.heading,
                    "number": section.number,
                    "level": section.level,
                    "sentences": [_sentence_entry(sentence) for sentence in section.sentences],
                }
                for section in self.sections
            ],
            "figures": [_figure_entry(figure) for figure in self.figures],
        }

    def __repr__(self) -> str:
        lines = [self.title, ", ".join(self.authors), *self.affiliations]
        for section in self.sections:
            lines += ["", f"{section.number} {section.heading}".strip(), *_lines(section.sentences)]
        return "\n".join([*lines, "", *_lines(self.figures), *self.notes])

    def _repr_html_(self) -> str:
        groups = [(one.heading, one.level, _lines(one.sentences)) for one in self.sections]
        folded = "".join(
            f'<details style="margin-left: {level - 1}em"><summary>{escape(heading)} '
            f"({len(lines)})</summary>{_html_list(lines)}</details>"
            for heading, level, lines in [*groups, ("Figures", 1, _lines(self.figures))]
        )
        return _as_text(
            f"<b>{escape(self.title)}</b><p>{escape(', '.join(self.authors))}</p>{folded}"
        )


@dataclass(frozen=True, repr=False)
class Summary:
    """The selected sentences and figures in reading order, before any rewriting."""

    sentences: tuple[Sentence, ...]
    figures: tuple[Figure, ...]

    def as_dict(self) -> dict[str, object]:
        return {
            "sentences": [_sentence_entry(sentence) for sentence in self.sentences],
            "figures": [_figure_entry(figure) for figure in self.figures],
        }

    def __repr__(self) -> str:
        return "\n".join(_lines((*self.sentences, *self.figures)))

    def _repr_html_(self) -> str:
        return _as_text(_html_list(_lines((*self.sentences, *self.figures))))


class _BesideItsYaml:
    """Renderings take the name of the file that they were made from."""

    yaml: Path

    @property
    def pdf(self) -> Path:
        return self.yaml.with_suffix(".pdf")

    @property
    def pptx(self) -> Path:
        return self.yaml.with_suffix(".pptx")


@dataclass(frozen=True, repr=False)
class RenderedPoster(_BesideItsYaml):
    poster: "Poster"
    page: "Page"
    yaml: Path
    notes: tuple[str, ...] = ()
    """What to know before printing, such as the scale of the PPTX."""

    @property
    def png(self) -> Path:
        return self.yaml.with_suffix(".png")

    def __repr__(self) -> str:
        return "\n".join([*map(str, (self.pdf, self.pptx, self.png, self.yaml)), *self.notes])

    def _repr_html_(self) -> str:
        picture = b64encode(self.png.read_bytes()).decode()
        return _as_text(
            f'<img src="data:image/png;base64,{picture}" alt="{escape(self.poster.title)}" '
            f'style="max-width: 100%">{_html_list(self.notes)}'
        )


@dataclass(frozen=True, repr=False)
class RenderedTalk(_BesideItsYaml):
    talk: "Talk"
    yaml: Path
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return "\n".join([*map(str, (self.pptx, self.pdf, self.yaml)), *self.notes])

    def _repr_html_(self) -> str:
        from pypdfium2 import PdfDocument

        pictures = []
        with PdfDocument(self.pdf) as pdf:
            for number, page in enumerate(pdf, start=1):
                page.render(0.6).to_pil().save(buffer := BytesIO(), "JPEG", quality=80)
                pictures.append(
                    f'<img src="data:image/jpeg;base64,{b64encode(buffer.getvalue()).decode()}" '
                    f'alt="Slide {number}" style="width: 32%; margin: 2px; border: 1px solid #ccc">'
                )
        return _as_text("".join(pictures) + _html_list(self.notes))


def _sentence_entry(sentence: Sentence) -> dict[str, object]:
    return {"text": sentence.text, "page": sentence.page}


def _figure_entry(figure: Figure) -> dict[str, object]:
    return {key: getattr(figure, key) for key in ("kind", "label", "caption", "page")}


def _lines(items: Iterable[Sentence | Figure]) -> list[str]:
    return [
        f"[p. {item.page}] "
        * bool(item.boxes if isinstance(item, Sentence) else item.follows is None)
        + (item.text if isinstance(item, Sentence) else f"{item.label}. {item.caption}".strip())
        for item in items
    ]


def _html_list(lines: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"


def _as_text(html: str) -> str:
    """Jupyter would otherwise set whatever lies between two dollar signs as maths."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
