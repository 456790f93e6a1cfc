"""The studio: a panel of controls beside a large preview."""

import traceback
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as widgets
from IPython.display import display

from postdoc_lib import SAMPLE
from postdoc_lib.editor.opening import keep_upload, numbered, open_session
from postdoc_lib.editor.session import Session
from postdoc_lib.editor.state import State
from postdoc_lib.editor.views.controls import Controls, button, column, mark, reveal, row, text
from postdoc_lib.editor.views.header import HeaderView
from postdoc_lib.editor.views.look import LookView
from postdoc_lib.editor.views.panels import PanelsView
from postdoc_lib.editor.views.sources import SourcesView
from postdoc_lib.editor.views.stage import Stage
from postdoc_lib.errors import PostDocError

_STYLE = Path(__file__).with_name("views") / "studio.css"
_FORCE_HINT = "; move it, use another folder, or pass --force to overwrite"


def studio(path: str | Path | None = None, out: str | Path | None = None) -> "Studio":
    """Edit the poster of a paper, or a poster.yaml, in JupyterLab. Without `path`, it asks.

    Every change is saved in `out`, by default NAME-poster, and the next call goes on from there.
    """
    app = Studio(Path(out) if out else None)
    if path is not None:
        # The studio itself shows only once the cell has ended.
        display(waiting := widgets.HTML())
        link = widgets.dlink((app.status, "value"), (waiting, "value"))
        app.run(partial(app.load, path))
        link.unlink()
        waiting.close()
    return app


class Studio(widgets.VBox):
    session: Session

    def __init__(self, out: Path | None = None) -> None:
        self._out, self._is_open = out, False
        self._shown: State | None = None
        self._tab, self._retry = "Design", self.save
        ui = Controls(self)
        self.stage = Stage()
        self.look, self.header = LookView(ui), HeaderView(ui)
        self.panels, self.sources = PanelsView(ui), SourcesView(ui)
        self._views: dict[str, LookView | HeaderView | PanelsView | SourcesView] = {
            "Design": self.look,
            "Header": self.header,
            "Panels": self.panels,
            "Paper": self.sources,
        }
        self.tabs = {x: ui.button("", x, partial(self._turn_to, x), x) for x in self._views}
        self.status, self.message = text("", "pd-note", "pd-status"), text()
        self.undo = ui.button("undo", "Undo", lambda: self.session.undo())
        self.redo = ui.button("redo", "Redo", lambda: self.session.redo())
        self.overwrite = ui.button("", "Replace it", lambda: self._retry(force=True), "Overwrite")
        self.save_copy = ui.button("", "Go on in a new folder", self._save_copy, "Save a copy")
        self.make_room = ui.button(
            "", "Drop what is not pinned", lambda: self.session.refill(), "Make room"
        )
        self._notice = row(
            self.message, self.make_room, self.save_copy, self.overwrite, kind="pd-notice"
        )
        self._start, self._tools, self._work = self._opener(ui), self._toolbar(ui), self._desk()
        style = widgets.HTML(f"<style>{_STYLE.read_text(encoding='utf-8')}</style>")
        top = row(text("PostDoc", "pd-brand"), self.status, self._tools, kind="pd-top")
        parts = [style.add_class("pd-hidden"), top, self._notice, self._start, self._work]
        super().__init__(parts)
        self.add_class("pd-studio")
        self._show_start(True)
        self._tell("")

    def __repr__(self) -> str:
        return "The PostDoc studio shows in JupyterLab."

    def load(self, path: str | Path) -> None:
        if self._is_open and self.session.unsaved:
            self.save()
        # `out` is for one poster. Any opened after it goes to its own folder.
        self.session = open_session(Path(path).expanduser(), self._out, self._progress)
        self._out, self._is_open = None, True
        self._show_start(False)

    def save(self, force: bool = False) -> None:
        self._retry = self.save
        self.session.save(force)

    def export(self, force: bool = False) -> None:
        self._retry = self.export
        self._progress("Writing the PDF, PPTX and PNG")
        made = self.session.export(force)
        self.stage.offer(made)
        self._tell(" ".join(made.notes))

    def show_source(self, key: str) -> None:
        if self.session.paper:
            self.stage.show_source(self.session.paper, key)

    def run(self, action: Callable[[], object]) -> None:
        """Do it, with progress and errors shown; then redraw and save."""
        self.add_class("pd-busy")
        self._tell("")
        self._attempt(action)
        if self._is_open:
            self._attempt(self._redraw)
            if self.session.unsaved:
                self._attempt(self.save)
            self._report()
        else:
            self.status.value = ""
        self.remove_class("pd-busy")

    def _save_copy(self) -> None:
        name = self.session.file.path.absolute().parent.name
        self.session.save_as(next(folder for folder in numbered(name) if not folder.exists()))

    def _attempt(self, action: Callable[[], object]) -> None:
        # JupyterLab would put an error from a widget in a log that nobody sees.
        try:
            action()
        except PostDocError as error:
            self._tell(str(error))
        except Exception as error:
            self._tell(f"A fault in PostDoc; your edits are safe. {error!r}")
            traceback.print_exc()

    def _redraw(self) -> None:
        session = self.session
        if session.state is not self._shown:
            self._shown, self.stage.downloads.value = session.state, ""
        self.stage.show(session)
        self.undo.disabled, self.redo.disabled = not session.can_undo, not session.can_redo
        self._views[self._tab].show()
        for name, view in self._views.items():
            reveal(view.widget, name == self._tab)
            mark(self.tabs[name], "pd-on", name == self._tab)

    def _report(self) -> None:
        session, path = self.session, self.session.file.path
        saved = "Saved in" if path.exists() else "Changes will be saved in"
        self.status.value = "Not saved" if session.unsaved else escape(f"{saved} {path}")
        if session.problem and not self.message.value:
            self._tell(f"Your edit is kept, but cannot be drawn: {session.problem}.")
        reveal(self.make_room, session.paper and " past the page" in session.problem)

    def _tell(self, message: str) -> None:
        self.message.value = escape(message.replace(_FORCE_HINT, ", so it was not replaced."))
        reveal(self._notice, message)
        reveal(self.overwrite, _FORCE_HINT in message)
        reveal(self.save_copy, _FORCE_HINT in message or "cannot write there" in message)

    def _progress(self, step: str) -> None:
        self.status.value = escape(f"{step}…")

    def _turn_to(self, tab: str) -> None:
        self._tab = tab
        self.stage.close_source()

    def _show_start(self, on: bool) -> None:
        reveal(self._start, on)
        reveal(self._work, not on)
        reveal(self._tools, not on)
        reveal(self._back, self._is_open)
        reveal(self.make_room, False)

    def _opener(self, ui: Controls) -> widgets.VBox:
        def open_named() -> None:
            self.load(self.path.value.strip().strip("\"'"))

        self.path = widgets.Text(placeholder="Path of a paper or a poster.yaml")
        self.upload = ui.upload("Upload a paper", "", lambda *file: self.load(keep_upload(*file)))
        self._back = button("", "Back to the poster", "Cancel")
        self._back.on_click(lambda _: self._show_start(False))
        sample = ui.button(
            "", "Open the bundled paper", lambda: self.load(SAMPLE), "Try the sample"
        )
        return column(
            text("From a paper to a poster", "pd-welcome"),
            text("Your paper goes no further than this Jupyter.", "pd-note"),
            row(self.upload.add_class("pd-primary"), sample, self._back),
            row(self.path, ui.button("", "Open this path", open_named, "Open")),
            text(
                "Jupyter takes uploads of up to 10 MB. Open a larger file by its path.", "pd-note"
            ),
            kind="pd-start",
        )

    def _toolbar(self, ui: Controls) -> widgets.HBox:
        another = ui.button("folder-open", "Open another", lambda: self._show_start(True))
        save = ui.button("save", "Save poster.yaml", self.save)
        export = ui.button("", "Write the PDF, PPTX and PNG", self.export, "Export")
        return row(self.undo, self.redo, another, save, export.add_class("pd-primary"))

    def _desk(self) -> widgets.HBox:
        pages = column(*(view.widget for view in self._views.values()), kind="pd-pages")
        side = column(row(*self.tabs.values(), kind="pd-tabs"), pages, kind="pd-side")
        return row(side, self.stage.widget, kind="pd-desk")
