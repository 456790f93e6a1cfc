"""Turn a paper into a poster. Every command has a twin here."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from postdoc_lib.pipeline import make_poster, read_document, render_poster, summarize

__all__ = ["SAMPLE", "make_poster", "read_document", "render_poster", "summarize"]

SAMPLE = Path(__file__).parent / "sample" / "paper.pdf"
"""A model-written paper, for trying things out."""


def __getattr__(name: str) -> object:
    # Lazy, so that importing one stage does not load the libraries of all the others.
    if name in __all__:
        return getattr(import_module("postdoc_lib.pipeline"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
