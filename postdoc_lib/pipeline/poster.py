"""The whole way from a paper to a folder of poster files."""

from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING

from postdoc_lib import SAMPLE
from postdoc_lib.pipeline.reading import start_reading
from postdoc_lib.pipeline.workers import helping

if TYPE_CHECKING:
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
    with helping(path := Path(path), helper) as elsewhere:
        reading = start_reading(path, elsewhere)
        # Loading the other stages takes as long as reading, so it waits until reading has begun.
        from postdoc_lib.pipeline.composing import Request, compose
        from postdoc_lib.pipeline.look import Look

        look = Look(size, str(theme), accent, font, tuple(map(Path, logos)), url)
        request = Request(look, words, figures, selector, llm, force)
        return compose(path, reading, Path(out or f"{path.stem}-poster"), request, elsewhere)
