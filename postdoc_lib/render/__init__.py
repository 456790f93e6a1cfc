"""Measures text, and draws pages as PDF, PNG and PPTX."""

from postdoc_lib.render.outputs import load_pptx_writer, write_all, write_pptx
from postdoc_lib.render.pdf import preview, write_pdf, write_png
from postdoc_lib.render.pictures import logo_color, picture_aspect
from postdoc_lib.render.typesetter import Typesetter, font_families, missing_glyphs

__all__ = [
    "Typesetter",
    "font_families",
    "load_pptx_writer",
    "logo_color",
    "missing_glyphs",
    "picture_aspect",
    "preview",
    "write_all",
    "write_pdf",
    "write_png",
    "write_pptx",
]
