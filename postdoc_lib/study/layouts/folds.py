"""Cross-validation: every poster is scored by a model that never saw it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from postdoc_lib.study.layouts.authors import Authored


class Fold(NamedTuple):
    train: list[Authored]
    test: list[Authored]


def folds(posters: Sequence[Authored], scored: Collection[str], count: int) -> list[Fold]:
    """Posters that are not scored only ever train."""
    tested = [poster for poster in posters if poster.name in scored]
    tests = [tested[start::count] for start in range(count)]
    return [Fold([poster for poster in posters if poster not in test], test) for test in tests]
