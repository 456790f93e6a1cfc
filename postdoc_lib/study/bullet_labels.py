"""Model-labelled sentences, and the fitting of the writer's judge to them."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from postdoc_lib.embed import multilingual
from postdoc_lib.model.document import Document
from postdoc_lib.study.corpora import sciduet
from postdoc_lib.study.corpora.papers import read_once
from postdoc_lib.study.embeddings import embedded, encoded
from postdoc_lib.study.paths import ROOT
from postdoc_lib.study.registry import fetch
from postdoc_lib.write.merit.features import describe
from postdoc_lib.write.merit.judge import KINDS, Judge
from postdoc_lib.write.sentences.candidates import find_candidates

LABELS = ROOT / "data" / "labels" / "bullets.csv"
_ENGLISH_FEATURES = ("says ", "opens ", "was opened by ", "unknown ", "articles")


def fingerprint(sentence: str) -> str:
    """Points at a sentence without quoting it, however it is spaced or hyphenated."""
    return hashlib.sha256(re.sub(r"[^a-z]", "", sentence.lower()).encode()).hexdigest()[:10]


def candidates_of(documents: Mapping[str, Document]) -> pd.DataFrame:
    """A row for each candidate: paper, sentence (its fingerprint), text, features and vector."""
    rows = []
    for paper, document in documents.items():
        candidates, vectors = find_candidates(document), embedded(document)
        for one, features in zip(candidates, describe(candidates, vectors), strict=True):
            key = fingerprint(document.sentences[one.position].text)
            rows.append((paper, key, one.text, features, vectors.sentences[one.position]))
    table = pd.DataFrame(rows, columns=["paper", "sentence", "text", "features", "vector"])
    return table.drop_duplicates(["paper", "sentence"])


def without_english(table: pd.DataFrame) -> pd.DataFrame:
    """As the judge of other languages sees them: no words, and the multilingual vectors."""
    features = [
        {name: value for name, value in found.items() if not name.startswith(_ENGLISH_FEATURES)}
        for found in table.features
    ]
    return table.assign(
        features=features, vector=list(encoded(list(table.text), multilingual.encode))
    )


def labelled_candidates() -> pd.DataFrame:
    """The labelled sentences that pass today's rules, with their part and grade."""
    labels = pd.read_csv(LABELS, dtype={"sentence": str}).drop_duplicates(["paper", "sentence"])
    talks = {f"sciduet/{pair.name}": pair.document for pair in sciduet.load("train")}
    documents = {name: talks.get(name) or read_once(fetch(name)) for name in labels.paper.unique()}
    return candidates_of(documents).merge(labels, on=["paper", "sentence"])


def fit_judge(table: pd.DataFrame, min_papers: int = 5, meaning: float = 1.5) -> Judge:
    """Features seen in fewer papers are left out: they would learn topics, not wording.

    `meaning` scales the sentence's vector against its other features.
    """
    pairs = {(row.paper, name) for row in table.itertuples() for name in row.features}
    papers = Counter(name for _, name in pairs)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {name: value for name, value in features.items() if papers[name] >= min_papers}
        for features in table.features
    )
    matrix = sparse.hstack([matrix, meaning * np.vstack(list(table.vector))], "csr")
    models = [
        Ridge(alpha=12).fit(matrix, table.grade),
        LogisticRegression(C=0.3, solver="newton-cg").fit(matrix, table.grade == 0),
        LogisticRegression(C=0.7, solver="newton-cg").fit(matrix, table.part.map(KINDS.index)),
    ]
    columns = [np.vstack([np.atleast_2d(one.coef_).T, one.intercept_]) for one in models]
    weights = np.hstack(columns)
    weights[len(vectorizer.feature_names_) : -1] *= meaning
    return Judge.of(vectorizer.feature_names_, weights)
