import pypdfium2 as pdfium
import pytest

from postdoc_lib.model.document import Sentence
from postdoc_lib.read import read_pdf
from postdoc_lib.read.floats.citations import cited_by

OPENING = "#front()\n= Introduction\n"
CELLS = "[Site], [Depth], [Flow], [North], [1.5], [20], [South], [2.5], [30]"


def size(figure):
    return pytest.approx((figure.box.width, figure.box.height), abs=6)


@pytest.mark.parametrize("position", ["top", "bottom"])
def test_the_box_is_the_artwork_alone(read, filler, position):
    document = read(
        f"#set page(columns: 2)\n#set figure.caption(position: {position})\n{OPENING}{filler()}"
        f"Figure 1 shows the bay.\n#figure(art(width: 150pt), caption: [The bay.]){filler(40)}"
    )
    (figure,) = document.figures
    assert (figure.label, figure.caption, figure.cited_by) == ("Figure 1", "The bay.", (6,))
    assert size(figure) == (150, 80)


def test_panels_stay_together_and_neighbours_apart(read, filler):
    panels = "stack(dir: ltr, spacing: 40pt, art(width: 180pt), art(width: 180pt))"
    document = read(
        f"#set page(columns: 2)\n{OPENING}{filler(60)}#pagebreak()"
        f'#figure({panels}, caption: [Both.], scope: "parent", placement: top){filler(20)}'
        "#grid(columns: (1fr, 1fr), gutter: 10pt, figure(art(width: 100pt), caption: [West.]),"
        f"figure(art(width: 100pt, height: 50pt), caption: [East.])){filler(60)}"
    )
    sizes = {figure.caption: size(figure) for figure in document.figures}
    assert sizes == {"Both.": (400, 80), "West.": (100, 80), "East.": (100, 50)}


def test_a_caption_beside_its_figure(read, filler):
    beside = "#grid(columns: (110pt, 300pt), gutter: 15pt, text(8pt)[*Fig. 1* The bay], art())"
    (figure,) = read(f"{OPENING}{filler()}{beside}{filler()}").figures
    assert size(figure) == (300, 80)


def test_a_frame_around_figure_and_caption_is_left_out(read, filler):
    framed = "#rect(width: 100%, inset: 12pt, figure(art(width: 200pt), caption: [The bay.]))"
    (figure,) = read(f"{OPENING}{filler()}{framed}{filler()}").figures
    assert size(figure) == (200, 80)


@pytest.mark.parametrize("stroke", ["none", "0.5pt"])
@pytest.mark.parametrize("position", ["top", "bottom"])
def test_cells_belong_to_the_table_and_not_to_the_text(read, filler, stroke, position):
    document = read(
        f"#set figure.caption(position: {position})\n{OPENING}{filler()}"
        f"#figure(table(columns: 3, stroke: {stroke}, {CELLS}), caption: [Sites.]){filler()}"
    )
    (table,) = document.figures
    assert (table.kind, table.label, table.label_size) == ("table", "Table 1", 10)
    assert table.inner_text == "Site Depth Flow North 1.5 20 South 2.5 30"
    assert len(document.sentences) == 12


def test_a_numbered_equation_comes_without_its_number(read, filler):
    document = read(
        f'#set math.equation(numbering: "(1)")\n{OPENING}{filler()}The depth is'
        f"\n$ d = sum_(i=1)^n a_i / b_i $\nwhere all is known. Eq. (1) is old.{filler()}"
    )
    (equation,) = document.figures
    assert (equation.label, equation.cited_by) == ("Equation 1", (7,))
    assert 35 < equation.box.width < 70
    assert equation.box.height > 25
    assert document.sentences[6].has_math


def test_pictures_without_captions(read, filler):
    pictures = f"#art(width: 200pt, height: 120pt){filler()}#art(width: 20pt, height: 20pt)"
    (figure,) = read(f"{OPENING}{filler()}{pictures}{filler()}").figures
    assert (figure.label, figure.caption, size(figure)) == ("Figure 1", "", (200, 120))


def test_labels_are_unique(read, filler):
    figure = f"#counter(figure.where(kind: image)).update(0)#figure(art(), caption: [A.]){filler()}"
    assert len({figure.label for figure in read(OPENING + filler() + figure * 2).figures}) == 2


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_boxes_follow_the_crop_box_and_rotation(make_pdf, filler, rotation):
    path = make_pdf(f"{OPENING}{filler()}#figure(art(width: 150pt), caption: [Bay.]){filler()}")
    pdf = pdfium.PdfDocument(path.read_bytes())
    pdf[0].set_cropbox(20, 30, 600, 770)
    pdf[0].set_rotation(rotation)
    pdf.save(path)
    (figure,) = read_pdf(path).figures
    pixels = pdfium.PdfDocument(path)[0].render(rev_byteorder=True).to_numpy()
    rows, columns = ((pixels[..., 0] < 30) & (pixels[..., 2] > 200)).nonzero()
    box = figure.box
    blue = columns.min(), rows.min(), columns.max(), rows.max()
    assert (box.left, box.top, box.right, box.bottom) == pytest.approx(blue, abs=4)
    assert (figure.turns + rotation // 90) % 4 == 0


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("See Figs. 2 and 3.", {"Figure 2", "Figure 3"}),
        ("Tables 1–3 agree.", {"Table 1", "Table 2", "Table 3"}),
        ("Fig. 4(b) and Table II differ.", {"Figure 4", "Table II"}),
        ("In Figure 2, 30 boats wait.", {"Figure 2"}),
        ("A stable 3 m tide.", set()),
    ],
)
def test_mentions(text, labels):
    assert set(cited_by([Sentence(text)])) == labels
