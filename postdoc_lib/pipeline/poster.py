"""The whole way from a paper to a folder of poster files."""

from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING

from postdoc_lib import SAMPLE
from postdoc_lib.pipeline.workers import Here

if TYPE_CHECKING:
    from postdoc_lib.model.document import Document
    from postdoc_lib.model.selection import Selector
    from postdoc_lib.results import RenderedPoster


def make_poster(
    path: str | Path = SAMPLE,
    out: str | Path | None = None,
    *,
    size: str = "48x36",
    theme: str | Path = "",
    accent: str = "",
    font: str = "",
    words: int | None = None,
    figures: int | None = None,
    logos: Sequence[str | Path] = (),
    url: str = "",
    selector: "str | Selector" = "default",
    llm: str = "",
    force: bool = False,
    helper: Executor | None = None,
) -> "RenderedPoster":
    """Write poster.pdf, .pptx, .png and .yaml into `out`, by default NAME-poster.

    A `helper` process reads the paper and crops figures while this one does the rest.
    """
    path, helper = Path(path), helper or Here()
    reading = helper.submit(read_later, path)
    # Loading the other stages takes as long as reading, so it waits until reading has begun.
    from postdoc_lib.pipeline.composing import Request, compose
    from postdoc_lib.pipeline.look import Look

    look = Look(size, str(theme), accent, font, tuple(map(Path, logos)), url)
    request = Request(look, words, figures, selector, llm, force)
    return compose(path, reading, Path(out or f"{path.stem}-poster"), request, helper)


def read_later(path: Path) -> "Document":
    """Loads the reader only in the process that does the reading."""
    from postdoc_lib.pipeline.reading import read_document

    return read_document(path)
