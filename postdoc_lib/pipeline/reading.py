"""The first stage alone: what the reader finds in a document."""

from dataclasses import fields
from pathlib import Path

from postdoc_lib import SAMPLE
from postdoc_lib.read import read_any
from postdoc_lib.results import Reading


def read_document(path: str | Path = SAMPLE) -> Reading:
    """The title, authors, sections, sentences and figures of a document."""
    document = read_any(Path(path))
    return Reading(**{field.name: getattr(document, field.name) for field in fields(document)})
