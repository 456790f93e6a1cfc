"""Read back the tables that earlier notebooks wrote."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.report import NO_RESULT


def read_tables(
    folder: Path, by_notebook: Mapping[str, Sequence[str]], quick: bool
) -> dict[str, pd.DataFrame]:
    """Each named table under `folder`, or an error that says which notebooks to run."""
    paths = {
        (notebook, name): folder / "tables" / f"{name}.csv"
        for notebook, names in by_notebook.items()
        for name in names
    }
    missing = {notebook: path for (notebook, _), path in paths.items() if not path.is_file()}
    if missing:
        files = ", ".join(path.name for path in missing.values())
        command = " ".join(["./run_all.sh", *(["--quick"] if quick else []), *missing])
        raise PostDocError(f"{folder / 'tables'}: lacks {files}; run `{command}` first")
    return {name: _read(path, notebook, quick) for (notebook, name), path in paths.items()}


def _read(path: Path, notebook: str, quick: bool) -> pd.DataFrame:
    table = pd.read_csv(path, dtype={"document": str})
    if not quick and NO_RESULT in list(table.get("status", [])):
        raise PostDocError(f"{path}: comes from a quick run; run `./run_all.sh {notebook}` first")
    return table
