"""Figure-caption pairs as our reader finds them, and how well a matcher finds a text's figure."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pooch
from numpy.typing import NDArray

from postdoc_lib.read import read_pdf
from postdoc_lib.study.cache import code_digest, digest, entry, writing
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.embeddings import encoded
from postdoc_lib.study.pictures import figure_images
from postdoc_lib.write.sentences.references import POINTER

SIDE = 224
_MIN_QUERY_WORDS = 6
_INNER_WORDS = 20


@dataclass(frozen=True, eq=False)
class Illustrated:
    """One paper's captioned figures and tables."""

    name: str
    pixels: NDArray[np.uint8]
    """Each squeezed whole into a square: a centre crop would lose its axes and legend."""
    captions: list[str]
    inner_texts: list[str]
    mentions: list[tuple[str, int]]
    """Each sentence that cites one figure alone, without the pointer, and that figure."""

    def queries(self, kind: str) -> list[tuple[str, int]]:
        own = [(caption, at) for at, caption in enumerate(self.captions)]
        return own if kind == "caption" else self.mentions


Matcher = Callable[[Sequence[str], Illustrated], NDArray[np.float32]]
"""A score for each text (row) and each of the paper's figures (column)."""


def illustrated(name: str, pdf: Path) -> Illustrated:
    key = digest(code_digest("read", "study/talks/figures.py"), pooch.file_hash(str(pdf)))
    path = entry("figure_pairs", key, ".npz")
    if not path.exists():
        pixels, texts = _extract(pdf)
        with writing(path) as partial:
            np.savez_compressed(partial, pixels=pixels, texts=json.dumps(texts))
    with np.load(path) as stored:
        captions, inner, mentions = json.loads(stored["texts"].item())
        return Illustrated(name, stored["pixels"], captions, inner, list(map(tuple, mentions)))


def by_caption(texts: Sequence[str], paper: Illustrated) -> NDArray[np.float32]:
    return encoded(texts) @ encoded(paper.captions).T


def by_caption_and_labels(texts: Sequence[str], paper: Illustrated) -> NDArray[np.float32]:
    both = zip(paper.captions, paper.inner_texts, strict=True)
    return encoded(texts) @ encoded([f"{caption} {inner}" for caption, inner in both]).T


def recalls(matcher: Matcher, paper: Illustrated, kind: str) -> dict[str, float]:
    """The percentage of the paper's queries whose figure comes first, or among the first three."""
    texts, wanted = zip(*paper.queries(kind), strict=True)
    scores = matcher(texts, paper)
    own = scores[np.arange(len(texts)), list(wanted)][:, None]
    # Ties are broken by lot, so that a matcher that knows nothing scores exactly chance.
    ahead, tied = (scores > own).sum(axis=1), (scores == own).sum(axis=1)
    return {f"recall@{k}": 100 * float(np.clip((k - ahead) / tied, 0, 1).mean()) for k in (1, 3)}


def _extract(pdf: Path) -> tuple[NDArray[np.uint8], object]:
    document = read_pdf(pdf)
    images = figure_images(Pair(pdf.name, document, "", 0, pdf=pdf))
    kept = [at for at in images if document.figures[at].caption]
    figures = [document.figures[at] for at in kept]
    citing = [position for figure in figures for position in set(figure.cited_by)]
    mentions = [
        (re.sub(POINTER, "", document.sentences[position].text), at)
        for at, figure in enumerate(figures)
        for position in figure.cited_by
        if citing.count(position) == 1
    ]
    pixels = np.array([images[at].resize((SIDE, SIDE)) for at in kept], np.uint8)
    return pixels, (
        [figure.caption for figure in figures],
        [" ".join(figure.inner_text.split()[:_INNER_WORDS]) for figure in figures],
        [one for one in mentions if len(one[0].split()) >= _MIN_QUERY_WORDS],
    )
