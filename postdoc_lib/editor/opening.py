"""Start a session from a paper or a poster.yaml, going on from earlier work where there is any."""

import hashlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from postdoc_lib.editor.adopting import adopt
from postdoc_lib.editor.assets import Assets
from postdoc_lib.editor.paper import Paper, Progress
from postdoc_lib.editor.saving import Saved, SaveFile
from postdoc_lib.editor.session import Session
from postdoc_lib.editor.state import LOOK_FIELDS, Choices, State, all_items, key_of
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.poster import Picture, Poster
from postdoc_lib.store.folder import staged
from postdoc_lib.store.poster_file import load_poster


def open_session(
    path: Path, out: Path | None = None, progress: Progress = lambda _: None
) -> Session:
    """A paper's poster lives in `out`, by default NAME-poster. A poster.yaml stays where it is."""
    assets = Assets()
    if path.is_dir() and (path / "poster.yaml").exists():
        path /= "poster.yaml"
    if path.suffix.lower() in (".yaml", ".yml"):
        file = SaveFile(path, assets)
        saved = file.load()
        found = saved.document if saved.document and saved.document.exists() else None
        paper = Paper(found, assets, progress) if found else None
        return _resumed(saved, paper, assets, file)

    paper = Paper(path, assets, progress)
    file = SaveFile(_home(paper, out), assets)
    if file.path.exists():
        return _resumed(file.load(), paper, assets, file)
    session = Session(
        State(Poster(title="").model_copy(update=paper.look), Choices()), paper, assets, file
    )
    session.start(refill=True)
    return session


def keep_upload(name: str, content: bytes) -> Path:
    """Where an uploaded paper now lies: not in the poster's folder, which may be passed on."""
    folder = Path("uploads", hashlib.sha256(content).hexdigest()[:8])
    with staged(folder, force=False) as stage:
        (stage / Path(name).name).write_bytes(content)
    return folder / Path(name).name


def numbered(name: str) -> Iterator[Path]:
    return (Path(f"{name}-{number}" if number > 1 else name) for number in count(1))


def _resumed(saved: Saved, paper: Paper | None, assets: Assets, file: SaveFile) -> Session:
    state = saved.state
    if paper:
        draft = paper.draft(state).poster.model_copy(update=paper.look)
        state = state if saved.by_studio else adopt(state, draft, saved.by_hand)
    elif not saved.by_studio:
        state = state.noting("edited", *(x for x in LOOK_FIELDS if getattr(state.poster, x)))
    session = Session(state, paper, assets, file)
    session.start(refill=False)
    return session


def _home(paper: Paper, out: Path | None) -> Path:
    """Its poster.yaml. Many papers are called paper.pdf, so one that exists may be another's."""
    for folder in [out] if out else numbered(f"{paper.path.stem}-poster"):
        path = folder / "poster.yaml"
        if not path.exists() or _is_of(load_poster(path), paper):
            return path
    raise PostDocError(f"{out}: holds the poster of another paper; name another folder")


def _is_of(poster: Poster, paper: Paper) -> bool:
    """A revised paper may have lost many of the sentences that its poster quotes."""
    quoted = {key_of(item) for item in all_items(poster) if not isinstance(item, Picture)} - {""}
    found = len(quoted.intersection(paper.sources))
    return 3 * found > len(quoted) or poster.title == paper.document.title
