"""The Header tab: title, byline, takeaway, logos and link."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets as widgets

from postdoc_lib.editor import edits
from postdoc_lib.editor.state import State
from postdoc_lib.editor.views.controls import Controls, column, field, row, text

_LISTS = ("authors", "affiliations")


class HeaderView:
    def __init__(self, ui: Controls) -> None:
        self._ui = ui
        controls = {
            "title": widgets.Textarea(),
            "authors": widgets.Textarea(),
            "affiliations": widgets.Textarea(),
            "takeaway": widgets.Textarea(),
            "url": widgets.Text(placeholder="https://"),
        }
        self.fields = {x: ui.typed(one, partial(self._edited, x)) for x, one in controls.items()}
        self.upload = ui.upload(
            "Add a logo", ".png,.jpg,.jpeg,.svg,.pdf", lambda *file: ui.session.add_logo(*file)
        )
        self.logos = column()
        self._shown: tuple[str, ...] = ()
        self.widget = column(
            field("Title", controls["title"]),
            field("Authors, one a line", controls["authors"]),
            field("Affiliations, one a line", controls["affiliations"]),
            field("Takeaway", controls["takeaway"]),
            field("Link, printed as a QR code", controls["url"]),
            self.logos,
            row(self.upload),
        )

    def show(self) -> None:
        poster = self._ui.state.poster
        for name, control in self.fields.items():
            value = getattr(poster, name)
            self._ui.set(control, "\n".join(value) if name in _LISTS else value)
        if poster.logos != self._shown:
            self._shown = poster.logos
            self.logos.children = [
                row(
                    text(Path(logo).name, "pd-note"),
                    self._ui.button("trash-alt", "Remove this logo", self._remover(logo)),
                )
                for logo in poster.logos
            ]

    def _edited(self, name: str, typed: str) -> State:
        lines = tuple(line.strip() for line in typed.splitlines() if line.strip())
        return edits.set_fields(
            self._ui.state, **{name: lines if name in _LISTS else typed.strip()}
        )

    def _remover(self, logo: str) -> Callable[[], None]:
        def remove() -> None:
            state = self._ui.state
            logos = tuple(other for other in state.poster.logos if other != logo)
            self._ui.session.apply(state.with_poster(logos=logos))

        return remove
