"""Sentence vectors for English, from a published ONNX copy of MiniLM."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from postdoc_lib.embed.hub import model_file
from postdoc_lib.embed.runtime import MAX_TOKENS, Network, Tokens, open_session, pooled
from postdoc_lib.model.selection import Vectors

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384


def encode(texts: Sequence[str]) -> Vectors:
    """A unit vector for each text."""
    tokenizer, network = load_model()
    tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast(list(texts))]
    return pooled(network, tokens, DIMENSIONS)


@cache
def load_model() -> tuple[Any, Network]:
    """The tokenizer and the network. The first call on a machine downloads them (23 MB)."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(model_file(MODEL, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    session = open_session(model_file(MODEL, "onnx/model_quantized.onnx"))

    def network(ids: Tokens, mask: Tokens) -> Vectors:
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states: Vectors = session.run(None, inputs)[0]
        return states

    return tokenizer, network
