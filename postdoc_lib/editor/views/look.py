"""The Design tab: the look of the poster, and how much goes on it."""

import re
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

from postdoc_lib import design, render
from postdoc_lib.design.theme import load_theme
from postdoc_lib.editor import edits
from postdoc_lib.editor.views.controls import Controls, column, field, row, text
from postdoc_lib.select import SELECTORS

_SIZES = (
    *("48x36", "36x48", "A0", "A0-landscape", "A1", "A1-landscape"),
    *("24x36", "60x36", "72x36", "84x42"),
)
_WORDS = range(50, 801, 50)
_FIGURES = range(13)
_AUTO = "Auto"


class LookView:
    def __init__(self, ui: Controls) -> None:
        self._ui = ui
        self.theme = self._styling("theme", widgets.Dropdown())
        self.size = self._styling("size", widgets.Dropdown())
        other_size = widgets.Text(placeholder="or 120x90cm", continuous_update=False)
        self.other_size = ui.bound(other_size, self._resize)
        self.font = self._styling("font", widgets.Dropdown())
        self.accent = self._styling("accent", widgets.ColorPicker(value="#000000"))
        self.selector = self._choosing("selector", widgets.Dropdown(options=list(SELECTORS)))
        self.words = self._choosing("words", _slider())
        self.figures = self._choosing("figures", _slider())
        reset = ui.button("undo-alt", "Back to the theme's colour", self._reset_accent)
        unpin = ui.button(
            "",
            "Open everything but your own wording to the selector",
            lambda: ui.session.apply(edits.unpin_all(ui.state)),
            "Unpin all",
        )
        self.widget = column(
            text("Look", "pd-heading"),
            field("Theme", self.theme),
            field("Size", self.size, self.other_size),
            field("Heading font", self.font),
            field("Colour", self.accent, reset),
            text("Content", "pd-heading"),
            field("Most words", self.words),
            field("Most figures", self.figures),
            field("Selector", self.selector),
            row(text("What you pin or edit stays; the rest is chosen again.", "pd-note"), unpin),
        )

    def show(self) -> None:
        ui, poster, choices = self._ui, self._ui.state.poster, self._ui.state.choices
        assets = ui.session.assets
        themes = [*design.theme_names(), *assets.theme_files]
        self._offer(self.theme, poster.theme, [(name.capitalize(), name) for name in themes])
        sizes = [(_size_name(size), size) for size in _SIZES]
        self._offer(self.size, poster.size, sizes)
        fonts = [("Automatic", ""), *((name, name) for name in render.font_families())]
        self._offer(self.font, poster.font if "font" in choices.edited else "", fonts)
        self._offer(self.selector, choices.selector, [(name, name) for name in SELECTORS])
        for slider, value, steps in (
            (self.words, choices.words, _WORDS),
            (self.figures, choices.figures, _FIGURES),
        ):
            counts = sorted({*steps, *([] if value is None else [value])})
            self._offer(slider, _AUTO if value is None else value, _labelled([_AUTO, *counts]))
        for control in (self.selector, self.words, self.figures):
            control.disabled = ui.session.paper is None
        if not ui.session.problem:
            theme = load_theme(poster.theme, poster.accent, folder=assets.folder)
            is_hex = re.fullmatch("#[0-9A-Fa-f]{6}", poster.accent)
            ui.set(self.accent, poster.accent if is_hex else theme.card.emphasis)

    def _offer(self, control: widgets.Widget, value: Any, options: list[tuple[str, Any]]) -> None:
        """A poster.yaml may hold a value that is not on the list."""
        listed = any(value == option for _, option in options)
        self._ui.set(control, value, tuple(options if listed else [*options, (value, value)]))

    def _styling(self, name: str, control: widgets.Widget) -> widgets.Widget:
        return self._ui.bound(control, lambda value: self._ui.session.restyle(**{name: value}))

    def _choosing(self, name: str, control: widgets.Widget) -> widgets.Widget:
        def choose(value: str | int) -> None:
            self._ui.session.choose(**{name: None if value == _AUTO else value})

        return self._ui.bound(control, choose)

    def _resize(self, size: str) -> None:
        if size.strip():
            self._ui.session.restyle(size=size.strip())
            self._ui.set(self.other_size, "")

    def _reset_accent(self) -> None:
        self._ui.session.restyle(accent="")


def _slider() -> widgets.SelectionSlider:
    return widgets.SelectionSlider(options=[_AUTO], continuous_update=False)


def _labelled(values: Iterable[object]) -> list[tuple[str, object]]:
    return [(str(value), value) for value in values]


def _size_name(size: str) -> str:
    return size.replace("-", " ") if size.startswith("A") else size.replace("x", " × ") + " in"
