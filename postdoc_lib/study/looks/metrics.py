"""How well predicted fonts and colours agree with people's."""

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.color import Floats, to_oklab, to_rgb
from postdoc_lib.suggest.accents import ACCENTS

_GREY = 0.04
"""Under this OKLab chroma a colour has no hue to speak of."""
_HUE_REACH = np.radians(45)


def f1_at(k: int, votes: Floats, scores: Floats, strict: bool = False) -> float:
    """Support-weighted F1, in percent, between each text's predicted and gold top k fonts.

    `votes` are shares, from 0 to 1. The published rule makes gold of every predicted font with
    as many votes as the k-th, even if that displaces a font with more. `strict` lets a
    prediction settle ties and nothing else.
    """
    predicted = _top(k, scores)
    favored = predicted & (votes >= np.sort(votes, axis=1)[:, [-k]])
    gold = _top(k, votes + favored * (1e-9 if strict else 1))
    support = gold.sum(axis=0)
    f1 = 2 * (gold & predicted).sum(axis=0) / np.maximum(support + predicted.sum(axis=0), 1)
    return float(100 * np.average(f1, weights=support))


def f1_interval(k: int, votes: Floats, scores: Floats, resamples: int) -> tuple[float, float]:
    """The 95% bootstrap interval over texts. F1 is no mean, so each resample is scored whole."""
    draws = np.random.default_rng(0).integers(len(votes), size=(resamples, len(votes)))
    low, high = np.percentile([f1_at(k, votes[rows], scores[rows]) for rows in draws], [2.5, 97.5])
    return float(low), float(high)


def palette_distance(first: Floats, second: Floats) -> Floats:
    """From each colour to the nearest in the other palette, both ways, in OKLab times 100."""
    gaps = _gaps(first, second)
    distance: Floats = (gaps.min(axis=-1).mean(axis=-1) + gaps.min(axis=-2).mean(axis=-1)) / 2
    return distance


def diversity(palettes: Floats) -> Floats:
    """The mean distance between two colours of one palette."""
    count = palettes.shape[-2]
    mean: Floats = _gaps(palettes, palettes).sum(axis=(-1, -2)) / (count * (count - 1))
    return mean


def chroma(colors: Floats) -> Floats:
    return np.hypot(colors[..., 1], colors[..., 2])


def hue_shares(palettes: Floats) -> Floats:
    """For each accent, the share of a palette's colours that have its hue.

    Greys, and hues such as yellow that are far from every accent, count for none.
    """
    accents = to_oklab([to_rgb(accent.color) for accent in ACCENTS.values()])
    turns = np.abs(np.angle(np.exp(1j * (_hue(palettes)[..., None] - _hue(accents)))))
    nearest = (turns == turns.min(axis=-1, keepdims=True)) & (turns < _HUE_REACH)
    shares: Floats = (nearest & (chroma(palettes) > _GREY)[..., None]).mean(axis=-2)
    return shares


def _hue(colors: Floats) -> Floats:
    return np.arctan2(colors[..., 2], colors[..., 1])


def _gaps(first: Floats, second: Floats) -> Floats:
    gaps: Floats = 100 * np.linalg.norm(first[..., :, None, :] - second[..., None, :, :], axis=-1)
    return gaps


def _top(k: int, scores: Floats) -> NDArray[np.bool_]:
    ranks = np.argsort(np.argsort(-scores, axis=1, kind="stable"), axis=1)
    return ranks < k
