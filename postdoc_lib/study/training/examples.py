"""A document-reference pair with everything that training reads from it, each computed once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from postdoc_lib.model.selection import Embedded
from postdoc_lib.select.arrays import Array
from postdoc_lib.select.features import Features
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.oracle import oracle


@dataclass(frozen=True, eq=False)
class Example:
    pair: Pair
    embedded: Embedded

    @cached_property
    def features(self) -> Features:
        return Features(self.embedded)

    @cached_property
    def kept(self) -> Array:
        """For each n-gram of the document, how many of its occurrences the reference matches."""
        ngrams = self.features.ngrams
        lines = self.pair.reference.splitlines()
        return np.minimum(ngrams.counts_in(lines), ngrams.counts)

    @cached_property
    def reference_set(self) -> Array:
        """Which items are the oracle's sentences or the authors' figures."""
        document = self.pair.document
        chosen = np.zeros(len(document.sentences) + len(document.figures), bool)
        chosen[list(oracle(document, self.pair.reference, self.pair.words))] = True
        chosen[[len(document.sentences) + at for at in self.pair.gold_figures or ()]] = True
        return chosen
