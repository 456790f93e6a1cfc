"""Run a sentence model through onnxruntime, which starts far faster than torch."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.selection import Vectors

MAX_TOKENS = 128
_BATCH = 8
_MAX_THREADS = 8

Tokens = NDArray[np.int64]
Network = Callable[[Tokens, Tokens], Vectors]
"""From a padded batch and its mask to a vector for each token."""


def open_session(graph: Path | bytes) -> Any:
    # Read when the library loads: without it, onnxruntime reports usage to its makers.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A thread for each batch is faster than threads within one.
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def pooled(network: Network, tokens: Sequence[list[int]], width: int) -> Vectors:
    """For each text, the mean of its tokens' vectors, at unit length."""
    # Texts of like length share a batch, so that little time goes on padding.
    order = sorted(range(len(tokens)), key=lambda at: len(tokens[at]))
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    vectors = np.empty((len(tokens), width), np.float32)

    def fill(batch: list[int]) -> None:
        ids, mask = _padded([tokens[at] for at in batch])
        summed = np.einsum("btd,bt->bd", network(ids, mask), mask.astype(np.float32))
        vectors[batch] = summed / np.linalg.norm(summed, axis=1, keepdims=True)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
        list(pool.map(fill, batches))
    return vectors


def _padded(tokens: list[list[int]]) -> tuple[Tokens, Tokens]:
    ids = np.zeros((len(tokens), max(map(len, tokens))), np.int64)
    mask = np.zeros_like(ids)
    for row, sequence in enumerate(tokens):
        ids[row, : len(sequence)] = sequence
        mask[row, : len(sequence)] = 1
    return ids, mask
