"""Intervals and paired tests over documents. All are seeded, and all skip missing values.

A table of scores has the columns "system" and "document", and one more for each metric.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

_RESAMPLES = 9999


@dataclass(frozen=True)
class Paired:
    n: int
    difference: float
    low: float
    high: float
    p: float


def interval(values: ArrayLike) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of the mean."""
    known = pd.Series(values, dtype=float).dropna().to_numpy()
    if len(known) < 2:
        return math.nan, math.nan
    means = np.random.default_rng(0).choice(known, (_RESAMPLES, len(known))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def paired(ours: ArrayLike, theirs: ArrayLike) -> Paired:
    """The mean difference, its interval, and p from a two-sided sign-flip permutation test."""
    gaps = pd.Series(np.asarray(ours, float) - np.asarray(theirs, float)).dropna().to_numpy()
    if not len(gaps):
        return Paired(0, math.nan, math.nan, math.nan, math.nan)
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (_RESAMPLES, len(gaps)))
    as_large = np.abs(signs @ gaps) >= abs(gaps.sum()) * (1 - 1e-9)
    p = (int(as_large.sum()) + 1) / (_RESAMPLES + 1)
    return Paired(len(gaps), float(gaps.mean()), *interval(gaps), p)


def summary(scores: pd.DataFrame, metrics: Sequence[str]) -> pd.DataFrame:
    """A row for each system and metric: n, mean, sd, and the interval's low and high."""
    rows = [
        (system, metric, values.count(), values.mean(), values.std(), *interval(values))
        for system, group in scores.groupby("system", sort=False)
        for metric, values in group[list(metrics)].items()
    ]
    return pd.DataFrame(rows, columns=["system", "metric", "n", "mean", "sd", "low", "high"])


def against(scores: pd.DataFrame, system: str, metric: str) -> pd.DataFrame:
    """The system minus each other one, a row for each, on the documents that both scored."""
    wide = scores.pivot(index="document", columns="system", values=metric)
    others = [other for other in scores["system"].unique() if other != system]
    tests = [asdict(paired(wide[system], wide[other])) for other in others]
    return pd.DataFrame(tests, index=pd.Index(others, name="against"))
