"""How good a summary is: against the reference (ROUGE, images) and against its source."""

import math
from collections.abc import Sequence

import numpy as np

from postdoc_lib.model.selection import Embedded, Selection, Vectors
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.rouge import rouge


def score(pair: Pair, embedded: Embedded, selection: Selection) -> dict[str, float]:
    """Every metric of an extract, read in the document's order."""
    picked = sorted(selection.sentences)
    text = " ".join(pair.document.sentences[at].text for at in picked)
    return score_text(pair, embedded, text, embedded.sentences[picked], selection.figures)


def score_text(
    pair: Pair, embedded: Embedded, text: str, vectors: Vectors, figures: Sequence[int]
) -> dict[str, float]:
    """Every metric of any summary, given a vector for each of its sentences."""
    summary = np.vstack([vectors, embedded.figures[list(figures)]])
    source = np.vstack([embedded.sentences, embedded.figures[list(pair.candidates)]])
    return {
        **rouge(text, pair.reference),
        "coverage": coverage(source, summary),
        "diversity": diversity(summary),
        **image_scores(figures, pair.gold_figures),
        "words": len(text.split()),
    }


def coverage(source: Vectors, summary: Vectors) -> float:
    """The mean cosine between an item of the source and an item of the summary."""
    return float(source.mean(axis=0) @ summary.mean(axis=0)) if len(summary) else 0.0


def diversity(summary: Vectors) -> float:
    """One minus the mean cosine among the summary's items, each with itself included."""
    return 1 - coverage(summary, summary) if len(summary) else 0.0


def image_scores(chosen: Sequence[int], gold: frozenset[int] | None) -> dict[str, float]:
    """Precision and recall; NaN, which every mean skips, for a document without labels."""
    if not gold:
        return {"image_precision": math.nan, "image_recall": math.nan}
    hits = len(gold.intersection(chosen))
    return {"image_precision": hits / max(len(chosen), 1), "image_recall": hits / len(gold)}


def chance_precision(pair: Pair) -> float:
    """The image precision to be expected of a random choice, of whatever size."""
    return len(pair.gold_figures) / len(pair.candidates) if pair.gold_figures else math.nan
