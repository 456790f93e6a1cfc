import math
import random

import numpy as np
import pandas as pd
import pytest
from rouge_score.rouge_scorer import RougeScorer
from scipy.stats import permutation_test

from postdoc_lib.study import metrics, stats
from postdoc_lib.study.corpora.folder import parse_text
from postdoc_lib.study.oracle import oracle
from postdoc_lib.study.rouge import rouge

WORDS = ["run", "running", "Runs", "cat", "cats,", "x-ray", "naïve", "3.5", "the", "\n", "(a)", "—"]


@pytest.mark.parametrize("seed", range(20))
def test_rouge_equals_the_reference_package(seed):
    chance = random.Random(seed)
    summary, reference = (" ".join(chance.choices(WORDS, k=n)) for n in (seed * 5, 80 - seed * 4))
    ours = rouge(summary, reference)
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    for name, score in scorer.score(reference, summary).items():
        found = [ours[f"{name}_p"], ours[f"{name}_r"], ours[name]]
        assert found == pytest.approx([100 * value for value in score])


def test_the_oracle_rebuilds_the_reference_without_repeats_or_filler():
    text = "Cats chase mice. Rain fell today. Cats chase mice. Dogs guard large farms."
    document, reference = parse_text(text, ""), "dogs guard large farms, cats chase mice"
    assert oracle(document, reference, 100) == (3, 0)
    assert oracle(document, reference, 3) == (0,)
    assert oracle(document, reference, 100, start=[2]) == (2, 3)
    assert oracle(document, "", 100) == ()


def test_coverage_and_diversity_follow_the_papers_formulas():
    source = np.eye(4, dtype=np.float32)
    assert metrics.coverage(source, source[:2]) == pytest.approx(2 / 8)
    assert metrics.diversity(source[:2]) == pytest.approx(1 - 2 / 4)
    assert metrics.diversity(source[[1, 1]]) == pytest.approx(0)


def test_images_are_scored_only_where_labelled():
    scores = metrics.image_scores([0, 1], frozenset({1, 2, 3, 4}))
    assert scores == {"image_precision": 0.5, "image_recall": 0.25}
    assert math.isnan(metrics.image_scores([0], None)["image_precision"])


def test_the_interval_is_about_two_standard_errors_wide():
    values = np.random.default_rng(0).normal(5, 2, 400)
    low, high = stats.interval([*values, math.nan])
    assert (high - low) / 2 == pytest.approx(1.96 * values.std() / 20, rel=0.05)
    assert low < values.mean() < high


def test_the_paired_p_agrees_with_an_exact_test():
    gaps = np.random.default_rng(1).normal(0.6, 1, 10)
    exact = permutation_test((gaps,), np.mean, permutation_type="samples").pvalue
    assert stats.paired(gaps, np.zeros(10)).p == pytest.approx(exact, abs=0.01)
    assert stats.paired(gaps, gaps).p == 1


def test_systems_are_paired_by_document_not_by_row():
    rows = [("a", "x", 1), ("a", "y", 11), ("a", "z", 99), ("b", "y", 10), ("b", "x", 0)]
    test = stats.against(pd.DataFrame(rows, columns=["system", "document", "m"]), "a", "m").loc["b"]
    assert list(test[["n", "difference", "low", "high"]]) == [2, 1, 1, 1]
