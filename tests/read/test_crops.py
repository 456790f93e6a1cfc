import io

import pypdfium2 as pdfium
import pytest
import typst
from PIL import Image

from postdoc_lib.model.document import Box, Figure
from postdoc_lib.read.floats.crops import crop_figure

PAGE = """#set page(width: 300pt, height: 200pt, margin: 0pt)
#place(dx: 20pt, dy: 20pt, rect(width: 100pt, height: 50pt, fill: red)[label])
#place(dx: 20pt, dy: 120pt)[An unpublished secret that runs on and on]"""


def crop(tmp_path, box, rotation=0, turns=0):
    pdf = pdfium.PdfDocument(typst.compile(PAGE.encode()))
    pdf[0].set_rotation(rotation)
    pdf.save(tmp_path / "page.pdf")
    return crop_figure(tmp_path / "page.pdf", Figure("figure", "", "", box=box, turns=turns))


@pytest.mark.parametrize(
    ("rotation", "box", "turns"),
    [
        (0, Box(1, 20, 20, 120, 70), 0),
        (90, Box(1, 130, 20, 180, 120), 3),
        (180, Box(1, 180, 130, 280, 180), 2),
        (270, Box(1, 20, 180, 70, 280), 1),
    ],
)
def test_a_vector_crop_holds_its_figure_upright_and_no_other_text(tmp_path, rotation, box, turns):
    result = crop(tmp_path, box, rotation, turns)
    page = pdfium.PdfDocument(result.data)[0]
    assert page.get_size() == (100, 50)
    assert page.render().to_pil().getpixel((90, 40))[:3] == (255, 65, 54)
    assert page.get_textpage().get_text_range() == "label"


def test_text_that_crosses_the_edge_forces_a_picture(tmp_path):
    result = crop(tmp_path, Box(1, 20, 20, 120, 140))
    assert result.suffix == ".jpg"
    assert Image.open(io.BytesIO(result.data)).width >= 800
