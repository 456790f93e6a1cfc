"""Stemmed ROUGE, equal to the rouge-score package's and many times faster."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise

from rouge_score import rouge_scorer, scoring, tokenizers

_TOKENIZER = tokenizers.DefaultTokenizer(use_stemmer=True)

Gram = str | tuple[str, str]


def tokens(text: str) -> list[str]:
    """What rouge-score counts: stems of the lower-case runs of ASCII letters and digits."""
    return [token for word in text.split() for token in _word_tokens(word)]


def grams(text: str) -> tuple[Counter[Gram], Counter[Gram]]:
    """Unigram and bigram counts."""
    stems = tokens(text)
    return Counter(stems), Counter(pairwise(stems))


def rouge(summary: str, reference: str) -> dict[str, float]:
    """In points from 0 to 100. "rouge1" is F1, "rouge1_p" precision and "rouge1_r" recall."""
    scores = _SCORER.score(reference, summary) | {"rougeL": _rouge_l(summary, reference)}
    return {
        name + suffix: 100.0 * value
        for name, score in scores.items()
        for suffix, value in (("", score.fmeasure), ("_p", score.precision), ("_r", score.recall))
    }


@cache
def _word_tokens(word: str) -> tuple[str, ...]:
    return tuple(_TOKENIZER.tokenize(word))


class _MemoisedTokenizer:
    tokenize = staticmethod(tokens)


_SCORER = rouge_scorer.RougeScorer(["rouge1", "rouge2"], tokenizer=_MemoisedTokenizer())


def _rouge_l(summary: str, reference: str) -> scoring.Score:
    ours, theirs = tokens(summary), tokens(reference)
    shared = _longest_common_subsequence(ours, theirs)
    precision, recall = shared / max(len(ours), 1), shared / max(len(theirs), 1)
    return scoring.Score(precision, recall, scoring.fmeasure(precision, recall))


def _longest_common_subsequence(first: list[str], second: list[str]) -> int:
    """The usual table, with a whole row held in the bits of one integer."""
    places: defaultdict[str, int] = defaultdict(int)
    for at, token in enumerate(first):
        places[token] |= 1 << at
    full = row = (1 << len(first)) - 1
    for token in second:
        matched = row & places[token]
        row = ((row + matched) | (row - matched)) & full
    return len(first) - row.bit_count()
