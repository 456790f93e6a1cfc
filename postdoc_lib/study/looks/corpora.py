"""Let Me Choose (Shirani et al. 2020), PAT (Bahng et al. 2018), and stand-ins for quick runs."""

import pickle
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.color import to_oklab
from postdoc_lib.study.corpora import sample
from postdoc_lib.study.corpora.pair import Split
from postdoc_lib.study.looks.labelled import LOOK_ALIKES, Labelled
from postdoc_lib.study.registry import fetch

_HELD_OUT = 1000
_STAND_INS = 24


def font_votes(split: Split, quick: bool = False) -> Labelled:
    """The official split; in a quick run, random votes on phrases of the bundled sample."""
    if quick:
        votes = np.random.default_rng(0).dirichlet(np.ones(len(LOOK_ALIKES)), _STAND_INS)
        return Labelled(_phrases(split), votes)
    table = pd.read_csv(fetch(f"let-me-choose/{'dev' if split == 'val' else split}.csv"))
    return Labelled(table["text"].tolist(), table.iloc[:, 2:].to_numpy(float))


def named_palettes(split: Split, quick: bool = False) -> Labelled:
    """PAT has no validation split, so a seeded 1,000 of its training palettes serve as one."""
    if quick:
        colors = np.random.default_rng(0).random((_STAND_INS, 5, 3))
        return Labelled(_phrases(split), to_oklab(colors))
    part = "test" if split == "test" else "train"
    names = read_plain_pickle(fetch(f"pat/{part}_names.pkl"))
    colors = np.array(read_plain_pickle(fetch(f"pat/{part}_palettes_rgb.pkl"))) / 255
    order = np.random.default_rng(0).permutation(len(names))
    rows = {"train": order[_HELD_OUT:], "val": order[:_HELD_OUT], "test": order}[split]
    return Labelled([" ".join(names[row]) for row in rows], to_oklab(colors[rows]))


def read_plain_pickle(path: Path) -> Any:
    """Lists, tuples, strings and numbers only: a pickle that names any code is refused."""

    class Plain(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> NoReturn:
            raise PostDocError(f"{path}: refused, because it would load {module}.{name}")

    with path.open("rb") as file:
        return Plain(file).load()


def _phrases(split: Split) -> list[str]:
    sentences = [one.text for pair in sample.load(split) for one in pair.document.sentences]
    return [" ".join(text.split()[:4]) for text in sentences[:_STAND_INS]]
