"""The published training of the deep submodular function, and its repair.

An epoch fixes w and runs greedy on every document, in batches; then it fixes those sets and takes
one projected gradient step for each document. f is linear in w, so a set is summed up by its roots.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from postdoc_lib.model.selection import Vectors
from postdoc_lib.select.arrays import Array, to_host
from postdoc_lib.select.items import figure_mask, item_vectors
from postdoc_lib.select.published import PublishedSelector, Variant
from postdoc_lib.study.training.examples import Example
from postdoc_lib.study.training.tasks import Task, batches

_REGULARISER = 0.1
_CONVERGED = 0.998


@dataclass(frozen=True)
class Recipe:
    variant: Variant
    rate: float
    """The paper gives none; those below were chosen on the validation split."""
    margin: float = 0
    """With one, w sums to 1 and is not regularised. Without, w = 0 minimises the loss."""


RECIPES = {
    "as published": Recipe(Variant(), 1e-5),
    "margin": Recipe(Variant(), 1e-5, margin=0.002),
    "rescaled": Recipe(Variant(rescaled=True), 1e-4),
    "rescaled, margin": Recipe(Variant(rescaled=True), 1e-4, margin=0.01),
    "rescaled, margin, signed parts": Recipe(Variant(rescaled=True, signed_parts=True), 1e-5, 0.1),
}


def epoch(
    train: Sequence[Task], weights: Vectors, recipe: Recipe, rng: np.random.Generator
) -> Vectors:
    gaps, owed = _violations(train, weights, recipe.margin)
    decay = 0 if recipe.margin else _REGULARISER
    for at in rng.permutation(len(gaps)):
        violated = gaps[at] @ weights + owed[at] > 0
        weights = np.maximum(weights - recipe.rate * (violated * gaps[at] + decay * weights), 0)
        if recipe.margin:
            weights /= weights.sum()
    return weights


def alternate(
    train: Sequence[Example], validation: Sequence[Example], recipe: Recipe, most_epochs: int = 8
) -> tuple[PublishedSelector, list[float]]:
    """Train from w = 1/d until the validation loss stops falling, and keep the best weights.

    Also gives that loss before training and after each epoch.
    """
    fitted, watched = (batches(_tasks(part, recipe.variant)) for part in (train, validation))
    history, rng = [to_host(fitted[0].objective.weights[0])], np.random.default_rng(0)
    losses = [loss(watched, history[0], recipe.margin)]
    for _ in range(most_epochs):
        history.append(epoch(fitted, history[-1], recipe, rng))
        losses.append(loss(watched, history[-1], recipe.margin))
        if losses[-1] > _CONVERGED * losses[-2]:
            break
    return PublishedSelector(recipe.variant, history[np.argmin(losses)]), losses


def loss(tasks: Sequence[Task], weights: Vectors, margin: float) -> float:
    gaps, owed = _violations(tasks, weights, margin)
    hinge = np.maximum(gaps @ weights + owed, 0).mean()
    return float(hinge if margin else hinge + _REGULARISER / 2 * weights @ weights)


def _violations(tasks: Sequence[Task], weights: Vectors, margin: float) -> tuple[Array, Array]:
    gaps, owed = zip(*(task.violations(weights, margin) for task in tasks), strict=True)
    return np.concatenate(gaps), np.concatenate(owed)


def _tasks(examples: Sequence[Example], variant: Variant) -> list[Task]:
    return [
        Task.of(item_vectors(x.embedded), figure_mask(x.pair.document), x.reference_set, variant)
        for x in examples
    ]
