"""Choose a document's sentences and figures within a budget. Needs only NumPy."""

from collections.abc import Mapping

from postdoc_lib.model.selection import Selector
from postdoc_lib.select import baselines, default, published

SELECTORS: Mapping[str, Selector] = {
    "default": default.select,
    "published": published.select,
    "lexrank": baselines.lexrank,
    "lead": baselines.lead,
    "random": baselines.random,
}
