"""The Paper tab: every sentence, figure, table and equation, to pin or exclude."""

from html import escape

import ipywidgets as widgets

from postdoc_lib.editor.paper import Paper
from postdoc_lib.editor.state import all_items, key_of, takeaway_key
from postdoc_lib.editor.views.controls import Controls, column, field, mark, row, text
from postdoc_lib.model.document import Figure, Sentence

_PAGE = 10
_MOST_CAPTION = 160
_FIGURES, _EVERYTHING, _PINNED, _EXCLUDED = -1, -2, -3, -4
_GROUPS = (
    ("Figures, tables and equations", _FIGURES),
    ("Everything", _EVERYTHING),
    ("Pinned", _PINNED),
    ("Excluded or deleted", _EXCLUDED),
)


class SourcesView:
    def __init__(self, ui: Controls) -> None:
        self._ui, self._first = ui, 0
        self._paper: Paper | None = None
        self.group = ui.bound(widgets.Dropdown(), lambda _: self._turn(-self._first))
        self.search = ui.bound(widgets.Text(placeholder="Search the whole paper"), self._searched)
        self.entries = [Entry(ui) for _ in range(_PAGE)]
        self._list, self._count = column(), text("", "pd-note")
        self._back = ui.button("chevron-left", "Earlier", lambda: self._turn(-_PAGE))
        self._on = ui.button("chevron-right", "Later", lambda: self._turn(_PAGE))
        self.widget = column(
            field("Show", self.group),
            row(self.search),
            row(self._count, self._back, self._on, kind="pd-tools"),
            self._list,
        )

    def show(self) -> None:
        paper, state = self._ui.session.paper, self._ui.state
        if paper is None:
            self._count.value = "This poster was opened without its paper."
            self._list.children = ()
            return
        if paper is not self._paper:
            self._paper = paper
            sections = (
                (f"{one.number} {one.heading}".strip() or "Opening", at)
                for at, one in enumerate(paper.document.sections)
                if one.sentences
            )
            self._ui.set(self.group, _FIGURES, (*_GROUPS, *sections))
        pins = {takeaway_key(state.poster): "takeaway" in state.choices.edited}
        pins |= {key_of(item): item.pinned for item in all_items(state.poster)}
        keys = self._listed(paper, [key for key in pins if pins[key]])
        self._first = max(0, min(self._first, (len(keys) - 1) // _PAGE * _PAGE))
        shown = keys[self._first : self._first + _PAGE]
        for entry, key in zip(self.entries, shown, strict=False):
            entry.show(key, paper, pins.get(key), key in state.choices.excluded)
        self._list.children = [entry.widget for entry in self.entries[: len(shown)]]
        last = self._first + len(shown)
        self._count.value = f"{self._first + 1} to {last} of {len(keys)}" if keys else "Nothing"
        self._back.disabled, self._on.disabled = self._first == 0, last == len(keys)

    def _listed(self, paper: Paper, pinned: list[str]) -> list[str]:
        group, sources = self.group.value, paper.sources
        if group >= 0:
            keys = list(dict.fromkeys(map(key_of, paper.document.sections[group].sentences)))
        else:
            keys = {
                _FIGURES: [key for key in sources if isinstance(sources[key], Figure)],
                _EVERYTHING: list(sources),
                _PINNED: pinned,
                _EXCLUDED: list(self._ui.state.choices.excluded),
            }[group]
        words = self.search.value.lower().split()
        known = (key for key in keys if key in sources)
        return [key for key in known if all(x in _said(sources[key]).lower() for x in words)]

    def _turn(self, by: int) -> None:
        self._first += by

    def _searched(self, words: str) -> None:
        self._first = 0
        if words and self._paper:
            self._ui.set(self.group, _EVERYTHING)


class Entry:
    def __init__(self, ui: Controls) -> None:
        self.key, self._pinned, self._excluded = "", False, False
        self._text, self._status = text(), text("", "pd-note")
        self.pin = ui.button("thumbtack", "Pin", lambda: ui.session.pin(self.key, not self._pinned))
        self.exclude = ui.button(
            "ban", "Exclude", lambda: ui.session.exclude(self.key, not self._excluded)
        )
        look = ui.button("eye", "Show it in the paper", lambda: ui.host.show_source(self.key))
        tools = row(self._status, look, self.pin, self.exclude, kind="pd-tools")
        self.widget = column(self._text, tools, kind="pd-card")

    def show(self, key: str, paper: Paper, pinned: bool | None, excluded: bool) -> None:
        """`pinned` is None for what is not on the poster."""
        self.key, self._pinned, self._excluded = key, bool(pinned), excluded
        if isinstance(source := paper.sources[key], Figure):
            cut = source.caption[:_MOST_CAPTION] + "…" * (len(source.caption) > _MOST_CAPTION)
            self._text.value = f"<b>{escape(source.label)}</b> {escape(cut)}"
        else:
            self._text.value = escape(source.text)
        status = " · excluded" if excluded else "" if pinned is None else " · on the poster"
        self._status.value = escape(paper.place_of(key)) + status
        mark(self.pin, "pd-on", pinned)
        mark(self.exclude, "pd-on", excluded)
        mark(self.widget, "pd-used", pinned is not None)
        mark(self.widget, "pd-excluded", excluded)


def _said(source: Sentence | Figure) -> str:
    return source.text if isinstance(source, Sentence) else f"{source.label} {source.caption}"
