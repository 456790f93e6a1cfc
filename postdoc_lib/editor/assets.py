"""The files that a poster being edited refers to: figures, logos and its theme."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from postdoc_lib import design, render
from postdoc_lib.errors import PostDocError
from postdoc_lib.render.pictures import read_picture


class Assets:
    """A private folder of every file met so far, by its name in poster.yaml, so that undo
    can always go back to one."""

    def __init__(self) -> None:
        self._temporary = TemporaryDirectory(prefix="postdoc-")
        self.folder = Path(self._temporary.name)
        self.aspects: dict[str, float] = {}
        self.theme_files: list[str] = []

    def add(self, name: str, content: bytes) -> str:
        """A name keeps its first content: the user's own version of a figure beats a new crop."""
        if name not in self.aspects:
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            self.aspects[name] = render.picture_aspect(path)
        return name

    def add_upload(self, name: str, content: bytes) -> str:
        """Filed by its content, so that two files called logo.png stay two."""
        own = f"figures/{hashlib.sha256(content).hexdigest()[:8]}/{Path(name).name}"
        try:
            return self.add(own, content)
        except PostDocError as error:
            raise PostDocError(str(error).replace(str(self.folder / own), name)) from error

    def add_file(self, name: str, folder: Path) -> str:
        """One that a poster.yaml in `folder` names. From outside it, it gets a new name."""
        content, _ = read_picture(folder / name)
        outside = Path(name).is_absolute() or ".." in Path(name).parts
        return self.add_upload(name, content) if outside else self.add(name, content)

    def add_theme(self, name: str, folder: Path) -> str:
        """A built-in theme passes through."""
        if not name.lower().endswith(".toml"):
            return name
        design.validate("48x36", str(folder / name))
        own = Path(name).name
        (self.folder / own).write_bytes((folder / name).read_bytes())
        self.theme_files.append(own)
        return own
