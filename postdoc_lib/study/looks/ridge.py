"""Fit the shipped heads by ridge regression, which has one answer and needs no seed."""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import Ridge

from postdoc_lib.embed.minilm import DIMENSIONS
from postdoc_lib.model.color import Floats, from_oklab, to_hex
from postdoc_lib.study.looks.metrics import palette_distance
from postdoc_lib.suggest.heads import Head

_CUE_SPREAD = 0.16
"""The deviation that features after the vector are given, about three times that of its own."""


def fit_head(
    labels: Sequence[str], features: Floats, targets: Floats, penalty: float, stretch: float = 1.0
) -> Head:
    """`stretch` multiplies how far each prediction lies from the mean, undoing the shrinkage."""
    scale = np.ones(features.shape[1])
    spread = features[:, DIMENSIONS:].std(axis=0)
    scale[DIMENSIONS:] = _CUE_SPREAD / np.where(spread > 0, spread, 1)
    ridge = Ridge(penalty).fit(features * scale, targets)
    weights, usual = stretch * (ridge.coef_ * scale).T, targets.mean(axis=0)
    return Head(tuple(labels), weights, usual - features.mean(axis=0) @ weights, usual)


def prototypes(palettes: Floats, count: int) -> Floats:
    """Typical palettes: k-means centres, with each palette's colours put in order of lightness."""
    ordered = np.take_along_axis(palettes, palettes[..., :1].argsort(axis=1), axis=1)
    means = KMeans(count, n_init=1, random_state=0).fit(ordered.reshape(len(ordered), -1))
    centres: Floats = means.cluster_centers_.reshape(count, *palettes.shape[1:])
    return centres


def closeness(palettes: Floats, centres: Floats) -> Floats:
    """What the palette head predicts: minus each palette's distance to each prototype."""
    return -np.stack([palette_distance(palettes, centre) for centre in centres], axis=1)


def hex_colors(palette: Floats) -> list[str]:
    return [to_hex(rgb) for rgb in from_oklab(palette)]
