"""The files that a poster being edited refers to: figures, logos and its theme."""

import hashlib
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from postdoc_lib import design, render
from postdoc_lib.errors import PostDocError
from postdoc_lib.render.pictures import read_picture

_SCREEN_PIXELS = 700


class Assets:
    """A private folder of every file met so far, by its name in poster.yaml, so that undo
    can always go back to one."""

    def __init__(self) -> None:
        self._temporary = TemporaryDirectory(prefix="postdoc-")
        self.folder, self.for_screen = (Path(self._temporary.name, x) for x in ("print", "screen"))
        self.folder.mkdir()
        self.aspects: dict[str, float] = {}
        self.theme_files: list[str] = []

    def add(self, name: str, content: bytes) -> str:
        """A name keeps its first content: the user's own version of a figure beats a new crop."""
        if name not in self.aspects:
            for path in (self.folder / name, self.for_screen / name):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            aspect = render.picture_aspect(self.folder / name)
            try:
                _shrink(self.for_screen / name)
            except OSError as error:
                raise PostDocError(f"{self.folder / name}: the picture is damaged") from error
            self.aspects[name] = aspect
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


def _shrink(path: Path) -> None:
    """One photograph at print resolution would double the time of every preview."""
    content, kind = read_picture(path)
    if kind in ("png", "jpg"):
        picture = Image.open(io.BytesIO(content))
        picture.thumbnail((_SCREEN_PIXELS, _SCREEN_PIXELS))
        ImageOps.exif_transpose(picture).convert("RGBA").save(path, "PNG", compress_level=1)
