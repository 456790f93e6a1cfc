"""Read, embed and select."""

from concurrent.futures import Executor
from pathlib import Path

from postdoc_lib import SAMPLE
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.selection import Budget, Selector
from postdoc_lib.pipeline.beginning import embed_when_read
from postdoc_lib.pipeline.reading import start_reading
from postdoc_lib.pipeline.workers import helping
from postdoc_lib.results import Summary
from postdoc_lib.select import SELECTORS


def summarize(
    path: str | Path = SAMPLE,
    words: int = 400,
    figures: int = 4,
    selector: str | Selector = "default",
    *,
    helper: Executor | None = None,
) -> Summary:
    """The sentences and figures that a selector picks within a budget."""
    check_counts(words, figures)
    select = selector_named(selector)
    with helping(path := Path(path), helper) as elsewhere:
        embedded = embed_when_read(start_reading(path, elsewhere))
    picked, document = select(embedded, Budget(words, figures)), embedded.document
    return Summary(
        tuple(document.sentences[at] for at in sorted(picked.sentences)),
        tuple(document.figures[at] for at in sorted(picked.figures)),
    )


def selector_named(selector: str | Selector) -> Selector:
    if not isinstance(selector, str):
        return selector
    if selector.lower() not in SELECTORS:
        raise PostDocError(f"unknown selector '{selector}'; choose from {', '.join(SELECTORS)}")
    return SELECTORS[selector.lower()]


def check_counts(words: int | None, figures: int | None) -> None:
    if words is not None and words < 1:
        raise PostDocError(f"words must be 1 or more, not {words}")
    if figures is not None and figures < 0:
        raise PostDocError(f"figures must be 0 or more, not {figures}")
