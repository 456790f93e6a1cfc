"""Embeddings kept on disk: a corpus takes minutes to embed and a second to load."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from postdoc_lib.embed import Encoder, embed
from postdoc_lib.embed.minilm import encode
from postdoc_lib.model.document import Document
from postdoc_lib.model.selection import Embedded, Vectors
from postdoc_lib.study.cache import digest, entry, writing

# An encoder is known by what it makes of these, which covers its weights, truncation and batching.
_PROBES = tuple("A poster, Figure 2: α = 0.5. " * repeats for repeats in (*range(1, 10), 60))


def embedded(document: Document, encoder: Encoder = encode) -> Embedded:
    """The same vectors as `embed(document, encoder)`."""
    return embed(document, lambda texts: encoded(texts, encoder))


def encoded(texts: Sequence[str], encoder: Encoder = encode) -> Vectors:
    path = entry("embeddings", digest(identity(encoder), list(texts)), ".npy")
    if not path.exists():
        with writing(path) as partial:
            np.save(partial, encoder(texts))
    vectors: Vectors = np.load(path)
    return vectors


@cache
def identity(encoder: Encoder = encode) -> str:
    """For the key of a result that embeds text itself: the code says nothing of the weights."""
    return digest(encoder(_PROBES).tobytes())
