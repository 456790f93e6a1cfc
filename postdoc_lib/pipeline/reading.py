"""The first stage alone: what the reader finds in a document."""

from concurrent.futures import Executor, Future
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from postdoc_lib import SAMPLE
from postdoc_lib.pipeline.workers import helping, open_in

if TYPE_CHECKING:
    from postdoc_lib.results import Reading


def read_document(path: str | Path = SAMPLE, *, helper: Executor | None = None) -> "Reading":
    """The title, authors, sections, sentences and figures of a document."""
    with helping(Path(path), helper) as elsewhere:
        return start_reading(Path(path), elsewhere).result()


def start_reading(path: Path, helper: Executor) -> "Future[Reading]":
    return open_in(helper, _read, path)


def _read(path: Path) -> "Reading":
    """Loads the reader only in the process that does the reading."""
    from postdoc_lib.read import read_any
    from postdoc_lib.results import Reading

    document = read_any(path)
    return Reading(**{field.name: getattr(document, field.name) for field in fields(document)})
