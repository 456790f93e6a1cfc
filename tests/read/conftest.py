"""Small PDFs, set with Typst in the fonts that it bundles."""

import random

import pytest
import typst

from postdoc_lib.read import read_pdf

_WORDS = (
    "river stone garden window market signal harbour lantern meadow bridge winter copper "
    "measurement observation temperature distribution experiment calibration population"
)
_PREAMBLE = """
#set page(paper: "us-letter", margin: 2cm)
#set text(size: 10pt)
#set par(justify: true)
#let art(width: 100%, height: 80pt) = rect(width: width, height: height, fill: blue)
#let front(title: [Tides of the Inner Harbour], byline: []) = place(
  top + center, scope: "parent", float: true, clearance: 2em,
)[#text(17pt, weight: "bold", title) #parbreak() #byline]
"""


@pytest.fixture
def make_pdf(tmp_path):
    def make(source):
        path = tmp_path / "paper.pdf"
        path.write_bytes(typst.compile((_PREAMBLE + source).encode(), ignore_system_fonts=True))
        return path

    return make


@pytest.fixture
def read(make_pdf):
    return lambda source: read_pdf(make_pdf(source))


@pytest.fixture
def prose():
    """Seeded sentences of nonsense."""
    generator = random.Random(7)

    def write(count):
        lengths = (generator.randint(8, 20) for _ in range(count))
        return [f"The {' '.join(generator.choices(_WORDS.split(), k=k))}." for k in lengths]

    return write


@pytest.fixture
def filler(prose):
    return lambda count=6: "\n\n" + " ".join(prose(count)) + "\n\n"
