"""Choose a document's sentences and figures within a budget. Needs only NumPy."""

from collections.abc import Mapping

from postdoc_lib.model.selection import Selector
from postdoc_lib.select.default import select
from postdoc_lib.select.published import PublishedSelector

SELECTORS: Mapping[str, Selector] = {"default": select, "published": PublishedSelector()}
