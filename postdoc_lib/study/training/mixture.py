"""Weigh the mixture's terms by what they score on documents that the predictors did not see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from postdoc_lib.select import mixture
from postdoc_lib.select.greedy import Limits, Objective, maximise
from postdoc_lib.select.items import to_selection
from postdoc_lib.select.predictors import Predictors
from postdoc_lib.study.metrics import image_scores
from postdoc_lib.study.rouge import rouge
from postdoc_lib.study.training.examples import Example
from postdoc_lib.study.training.predictors import fit_predictors

Weights = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Trial:
    """A document's terms, ready to be mixed in any proportion."""

    example: Example
    terms: Mapping[str, Objective]
    limits: Limits

    @classmethod
    def of(cls, example: Example, predictors: Predictors, words: int) -> "Trial":
        features, budget = example.features, replace(example.pair.budget, words=words)
        terms = mixture.terms(features, predictors(features))
        return cls(example, terms, mixture.limits(features, budget))


def held_out_trials(examples: Sequence[Example], folds: int, words: int) -> list[Trial]:
    """A trial for each example, from predictors fitted on the other folds."""
    trials: list[Trial] = []
    for fold in range(folds):
        predictors, _ = fit_predictors([x for at, x in enumerate(examples) if at % folds != fold])
        trials += [Trial.of(example, predictors, words) for example in examples[fold::folds]]
    return trials


def evaluate(trials: Sequence[Trial], weights: Weights) -> pd.DataFrame:
    """A row of scores for each trial."""
    objectives = [mixture.mix(trial.terms, weights) for trial in trials]
    rows = []
    for trial, picks in zip(trials, maximise(objectives, [x.limits for x in trials]), strict=True):
        pair = trial.example.pair
        chosen = to_selection(pair.document, sorted(picks))
        text = " ".join(pair.document.sentences[at].text for at in chosen.sentences)
        rows.append(rouge(text, pair.reference) | image_scores(chosen.figures, pair.gold_figures))
    return pd.DataFrame(
        rows, index=pd.Index([x.example.pair.name for x in trials], name="document")
    )


def ascend(
    trials: Sequence[Trial], choices: Mapping[str, Sequence[float]], criterion: Weights
) -> Iterator[tuple[Weights, float]]:
    """One pass of coordinate ascent from each term's first choice; yields each improvement.

    The criterion is a weighted sum of mean scores.
    """
    weights, best = {name: values[0] for name, values in choices.items()}, -np.inf
    moves = [{name: value} for name, values in choices.items() for value in values[1:]]
    for move in [{}, *moves]:
        means = evaluate(trials, weights | move).mean().fillna(0)
        score = sum(factor * means[metric] for metric, factor in criterion.items())
        if score > best:
            weights, best = weights | move, score
            yield weights, score
