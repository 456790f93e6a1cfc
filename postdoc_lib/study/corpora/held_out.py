"""The corpora on which finished systems are compared."""

from pathlib import Path

from postdoc_lib.study.corpora import folder, msmo, nju_fudan, sample, sciduet
from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.paths import ROOT


def load(
    quick: bool, msmo_folder: str = "", own_folder: str = "", own_words: int = nju_fudan.WORDS
) -> dict[str, tuple[Pair, ...]]:
    """By name. Relative folders count from the checkout."""
    own = {"Own": folder.load(_resolved(own_folder), own_words)} if own_folder else {}
    if quick:
        return {"Sample": sample.load("test"), **own}
    news = msmo.load_full(_resolved(msmo_folder))["test"] if msmo_folder else msmo.load()
    return {"NJU-Fudan": nju_fudan.load(), "MSMO": news, "SciDuet": sciduet.load("test"), **own}


def _resolved(name: str) -> Path:
    return ROOT / Path(name).expanduser()
