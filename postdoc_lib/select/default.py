"""The default selector."""

import numpy as np

from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Budget, Embedded, Selection
from postdoc_lib.select.greedy import lazy_greedy
from postdoc_lib.select.items import budget_limits, item_vectors, to_selection
from postdoc_lib.select.objectives import Mixture, Modular, RootCoverage
from postdoc_lib.select.published import signed_parts

_ROLE_VALUE = {
    Role.ABSTRACT: 1.0,
    Role.CONCLUSION: 0.9,
    Role.INTRODUCTION: 0.8,
    Role.RELATED_WORK: 0.3,
}


def select(embedded: Embedded, budget: Budget) -> Selection:
    document, vectors = embedded.document, item_vectors(embedded)
    if not len(vectors):
        return Selection((), ())
    roles = [document.roles[section] for section in document.section_of]
    prior = [_ROLE_VALUE.get(role, 0.65) for role in roles] + [1.0] * len(document.figures)
    salience = np.maximum(vectors @ (vectors.mean(axis=0) + embedded.title / 4), 0) * prior
    features = signed_parts(vectors)
    terms = (
        RootCoverage(features[None], features.mean(axis=0)[None] ** 0.5),
        Modular(salience[None]),
    )
    limits = budget_limits(document, budget, cost_power=0.2)
    limits.allowed[0, : len(roles)] &= np.array(
        [role is not Role.BACK_MATTER for role in roles], bool
    )
    return to_selection(document, lazy_greedy(Mixture(terms, np.ones((1, 2))), limits))
