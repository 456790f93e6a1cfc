"""The public files that the study uses, each pinned to a URL and a checksum."""

import csv
import os
from functools import cache
from pathlib import Path

import pooch

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.paths import ROOT

REGISTRY = ROOT / "data" / "registry.csv"
DOWNLOADS = ROOT / "data" / "downloads"
_WAY_OUT = "set POSTDOC_DATA to a folder that holds it, or run with --quick, which needs no data"


def listing(folder: str) -> list[str]:
    """The registered files under a folder such as "sciduet/paper_jsons", in name order."""
    return sorted(name for name in _entries(REGISTRY) if name.startswith(f"{folder}/"))


def fetch(relative_path: str) -> Path:
    """A verified local copy: from the POSTDOC_DATA mirror if that is set, else downloaded once."""
    entry = _entries(REGISTRY).get(relative_path)
    if entry is None:
        raise PostDocError(f"{relative_path}: not listed in {REGISTRY.name}")
    if mirror := os.environ.get("POSTDOC_DATA"):
        # Notebooks start in different folders, so a relative mirror counts from the checkout.
        return _mirrored(ROOT / Path(mirror).expanduser() / relative_path, entry["sha256"])
    target = DOWNLOADS / relative_path
    try:
        return Path(pooch.retrieve(entry["url"], entry["sha256"], target.name, target.parent))
    except (OSError, ValueError) as error:
        cause = "wrong checksum" if isinstance(error, ValueError) else type(error).__name__
        raise PostDocError(f"{relative_path}: download failed ({cause}); {_WAY_OUT}") from error


def _mirrored(path: Path, sha256: str) -> Path:
    if not path.is_file():
        raise PostDocError(f"{path}: missing from the mirror; {_WAY_OUT}")
    if pooch.file_hash(str(path)) != sha256:
        raise PostDocError(f"{path}: its checksum differs from the registry's; {_WAY_OUT}")
    return path


@cache
def _entries(registry: Path) -> dict[str, dict[str, str]]:
    with registry.open(encoding="utf-8", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}
