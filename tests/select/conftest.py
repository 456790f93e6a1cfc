import numpy as np
import pytest

from postdoc_lib.model.document import Document, Figure, Section, Sentence
from postdoc_lib.model.selection import Embedded
from postdoc_lib.select.greedy import Limits
from postdoc_lib.select.objectives import (
    CountCoverage,
    FacilityLocation,
    Mixture,
    Modular,
    RootCoverage,
)
from postdoc_lib.select.published import DeepSubmodular, Variant

KINDS = ("root", "facility", "count", "mixture", "published", "rescaled", "signed")


def unit_vectors(rng, count, width=384):
    vectors = rng.normal(size=(count, width)) + 0.7
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def random_objective(kind, items, rng):
    if kind == "root":
        features = rng.random((1, items, 12), np.float32) ** 3
        return RootCoverage(features, rng.random((1, 12), np.float32))
    if kind == "facility":
        return FacilityLocation(rng.random((1, items, 200), np.float32) ** 8)
    if kind == "count":
        concept = np.sort(rng.integers(2 * items, size=12 * items))
        values = rng.random(len(concept))
        falling = values[np.lexsort((-values, concept))]
        return CountCoverage.of(concept, rng.integers(items, size=len(concept)), falling, items)
    if kind == "mixture":
        terms = [random_objective(name, items, rng) for name in KINDS[:3]]
        return Mixture((*terms, Modular(rng.random((1, items)))), rng.random((1, 4)))
    variant = Variant(rescaled=kind != "published", signed_parts=kind == "signed")
    return DeepSubmodular.of(unit_vectors(rng, items, 12), rng.random(items) < 0.3, variant)


@pytest.fixture(params=KINDS)
def make_objective(request):
    """Builds a random objective of each submodular kind in turn."""
    return lambda items, rng: random_objective(request.param, items, rng)


@pytest.fixture
def make_limits():
    def make(items, rng):
        pools = (rng.random((1, items)) < 0.2).astype(np.intp)
        costs = np.where(pools, 1, rng.integers(3, 30, (1, items))).astype(np.float32)
        capacity = np.array([[rng.integers(150), rng.integers(4)]], np.float32)
        return Limits(rng.random((1, items)) < 0.9, costs, pools, capacity, 1 / costs)

    return make


@pytest.fixture
def make_embedded():
    """A document from {heading: sentences}, with random vectors in place of an encoder's."""

    def make(sections, figures=(), seed=0):
        parts = (Section(name, tuple(map(Sentence, texts))) for name, texts in sections.items())
        document = Document("Forecasting frost in orchards", tuple(parts), tuple(figures))
        count = len(document.sentences)
        vectors = unit_vectors(np.random.default_rng(seed), 1 + count + len(figures))
        return Embedded(document, vectors[0], vectors[1 : 1 + count], vectors[1 + count :])

    return make


@pytest.fixture
def make_paper(make_embedded):
    """A seeded paper of word salad, with figures, tables and equations."""
    words = "we propose the a frost model of sensor orchard results show improves in cold air 12"

    def make(seed, per_section=8):
        rng = np.random.default_rng(seed)

        def sentence():
            return " ".join(rng.choice(words.split(), rng.integers(2, 30))).capitalize() + "."

        headings = ("Abstract", "Introduction", "Model", "Results", "Conclusion")
        sections = {name: [sentence() for _ in range(per_section)] for name in headings}
        figures = [
            Figure(str(kind), f"Item {at}", sentence(), cited_by=(int(rng.integers(5)),))
            for at, kind in enumerate(rng.choice(["figure", "table", "equation"], 6))
        ]
        return make_embedded(sections, figures, seed)

    return make
