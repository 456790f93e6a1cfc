"""Measures text, and draws pages as PDF, PNG and PPTX."""

from postdoc_lib.render.outputs import write_all, write_pptx
from postdoc_lib.render.pdf import write_pdf, write_png
from postdoc_lib.render.pictures import picture_aspect
from postdoc_lib.render.typesetter import Typesetter, missing_glyphs

__all__ = [
    "Typesetter",
    "missing_glyphs",
    "picture_aspect",
    "write_all",
    "write_pdf",
    "write_png",
    "write_pptx",
]
