import random
from dataclasses import dataclass

import pypdfium2
import pytest
from PIL import Image

from postdoc_lib.model.page import Frame
from postdoc_lib.model.poster import Bullet, Panel, Picture, Poster
from postdoc_lib.store.poster_file import dump_poster
from postdoc_lib.study.layouts import authors, heuristic, scoring, template
from postdoc_lib.study.layouts.boxes import Layout
from postdoc_lib.suggest import Scheme

ROOM = Frame(0, 300, 3000, 2000)
STYLE = template.Style("Arimo", Scheme("#000000", "#FFFFFF", "#000000"))


@dataclass
class Fixed:
    tall: float

    def height(self, width, size):
        return self.tall


def measure(snippets):
    return [0.5 * len(snippet.text) for snippet in snippets]


def poster(panels, bullets, figures, size="48x36"):
    bullet = Bullet(text="Greedy placement gives the most accurate map at every budget we tried.")
    pictures = (Picture(file="plot.png", caption="Map error."),) * figures
    parts = [Panel(heading="Results", bullets=(bullet,) * bullets)] * panels
    return Poster(title="Maps", size=size, panels=(*parts, Panel(heading="", figures=pictures)))


def test_gaps_follow_the_papers_formulas():
    placed = heuristic.place(ROOM, [Fixed(300)] * 4, [4.0] * 4, [Fixed(50)] * 4)
    assert [frame.top for frame in placed.texts] == [460, 920, 1380, 1840]
    image = (1200 - heuristic.MARGIN) / 4
    gap = (2000 - 4 * (image + 50) - 4 * heuristic.CAPTION_GAP) / 5
    assert placed.images[0].top == pytest.approx(300 + gap)
    assert placed.captions[-1].bottom == pytest.approx(2300 - gap)


def test_with_few_figures_the_last_boxes_take_the_whole_width():
    placed = heuristic.place(ROOM, [Fixed(300)] * 4, [2.0], [Fixed(50)])
    assert [frame.left == heuristic.MARGIN for frame in placed.texts] == [False, False, True, True]
    assert placed.images[0].top == placed.texts[0].top


def test_ordinary_content_never_overflows():
    rng = random.Random(0)
    for _ in range(20):
        size = rng.choice(["48x36", "36x48", "a1", "72x36"])
        content = poster(rng.randint(1, 8), rng.randint(1, 5), rng.randint(0, 6), size)
        page = template.lay_out(content, {"plot.png": rng.uniform(1, 4)}, measure, STYLE)
        scores = scoring.of_page(page)
        assert not scores["overflow"] and scores["printed overlap"] == pytest.approx(1)


def test_too_much_content_counts_as_overflow():
    page = template.lay_out(poster(2, 2, 8), {"plot.png": 0.3}, measure, STYLE)
    assert scoring.of_page(page)["overflow"] == 100


def test_a_poster_file_is_drawn_in_the_template(tmp_path):
    Image.new("RGB", (30, 20), "red").save(tmp_path / "plot.png")
    (tmp_path / "poster.yaml").write_text(dump_poster(poster(2, 3, 1, "a3")), encoding="utf-8")
    page = template.redraw(tmp_path / "poster.yaml")
    with pypdfium2.PdfDocument(tmp_path / "template.pdf") as pdf:
        assert pdf[0].get_textpage().get_text_range().count("Greedy placement") == 6
    assert (tmp_path / "template.pptx").exists()
    # Its one caption is too little of the text to count as the smallest type.
    measured = authors._smallest_type(tmp_path / "template.pdf", Layout.of(page))
    assert measured == pytest.approx(heuristic.SIZES[0], rel=0.01)
