"""Linear models that tell what a sentence does and how good a bullet it would make."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from postdoc_lib.model.selection import Vectors
from postdoc_lib.write.merit.features import Features

WEIGHTS = {
    "en": Path(__file__).with_name("judge.json"),
    "other": Path(__file__).with_name("judge-multilingual.json"),
}
KINDS = ("conclusion", "idea", "method", "none", "problem", "results", "setup")


@dataclass(frozen=True)
class Verdict:
    grade: float
    """0 is faulty, 1 a minor detail, 2 a good bullet, 3 a headline."""
    fault: float
    """The probability of grade 0."""
    kinds: dict[str, float]
    """The probability of each of `KINDS`."""


@dataclass(frozen=True, eq=False)
class Judge:
    rows: dict[str, int]
    """Each feature's row of `weights`. Then come the vector's rows, and last the intercept."""
    weights: NDArray[np.float64]
    """Columns: grade, the log odds of a fault, then a score for each kind."""

    def __call__(self, features: Features, vector: Vectors) -> Verdict:
        known = [name for name in features if name in self.rows]
        values = np.array([features[name] for name in known])
        scores = values @ self.weights[[self.rows[name] for name in known]] + self.weights[-1]
        scores += vector @ self.weights[len(self.rows) : -1]
        odds = np.exp(scores[2:])
        kinds = dict(zip(KINDS, (odds / odds.sum()).tolist(), strict=True))
        return Verdict(float(scores[0]), float(1 / (1 + np.exp(-scores[1]))), kinds)

    @classmethod
    def of(cls, names: Sequence[str], weights: NDArray[np.float64]) -> "Judge":
        return cls({name: row for row, name in enumerate(names)}, weights)

    def save(self, path: Path) -> None:
        thousandths = np.rint(self.weights * 1000).astype(int).tolist()
        stored = {"format": 1, "features": list(self.rows), "thousandths": thousandths}
        path.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


@cache
def shipped_judge(language: str) -> Judge:
    """Each goes with the encoder of that language."""
    stored = json.loads(WEIGHTS.get(language, WEIGHTS["other"]).read_bytes())
    return Judge.of(stored["features"], np.array(stored["thousandths"]) / 1000)
