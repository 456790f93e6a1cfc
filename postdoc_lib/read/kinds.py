"""Tell from its name what kind of document a file is, and whether a folder is one document."""

import re
from contextlib import closing
from pathlib import Path

from postdoc_lib.errors import PostDocError
from postdoc_lib.read.opening import open_pdf

KINDS = {
    ".pdf": "pdf",
    ".docx": "docx",
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".tex", ".ltx"), "latex"),
    **dict.fromkeys((".xml", ".nxml", ".jats"), "jats"),
    ".txt": "text",
}
"""By suffix, in lower case."""

_WHOLE_LATEX = re.compile(
    rb"(?m)^[^%\n]{0,200}\\document(class|style)\b(?!\s*(\[[^]]{0,200}\])?\s*\{(subfiles|standalone)\})"
)
_HEAD_BYTES = 100_000


def kind_of(path: Path) -> str | None:
    return KINDS.get(path.suffix.lower())


def is_latex_part(path: Path) -> bool:
    """A .tex file that is only there to be included by another."""
    if kind_of(path) != "latex":
        return False
    try:
        with path.open("rb") as file:
            return not _WHOLE_LATEX.search(file.read(_HEAD_BYTES))
    except OSError:
        return False  # Reading it will say what is wrong.


def main_file(folder: Path) -> Path | None:
    """The main .tex file, if the folder is one LaTeX project and not a collection of documents."""
    files = [path for path in sorted(folder.glob("[!.]*")) if path.is_file()]
    whole = [path for path in files if kind_of(path) == "latex" and not is_latex_part(path)]
    mains = [path for path in whole if path.stem.lower() == "main"] or whole
    if len(mains) != 1 or any(_stands_alone(path, whole) for path in files):
        return None
    return mains[0]


def _stands_alone(path: Path, sources: list[Path]) -> bool:
    """A project's folder also holds a README, what it compiles to, and figures of one page."""
    kind = kind_of(path)
    companions = ("readme", "license", "changelog", *(source.stem.lower() for source in sources))
    if kind in (None, "latex", "text") or path.name.lower().partition(".")[0] in companions:
        return False
    if kind != "pdf":
        return True
    try:
        with closing(open_pdf(path)) as pdf:
            return len(pdf) > 1
    except PostDocError:
        return False
