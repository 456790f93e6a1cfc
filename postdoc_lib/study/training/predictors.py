"""Learn from references which n-grams, sentences and figures authors reuse."""

from collections.abc import Iterable, Sequence

import numpy as np

from postdoc_lib.select.arrays import Array
from postdoc_lib.select.features import table
from postdoc_lib.select.ngrams import look_up, stems
from postdoc_lib.select.predictors import (
    Lexicon,
    Network,
    Predictors,
    gram_inputs,
    occurrence_inputs,
    sentence_inputs,
)
from postdoc_lib.study.training.examples import Example
from postdoc_lib.study.training.network import fit_network

Rows = tuple[Array, Array, Array]
"""Inputs, targets and weights."""

_FEWEST_PAPERS = 3
_THINNING = 4
# An extract is the paper's own wording, so we predict for the references that keep much of it.
_PROSE_QUANTILE = 0.8


def fit_predictors(
    examples: Sequence[Example], seed: int = 0
) -> tuple[Predictors, dict[str, list[float]]]:
    """The predictors, and each network's loss by epoch."""
    keys, tallies = _corpus_tallies(examples)
    rng = np.random.default_rng(seed)
    rows = [_gram_rows(example, keys, tallies, len(examples), rng) for example in examples]
    fitted = {
        "ngrams": fit_network(
            *_joined(rows), hidden=(48,), epochs=3, batch=512, decay=0.3, seed=seed
        ),
        "sentences": fit_network(
            *_joined(map(_sentence_rows, examples)),
            hidden=(32,),
            epochs=8,
            batch=256,
            decay=2,
            seed=seed,
        ),
        "figures": fit_network(
            *_joined(map(_figure_rows, examples)),
            hidden=(),
            epochs=100,
            batch=64,
            decay=1,
            seed=seed,
        ),
    }
    common = tallies[:, 0] >= _FEWEST_PAPERS
    lexicon = Lexicon(keys[common], _priors(tallies[common], len(examples)).astype(np.float16))
    styles = np.array([_style(example) for example in examples])
    style = np.array([np.median(styles[:, 0]), np.quantile(styles[:, 1], _PROSE_QUANTILE)])
    ngrams = _at_style(fitted["ngrams"][0], style)
    predictors = Predictors(lexicon, ngrams, fitted["sentences"][0], fitted["figures"][0])
    return predictors, {name: losses for name, (_, losses) in fitted.items()}


def _tallies(example: Example) -> Array:
    """For each n-gram: 1, its log count, and what the reference kept and was expected to keep."""
    ngrams = example.features.ngrams
    counts = ngrams.counts
    alike = 2 * np.minimum(2 * np.log2(counts), 10).astype(int) + ngrams.is_pair
    rates = np.bincount(alike, example.kept)[alike] / np.bincount(alike, counts)[alike]
    root = np.sqrt(counts)
    return np.column_stack(
        [np.ones(len(counts)), np.log(counts), example.kept / root, rates * root]
    )


def _corpus_tallies(examples: Sequence[Example]) -> tuple[Array, Array]:
    every = np.concatenate([example.features.ngrams.keys for example in examples])
    keys, at = np.unique(every, return_inverse=True)
    columns = np.concatenate([_tallies(example) for example in examples]).T
    return keys, np.column_stack([np.bincount(at, column) for column in columns])


def _priors(tallies: Array, corpus: int) -> Array:
    papers, log_counts, kept, expected = (tallies * (tallies[:, :1] >= _FEWEST_PAPERS)).T
    lift = np.log((kept + 1.5) / (expected + 1.5))
    return np.column_stack(
        [np.log1p(100 * papers / max(corpus, 1)), lift, log_counts / (papers + 1)]
    )


def _style(example: Example) -> Array:
    """The reference's length, and how much of its wording is the paper's."""
    length = sum(len(stems(line)) for line in example.pair.reference.splitlines()) + 1
    copied = example.kept[example.features.ngrams.is_pair].sum() + 1
    return np.log([length, copied / length])


def _at_style(network: Network, style: Array) -> Network:
    """Fix the last inputs, which only training knows, by folding them into the bias."""
    matrix, bias, *rest = network
    fixed = bias + style.astype(np.float32) @ matrix[-len(style) :]
    return (matrix[: -len(style)], fixed, *rest)


def _gram_rows(
    example: Example, keys: Array, tallies: Array, corpus: int, rng: np.random.Generator
) -> Rows:
    """Given that the reference holds an n-gram k - 1 times, does it hold it a k-th?"""
    ngrams = example.features.ngrams
    # A paper's own reference is left out of its priors, as it will be for a new paper.
    priors = _priors(look_up(ngrams.keys, keys, tallies) - _tallies(example), corpus - 1)
    kept = example.kept[ngrams.gram]
    # Most rows are n-grams used once and never reused; a weighted sample of them is enough.
    dull = (kept == 0) & (ngrams.counts[ngrams.gram] == 1)
    sampled = ~dull | (rng.integers(_THINNING, size=len(dull)) == 0)
    rows = (sampled & (ngrams.repeats <= kept + 1)).nonzero()[0]
    inputs = occurrence_inputs(ngrams, gram_inputs(example.features, priors), rows)
    style = np.tile(_style(example).astype(np.float32), (len(rows), 1))
    weights = np.where(dull, _THINNING, 1)
    return np.hstack([inputs, style]), (kept >= ngrams.repeats)[rows], weights[rows]


def _sentence_rows(example: Example) -> Rows:
    inputs = sentence_inputs(example.features)
    return inputs, example.reference_set[: len(inputs)], np.ones(len(inputs))


def _figure_rows(example: Example) -> Rows:
    rows = list(example.pair.candidates if example.pair.gold_figures else ())
    shown = example.reference_set[len(example.pair.document.sentences) :]
    return table(example.features.figures)[rows], shown[rows], np.ones(len(rows))


def _joined(rows: Iterable[Rows]) -> Rows:
    inputs, targets, weights = map(np.concatenate, zip(*rows, strict=True))
    return inputs, targets, weights
