"""Papers kept once read, since many notebooks read the same ones."""

from pathlib import Path

from postdoc_lib.model.document import Document
from postdoc_lib.read.pdf import read_pdf
from postdoc_lib.study.cache import cached


@cached
def read_once(pdf: Path) -> Document:
    return read_pdf(pdf)
