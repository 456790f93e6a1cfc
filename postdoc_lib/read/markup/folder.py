"""The files that a document may use: those it holds, and those in its own folder."""

import base64
import binascii
import re
from pathlib import Path
from urllib.parse import unquote

from postdoc_lib.errors import PostDocError
from postdoc_lib.read.opening import MAX_BYTES

MAX_TEXT_BYTES = 20_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
_EMBEDDED = re.compile(rb"data:image/[\w.+-]+;base64,([A-Za-z0-9+/=\r\n]+)")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\ue000-\ue003\ufffe\uffff]")


class Folder:
    def __init__(self, root: Path) -> None:
        self._root, self._bytes_read = root.resolve(), 0
        self.embedded: dict[str, bytes] = {}
        self.search_path = [""]
        self.left_out: list[str] = []

    def find(self, name: str, suffixes: tuple[str, ...] = ()) -> Path | None:
        """Never a URL's target, nor a file that a link or ".." leads out to."""
        if len(name) > 1000 or re.match(r"\w{2,}:|//|\\\\", name):
            return None
        for prefix in self.search_path:
            for spelling in (name + suffix for suffix in (*suffixes, "")):
                for written in (spelling, unquote(spelling).replace("\\", "/")):
                    if found := self._inside(self._root / prefix / written):
                        return found
        return None

    def text(self, path: Path) -> str:
        """Pictures that are written into it move to `embedded`."""
        from charset_normalizer import from_bytes

        data = _EMBEDDED.sub(self._keep, path.read_bytes())
        self._bytes_read += len(data) + 1000
        if self._bytes_read > MAX_TEXT_BYTES:
            raise PostDocError(f"its text is over the limit of {MAX_TEXT_BYTES // 10**6} MB")
        decoded = from_bytes(data, threshold=1, cp_isolation=_ENCODINGS).best()
        if decoded is None or "\0\0" in (text := str(decoded)):
            raise PostDocError(f"{path.name} is not text; save it as UTF-8")
        return _CONTROLS.sub("", re.sub(r"\r\n?", "\n", text))

    def _inside(self, path: Path) -> Path | None:
        try:
            real = path.resolve()
            allowed = real.is_relative_to(self._root) and real.is_file()
            return real if allowed and real.stat().st_size <= MAX_BYTES else None
        except (OSError, RuntimeError, ValueError):
            return None

    def _keep(self, found: re.Match[bytes]) -> bytes:
        name = f"embedded-picture-{len(self.embedded)}"
        try:
            self.embedded[name] = base64.b64decode(found[1] + b"==")
        except binascii.Error:
            self.embedded[name] = b""
        return name.encode()
