"""A poster's text as styled, measured paragraphs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from postdoc_lib.design.parts.maths import maths_runs
from postdoc_lib.design.parts.prose import NO_BREAK, Prose, Runs, printable, typeset
from postdoc_lib.design.theme import CardColors, Theme
from postdoc_lib.model.markup import Span, parse, plain
from postdoc_lib.model.page import Measure, Run
from postdoc_lib.model.phrases import label_of, whereabouts
from postdoc_lib.model.poster import Bullet, Number, Panel, Picture, Poster, Source

# The smallest caption over the smallest body size, so that references are never too small.
_REFERENCE_SCALE = 0.77
# A name or slogan before a colon.
_TITLE_LEAD = re.compile(r"[^:$*]{1,50}: ")
_FINDING = re.compile(r"\d[\d.,–-]* ?(%|×|x\b|-fold|times\b)")
_SEPARATOR = f"{NO_BREAK}{NO_BREAK}·{NO_BREAK} "
_SPECIMEN = "We measure how the results of this method change when there is more noise in the data"


class Wording:
    def __init__(self, poster: Poster, theme: Theme, measure: Measure) -> None:
        self._theme, self._measure, self._language = theme, measure, poster.language
        lead, rest = self._title(printable(poster.title))
        display = [lead + rest, lead, rest, self._takeaway(poster)]
        body = [
            _runs(Run(_listed(poster.authors, ", "), theme.header.text)),
            _runs(Run(_listed(poster.affiliations, _SEPARATOR), theme.header.detail)),
            self._footer(poster.abbreviations),
            _runs(Run(_SPECIMEN, theme.ink)),
        ]
        for at, panel in enumerate(poster.panels, start=1):
            display += [self._heading(panel), self._badge(panel, at)]
            display += [self._value(panel, number) for number in panel.numbers]
            body += [self._bullet(panel, bullet) for bullet in panel.bullets]
            body += [*map(self._caption, panel.figures), *map(self._label, panel.numbers)]
        self._display = typeset(display, theme.display_font, measure)
        self._body = typeset(body, theme.font, measure)
        self.title, *self.title_parts, self.takeaway = (self._display[r] for r in display[:4])
        self.authors, self.affiliations, self.footer, specimen = (self._body[r] for r in body[:4])
        self.character_ems = specimen.ems / len(_SPECIMEN)

    def colors(self, panel: Panel) -> CardColors:
        return self._theme.highlight if panel.highlight else self._theme.card

    def heading(self, panel: Panel) -> Prose:
        return self._display[self._heading(panel)]

    def badge(self, panel: Panel, number: int) -> Prose:
        runs = self._badge(panel, number)
        return typeset([runs], self._theme.display_font, self._measure)[runs]

    def bullet(self, panel: Panel, bullet: Bullet) -> Prose:
        return self._body[self._bullet(panel, bullet)]

    def caption(self, picture: Picture) -> Prose:
        return self._body[self._caption(picture)]

    def value_and_label(self, panel: Panel, number: Number) -> tuple[Prose, Prose]:
        return self._display[self._value(panel, number)], self._body[self._label(number)]

    def glossary(self, abbreviations: Mapping[str, str]) -> Prose:
        runs = self._footer(abbreviations)
        return typeset([runs], self._theme.font, self._measure)[runs]

    def _title(self, title: str) -> tuple[Runs, Runs]:
        colors = self._theme.header
        lead = match[0] if (match := _TITLE_LEAD.match(title)) else ""
        rest = marked(title.removeprefix(lead), Run("", colors.text, bold=True), colors.accent)
        return _runs(Run(lead, colors.accent, bold=True)), rest

    def _takeaway(self, poster: Poster) -> Runs:
        colors = self._theme.banner
        finding = match[0] if (match := _FINDING.search(poster.takeaway)) else ""
        runs = marked(poster.takeaway, Run("", colors.text, bold=True), colors.accent, finding)
        return runs and runs + self._reference([poster.takeaway_source], colors.detail, 0.55)

    def _heading(self, panel: Panel) -> Runs:
        color = self.colors(panel).heading
        return marked(panel.heading, Run("", color, bold=True), color)

    def _badge(self, panel: Panel, number: int) -> Runs:
        return (Run(str(number), self.colors(panel).number, bold=True),)

    def _bullet(self, panel: Panel, bullet: Bullet) -> Runs:
        theme, sources = self._theme, [bullet.source, *(bullet.more_sources or ())]
        runs = marked(bullet.text, Run("", theme.ink), self.colors(panel).emphasis, bullet.bold)
        return runs + self._reference(sources, theme.muted, _REFERENCE_SCALE)

    def _value(self, panel: Panel, number: Number) -> Runs:
        color = self.colors(panel).emphasis
        return marked(number.value, Run("", color, bold=True), color)

    def _label(self, number: Number) -> Runs:
        runs = marked(number.label, Run("", self._theme.ink), self._theme.ink)
        return runs + self._reference([number.source], self._theme.muted, _REFERENCE_SCALE)

    def _caption(self, picture: Picture) -> Runs:
        caption = marked(picture.caption, Run("", self._theme.ink), self._theme.ink)
        place = label_of(picture, self._language), whereabouts([picture], self._language)
        origin = printable(", ".join(filter(None, place))).replace(" ", NO_BREAK)
        space = " " if caption and origin else ""
        return caption + _runs(Run(space + origin, self._theme.muted))

    def _reference(self, sources: Sequence[Source | None], color: str, scale: float) -> Runs:
        place = printable(whereabouts(sources, self._language))
        return (Run(f"  {place}".replace(" ", NO_BREAK), color, scale=scale),) if place else ()

    def _footer(self, abbreviations: Mapping[str, str]) -> Runs:
        runs, muted = [], self._theme.muted
        for at, (short, long) in enumerate(abbreviations.items()):
            runs.append(Run(_SEPARATOR if at else "", muted))
            runs.append(Run(printable(short), self._theme.ink, bold=True))
            runs.append(Run(NO_BREAK + printable(long), muted))
        return _runs(*runs)


def marked(text: str, style: Run, emphasis: str, phrase: str = "") -> Runs:
    """The text's markup as runs. The first occurrence of `phrase` is emphasised as well."""
    spans, phrase = parse(printable(text)), plain(printable(phrase))
    for at, span in enumerate(spans):
        if phrase and phrase in span.text and not (span.bold or span.maths):
            before, _, after = span.text.partition(phrase)
            spans[at : at + 1] = Span(before), Span(phrase, bold=True), Span(after)
            break
    runs: list[Run] = []
    for span in spans:
        own = replace(style, color=emphasis, bold=True) if span.bold else style
        runs += maths_runs(span.text, own) if span.maths else [replace(own, text=span.text)]
    return _runs(*runs)


def _listed(names: Sequence[str], separator: str) -> str:
    """Lines break between names, unless a name is long."""
    shown = filter(None, map(printable, names))
    return separator.join(n.replace(" ", NO_BREAK) if len(n) <= 32 else n for n in shown)


def _runs(*runs: Run) -> Runs:
    return tuple(run for run in runs if run.text)
