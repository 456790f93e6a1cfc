"""Results on disk, each under a digest of everything that produced it."""

import ast
import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from postdoc_lib.study import paths

_LIBRARY = Path(__file__).resolve().parents[1]


def digest(*parts: object) -> str:
    """Parts are bytes, or values whose repr is complete and the same in every run."""
    hashed = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        hashed.update(hashlib.sha256(data).digest())
    return hashed.hexdigest()[:32]


@cache
def code_digest(*names: str) -> str:
    """Changes with the named files and folders of the library, weights included.

    Comments, docstrings and layout do not count, so that tidying does not cost an hour's run.
    It is read once, like the code itself: a running kernel goes on using what it imported.
    """
    files = [file for name in names for file in _files(_LIBRARY / name)]
    return digest(*(_contents(file) for file in files))


def entry(kind: str, key: str, suffix: str) -> Path:
    return paths.CACHE / kind / f"{key}{suffix}"


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A file that takes its real name only once whole, so a killed run leaves no broken entry."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def remember(kind: str, key: str, compute: Callable[[], object]) -> Any:
    """The JSON value stored under the key, computed first if there is none."""
    path = entry(kind, key, ".json")
    if not path.exists():
        with writing(path) as partial:
            partial.write_text(json.dumps(compute()), encoding="utf-8")
    return json.loads(path.read_text(encoding="utf-8"))


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.is_file() and file.suffix != ".pyc")


def _contents(file: Path) -> bytes:
    data = file.read_bytes()
    if file.suffix != ".py":
        return data
    tree = ast.parse(data)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.dump(tree).encode()
