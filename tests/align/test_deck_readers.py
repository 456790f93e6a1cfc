import io
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import typst
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Inches, Pt

from postdoc_lib import SAMPLE
from postdoc_lib.errors import PostDocError
from postdoc_lib.read.decks import office, read_deck

needs_office = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
PLACE = Inches(1), Inches(3), Inches(4), Inches(2)


@pytest.fixture
def no_office(monkeypatch):
    monkeypatch.setenv("PATH", "")


def red_png():
    png = io.BytesIO()
    Image.new("RGB", (20, 10), "red").save(png, "PNG")
    return png


def rich_deck():
    deck = Presentation()
    first = deck.slides.add_slide(deck.slide_layouts[1])
    first.shapes.title.text, first.placeholders[1].text = "Bees", "Purple flowers\nYellow flowers"
    inner = first.shapes.add_group_shape().shapes.add_group_shape()
    inner.shapes.add_textbox(*PLACE).text = "Deep in a group"

    hidden = deck.slides.add_slide(deck.slide_layouts[6])
    hidden.element.set("show", "0")
    hidden.shapes.add_textbox(0, 0, Inches(3), Inches(1)).text = "A small note"
    heading = hidden.shapes.add_textbox(0, Inches(1), Inches(8), Inches(1))
    heading.text = "No placeholder"
    heading.text_frame.paragraphs[0].runs[0].font.size = Pt(40)
    table = hidden.shapes.add_table(1, 2, *PLACE).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Hive", "42"

    last = deck.slides.add_slide(deck.slide_layouts[5])
    last.shapes.title.text = "Pictures"
    last.shapes.add_picture(red_png(), *PLACE).element.xpath(".//p:cNvPr")[0].set(
        "descr", "A map of hives"
    )
    data = CategoryChartData()
    data.categories = ["Clover"]
    data.add_series("Visits", [3])
    last.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Inches(6), *PLACE[1:], data)
    return deck


def test_a_pdf_gives_titles_lines_and_pictures_without_its_footer():
    deck = read_deck(SAMPLE.with_name("slides.pdf"))
    assert [slide.title for slide in deck[1:4]] == [
        "Outline",
        "Why placement matters",
        "The method",
    ]
    assert deck[1].lines == ("• Motivation", "• Method", "• Results", "• Conclusion")
    assert (len(deck[1].pictures), len(deck[11].pictures)) == (0, 1)
    assert Image.open(io.BytesIO(deck[0].image)).width == pytest.approx(800, abs=1)


def test_text_moved_off_the_page_is_not_read(tmp_path):
    source = b"#set page(width: 12cm, height: 9cm)\n= Shown\nA step #place(dx: 40cm)[later step]"
    (tmp_path / "deck.pdf").write_bytes(typst.compile(source))
    assert read_deck(tmp_path / "deck.pdf")[0].text == "Shown\nA step"


def test_a_pptx_is_read_without_libreoffice(tmp_path, no_office):
    rich_deck().save(tmp_path / "deck.pptx")
    first, hidden, last = read_deck(tmp_path / "deck.pptx")
    assert first.text == "Bees\nPurple flowers\nYellow flowers\nDeep in a group"
    assert (hidden.title, hidden.lines) == ("No placeholder", ("A small note", "Hive 42"))
    assert set(last.lines) == {"A map of hives", "Clover", "Visits"}
    assert last.pictures[0] == pytest.approx((0.1, 0.4, 0.5, 2 / 3))
    assert not first.image


def test_a_shape_with_a_formula_is_read(tmp_path, no_office):
    deck = rich_deck()
    body = deck.slides[0].placeholders[1].element
    space = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
    wrapper = etree.SubElement(body.getparent(), f"{space}AlternateContent")
    etree.SubElement(wrapper, f"{space}Choice").append(body)
    deck.save(tmp_path / "deck.pptx")
    assert "Purple flowers" in read_deck(tmp_path / "deck.pptx")[0].lines


@needs_office
def test_libreoffice_draws_hidden_slides_and_fetches_no_linked_picture(tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return super().parse_request()

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        deck = rich_deck()
        slide, url = deck.slides[0], f"http://127.0.0.1:{server.server_port}/linked.png"
        (blip,) = slide.shapes.add_picture(red_png(), *PLACE).element.xpath(".//a:blip")
        del blip.attrib[qn("r:embed")]
        blip.set(qn("r:link"), slide.part.relate_to(url, RELATIONSHIP_TYPE.IMAGE, is_external=True))
        deck.save(tmp_path / "deck.pptx")
        slides = read_deck(tmp_path / "deck.pptx")
        server.shutdown()
    assert [bool(slide.image) for slide in slides] == [True] * 3
    assert slides[0].text.count("Purple flowers") == 1
    assert not asked


@needs_office
def test_a_legacy_ppt_goes_through_libreoffice(tmp_path, monkeypatch):
    rich_deck().save(tmp_path / "new.pptx")
    monkeypatch.setitem(office._EXPORTS, "ppt", "ppt")
    slides = read_deck(office.convert(tmp_path / "new.pptx", "pptx", "ppt", tmp_path))
    assert [slide.title for slide in slides] == ["Bees", "No placeholder", "Pictures"]
    assert all(slide.image for slide in slides)


def zipped():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("word/document.xml", "<w/>")
    return archive.getvalue()


def no_slides():
    file = io.BytesIO()
    Presentation().save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"plain words", "not a PDF, PPTX or PPT"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "install LibreOffice"),
        (zipped(), "not a PPTX"),
        (no_slides()[:5000], "damaged"),
        (no_slides(), "no readable text"),
        (b"%PDF-1.7 cut short", "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_decks_get_one_line(tmp_path, no_office, data, cause):
    path = tmp_path / "deck"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(PostDocError, match=cause) as caught:
        read_deck(path)
    assert str(caught.value).startswith(f"{path}: ")
