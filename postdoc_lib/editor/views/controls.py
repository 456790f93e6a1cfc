"""What the views are built from."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, Protocol

import ipywidgets as widgets

from postdoc_lib.editor.session import Session
from postdoc_lib.editor.state import State


class Host(Protocol):
    """The studio, as its views see it."""

    session: Session

    def run(self, action: Callable[[], object]) -> None:
        """Do it, with progress and errors shown; then redraw and save."""

    def show_source(self, key: str) -> None: ...


class Controls:
    """Makes controls that act for the user, and sets their values without acting."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._setting = False
        self._in_use: widgets.Widget | None = None

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def state(self) -> State:
        return self.host.session.state

    def button(
        self, icon: str, tip: str, action: Callable[[], object], label: str = ""
    ) -> widgets.Button:
        made = button(icon, tip, label)
        made.on_click(lambda _: self.host.run(action))
        return made

    def bound(self, control: widgets.Widget, action: Callable[[Any], object]) -> widgets.Widget:
        def changed(change: dict[str, Any]) -> None:
            if not self._setting:
                self.host.run(lambda: action(change["new"]))

        control.observe(changed, "value")
        return control

    def typed(self, control: widgets.Widget, edit: Callable[[str], State]) -> widgets.Widget:
        """A text field that the preview follows key by key."""

        def changed(change: dict[str, Any]) -> None:
            if not self._setting:
                self._in_use = control  # Writing back to it would move the cursor.
                self.host.run(lambda: self.session.apply(edit(change["new"]), control.model_id))
                self._in_use = None

        control.observe(changed, "value")
        return control

    def upload(
        self, label: str, accept: str, action: Callable[[str, bytes], object]
    ) -> widgets.FileUpload:
        def received(files: tuple[Any, ...]) -> None:
            self.set(control, ())  # So that the same file can be sent again.
            for file in files:
                action(file.name, bytes(file.content))

        control = widgets.FileUpload(description=label, tooltip=label, accept=accept)
        return self.bound(control.add_class("pd-button"), received)

    def set(self, control: widgets.Widget, value: object, options: object = None) -> None:
        with self._quietly():
            if options is not None and options != control.options:
                control.options = options
            if control is not self._in_use:
                control.value = value

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._setting = True
        try:
            yield
        finally:
            self._setting = False


def button(icon: str, tip: str, label: str = "") -> widgets.Button:
    made = widgets.Button(description=label, icon=icon, tooltip=tip)
    return made.add_class("pd-button" if label else "pd-icon")


def text(words: str = "", *classes: str) -> widgets.HTML:
    return styled(widgets.HTML(escape(words)), "pd-text", *classes)


def row(*children: widgets.Widget, kind: str = "pd-line") -> widgets.HBox:
    return styled(widgets.HBox(children), "pd-row", kind)


def column(*children: widgets.Widget, kind: str = "pd-stack") -> widgets.VBox:
    return styled(widgets.VBox(children), kind)


def field(name: str, *controls: widgets.Widget) -> widgets.VBox:
    controls[0].tooltip = name
    return column(text(name, "pd-label"), row(*controls), kind="pd-field")


def styled(widget: widgets.DOMWidget, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def mark(widget: widgets.DOMWidget, name: str, on: object) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def reveal(widget: widgets.DOMWidget, on: object) -> None:
    mark(widget, "pd-hidden", not on)
