"""The simple selectors that any other must beat: the opening, chance and LexRank."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.selection import Budget, Embedded, Selection, Vectors
from postdoc_lib.model.terms import terms_of

_DAMPING = 0.85
_ITERATIONS = 50
_FUNCTION_WORDS = re.compile(
    "a|about|above|after|all|also|although|an|and|any|are|as|at|be|because|been|before|being|below"
    "|between|both|but|by|can|could|do|each|eg|et|few|first|for|from|further|had|has|have|he|hence"
    "|her|here|his|how|however|ie|if|in|into|is|it|its|many|may|more|most|much|no|not|of|on|one"
    "|only|or|other|our|out|over|same|several|she|should|since|so|some|such|than|that|the|their"
    "|them|then|there|therefore|these|they|this|those|three|through|thus|to|two|under|up|us|very"
    "|was|we|well|were|what|when|where|whether|which|while|who|will|with|without|would|you"
)


def lead(embedded: Embedded, budget: Budget) -> Selection:
    """The first sentences and the first figures."""
    sentences = fill(range(len(embedded.sentences)), embedded, budget)
    return Selection(sentences, tuple(open_figures(embedded, budget)[: budget.figures]))


def random(embedded: Embedded, budget: Budget) -> Selection:
    """A random choice, the same each time for one document."""
    texts = " ".join(sentence.text for sentence in embedded.document.sentences)
    generator = np.random.default_rng(zlib.crc32(texts.encode(errors="replace")))
    sentences = fill(generator.permutation(len(embedded.sentences)).tolist(), embedded, budget)
    figures = generator.permutation(open_figures(embedded, budget))[: budget.figures]
    return Selection(sentences, tuple(figures.tolist()))


def lexrank(embedded: Embedded, budget: Budget) -> Selection:
    """Erkan and Radev (2004): the sentences most central in the graph of tf-idf cosines."""
    split = _content_words if embedded.document.language == "en" else terms_of
    centrality = _centrality([split(sentence.text) for sentence in embedded.document.sentences])
    ranked = np.argsort(-centrality, kind="stable").tolist()
    return with_similar_figures(fill(ranked, embedded, budget), embedded, budget)


def fill(ranked: Iterable[int], embedded: Embedded, budget: Budget) -> tuple[int, ...]:
    """Take sentences in order, passing over those that are barred or no longer fit."""
    picked, left = [], budget.words
    for at in ranked:
        words = embedded.document.sentences[at].words
        if words <= left and (budget.allowed_sentences is None or at in budget.allowed_sentences):
            picked.append(at)
            left -= words
    return tuple(picked)


def open_figures(embedded: Embedded, budget: Budget) -> list[int]:
    """The figures and tables that may be picked."""
    allowed = budget.allowed_figures
    return [
        at
        for at, figure in enumerate(embedded.document.figures)
        if figure.kind != "equation" and (allowed is None or at in allowed)
    ]


def similar_figures(summary: Vectors, embedded: Embedded, budget: Budget) -> tuple[int, ...]:
    """The figures closest by cosine to the mean of the summary's sentence vectors."""
    closeness = embedded.figures @ summary.sum(axis=0)
    ranked = sorted(open_figures(embedded, budget), key=lambda at: -closeness[at])
    return tuple(ranked[: budget.figures])


def with_similar_figures(sentences: Sequence[int], embedded: Embedded, budget: Budget) -> Selection:
    summary = embedded.sentences[list(sentences)]
    return Selection(tuple(sentences), similar_figures(summary, embedded, budget))


def _content_words(text: str) -> list[str]:
    words = re.findall(r"\w\w+", text.lower())
    return [word for word in words if not _FUNCTION_WORDS.fullmatch(word)]


def _centrality(texts: list[list[str]]) -> NDArray[np.float64]:
    rows, columns, weights = _tf_idf(texts)

    def spread(mass: NDArray[np.float64]) -> NDArray[np.float64]:
        # X (X' mass): the cosine matrix is never formed, so a thesis costs only its length.
        by_word = np.bincount(columns, weights * mass[rows])
        return np.bincount(rows, weights * by_word[columns], len(texts)).astype(np.float64)

    rank = np.ones(len(texts))
    degree = np.maximum(spread(rank), 1e-12)
    for _ in range(_ITERATIONS):
        rank = 1 - _DAMPING + _DAMPING * spread(rank / degree)
    return rank


def _tf_idf(
    texts: list[list[str]],
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]:
    """The rows, columns and values of the sparse matrix of unit sentence vectors."""
    vocabulary: dict[str, int] = {}
    entries = [
        (row, vocabulary.setdefault(word, len(vocabulary)), count)
        for row, text in enumerate(texts)
        for word, count in Counter(text).items()
    ]
    rows, columns, counts = np.array(entries, np.intp).reshape(-1, 3).T
    weights = counts * np.log((1 + len(texts)) / np.bincount(columns))[columns]
    return rows, columns, weights / np.sqrt(np.bincount(rows, weights**2))[rows]
