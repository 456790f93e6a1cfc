"""Made-up ratings with known effects. They exercise the analysis, and are never a result."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from postdoc_lib.study.ratings.packet import Identity, Key
from postdoc_lib.study.ratings.questions import FORMAT, QUESTIONS, SCALE


def synthetic_study(
    quality: Mapping[str, float], raters: int, documents: int, seed: int = 0
) -> tuple[Key, list[pd.DataFrame]]:
    """A key and each rater's file. A rating is quality plus rater, poster and chance effects."""
    chance = np.random.default_rng(seed)
    posters = {
        f"SYNTHETIC-{row}-{column}": Identity(system=system, document=f"paper {row}", seconds=0)
        for row in range(documents)
        for column, system in enumerate(quality)
    }
    shape = len(posters), len(QUESTIONS)
    truth = [[quality[one.system]] for one in posters.values()] + chance.normal(0, 0.5, shape)
    files = []
    for rater in range(1, raters + 1):
        felt = truth + chance.normal(0, 0.4) + chance.normal(0, 0.5, shape)
        scores = felt.round().clip(SCALE[0], SCALE[-1]).astype(int)
        names = {"format": FORMAT, "rater": f"SYNTHETIC-{rater}", "poster": list(posters)}
        files.append(pd.DataFrame(names | dict(zip(QUESTIONS, scores.T, strict=True))))
    return Key(posters=posters), files
