"""Find the documents of a batch, give each a folder, and tell which are done already."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from postdoc_lib.read.kinds import is_latex_part, kind_of, main_file
from postdoc_lib.store.folder import RECORD

_NO_PAPER = re.compile(r"(?i)(readme|licen[cs]e|changelog|requirements)\b|[.~]")
_SELF_CONTAINED = ("pdf", "docx", "text", None)


def destinations(given: Sequence[Path], out: Path) -> dict[Path, Path]:
    """Each folder under `out` is named by as much of its document's path as tells it apart."""
    names: dict[Path, Path] = {}
    for path in {path.resolve(): path for path in given}.values():
        if is_collection(path):
            above = path.resolve().parent if len(given) > 1 else path.resolve()
            inside = _documents_in(path, out.resolve())
            names |= {
                one: path.resolve().relative_to(above) / one.relative_to(path) for one in inside
            }
        else:
            names[path] = Path(path.resolve().name)
    if len({str(name).lower() for name in names.values()}) < len(names):
        common = os.path.commonpath([path.resolve().parent for path in names])
        names = {path: path.resolve().relative_to(common) for path in names}
    stems = {path: name.with_suffix("") if kind_of(name) else name for path, name in names.items()}
    uses = Counter(str(stem).lower() for stem in stems.values())
    return {
        path: out / (stem if uses[str(stem).lower()] == 1 else f"{stem}-{path.suffix[1:]}")
        for path, stem in stems.items()
    }


def is_collection(path: Path) -> bool:
    return path.is_dir() and not main_file(path)


def _documents_in(folder: Path, out: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if _NO_PAPER.match(path.name):
            continue
        if not path.is_dir():
            yield from [path] * (bool(kind_of(path)) and not _is_accessory(path))
        elif not (path.is_symlink() or path.resolve() == out or (path / RECORD).exists()):
            yield from _documents_in(path, out) if is_collection(path) else [path]


def _is_accessory(path: Path) -> bool:
    if kind_of(path) == "jats" and path.is_file():
        with path.open("rb") as file:
            return b"<article" not in file.read(100_000)
    return is_latex_part(path)


def fingerprint(document: Path, options: dict[str, Any]) -> str:
    """Of the document, the files beside it that it names, and the options with their files."""
    named = [*options.get("logos", ()), options.get("theme", "")]
    files = [*_sources(document), *filter(Path.is_file, map(Path, named))]
    digest = hashlib.sha256(repr(sorted(options.items())).encode())
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _sources(document: Path) -> list[Path]:
    main = main_file(document) or document if document.is_dir() else document
    if not main.is_file() or kind_of(main) in _SELF_CONTAINED:
        return [main] * main.is_file()
    beside = []
    for folder, subfolders, names in os.walk(main.parent):
        subfolders[:] = sorted(x for x in subfolders if not Path(folder, x, RECORD).exists())
        beside += [Path(folder, name) for name in sorted(names)]
    parts = [path for path in beside if kind_of(path) == kind_of(main) == "latex"]
    text = b"".join(path.read_bytes() for path in (main, *parts))
    used = (path for path in beside if path.is_file() and os.fsencode(path.stem) in text)
    return [main, *(path for path in used if not path.parent.name.startswith("."))]
