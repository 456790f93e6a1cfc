import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import t

from postdoc_lib.study.ratings import statistics

_ = math.nan
# Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability": four observers, twelve units.
PUBLISHED = [
    [1, 2, 3, 3, 2, 1, 4, 1, 2, _, _, _],
    [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, _, 3],
    [_, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, _],
    [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, _],
]


def table(**systems):
    """Each system's coverage ratings, as raters by documents."""
    rows = [
        (f"R{rater}", f"D{document}", system, "coverage", score)
        for system, matrix in systems.items()
        for (rater, document), score in np.ndenumerate(matrix)
        if not math.isnan(score)
    ]
    return pd.DataFrame(rows, columns=["rater", "document", "system", "question", "score"])


@pytest.mark.parametrize(
    ("level", "value"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_alpha_matches_the_published_example(level, value):
    assert statistics.alpha(PUBLISHED, level) == pytest.approx(value, abs=5e-4)


def test_agreement_takes_posters_as_units():
    halves = np.array(PUBLISHED)
    found = statistics.agreement(table(a=halves[:, :6], b=halves[:, 6:])).iloc[0]
    assert (found["raters"], found["posters"]) == (4, 12)
    assert found["ordinal alpha"] == pytest.approx(0.815, abs=5e-4)


@pytest.mark.parametrize("matrix", [[[1, 2, 3]], [[3, 3], [3, 3]]])
def test_alpha_is_undefined_without_pairs_or_variation(matrix):
    assert math.isnan(statistics.alpha(matrix))


def test_a_paired_test_worked_out_on_paper():
    # The differences are [[1, 2, 3], [0, 2, 1]], mean 3/2. Rater means 2 and 1: variance 1/2,
    # over 2 raters, 1/4. Document means 1/2, 2 and 2: variance 3/4, over 3 documents, 1/4.
    # Freedom: (1/2)^2 / (1/16 / 1 + 1/16 / 2) = 8/3.
    ratings = table(a=[[3, 4, 5], [2, 5, 4]], b=[[2, 2, 2], [2, 3, 3]])
    found = statistics.paired_tests(ratings).iloc[0]
    half = t.ppf(0.975, 8 / 3) * math.sqrt(1 / 2)
    assert (found["system"], found["against"], found["n"]) == ("a", "b", 6)
    assert list(found[["difference", "low", "high"]]) == pytest.approx(
        [1.5, 1.5 - half, 1.5 + half]
    )
    assert found["p"] == pytest.approx(2 * t.sf(1.5 / math.sqrt(1 / 2), 8 / 3))

    first = statistics.means(ratings).iloc[0]
    assert (first["mean"], first["sd"]) == pytest.approx((23 / 6, math.sqrt(41 / 30)))
    assert first["high"] == 5


def test_only_pairs_by_one_rater_of_one_document_are_compared():
    found = statistics.paired_tests(table(a=[[5, 3], [4, _]], b=[[_, 2], [2, 1]])).iloc[0]
    assert (found["n"], found["difference"]) == (2, 1.5)


@pytest.mark.parametrize("scores", [[[1, 2, 3]], [[1], [2]], [[4, 4], [4, 4]]])
def test_too_little_data_gives_a_mean_and_no_interval(scores):
    found = statistics.means(table(a=scores)).iloc[0]
    assert found["mean"] == np.mean(scores)
    assert math.isnan(found["low"])


def test_intervals_cover_the_truth_when_raters_and_documents_differ():
    chance = np.random.default_rng(0)
    index = pd.MultiIndex.from_product([range(4), range(8)], names=["rater", "document"])
    covered = 0
    for _run in range(300):
        scores = sum(chance.normal(size=shape) for shape in [(4, 1), (1, 8), (4, 8)])
        found = statistics.crossed_mean(pd.Series(scores.ravel(), index))
        covered += found.low < 0 < found.high
    assert 0.92 <= covered / 300 <= 0.99


def test_holm():
    adjusted = statistics.holm(pd.Series([0.04, 0.01, _, 0.03]))
    assert list(adjusted) == pytest.approx([0.09, 0.04, _, 0.09], nan_ok=True)
