"""MiniLM sentence vectors through onnxruntime, which starts far faster than torch."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.selection import Vectors

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_MAX_TOKENS = 128
_BATCH = 8
_MAX_THREADS = 8


def encode(texts: Sequence[str]) -> Vectors:
    """A unit vector for each text."""
    tokenizer, session = load_model()
    tokens = [encoding.ids for encoding in tokenizer.encode_batch(list(texts))]
    # Texts of like length share a batch, so that little time goes on padding.
    order = sorted(range(len(tokens)), key=lambda at: len(tokens[at]))
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    vectors = np.empty((len(tokens), DIMENSIONS), np.float32)

    def fill(batch: list[int]) -> None:
        vectors[batch] = _mean_pooled(session, [tokens[at] for at in batch])

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
        list(pool.map(fill, batches))
    return vectors


@cache
def load_model() -> tuple[Any, Any]:
    """The tokenizer and the network. The first call on a machine downloads them (23 MB)."""
    # Read when the library loads: without it, onnxruntime reports usage to its makers.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(_model_file("tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A thread for each batch is faster than threads within one.
    options.log_severity_level = 3
    network = _model_file("onnx/model_quantized.onnx")
    return tokenizer, onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])


def _model_file(name: str) -> str:
    import huggingface_hub
    from huggingface_hub.constants import HF_HUB_CACHE

    # Looking in the cache ourselves keeps later runs off the network, and its client unloaded.
    snapshots = Path(HF_HUB_CACHE, f"models--{MODEL.replace('/', '--')}", "snapshots")
    if cached := sorted(snapshots.glob(f"*/{name}")):
        return str(cached[0])
    try:
        return str(huggingface_hub.hf_hub_download(MODEL, name))
    except Exception as error:
        raise PostDocError(
            f"{MODEL}: could not download the sentence model's {name} ({type(error).__name__}); "
            "the first run needs to reach huggingface.co"
        ) from error


def _mean_pooled(session: Any, tokens: list[list[int]]) -> Vectors:
    ids = np.zeros((len(tokens), max(map(len, tokens))), np.int64)
    mask = np.zeros_like(ids)
    for row, sequence in enumerate(tokens):
        ids[row, : len(sequence)] = sequence
        mask[row, : len(sequence)] = 1
    inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    summed = np.einsum("btd,bt->bd", session.run(None, inputs)[0], mask.astype(np.float32))
    unit: Vectors = summed / np.linalg.norm(summed, axis=1, keepdims=True)
    return unit
