"""One poster being edited: its state and history, its page, and its files. No widgets."""

from collections.abc import Collection, Hashable
from pathlib import Path

from postdoc_lib import design, render
from postdoc_lib.editor import edits
from postdoc_lib.editor.assets import Assets
from postdoc_lib.editor.merging import merge, settle
from postdoc_lib.editor.paper import Paper
from postdoc_lib.editor.saving import SaveFile
from postdoc_lib.editor.state import State, takeaway_key
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Page
from postdoc_lib.pipeline.drawing import checked_page, write_outputs
from postdoc_lib.pipeline.summary import check_counts, selector_named
from postdoc_lib.results import RenderedPoster
from postdoc_lib.store.folder import staged


class Session:
    """An edit is never refused for want of room: it stays, and `problem` says what to cut."""

    def __init__(self, state: State, paper: Paper | None, assets: Assets, file: SaveFile) -> None:
        self.paper, self.assets, self.file = paper, assets, file
        self.state = self._saved = state
        self.page: Page | None = None
        """The last one that could be laid out."""
        self.problem = ""
        """Why the state has no page of its own."""
        self._measure = render.Typesetter()
        self._past: list[State] = []
        self._future: list[State] = []
        self._typing: Hashable = None

    def start(self, refill: bool) -> None:
        self._show(self._refilled(self.state) if refill else self.state)
        self._saved = self.state

    def apply(self, state: State, typing: Hashable = None) -> None:
        """Take an edit, and change nothing else. A run of `typing` in one field is one step."""
        if state == self.state:
            return
        if typing is None or typing != self._typing:
            self._past.append(self.state)
        self._typing = typing
        self._future.clear()
        self._show(state)

    def refill(self, state: State | None = None) -> None:
        """Take an edit, and let the selector and the layout choose all that is not pinned anew."""
        state = state or self.state
        try:
            self.apply(self._refilled(state))
        except PostDocError as error:
            self.apply(state)
            if not self.problem:
                raise PostDocError(f"the poster could not be filled anew: {error}") from error

    def restyle(self, **fields: str) -> None:
        """The size, theme, accent or font. An empty accent or font follows the theme again."""
        state = edits.restyle(self.state, self.paper.look if self.paper else {}, **fields)
        design.validate(state.poster.size, design.theme_names()[0], state.poster.accent)
        if fields.keys() <= {"accent"}:
            self.apply(state)
        else:
            self.refill(state)

    def choose(self, **choices: str | int | None) -> None:
        """The selector, or the most words or figures."""
        state = self.state.with_choices(**choices)
        selector_named(state.choices.selector)
        check_counts(state.choices.words, state.choices.figures)
        self.refill(state)

    def pin(self, key: str, on: bool = True) -> None:
        """Any sentence, figure, table or equation of the paper, on the poster or not."""
        if place := self.state.find(key):
            self.apply(edits.pin(self.state, place, on))
        elif key == takeaway_key(self.state.poster):
            self.apply(self.state.noting("edited", "takeaway", on=on))
        elif on:
            self.apply(self._refilled(edits.exclude(self.state, key, on=False), wanted=[key]))

    def exclude(self, key: str, on: bool = True) -> None:
        self.refill(edits.exclude(self.state, key, on))

    def add_logo(self, name: str, content: bytes) -> None:
        logos = (*self.state.poster.logos, self.assets.add_upload(name, content))
        self.apply(self.state.with_poster(logos=logos))

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def unsaved(self) -> bool:
        return self.state != self._saved

    def preview(self) -> bytes:
        """A PNG of `page`."""
        return render.preview(self.page, self.assets.for_screen) if self.page else b""

    def save(self, force: bool = False) -> None:
        """Write poster.yaml and its pictures."""
        self.file.write(self.state, self.paper.path if self.paper else None, force)
        self._saved = self.state

    def save_as(self, folder: Path) -> None:
        """Go on in another folder."""
        self.file = SaveFile(folder / self.file.path.name, self.assets)
        self.save()

    def export(self, force: bool = False) -> RenderedPoster:
        """Save, and write the PDF, PPTX and PNG beside poster.yaml."""
        self.save(force)
        path = self.file.path
        if self.problem or self.page is None:
            raise PostDocError(f"{path}: {self.problem}")
        with staged(path.parent, force) as stage:
            notes = write_outputs(self.page, self.assets.folder, stage / path.stem)
        return RenderedPoster(self.state.poster, self.page, path, notes)

    def _refilled(self, state: State, wanted: Collection[str] = ()) -> State:
        if self.paper is None:
            return state
        draft = merge(state, self.paper.draft(state, wanted))
        fitted = design.fit(draft, self.assets.aspects, self._measure, self.assets.folder)
        return settle(state, fitted)

    def _travel(self, source: list[State], target: list[State]) -> None:
        if source:
            target.append(self.state)
            self._typing = None
            self._show(source.pop())

    def _show(self, state: State) -> None:
        self.state = state
        try:
            assets = self.assets
            self.page = checked_page(state.poster, assets.aspects, self._measure, assets.folder)
            self.problem = ""
        except PostDocError as error:
            self.problem = str(error)
