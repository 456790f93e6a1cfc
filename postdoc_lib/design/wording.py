"""A poster's text as styled, measured paragraphs."""

import re
from collections.abc import Mapping, Sequence

from postdoc_lib.design.prose import NO_BREAK, Prose, Runs, printable, typeset
from postdoc_lib.design.theme import CardColors, Theme
from postdoc_lib.model.page import Measure, Run
from postdoc_lib.model.poster import Bullet, Panel, Picture, Poster, Source

# The smallest caption over the smallest body size, so that references are never too small.
_REFERENCE_SCALE = 0.77
# A short name or slogan before a colon.
_TITLE_LEAD = re.compile("[^:]{1,26}: ")
_SEPARATOR = f"{NO_BREAK} ·{NO_BREAK} "


class Wording:
    def __init__(self, poster: Poster, theme: Theme, measure: Measure) -> None:
        self._theme, self._measure = theme, measure
        header, banner = theme.header, theme.banner
        title = printable(poster.title)
        lead = match[0] if (match := _TITLE_LEAD.match(title)) else ""
        fixed = [
            _runs(Run(lead, header.accent, True), Run(title.removeprefix(lead), header.text, True)),
            _runs(Run(_listed(poster.authors, ", "), header.text)),
            _runs(Run(_listed(poster.affiliations, _SEPARATOR), header.detail)),
            _runs(Run(printable(poster.takeaway), banner.text, bold=True)),
        ]
        if fixed[3]:
            fixed[3] += _reference(poster.takeaway_source, banner.detail, 0.55)
        paragraphs = [*fixed, self._footer(poster.abbreviations)]
        for panel in poster.panels:
            paragraphs.append(self._heading(panel))
            paragraphs += [self._bullet(panel, bullet) for bullet in panel.bullets]
            paragraphs += map(self._caption, panel.figures)
        self._prose = typeset(paragraphs, theme.font, measure)
        self.title, self.authors, self.affiliations, self.takeaway, self.footer = (
            self._prose[runs] for runs in paragraphs[:5]
        )

    def colors(self, panel: Panel) -> CardColors:
        return self._theme.highlight if panel.highlight else self._theme.card

    def heading(self, panel: Panel) -> Prose:
        return self._prose[self._heading(panel)]

    def bullet(self, panel: Panel, bullet: Bullet) -> Prose:
        return self._prose[self._bullet(panel, bullet)]

    def caption(self, picture: Picture) -> Prose:
        return self._prose[self._caption(picture)]

    def number(self, panel: Panel, number: int) -> Prose:
        return self._typeset((Run(str(number), self.colors(panel).number, bold=True),))

    def glossary(self, abbreviations: Mapping[str, str]) -> Prose:
        return self._typeset(self._footer(abbreviations))

    def _typeset(self, runs: Runs) -> Prose:
        return typeset([runs], self._theme.font, self._measure)[runs]

    def _heading(self, panel: Panel) -> Runs:
        return _runs(Run(printable(panel.heading), self.colors(panel).heading, bold=True))

    def _bullet(self, panel: Panel, bullet: Bullet) -> Runs:
        text, phrase, ink = printable(bullet.text), printable(bullet.bold), self._theme.ink
        before, bold, after = text.partition(phrase) if phrase else (text, "", "")
        emphasis = Run(bold, self.colors(panel).emphasis, bold=True)
        reference = _reference(bullet.source, self._theme.muted, _REFERENCE_SCALE)
        return _runs(Run(before, ink), emphasis, Run(after, ink), *reference)

    def _caption(self, picture: Picture) -> Runs:
        caption = printable(picture.caption)
        page = f"p. {picture.page}" if picture.page else ""
        origin = ", ".join(filter(None, [printable(picture.label), page])).replace(" ", NO_BREAK)
        space = " " if caption and origin else ""
        return _runs(Run(caption + space, self._theme.ink), Run(origin, self._theme.muted))

    def _footer(self, abbreviations: Mapping[str, str]) -> Runs:
        runs, muted = [], self._theme.muted
        for at, (short, long) in enumerate(abbreviations.items()):
            runs.append(Run(_SEPARATOR if at else "", muted))
            runs.append(Run(printable(short), self._theme.ink, bold=True))
            runs.append(Run(NO_BREAK + printable(long), muted))
        return _runs(*runs)


def _listed(names: Sequence[str], separator: str) -> str:
    """Lines break between names, unless a name is long."""
    shown = filter(None, map(printable, names))
    return separator.join(n.replace(" ", NO_BREAK) if len(n) <= 36 else n for n in shown)


def _reference(source: Source | None, color: str, scale: float) -> Runs:
    if source is None:
        return ()
    return (Run(f"  p. {source.page}".replace(" ", NO_BREAK), color, scale=scale),)


def _runs(*runs: Run) -> Runs:
    return tuple(run for run in runs if run.text)
