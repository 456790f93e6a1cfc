"""Typeset the sample talk with the sample paper's figures: python data/sample/build_slides.py"""

import shutil
import tempfile
from pathlib import Path

import typst

from postdoc_lib import SAMPLE
from postdoc_lib.read import read_pdf
from postdoc_lib.read.floats.crops import crop_figure

with tempfile.TemporaryDirectory() as name:
    source = Path(shutil.copy(Path(__file__).with_name("slides.typ"), name))
    for figure in read_pdf(SAMPLE).figures:
        if figure.kind == "figure":
            crop = crop_figure(SAMPLE, figure)
            source.with_name(f"figure-{figure.label[-1]}{crop.suffix}").write_bytes(crop.data)
    typst.compile(str(source), output=str(SAMPLE.with_name("slides.pdf")))
