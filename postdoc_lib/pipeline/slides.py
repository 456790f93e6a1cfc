"""The whole way from a paper to a folder of slides."""

import math
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING

from postdoc_lib import SAMPLE
from postdoc_lib.errors import PostDocError
from postdoc_lib.pipeline.reading import start_reading
from postdoc_lib.pipeline.workers import helping

if TYPE_CHECKING:
    from postdoc_lib.results import RenderedTalk

FEWEST_SLIDES, MOST_SLIDES = 4, 120


def make_slides(
    path: str | Path = SAMPLE,
    out: str | Path | None = None,
    *,
    slides: int | None = None,
    minutes: float | None = None,
    theme: str | Path = "",
    template: str | Path | None = None,
    llm: str = "",
    force: bool = False,
    helper: Executor | None = None,
) -> "RenderedTalk":
    """Write slides.pptx, .pdf and .yaml into `out`, by default NAME-slides.

    `slides` counts every slide, and `minutes` gives one a minute. With neither, at most 15.
    """
    count = _count(slides, minutes)
    with helping(path := Path(path), helper) as elsewhere:
        reading = start_reading(path, elsewhere)
        # Loading the other stages takes as long as reading, so it waits until reading has begun.
        from postdoc_lib.pipeline.talk import Request, compose

        request = Request(count, str(theme), Path(template) if template else None, llm, force)
        return compose(path, reading, Path(out or f"{path.stem}-slides"), request, elsewhere)


def _count(slides: int | None, minutes: float | None) -> int | None:
    if minutes is None:
        if slides is not None and not FEWEST_SLIDES <= slides <= MOST_SLIDES:
            raise PostDocError(f"--slides must be {FEWEST_SLIDES} to {MOST_SLIDES}, not {slides}")
        return slides
    if slides is not None:
        raise PostDocError("give --slides or --minutes, not both")
    if not 0 < minutes <= MOST_SLIDES:
        raise PostDocError(f"--minutes must be above 0 and at most {MOST_SLIDES}, not {minutes:g}")
    return max(FEWEST_SLIDES, math.ceil(minutes))
