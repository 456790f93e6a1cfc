"""A document's stemmed words and word pairs, and where each occurs."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from zlib import crc32

import numpy as np

from postdoc_lib.select.arrays import Array

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(
    r"(?<=...)(?:i[sz]ations?|ations?|ions?|at(?:e[sd]?|ing)|ings?|ly|e[sd]?|ies|y|(?<!s)s)$"
)
# Far more than a real sentence has. It bounds the width of the arrays that greedy reads.
_MOST_WORDS = 80


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def stems(text: str) -> list[str]:
    return list(map(_stem, _WORD.findall(text.lower())))


@dataclass(frozen=True, eq=False)
class Ngrams:
    """N-grams are numbered with the words first. Occurrences are sorted by n-gram, then place."""

    words: list[str]
    left: Array
    right: Array
    """For each n-gram, its first and last word."""
    gram: Array
    sentence: Array
    """For each occurrence, its n-gram and its sentence."""
    sentences: int
    split: Callable[[str], list[str]] = stems

    @classmethod
    def of(cls, texts: Iterable[str], split: Callable[[str], list[str]] = stems) -> "Ngrams":
        stemmed = [split(text)[:_MOST_WORDS] for text in texts]
        words = list(dict.fromkeys(chain.from_iterable(stemmed)))
        number = {word: at for at, word in enumerate(words)}
        tokens = np.fromiter(map(number.__getitem__, chain.from_iterable(stemmed)), np.intp)
        owners = np.repeat(np.arange(len(stemmed)), list(map(len, stemmed)))
        inside = owners[1:] == owners[:-1]
        codes = (tokens[:-1] * len(words) + tokens[1:])[inside]
        pairs, pair_of = np.unique(codes, return_inverse=True)
        gram = np.concatenate([tokens, len(words) + pair_of])
        order = gram.argsort(kind="stable")
        left, right = (np.r_[: len(words), part] for part in divmod(pairs, max(len(words), 1)))
        sentence = np.concatenate([owners, owners[1:][inside]])
        return cls(words, left, right, gram[order], sentence[order], len(stemmed), split)

    @cached_property
    def keys(self) -> Array:
        """For each n-gram, a number that is the same in every document."""
        codes = np.array([crc32(word.encode()) for word in self.words], np.uint64)
        return codes[self.left] << 32 | codes[self.right] * self.is_pair

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.gram)

    @cached_property
    def starts(self) -> Array:
        """For each n-gram, its first occurrence."""
        return self.counts.cumsum() - self.counts

    @cached_property
    def repeats(self) -> Array:
        """For each occurrence, which of its n-gram's it is, from 1."""
        return np.arange(len(self.gram)) - self.starts[self.gram] + 1

    @cached_property
    def is_pair(self) -> Array:
        return np.arange(len(self.left)) >= len(self.words)

    def counts_in(self, texts: Iterable[str]) -> Array:
        """How often each n-gram occurs in other texts."""
        other = Ngrams.of(texts, self.split)
        order = other.keys.argsort()
        return look_up(self.keys, other.keys[order], other.counts[order])

    def total(self, values: Array) -> Array:
        """For each n-gram, a value of its sentences summed over its occurrences."""
        return np.bincount(self.gram, values[self.sentence])

    def sentence_mean(self, values: Array, weights: Array) -> Array:
        """For each sentence, the weighted mean of a value of its n-grams."""
        sums = np.bincount(self.sentence, (values * weights)[self.gram], self.sentences)
        return sums / (np.bincount(self.sentence, weights[self.gram], self.sentences) + 0.5)


def look_up(wanted: Array, keys: Array, values: Array) -> Array:
    """The value under each wanted key, or zero. `keys` is sorted."""
    found = np.zeros((len(wanted), *values.shape[1:]), values.dtype)
    if len(keys):
        at = keys.searchsorted(wanted) % len(keys)
        known = keys[at] == wanted
        found[known] = values[at[known]]
    return found
