"""Six short, fictional, model-written papers, so that every notebook can run without a data set."""

from functools import cache

from postdoc_lib.study.corpora import folder
from postdoc_lib.study.corpora.pair import Pair, Split
from postdoc_lib.study.paths import ROOT

WORDS = 60


@cache
def load(split: Split) -> tuple[Pair, ...]:
    return folder.load(ROOT / "data" / "sample" / split, WORDS)
