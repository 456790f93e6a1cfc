"""Score several systems on one corpus, a row for each system and document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import process_time
from typing import Protocol

import pandas as pd

from postdoc_lib.embed import describe, embed
from postdoc_lib.embed.minilm import encode
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.selection import Embedded, Vectors
from postdoc_lib.select.baselines import similar_figures
from postdoc_lib.study.cache import code_digest, digest, remember
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.embeddings import embedded
from postdoc_lib.study.metrics import score_text
from postdoc_lib.study.predictions import Prediction, System


class Space(Protocol):
    """Where coverage, diversity and the similarity of a figure to a summary are measured."""

    def embed(self, pair: Pair) -> Embedded: ...

    def encode(self, texts: Sequence[str]) -> Vectors: ...


@dataclass(frozen=True)
class MiniLM:
    encode = staticmethod(encode)

    def embed(self, pair: Pair) -> Embedded:
        return embedded(pair.document)


def compare(
    systems: Mapping[str, System], pairs: Sequence[Pair], space: Space | None = None
) -> pd.DataFrame:
    space = space or MiniLM()
    predictions = {name: system.predict(pairs) for name, system in systems.items()}
    rows: dict[str, list[dict[str, object]]] = {name: [] for name in systems}
    for at, pair in enumerate(pairs):
        vectors, seen = space.embed(pair), _content(pair, space)
        for name, found in predictions.items():
            scores = _scores(pair, vectors, found[at], space)
            rows[name].append({"system": name, "document": pair.name, **scores, "content": seen})
    return pd.DataFrame([row for system in rows.values() for row in system])


def saved_scores(
    path: Path, corpora: Mapping[str, Sequence[Pair]], space: Space | None = None
) -> pd.DataFrame:
    """Rows that `compare` gave earlier, refused unless they are of these very documents."""
    remedy = "run 04_baselines first, with the same parameters"
    if not path.is_file():
        raise PostDocError(f"{path}: missing; {remedy}")
    scores = pd.read_csv(path, dtype={"content": str}).drop(columns="status", errors="ignore")
    name_of = {
        _content(pair, space or MiniLM()): pair.name for pairs in corpora.values() for pair in pairs
    }
    if set(scores["content"]) != set(name_of):
        raise PostDocError(f"{path}: was scored on other documents or another encoder; {remedy}")
    return scores.assign(document=scores["content"].map(name_of))


def embedding_seconds(pair: Pair) -> float:
    """The CPU time of embedding a document, which the systems' own times leave out."""
    key = digest(code_digest("embed"), pair.document)
    return float(remember("timings", key, partial(_time_embedding, pair)))


def _content(pair: Pair, space: Space) -> str:
    """A digest of all that a score depends on, the system aside."""
    figures = [describe(pair.document.figures[at], pair.document) for at in pair.candidates]
    texts = [sentence.text for sentence in pair.document.sentences]
    gold = [at in (pair.gold_figures or ()) for at in pair.candidates]
    return digest(pair.name, texts, figures, pair.reference, gold, pair.budget, space)[:12]


def _time_embedding(pair: Pair) -> float:
    encode(["Loading the model is not inference."])
    started = process_time()
    embed(pair.document)
    return process_time() - started


def _scores(pair: Pair, vectors: Embedded, found: Prediction, space: Space) -> dict[str, float]:
    written = found.picked is None
    summary = (
        space.encode(found.sentences) if written else vectors.sentences[list(found.picked or ())]
    )
    figures = found.figures
    if figures is None:
        figures = similar_figures(summary, vectors, pair.budget)
    scores = score_text(pair, vectors, " ".join(found.sentences), summary, figures)
    return scores | {"figures": len(figures), "cpu_seconds": found.cpu_seconds}
