"""Means, paired tests and agreement for a table of rater, document, system, question, score."""

import math
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import t as student

from postdoc_lib.study.ratings.questions import QUESTIONS, SCALE

Level = Literal["nominal", "ordinal", "interval"]


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    p: float
    """Two-sided, against a mean of zero."""


def crossed_mean(scores: pd.Series) -> Estimate:
    """The mean of scores indexed by rater and document, with a 95% interval for new ones of both.

    The variances of the mean with raters as clusters and with documents as clusters are added,
    with Satterthwaite's degrees of freedom: in a full design, Clark's min F'. There is no interval
    from one rater, from one document, or where neither makes any difference.
    """
    mean = float(scores.mean())
    sums = [(scores - mean).groupby(level=level).sum() for level in ("rater", "document")]
    freedoms = np.array([len(one) - 1 for one in sums])
    squares = np.array([(one**2).sum() for one in sums])
    if freedoms.min() < 1 or squares.sum() < 1e-12:
        return Estimate(mean, math.nan, math.nan, math.nan)
    variances = squares * (freedoms + 1) / freedoms / len(scores) ** 2
    freedom = variances.sum() ** 2 / (variances**2 / freedoms).sum()
    error = math.sqrt(variances.sum())
    half = float(student.ppf(0.975, freedom)) * error
    return Estimate(mean, mean - half, mean + half, 2 * student.sf(abs(mean) / error, freedom))


def means(ratings: pd.DataFrame) -> pd.DataFrame:
    """For each question and system: n, mean, sd, and the interval, kept within the scale."""
    rows = []
    for question in QUESTIONS:
        for system, column in _by_system(ratings, question).items():
            scores = column.dropna()
            mean, *interval, _ = crossed_mean(scores)
            limits = np.clip(interval, SCALE[0], SCALE[-1])
            rows.append((question, system, len(scores), mean, scores.std(), *limits))
    return pd.DataFrame(rows, columns=["question", "system", "n", "mean", "sd", "low", "high"])


def paired_tests(ratings: pd.DataFrame) -> pd.DataFrame:
    """Each system minus each later one, where the same rater saw both for the same document."""
    rows = []
    for question in QUESTIONS:
        wide = _by_system(ratings, question)
        for system, other in combinations(wide.columns, 2):
            gaps = (wide[system] - wide[other]).dropna()
            rows.append((question, system, other, len(gaps), *crossed_mean(gaps)))
    columns = ["question", "system", "against", "n", "difference", "low", "high", "p"]
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(p_holm=holm(table["p"]))


def holm(p: pd.Series) -> pd.Series:
    """Adjusted for the number of tests, which counts those that gave no p."""
    rising = p.dropna().sort_values()
    adjusted = (rising * (len(p) - np.arange(len(rising)))).cummax().clip(upper=1)
    return adjusted.reindex(p.index)


def agreement(ratings: pd.DataFrame) -> pd.DataFrame:
    """For each question, how far raters agree about single posters."""
    rows = []
    for question in QUESTIONS:
        asked = ratings[ratings["question"] == question]
        matrix = asked.pivot(index="rater", columns=["document", "system"], values="score")
        rows.append((question, *matrix.shape, alpha(matrix, "ordinal"), alpha(matrix, "interval")))
    columns = ["question", "raters", "posters", "ordinal alpha", "interval alpha"]
    return pd.DataFrame(rows, columns=columns)


def alpha(matrix: ArrayLike, level: Level = "ordinal") -> float:
    """Krippendorff's alpha of raters by units, with NaN for what was not rated."""
    given = np.asarray(matrix, float)
    values = np.unique(given[~np.isnan(given)])
    counts = (given[..., None] == values).sum(axis=0)
    counts = counts[counts.sum(axis=1) > 1]
    totals = counts.sum(axis=0)
    # The ordinal distance of two values is the distance of their mean ranks.
    places = totals.cumsum() - totals / 2 if level == "ordinal" else values
    distances = np.subtract.outer(places, places) ** 2
    if level == "nominal":
        distances = np.sign(distances)
    within = (((counts @ distances) * counts).sum(axis=1) / (counts.sum(axis=1) - 1)).sum()
    between = totals @ distances @ totals
    return float(1 - (totals.sum() - 1) * within / between) if between else math.nan


def _by_system(ratings: pd.DataFrame, question: str) -> pd.DataFrame:
    asked = ratings[ratings["question"] == question]
    wide = asked.pivot(index=["rater", "document"], columns="system", values="score")
    return wide[[system for system in ratings["system"].unique() if system in wide]].astype(float)
