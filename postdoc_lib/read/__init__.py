"""Read a document into sections, sentences and figures."""

from pathlib import Path

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Document
from postdoc_lib.read.kinds import kind_of, main_file
from postdoc_lib.read.pdf import read_pdf

__all__ = ["read_any", "read_pdf"]


def read_any(path: Path) -> Document:
    """A file of any kind that `kinds.KINDS` names, or the folder of a LaTeX project."""
    if path.is_dir():
        if not (main := main_file(path)):
            raise PostDocError(f"{path}: is a folder, and not one LaTeX project; name a file in it")
        path = main
    # Downloaded PDFs often have no suffix, or one like ".03762".
    if kind_of(path) in ("pdf", None):
        return read_pdf(path)
    from postdoc_lib.read.markup import read_markup  # slow to import, and PDFs need none of it

    return read_markup(path)
