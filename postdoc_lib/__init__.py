"""Turn a paper into a poster. Every command has a twin here."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from postdoc_lib.editor.app import studio
    from postdoc_lib.pipeline.alignment import align_deck
    from postdoc_lib.pipeline.batch import make_posters
    from postdoc_lib.pipeline.drawing import render_file, render_poster
    from postdoc_lib.pipeline.poster import make_poster
    from postdoc_lib.pipeline.reading import read_document
    from postdoc_lib.pipeline.slides import make_slides
    from postdoc_lib.pipeline.summary import summarize

__all__ = [
    "SAMPLE",
    "align_deck",
    "make_poster",
    "make_posters",
    "make_slides",
    "read_document",
    "render_file",
    "render_poster",
    "studio",
    "summarize",
]

SAMPLE = Path(__file__).parent / "sample" / "paper.pdf"
"""A model-written paper, for trying things out."""

_HOMES = {
    "align_deck": "pipeline.alignment",
    "make_poster": "pipeline.poster",
    "make_posters": "pipeline.batch",
    "make_slides": "pipeline.slides",
    "read_document": "pipeline.reading",
    "render_file": "pipeline.drawing",
    "render_poster": "pipeline.drawing",
    "studio": "editor.app",
    "summarize": "pipeline.summary",
}


def __getattr__(name: str) -> object:
    # Lazy, so that importing one stage does not load the libraries of all the others.
    if name == "studio" and not find_spec("ipywidgets"):
        raise ImportError('The studio needs its extra: in the clone, pip install ".[studio]"')
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
