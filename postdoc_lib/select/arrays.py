"""One array namespace for NumPy and CuPy, and the few places where the two differ."""

import dataclasses
import functools
import importlib
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np

Array = Any
"""A NumPy or a CuPy array."""

_ITEMS_WORTH_A_GPU = 20_000


def namespace(array: Array) -> ModuleType:
    return np if isinstance(array, np.ndarray) else importlib.import_module("cupy")


@functools.cache
def gpu() -> ModuleType | None:
    """CuPy, if it is installed and sees a device."""
    try:
        cupy = importlib.import_module("cupy")
        return cupy if cupy.cuda.is_available() else None
    except (ImportError, RuntimeError):
        return None


def namespace_for(items: int) -> ModuleType:
    """CuPy when there is enough work to repay starting it, and NumPy otherwise."""
    return (gpu() or np) if items >= _ITEMS_WORTH_A_GPU else np


def to_host(array: Array) -> Array:
    return array if isinstance(array, np.ndarray) else array.get()


def stack(batches: Sequence[Any], xp: ModuleType = np) -> Any:
    """Join objectives or limits along their first axis, padding the other axes with zeros."""
    first = batches[0]
    if isinstance(first, np.ndarray):
        return xp.asarray(_concatenate_padded(batches))
    if isinstance(first, tuple):
        return tuple(stack(parts, xp) for parts in zip(*batches, strict=True))
    if dataclasses.is_dataclass(first):
        names = [field.name for field in dataclasses.fields(first)]
        joined = {name: stack([getattr(x, name) for x in batches], xp) for name in names}
        return dataclasses.replace(batches[0], **joined)
    return first


def _concatenate_padded(arrays: Sequence[Array]) -> Array:
    _, *shape = np.max([array.shape for array in arrays], axis=0)
    joined = np.zeros((sum(map(len, arrays)), *shape), arrays[0].dtype)
    row = 0
    for array in arrays:
        joined[(slice(row, row + len(array)), *map(slice, array.shape[1:]))] = array
        row += len(array)
    return joined


def rows_at(array: Array, picks: Array) -> Array:
    """For each document, the entry of its one picked item."""
    return array[namespace(array).arange(len(picks)), picks]
