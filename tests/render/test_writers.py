import io
import subprocess
from shutil import which

import pypdfium2
import pytest
from PIL import ExifTags, Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE
from pptx.enum.text import MSO_AUTO_SIZE

from postdoc_lib import design, render
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.markup import escape
from postdoc_lib.model.page import Snippet, Text
from postdoc_lib.model.poster import Bullet, Panel, Picture, Poster

HOSTILE = [
    '#read("poster.yaml") $x^2$ *stars* _low_ @ref // comment',
    "<script>alert(1)</script> &amp; ]]> \\u{41} \\ =SUM(A1) -- 'it' \"is\" _x0041_",
    "α β Ω μ ≤ ≥ ≈ ± × → ∀ ∈ ℝ ∇ ✓ ° ² office",
]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">{}</svg>'
PICTURES = {"red.png": (255, 0, 0), "green.jpg": (0, 128, 0), "blue.pdf": (0, 0, 255)}
COLORS = PICTURES | {"yellow.svg": (255, 255, 0)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    for name, color in PICTURES.items():
        Image.new("RGB", (300, 200), color).save(folder / name)
    (folder / "yellow.svg").write_text(SVG.format('<rect width="30" height="10" fill="#ff0"/>'))
    return folder


ESCAPED = [escape(text) for text in HOSTILE]


def page_of(folder, bullets=ESCAPED, files=(), **fields):
    panels = [
        Panel(heading="Text", bullets=[Bullet(text=text, bold="stars") for text in bullets]),
        Panel(heading="Pictures", figures=[Picture(file=file, caption=file) for file in files]),
    ]
    poster = Poster(title="Maps & <b>#more</b>", authors=["Ada Sample"], panels=panels, **fields)
    aspects = {file: render.picture_aspect(folder / file) for file in files}
    return design.lay_out(poster, aspects, render.Typesetter())


@pytest.fixture(scope="module")
def page(folder):
    page = page_of(folder, files=list(COLORS), url="https://example.org")
    assert render.write_all([page], folder, folder / "v1.2") == 1
    return page


def squeezed(text):
    return "".join(text.split())


def test_the_pdf_holds_all_text_as_text(page, folder):
    document = pypdfium2.PdfDocument(folder / "v1.2.pdf")
    assert document.get_page_size(0) == (48 * 72, 36 * 72)
    assert document.get_metadata_value("Title") == "Maps & <b>#more</b>"
    found = squeezed(document[0].get_textpage().get_text_range())
    assert all(squeezed(text) in found for text in HOSTILE)
    assert render.missing_glyphs([page]) == ""


def assert_each_text_is_inside_its_box(page, pdf):
    found = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    for text in (item for item in page.items if isinstance(item, Text)):
        box = text.frame
        inside = found.get_text_bounded(
            box.left, page.height - box.bottom, box.right, page.height - box.top
        )
        assert squeezed(inside).replace("•", "") == squeezed(text.plain)


def test_the_pdf_sets_each_text_inside_its_box(page, folder):
    assert_each_text_is_inside_its_box(page, folder / "v1.2.pdf")


@pytest.mark.skipif(not (which("soffice") and which("fc-match")), reason="needs LibreOffice")
def test_libreoffice_sets_each_text_inside_its_box(folder, tmp_path):
    if "Liberation" not in subprocess.check_output(["fc-match", "Arial"], text=True):
        pytest.skip("needs the Liberation fonts, which have the widths of Arial and Times")
    long = "Greedy placement cuts the error of the **whole map** by a third in every town. " * 4
    pages = {
        theme: page_of(folder, [long] * 4, PICTURES, theme=theme, takeaway=long[:120])
        for theme in ("cards", "classic", "billboard")
    }
    for theme, page in pages.items():
        render.write_pptx([page], folder, tmp_path / f"{theme}.pptx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *tmp_path.glob("*.pptx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for theme, page in pages.items():
        assert_each_text_is_inside_its_box(page, tmp_path / f"{theme}.pdf")


def test_the_pdf_is_reproducible(page, folder):
    render.write_pdf([page], folder, folder / "again.pdf")
    assert (folder / "again.pdf").read_bytes() == (folder / "v1.2.pdf").read_bytes()


def test_the_preview_shows_each_picture_in_its_place(page, folder):
    preview = Image.open(folder / "v1.2.png").convert("RGB")
    assert preview.size == (2000, 1500)
    images = [item for item in page.scaled(2000 / page.width).items if hasattr(item, "file")]
    assert len(images) == len(COLORS)
    for image in images:
        pixel = preview.getpixel((image.frame.right - 5, image.frame.bottom - 5))
        assert pixel == pytest.approx(COLORS[image.file], abs=4)


def test_the_pptx_has_native_bullets_and_described_pictures(page, folder):
    shapes = list(Presentation(folder / "v1.2.pptx").slides[0].shapes)
    bodies = [shape.text_frame for shape in shapes if shape.name == "Body"]
    paragraphs = [paragraph for body in bodies for paragraph in body.paragraphs]
    assert [paragraph.text for paragraph in paragraphs] == HOSTILE
    assert all(body.auto_size == MSO_AUTO_SIZE.NONE and body.word_wrap for body in bodies)
    assert all(p._p.xpath("a:pPr[@indent < 0]/a:buChar") for p in paragraphs)
    assert [run.text for run in paragraphs[0].runs if run.font.bold] == ["stars"]

    pictures = [shape for shape in shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE]
    by_alt = {shape.element.nvPicPr.cNvPr.get("descr"): shape for shape in pictures}
    assert set(by_alt) == {*COLORS, "QR code for https://example.org"}
    for vector in (by_alt["blue.pdf"], by_alt["yellow.svg"]):
        assert vector.image.size[0] / vector.width.inches == pytest.approx(150, abs=1)


def test_a_page_too_large_for_powerpoint_is_scaled(folder):
    page = page_of(folder, size="84x42")
    assert render.write_pptx([page], folder, folder / "large.pptx") == 0.5
    deck = Presentation(folder / "large.pptx")
    assert deck.slide_width.inches == pytest.approx(42)
    assert max(shape.left + shape.width for shape in deck.slides[0].shapes) <= deck.slide_width


def test_several_pages_make_one_file(page, folder):
    render.write_all([page, page], folder, folder / "deck")
    assert len(pypdfium2.PdfDocument(folder / "deck.pdf")) == 2
    assert len(Presentation(folder / "deck.pptx").slides) == 2


def test_control_characters_become_spaces_and_missing_glyphs_are_named(folder):
    page = page_of(folder, ["a\x00b\x1bc\ud800d\ne 😀 \U0010fff0"])
    render.write_all([page], folder, folder / "odd")
    shapes = Presentation(folder / "odd.pptx").slides[0].shapes
    assert "a b c d e 😀 \U0010fff0" in [shape.text for shape in shapes]
    assert "\U0010fff0" in render.missing_glyphs([page])


def test_widths_are_arials():
    regular, bold = render.Typesetter()([Snippet("no", "Arimo", bold) for bold in (False, True)])
    assert (regular, bold) == pytest.approx((2 * 0.556, 2 * 0.611), abs=0.001)


def test_a_photo_taken_sideways_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (300, 100)).save(tmp_path / "photo.jpg", exif=exif)
    assert render.picture_aspect(tmp_path / "photo.jpg") == pytest.approx(1 / 3)
    render.write_pptx([page_of(tmp_path, files=["photo.jpg"])], tmp_path, tmp_path / "p.pptx")
    shapes = Presentation(tmp_path / "p.pptx").slides[0].shapes
    assert [shape.image.size for shape in shapes if hasattr(shape, "image")] == [(100, 300)]


@pytest.mark.parametrize("content", [None, b"", b"GIF89a", b"%PDF-1.7", b"\x89PNG\r\n", b"<svg <"])
def test_a_missing_or_broken_picture_is_named(content, tmp_path):
    if content is not None:
        (tmp_path / "logo.png").write_bytes(content)
    with pytest.raises(PostDocError, match=r"logo\.png"):
        render.picture_aspect(tmp_path / "logo.png")


@pytest.mark.parametrize("name", ["noise.png", "noise.jpg"])
def test_a_picture_cut_short_is_named(name, tmp_path):
    path = tmp_path / name
    Image.effect_noise((200, 200), 50).save(path)
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(PostDocError, match=name):
        render.picture_aspect(path)


def test_maths_and_bold_reach_the_pptx_as_editable_text(folder):
    page = page_of(folder, [r"**Error** is $\alpha_i^2 \le \frac{a+1}{2}$"])
    render.write_all([page], folder, folder / "maths")
    shapes = Presentation(folder / "maths.pptx").slides[0].shapes
    (paragraph,) = next(shape for shape in shapes if shape.name == "Body").text_frame.paragraphs
    assert paragraph.text == "Error is αi2 ≤ (a + 1)/2"
    assert [run.text for run in paragraph.runs if run.font.bold] == ["Error"]
    assert [run.text for run in paragraph.runs if run.font.italic] == ["α", "i", "a"]
    assert paragraph._p.xpath("a:r[a:rPr/@baseline > 0]/a:t/text()") == ["2"]
    assert paragraph._p.xpath("a:r[a:rPr/@baseline < 0]/a:t/text()") == ["i"]


def test_the_screen_preview_follows_a_changed_picture(tmp_path):
    for color in ((255, 0, 0), (0, 0, 255)):
        Image.new("RGB", (300, 200), color).save(tmp_path / "plot.pdf")
        page = page_of(tmp_path, files=["plot.pdf"])
        preview = Image.open(io.BytesIO(render.preview(page, tmp_path))).convert("RGB")
        assert max(preview.getcolors(10**6), key=lambda c: c[0] * (c[1][1] < 9))[1] == (
            pytest.approx(color, abs=4)
        )


@pytest.mark.parametrize(("ink", "expected"), [("#8C1515", "#8C1515"), ("#444444", "")])
def test_a_logo_gives_its_vivid_colour(ink, expected, tmp_path):
    logo = Image.new("RGBA", (100, 100), (0, 255, 0, 0))
    logo.paste("black", (0, 0, 100, 50))
    logo.paste(ink, (0, 80, 100, 100))
    logo.save(tmp_path / "logo.png")
    assert render.logo_color(tmp_path / "logo.png") == expected


def test_an_unknown_font_is_refused(folder):
    with pytest.raises(PostDocError, match="choose from Arimo"):
        page_of(folder, font="Comic Sans")
