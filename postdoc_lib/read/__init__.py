"""Read a document into sections, sentences and figures."""

from postdoc_lib.read.pdf import read_pdf

__all__ = ["read_pdf"]
