"""Sentence vectors for some fifty languages, from the model's original weights."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from postdoc_lib.embed.hub import model_file
from postdoc_lib.embed.runtime import MAX_TOKENS, Network, Tokens, open_session, pooled
from postdoc_lib.model.selection import Vectors

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 384
_LAYERS, _HEADS = 12, 12
_START, _END, _UNKNOWN = 0, 2, 3
_GRAPH_VERSION = 1  # Raise it when graph.py changes, or users keep the graph they have.


def encode(texts: Sequence[str]) -> Vectors:
    """A unit vector for each text."""
    tokenizer, network = load_model()
    # The model numbers its pieces one higher than SentencePiece, whose 0 is the unknown piece.
    tokens = [
        [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces[: MAX_TOKENS - 2]), _END]
        for pieces in tokenizer.encode(list(texts), num_threads=1)
    ]
    return pooled(network, tokens, DIMENSIONS)


@cache
def load_model() -> tuple[Any, Network]:
    """The tokenizer and the network. The first call on a machine downloads them (476 MB)."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    # It loads this vocabulary several times faster than the tokenizers package does.
    from sentencepiece import SentencePieceProcessor

    pieces = model_file(MODEL, "sentencepiece.bpe.model").read_bytes()
    weights = model_file(MODEL, "model.safetensors")
    kept = Path(HF_ASSETS_CACHE, "postdoc", f"{weights.parent.name}-{_GRAPH_VERSION}.onnx")
    return SentencePieceProcessor(model_proto=pieces), load_bert(weights, _LAYERS, _HEADS, kept)


def load_bert(file: Path, layers: int, heads: int, kept: Path) -> Network:
    """The graph is built once and `kept`. The table of words stays on disk, in `file`."""
    weights = _mapped(file)
    words, places, kinds = (
        weights[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    if kept.exists():
        session = open_session(kept)
    else:
        from postdoc_lib.embed.graph import bert_graph

        session = open_session(graph := bert_graph(weights, layers, heads))
        _keep(graph, kept)

    def network(ids: Tokens, mask: Tokens) -> Vectors:
        embeddings = words[ids] + places[: ids.shape[1]] + kinds[0]
        states: Vectors = session.run(None, {"embeddings": embeddings, "mask": mask.astype("i4")})[
            0
        ]
        return states

    return network


def _mapped(file: Path) -> dict[str, Vectors]:
    """The tensors of a safetensors file, unread. Its own package would copy all 470 MB."""
    data = np.asarray(np.memmap(file, np.uint8, "r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    return {
        name: data[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(data[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }


def _keep(graph: bytes, path: Path) -> None:
    """Whole or not at all, whoever else is writing. A full or read-only cache only costs time."""
    partial = path.with_suffix(f".{os.urandom(8).hex()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as stream:
                stream.write(graph)
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
