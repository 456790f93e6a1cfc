"""poster.yaml as the studio's save file."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from postdoc_lib.editor.assets import Assets
from postdoc_lib.editor.edits import map_items
from postdoc_lib.editor.state import Choices, Item, State, all_items
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.poster import Picture, Poster
from postdoc_lib.store.folder import is_untouched, staged
from postdoc_lib.store.poster_file import dump_poster, load_poster


class _Record(Choices, frozen=True):
    document: str = ""
    """Relative to poster.yaml."""
    digest: str = ""
    """Of the poster as the studio left it, which tells whether it has been edited since."""


@dataclass(frozen=True)
class Saved:
    state: State
    document: Path | None
    by_studio: bool
    by_hand: bool
    """If neither, it is as `postdoc poster` wrote it."""


class SaveFile:
    """It is never written over changes that the studio has not read."""

    def __init__(self, path: Path, assets: Assets) -> None:
        self.path, self._assets = path, assets
        self._seen: bytes | None = None
        self._typed: bytes | None = None

    def load(self) -> Saved:
        fields = dict(load_poster(self.path))
        self._seen = self.path.read_bytes()
        try:
            record = _Record.model_validate(fields.pop("studio", {}))
        except ValidationError as error:
            raise PostDocError(f"{self.path}: 'studio' is damaged; delete that part") from error
        poster = Poster.model_validate(fields)
        by_studio = record.digest == _digest(poster)
        by_hand = not by_studio and not is_untouched(self.path)
        self._typed = self._seen if by_hand else None
        state = self._with_assets(State(poster, Choices.model_validate(record.model_dump())))
        document = self.path.parent / record.document if record.document else None
        return Saved(state, document, by_studio, by_hand)

    def write(self, state: State, document: Path | None, force: bool = False) -> None:
        folder, poster = self.path.parent, state.poster
        source = Path(os.path.relpath(document, folder)).as_posix() if document else ""
        record = _Record(**dict(state.choices), document=source, digest=_digest(poster))
        studio = record.model_dump(mode="json", exclude_defaults=True)
        content = dump_poster(poster.model_copy(update={"studio": studio})).encode()
        files = {self.path.name: content}
        figures = (item.file for item in all_items(poster) if isinstance(item, Picture))
        for name in (*poster.logos, *figures, *self._assets.theme_files):
            asset, there = (self._assets.folder / name).read_bytes(), folder / name
            if not there.is_file() or there.read_bytes() != asset:
                files[name] = asset
        if self._typed:  # Its comments and layout do not survive a save.
            files[f"{self.path.stem}.as-typed.yaml"] = self._typed
        with staged(folder, force, theirs={self.path.name: self._seen}) as stage:
            for name, data in files.items():
                (stage / name).parent.mkdir(parents=True, exist_ok=True)
                (stage / name).write_bytes(data)
        self._seen, self._typed = content, None

    def _with_assets(self, state: State) -> State:
        def imported(name: str) -> str:
            return self._assets.add_file(name, self.path.parent)

        def with_file(item: Item) -> Item:
            update = {"file": imported(item.file)} if isinstance(item, Picture) else {}
            return item.model_copy(update=update)

        logos = tuple(map(imported, state.poster.logos))
        theme = self._assets.add_theme(state.poster.theme, self.path.parent)
        return map_items(state, with_file).with_poster(logos=logos, theme=theme)


def _digest(poster: Poster) -> str:
    content = json.dumps(poster.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:12]
