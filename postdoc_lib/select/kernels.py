"""The costly inner sums of the objectives: in place on NumPy, and as fused kernels on CuPy."""

import functools
from typing import Any

import numpy as np

from postdoc_lib.select.arrays import Array, namespace


def root_gains(features: Array, totals: Array, weights: Array) -> Array:
    """sum_u w_u * (sqrt(total_u + x_u) - sqrt(total_u)) for each item x."""
    if namespace(features) is not np:
        kernel = _summing_kernel(
            "root_gains", "T x, T total, T w", "w * (sqrt(total + x) - sqrt(total))"
        )
        return kernel(features, totals[:, None], weights[:, None], axis=2)
    roots = features + totals[:, None]
    np.sqrt(roots, out=roots)
    roots -= np.sqrt(totals)[:, None]
    return (roots @ weights[:, :, None])[:, :, 0]


def quadratic_root_gains(
    features: Array, is_figure: Array, inner: Array, slopes: Array, curve: float, weights: Array
) -> Array:
    """sum_u w_u * (sqrt(inner_u + x_u * (slope_u - curve * x_u)) - sqrt(inner_u)) for each item x.

    `slopes` is (documents, 2, width): one row for sentences and one for figures.
    """
    if namespace(features) is not np:
        kernel = _summing_kernel(
            "quadratic_root_gains",
            "T x, bool figure, T inner, T text_slope, T figure_slope, T curve, T w",
            "w * (sqrt(max(inner + x * ((figure ? figure_slope : text_slope) - curve * x), (T)0))"
            " - sqrt(inner))",
        )
        return kernel(
            *(features, is_figure[:, :, None], inner[:, None], slopes[:, :1], slopes[:, 1:]),
            *(features.dtype.type(curve), weights[:, None]),
            axis=2,
        )
    roots = slopes[np.arange(len(slopes))[:, None], is_figure.astype(np.intp)]
    roots -= curve * features
    roots *= features
    roots += inner[:, None]
    np.sqrt(np.maximum(roots, 0, out=roots), out=roots)
    roots -= np.sqrt(inner)[:, None]
    return (roots @ weights[:, :, None])[:, :, 0]


def excess_gains(cover: Array, best: Array) -> Array:
    """sum_u max(x_u - best_u, 0) for each item x."""
    if namespace(cover) is not np:
        kernel = _summing_kernel("excess_gains", "T x, T best", "max(x - best, (T)0)")
        return kernel(cover, best[:, None], axis=2)
    excess = cover - best[:, None]
    return np.maximum(excess, 0, out=excess).sum(axis=2)


def stretch_gains(concepts: Array, counts: Array, places: Array, running: Array) -> Array:
    """For each item, the sum over its concepts of the `count` values that follow `place`.

    Stretches are cut off at the end of the table, which only an item already picked can pass.
    """
    xp = namespace(concepts)
    rows = xp.arange(len(places))[:, None, None]
    flat, last = running.ravel(), running.size - 1
    if xp is not np:
        # A reduction kernel cannot gather along its last axis, so the sum is a second launch.
        offsets = rows * places.shape[1]
        return _stretch_kernel()(concepts, counts, offsets, last, places.ravel(), flat).sum(axis=2)
    first = places[rows, concepts]
    return (flat.take(first + counts, mode="clip") - flat.take(first, mode="clip")).sum(axis=2)


@functools.cache
def _stretch_kernel() -> Any:
    import cupy

    return cupy.ElementwiseKernel(
        "int32 slot, int32 count, int64 offset, int64 last, raw int64 places, raw float64 running",
        "float64 value",
        "long long first = places[offset + slot];"
        "value = running[min(first + count, last)] - running[min(first, last)]",
        "stretch_values",
    )


@functools.cache
def _summing_kernel(name: str, inputs: str, term: str) -> Any:
    import cupy

    return cupy.ReductionKernel(inputs, "T gain", term, "a + b", "gain = a", "0", name)
