"""Fit a talk to its slides, place every box, and give the slides as pages."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from postdoc_lib.design.parts.prose import printable
from postdoc_lib.design.slides.figures import arrange, caption_of, caption_slot
from postdoc_lib.design.slides.master import in_template, themed
from postdoc_lib.design.slides.setting import Setter, as_bullets, excess
from postdoc_lib.design.theme import load_theme
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.color import WHITE
from postdoc_lib.model.markup import escape, plain
from postdoc_lib.model.page import Item, Measure, Page, Shape, Text
from postdoc_lib.model.phrases import label_of, say, whereabouts
from postdoc_lib.model.poster import Bullet, Source
from postdoc_lib.model.talk import Kind, PlacedSlide, Slide, Slot, Talk, Template

_TITLE_SHARES = (1.0, 0.92, 0.85, 0.78, 0.7, 0.64, 0.57, 0.5)
_BODY_SHARES = (1.0, 24 / 26, 22 / 26, 20 / 26, 18 / 26)
_BYLINE_SHARES = (1.0, 0.9, 0.8, 0.7, 0.6)
_LARGE_FIGURE = 0.75
"""Bullets give way until a figure has this share of the height that it would have alone."""
_MAX_AUTHORS, _MAX_AFFILIATIONS = 12, 4


class SlideDesigner:
    def __init__(
        self, talk: Talk, measure: Measure, folder: Path, template: Template | None = None
    ) -> None:
        """A theme file is looked for in `folder`."""
        master = themed(load_theme(talk.theme, talk.accent, talk.font, folder))
        self.master = in_template(master, template) if template else master
        self._setter = Setter(self.master, measure, template.stretch if template else 1.0)

    def fit(self, talk: Talk, merits: Mapping[Bullet, float], aspects: Mapping[str, float]) -> Talk:
        """Without the least valuable bullets of any slide that is too full."""
        self._prepare(talk)
        slides = []
        for slide in talk.slides:
            while len(slide.bullets) > (not slide.figures) and self._is_crowded(slide, aspects):
                worst = min(reversed(slide.bullets), key=lambda one: merits.get(one, 0))
                kept = tuple(one for one in slide.bullets if one is not worst)
                notes = "\n".join(filter(None, [slide.notes, *_quotes([worst], talk.language)]))
                slide = slide.model_copy(update={"bullets": kept, "notes": notes})
            slides.append(slide)
        return talk.model_copy(update={"slides": tuple(slides)})

    def place(self, talk: Talk, aspects: Mapping[str, float]) -> list[PlacedSlide]:
        self._prepare(talk)
        placed, footers = [], _footers(talk)
        numbers = as_bullets(*(str(at + 1) for at in range(len(footers))))
        self._setter.prepare(
            as_bullets(*(one for some in footers for one in some)) + numbers, self.master.footer
        )
        for at, slide in enumerate(talk.slides):
            try:
                one = self._place(slide, talk, aspects)
            except PostDocError as error:
                name = printable(plain(slide.title or talk.title))[:40]
                raise PostDocError(f"slide {at + 1} ({name!r}): {error}") from error
            if one.kind == "content":
                lines = (
                    self._setter.set([line], self.master.footer, "caption")
                    for line in as_bullets(*footers[at])
                )
                footer = next((text for text in lines if len(text.paragraphs[0]) == 1), None)
                number = self._setter.set([numbers[at]], self.master.number, "number")
                one = replace(one, footer=footer, number=number)
            placed.append(replace(one, notes=_notes(slide, talk.language)))
        return placed

    def page(self, slide: PlacedSlide, talk: Talk) -> Page:
        master, layout = self.master, self.master.layouts[slide.kind]
        title = slide.title.lowered(-excess(slide.title) * layout.title.anchor)
        plates = [Shape(one.frame.inset(-4), WHITE) for one in slide.pictures]
        texts = (title, slide.body, *slide.captions, slide.footer, slide.number)
        items: list[Item] = [*layout.trim, *plates, *slide.pictures, *filter(None, texts)]
        name, authors = printable(plain(talk.title)), tuple(map(printable, talk.authors))
        return Page(master.width, master.height, layout.background, tuple(items), name, authors)

    def _prepare(self, talk: Talk) -> None:
        content, prepare = self.master.layouts["content"], self._setter.prepare
        prepare(as_bullets(*(slide.title for slide in talk.slides)), content.title)
        prepare((one for slide in talk.slides for one in slide.bullets), content.body)
        captions = (caption_of(one) for slide in talk.slides for one in slide.figures)
        prepare(as_bullets(*captions), caption_slot(self.master))

    def _is_crowded(self, slide: Slide, aspects: Mapping[str, float]) -> bool:
        if not slide.figures:
            body = self.master.layouts["content"].body
            return excess(self._setter.set(slide.bullets, body, "body", _BODY_SHARES[:3])) > 0
        shared = arrange(slide.bullets, slide.figures, aspects, self._setter)
        alone = arrange((), slide.figures, aspects, self._setter)
        return not (shared and alone) or shared.height < _LARGE_FIGURE * alone.height

    def _place(self, slide: Slide, talk: Talk, aspects: Mapping[str, float]) -> PlacedSlide:
        kind: Kind = "title" if slide.kind == "title" else "content"
        kind = "section" if slide.kind == "section" else kind
        layout, is_cover = self.master.layouts[kind], kind == "title"
        heading = as_bullets(slide.title or (talk.title if is_cover else ""))
        title = _fitted(self._setter.set(heading, layout.title, "heading", _TITLE_SHARES), "title")
        if kind != "content":
            if slide.figures:
                raise PostDocError(f"a {kind} slide has no room for figures; remove its `kind`")
            return PlacedSlide(kind, title, self._byline(slide, talk, layout.body))
        if slide.figures:
            if not (found := arrange(slide.bullets, slide.figures, aspects, self._setter)):
                raise PostDocError("its text leaves no room for its figures; move or cut a bullet")
            return PlacedSlide(kind, title, found.body, found.pictures, found.captions)
        body = _fitted(self._setter.set(slide.bullets, layout.body, "body", _BODY_SHARES), "text")
        return PlacedSlide(kind, title, body if body.paragraphs else None)

    def _byline(self, slide: Slide, talk: Talk, slot: Slot) -> Text | None:
        """The fullest that fits: a long list of authors or affiliations gives way."""
        authors, places = list(talk.authors), " · ".join(talk.affiliations)
        few = ", ".join(authors[:_MAX_AUTHORS]) + " et al." * (len(authors) > _MAX_AUTHORS)
        first = authors[0] + " et al." * (len(authors) > 1) if authors else ""
        everyone = ", ".join(authors)
        options = (
            [(everyone, places), (everyone,), (few,), (first,)] if slide.kind == "title" else [()]
        )
        for lines in options:
            paragraphs = [*as_bullets(*map(escape, lines)), *slide.bullets]
            text = self._setter.set(paragraphs, slot, "byline", _BYLINE_SHARES)
            if excess(text) <= 0:
                break
        return _fitted(text, "text") if text.paragraphs else None


def _fitted(text: Text, name: str) -> Text:
    if (over := excess(text)) > 0:
        lines = -int(-over // (text.size * text.leading))
        raise PostDocError(f"its {name} is {lines} line{'s' * (lines > 1)} too long")
    return text


def _footers(talk: Talk) -> list[list[str]]:
    """For each slide, what its foot could say, from the most to the least."""
    footers, unexplained = [], dict(talk.abbreviations)
    for slide in talk.slides:
        origin = whereabouts([*_sources(slide.bullets), *slide.figures], talk.language)
        origin = origin and escape(f"{say('Paper', talk.language)}, {origin}")
        parts = list(filter(None, [slide.section, origin]))
        said = " ".join([slide.title, *(one.text for one in slide.bullets)]) if origin else ""
        for short in [one for one in unexplained if re.search(rf"\b{re.escape(one)}s?\b", said)]:
            long = unexplained.pop(short)
            if long.lower() not in said.lower():
                parts.append(escape(f"{short}: {long}"))
        footers.append([" | ".join(parts[:end]) for end in range(len(parts), 0, -1)])
    return footers


def _notes(slide: Slide, language: str) -> str:
    pictures = (one for one in slide.figures if one.page and one.label)
    lines: Sequence[str] = [
        *_quotes(slide.bullets, language),
        *(f"{whereabouts([one], language)}: {label_of(one, language)}" for one in pictures),
        *slide.notes.splitlines(),
    ]
    return "\n".join(dict.fromkeys(map(printable, lines)))


def _quotes(bullets: Sequence[Bullet], language: str) -> list[str]:
    return [f"{whereabouts([one], language)}: {one.quote}" for one in _sources(bullets)]


def _sources(bullets: Sequence[Bullet]) -> list[Source]:
    return [x for one in bullets for x in (one.source, *(one.more_sources or ())) if x]
