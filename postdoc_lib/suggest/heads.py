"""Linear heads over a title's features. Notebooks 10 and 11 train the shipped ones."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from postdoc_lib.model.color import Floats

WEIGHTS = Path(__file__).with_name("weights")


@dataclass(frozen=True, eq=False)
class Head:
    labels: tuple[str, ...]
    weights: Floats
    """A row for each feature and a column for each label."""
    bias: Floats
    usual: Floats
    """Each label's mean score over the training texts."""

    def scores(self, features: ArrayLike) -> Floats:
        scores: Floats = np.asarray(features) @ self.weights + self.bias
        return scores

    def save(self, path: Path) -> None:
        table = np.vstack([self.weights, self.bias, self.usual]).astype(np.float32)
        np.savez_compressed(path, labels=self.labels, table=table)

    @classmethod
    def load(cls, path: Path) -> "Head":
        with np.load(path) as stored:
            table = stored["table"].astype(float)
            return cls(tuple(stored["labels"].tolist()), table[:-2], table[-2], table[-1])


@cache
def shipped(name: str) -> Head:
    return Head.load(WEIGHTS / f"{name}.npz")
