"""The greedy half of alternating training, for a batch of documents on NumPy or CuPy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import ModuleType

import numpy as np

from postdoc_lib.model.selection import Vectors
from postdoc_lib.select.arrays import Array, namespace, namespace_for, stack, to_host
from postdoc_lib.select.greedy import Limits, Objective, greedy
from postdoc_lib.select.objectives import Mixture, Modular
from postdoc_lib.select.published import DeepSubmodular, Variant

_BATCH = {"numpy": 2, "cupy": 2048}  # A CPU wants its cache kept, a GPU its cores filled.


@dataclass(frozen=True)
class Task:
    """Documents, each with its reference set. Greedy picks as many items as that holds."""

    objective: DeepSubmodular
    limits: Limits
    reference: Array

    @classmethod
    def of(cls, vectors: Vectors, is_figure: Array, reference: Array, variant: Variant) -> "Task":
        limits = Limits.count(len(vectors), reference.sum())
        return cls(DeepSubmodular.of(vectors, is_figure, variant), limits, reference[None])

    def roots(self, chosen: Array) -> Array:
        """The gradient of f(chosen) with respect to w, for each document."""
        xp, is_figure = namespace(chosen), self.objective.is_figure
        kinds = xp.stack([chosen & ~is_figure, chosen & is_figure], axis=1).astype(xp.float32)
        return xp.sqrt(self.objective.inner(kinds @ self.objective.features))

    def violations(self, weights: Array, margin: float) -> tuple[Array, Array]:
        """For greedy's sets: their roots less the reference's, and the margin that they owe."""
        xp = namespace(self.reference)
        tiled = xp.tile(xp.asarray(weights), (len(self.reference), 1))
        objective: Objective = replace(self.objective, weights=tiled)
        wanted = self.roots(self.reference)
        # A set that shares nothing with the reference must lose by `margin` of a typical f.
        owed = margin * wanted.mean(axis=1, keepdims=True) * ~self.reference
        owed /= xp.maximum(self.limits.capacity, 1)
        if margin:
            objective = Mixture((objective, Modular(owed)), xp.ones((len(owed), 2), xp.float32))
        chosen = np.zeros(self.reference.shape, bool)
        for row, picks in zip(chosen, greedy(objective, self.limits), strict=True):
            row[picks] = True
        chosen = xp.asarray(chosen)
        return to_host(self.roots(chosen) - wanted), to_host((owed * chosen).sum(axis=1))


def batches(tasks: Sequence[Task], xp: ModuleType | None = None) -> list[Task]:
    """Stacked and moved to the device once, so that epochs do not wait on transfers."""
    xp = xp or namespace_for(sum(task.reference.size for task in tasks))
    size = _BATCH[xp.__name__]
    by_length = sorted(tasks, key=lambda task: task.reference.size)
    return [stack(by_length[at : at + size], xp) for at in range(0, len(tasks), size)]
