"""Write a notebook's tables and plots, all in one style."""

import re
from pathlib import Path

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from postdoc_lib.study.paths import ROOT

NO_RESULT = "NO RESULT: a quick run on the bundled sample"
OURS, OTHERS = "#0b6e99", "#9aa5ad"
"""Bar colours for our system and for those it is compared with."""


class Report:
    """Saves under `output`, which counts from the checkout. A quick run's files say so."""

    def __init__(self, output: str | Path, quick: bool) -> None:
        self.folder, self.quick = ROOT / output, quick
        if quick and self.folder.resolve() == ROOT / "reports":
            # Setting only `quick` in JupyterLab must not replace the real results.
            self.folder = ROOT / "out" / "quick"
        self.written: list[str] = []
        sns.set_theme("notebook", "whitegrid", "colorblind", rc={"figure.dpi": 80})
        pd.set_option("display.max_colwidth", 100)

    def table(
        self, name: str, table: pd.DataFrame, caption: str = "", digits: int = 2
    ) -> pd.DataFrame:
        """Save tables/NAME.csv and .md, and give the table back to be shown."""
        flat = self.data(name, table)
        notes = [f"**{NO_RESULT}**" if self.quick else "", caption]
        blocks = [*filter(None, notes), _markdown(flat, digits)]
        self._path(f"tables/{name}.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
        shown = table.round(digits)
        return shown.assign(status=NO_RESULT) if self.quick else shown

    def data(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Save tables/NAME.csv alone, for rows that are too many to read."""
        only_counts = table.index.name is None and pd.api.types.is_integer_dtype(table.index)
        flat = table.reset_index(drop=only_counts)
        flat.columns = [_column(column) for column in flat.columns]
        marked = flat.assign(status=NO_RESULT) if self.quick else flat
        marked = marked.map(_inert)
        marked.to_csv(self._path(f"tables/{name}.csv"), index=False, float_format="%.5g")
        return flat

    def plot(self, name: str, figure: Figure) -> None:
        """Save plots/NAME.png."""
        if self.quick:
            figure.text(0.5, 0.5, NO_RESULT, ha="center", color="crimson", size=16, rotation=12)
        figure.savefig(self._path(f"plots/{name}.png"), dpi=130, bbox_inches="tight")

    def _path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name not in self.written:
            self.written.append(name)
        return path


def _column(column: object) -> str:
    return " ".join(map(str, column)).strip() if isinstance(column, tuple) else str(column)


def _inert(value: object) -> object:
    """Stop a spreadsheet from running a cell, such as a user's file name, as a formula."""
    if isinstance(value, str) and re.match(
        r"[=@\t\r]|[+-](?![\d.]+(?: [\[(±][-+\d.,\s\])]+)?$)", value
    ):
        return f"'{value}"
    return value


def _markdown(table: pd.DataFrame, digits: int) -> str:
    numeric = [pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes]
    rows = [
        [_cell(value, digits) for value in row]
        for row in (table.columns, *table.itertuples(index=False))
    ]
    rows.insert(1, ["--:" if number else "---" for number in numeric])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(value: object, digits: int) -> str:
    if pd.isna(value):
        return "n/a"
    text = f"{value:.{digits}f}" if isinstance(value, float) else " ".join(str(value).split())
    return re.sub(r"[\\|<*`]|\](?=\()", r"\\\g<0>", text)
