"""NJU-Fudan (Qiang et al.): papers with their authors' posters. For testing only."""

import csv
import re
import unicodedata
from functools import cache

from postdoc_lib.study.corpora.pair import Pair
from postdoc_lib.study.corpora.papers import read_once
from postdoc_lib.study.paths import ROOT
from postdoc_lib.study.registry import fetch, listing

WORDS = 400
LABELS = ROOT / "data" / "nju_fudan_figures.csv"


def names() -> list[str]:
    """The papers that come with a PDF."""
    return [file.split("/")[1] for file in listing("nju-fudan") if file.endswith("/paper.pdf")]


@cache
def load() -> tuple[Pair, ...]:
    return tuple(_pair(name) for name in names())


def poster_text(xml: str) -> str:
    """The text of an info.xml.

    Many of them hold a bare "&" or "<", at which even a forgiving XML parser drops words.
    """
    lines = re.findall(r"<Text>(.*?)</Text>", xml, flags=re.DOTALL)
    return unicodedata.normalize("NFKC", "\n".join(line for line in lines if line.strip()))


def figure_labels() -> dict[tuple[str, str], bool]:
    """By paper and label, whether the poster shows that figure or table. Model-labelled."""
    with LABELS.open(encoding="utf-8", newline="") as file:
        return {
            (row["paper"], row["label"]): row["on_poster"] == "1" for row in csv.DictReader(file)
        }


def _pair(name: str) -> Pair:
    pdf = fetch(f"nju-fudan/{name}/paper.pdf")
    document = read_once(pdf)
    reference = poster_text(fetch(f"nju-fudan/{name}/info.xml").read_text(encoding="utf-8"))
    shown = figure_labels()
    gold = frozenset(
        at for at, figure in enumerate(document.figures) if shown.get((name, figure.label))
    )
    return Pair(name, document, reference, WORDS, gold or None, pdf=pdf)
