"""Cut a document into parts and passages."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from postdoc_lib.model.alignment import Paper, Part, Passage
from postdoc_lib.model.document import Document, Figure, Section
from postdoc_lib.model.roles import Role


def cut(document: Document, images: Mapping[Figure, bytes] | None = None) -> Paper:
    """Figures stand after the paragraph that first cites them."""
    parts = [Part("Title")]
    byline = (document.title, ", ".join(document.authors), *document.affiliations)
    passages = [Passage(tuple(filter(None, byline)), 0)]
    figures: dict[int, list[Figure]] = {}
    for figure in document.figures:
        figures.setdefault(_anchor(figure, document), []).append(figure)
    seen = 0
    for at, section in enumerate(document.sections):
        lead = _open(parts, section, document.roles[at])
        part = len(parts) - 1
        if not section.sentences:
            following = document.sentences[min(seen, len(document.sentences) - 1)]
            passages.append(Passage((section.heading,), part, following.page))
        for paragraph, group in groupby(section.sentences, attrgetter("paragraph")):
            sentences = list(group)
            texts = (*lead, *(sentence.text for sentence in sentences))
            passages.append(Passage(texts, part, sentences[0].page, paragraph))
            cited = (x for n in range(seen, seen + len(sentences)) for x in figures.get(n, ()))
            passages += [_figure(x, part, (images or {}).get(x, b"")) for x in cited]
            seen, lead = seen + len(sentences), ()
    if not document.has_pages:
        passages = [replace(passage, page=0) for passage in passages]
    return Paper(tuple(parts), tuple(passages))


def _open(parts: list[Part], section: Section, role: Role) -> tuple[str, ...]:
    """Add the section's part. A run-in heading gets none, and comes back as a first sentence."""
    if section.level > 1 and not section.number and parts[-1].number:
        return (f"{section.heading.rstrip('.:')}.",)
    chapter = parts[-1].chapter if section.level > 1 and len(parts) > 1 else len(parts)
    heading = section.heading or "Opening text"
    parts.append(Part(heading, section.number, section.level, role, chapter))
    return ()


def _figure(figure: Figure, part: int, image: bytes) -> Passage:
    caption = f"{figure.label}. {figure.caption}".strip()
    return Passage((caption,), part, figure.page, None, figure.label, figure.inner_text, image)


def _anchor(figure: Figure, document: Document) -> int:
    """The nearest sentence that cites it; an introduction often cites one from pages away."""
    sentences = document.sentences
    if figure.cited_by and figure.kind != "equation":
        return min(figure.cited_by, key=lambda at: max(abs(sentences[at].page - figure.page), 1))

    if figure.follows is not None:
        return figure.follows

    def distance(at: int) -> tuple[int, float]:
        pages, box = abs(sentences[at].page - figure.page), figure.box
        if pages or not box or not sentences[at].boxes:
            return pages, 0
        line = sentences[at].boxes[-1]
        apart = max(line.left - box.right, box.left - line.right, 0)
        return 0, abs(box.top - line.bottom) + 50 * apart

    return min(range(len(sentences)), key=distance)
