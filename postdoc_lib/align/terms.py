"""Words, and tf-idf over a set of texts."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Chinese and Japanese have no spaces, so each character counts as a word.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|\d+(?:\.\d+)?|[^\W\d_\u3040-\u9fff]{2,}")
_SUFFIX = re.compile(r"(?<=\w{3})(i?[sz]?ations?|ions?|ings?|i[sz]e[sd]?|ies|e[ds]?|ly|y|(?<!s)s)$")
_STOP = frozenset(
    re.split(
        " ",
        "an the of in on at to for from by with as and or but if then that this these those it its "
        "is are was were be been has have had do does can may will we our us they their which such "
        "than so not no each all also there into cont contd",
    )
)


def words(text: str) -> list[str]:
    """Stems, without stop words."""
    return [_stem(word) for word in _WORD.findall(text.lower()) if word not in _STOP]


def pairs(stems: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(stems)]


def letters(text: str) -> list[str]:
    """Runs of four letters, which survive misspelling and odd spacing."""
    joined = "".join(words(text))
    return [joined[at : at + 4] for at in range(max(len(joined) - 3, bool(joined)))]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return _SUFFIX.sub("", word)


class Index:
    """Scores a query against every text, in time that grows with the terms they share."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        self._size = len(texts)
        self._postings: dict[str, list[tuple[int, float]]] = {}
        for at, text in enumerate(texts):
            for term, count in Counter(text).items():
                self._postings.setdefault(term, []).append((at, 1 + math.log(count)))
        squares = [1e-9] * len(texts)
        for term, postings in self._postings.items():
            idf = self.idf(term)
            for at, frequency in postings:
                squares[at] += (frequency * idf) ** 2
        self._norms = np.sqrt(squares)

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    def idf(self, term: str) -> float:
        return math.log((self._size + 1) / (len(self._postings.get(term, ())) + 0.5))

    def cosines(self, query: Sequence[str]) -> Array:
        dots, square = [0.0] * self._size, 1e-9
        for term, count in Counter(query).items():
            idf = self.idf(term)
            weight = (1 + math.log(count)) * idf
            square += weight**2
            for at, frequency in self._postings.get(term, ()):
                dots[at] += weight * frequency * idf
        cosines: Array = np.array(dots) / self._norms / math.sqrt(square)
        return cosines

    def shared(self, query: Sequence[str]) -> Array:
        """For each text, the summed idf of the query's terms that it holds."""
        sums = [0.0] * self._size
        for term in dict.fromkeys(query):
            idf = self.idf(term)
            for at, _ in self._postings.get(term, ()):
                sums[at] += idf
        return np.array(sums)
