"""The figures that the three papers print. None of them was measured here."""

import pandas as pd

from postdoc_lib.study.paths import ROOT


def printed(paper: str, table: str, value: str = "mean", corpus: str = "") -> pd.DataFrame:
    """A paper's table, by first author and number: a row a system and a column a metric.

    `value` is "mean", "sd" or "n". Name the `corpus` where a table covers several.
    """
    rows = pd.read_csv(ROOT / "data" / "published.csv", dtype={"table": str})
    rows = rows[(rows["paper"] == paper) & (rows["table"] == table)]
    if corpus:
        rows = rows[rows["corpus"] == corpus]
    wide = rows.pivot(index="system", columns="metric", values=value)
    return wide.loc[rows["system"].unique(), rows["metric"].unique()].rename_axis(columns=None)
