"""A Markdown page, built a section at a time."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
from IPython.display import Markdown

from postdoc_lib.study.report import NO_RESULT


class Page:
    def __init__(self, quick: bool) -> None:
        self.mark = [f"**{NO_RESULT}.**"] if quick else []
        self.blocks: list[str] = []

    def add(self, *blocks: str, first: bool = False) -> Markdown:
        """Add the blocks that are not empty, and show them."""
        kept = [block.strip() for block in blocks if block]
        self.blocks = kept + self.blocks if first else self.blocks + kept
        # Links count from the page's folder, so in a notebook they would lead nowhere.
        text = re.sub(r"^!\[.*", "", "\n\n".join(self.mark + kept), flags=re.MULTILINE)
        return Markdown(re.sub(r"\[([^][]+)\]\([^()\s]+\)", r"\1", text))

    def save(self, path: Path) -> None:
        path.write_text("\n\n".join(self.mark + self.blocks) + "\n", encoding="utf-8")


def grid(rows: Iterable[Mapping[str, object]]) -> str:
    """A table with a column for each key. Columns of figures are set to the right."""
    table = pd.DataFrame(list(rows), dtype=object).fillna("").astype(str)
    figures = table.map(lambda cell: not re.search(r"[^\W\d]", cell.replace("n/a", ""))).all()
    lines = [table.columns, figures.map({True: "--:", False: "---"}), *table.to_numpy()]
    cells = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def number(value: float, digits: int = 1) -> str:
    return "n/a" if pd.isna(value) else f"{value:,.{digits}f}"


def quoted(*values: float, digits: int = 1) -> str:
    """Published figures, which are always set in italics."""
    return f"*{' / '.join(number(value, digits) for value in values)}*"


def anchor(heading: str) -> str:
    """The fragment that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
