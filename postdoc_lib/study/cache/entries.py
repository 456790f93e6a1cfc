"""Compute once, then read from disk."""

import json
import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from postdoc_lib.study import paths
from postdoc_lib.study.cache.keys import digest

P = ParamSpec("P")
T = TypeVar("T")


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Keep each result under the function's code and arguments. Pass a file as its `Path`."""

    @wraps(function)
    def kept(*args: P.args, **kwargs: P.kwargs) -> T:
        path = entry(function.__name__.strip("_"), digest(function, args, kwargs), ".pickle")
        if not path.exists():
            with writing(path) as partial:
                partial.write_bytes(pickle.dumps(function(*args, **kwargs)))
        result: T = pickle.loads(path.read_bytes())
        return result

    return kept


def remember(kind: str, key: str, compute: Callable[[], object]) -> Any:
    """The JSON value stored under a key of one's own making, computed first if there is none."""
    path = entry(kind, key, ".json")
    if not path.exists():
        with writing(path) as partial:
            partial.write_text(json.dumps(compute()), encoding="utf-8")
    return json.loads(path.read_text(encoding="utf-8"))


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
