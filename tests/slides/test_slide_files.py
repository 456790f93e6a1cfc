import shutil
import zipfile

import pypdfium2
import pytest
import typst
import yaml
from pptx import Presentation
from pptx.util import Inches
from typer.testing import CliRunner

from postdoc_lib import SAMPLE, make_slides, render_file
from postdoc_lib.cli import app
from postdoc_lib.design import theme_names
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Box, Figure
from postdoc_lib.model.markup import plain
from postdoc_lib.read.floats.stacks import unstacked


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return make_slides(SAMPLE, tmp_path_factory.mktemp("talk"), minutes=9.5)


@pytest.fixture
def edited(made, tmp_path):
    """Renders a copy of the talk after a change to its data."""
    shutil.copytree(made.yaml.parent, tmp_path, dirs_exist_ok=True)

    def render(**changes):
        data = yaml.safe_load(made.yaml.read_bytes()) | changes
        (tmp_path / "slides.yaml").write_text(yaml.safe_dump(data), encoding="utf-8")
        return render_file(tmp_path / "slides.yaml")

    return render


def test_the_pptx_holds_its_text_in_placeholders_and_its_sources_in_the_notes(made):
    deck = Presentation(made.pptx)
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert len(deck.slides) == len(pypdfium2.PdfDocument(made.pdf)) == 10
    for slide, written in zip(deck.slides, made.talk.slides, strict=True):
        assert slide.shapes.title.text == plain(written.title or made.talk.title)
        texts = [one.text_frame.text for one in slide.placeholders if one.has_text_frame]
        assert all(texts)
        assert all(plain(bullet.text) in "\n".join(texts) for bullet in written.bullets)
        assert len(slide.element.xpath(".//p:pic[.//p:ph][.//@descr]")) == len(written.figures)
        for source in filter(None, (bullet.source for bullet in written.bullets)):
            assert f"p. {source.page}: {source.quote}" in slide.notes_slide.notes_text_frame.text


def test_it_shows_every_slide_in_a_notebook(made):
    assert made._repr_html_().count("<img") == 10


@pytest.mark.parametrize("theme", theme_names())
def test_an_edit_stays_text_in_every_theme(edited, theme):
    text = "<b>A & B</b> #read(1) costs $5"
    slides = [{"kind": "title"}, {"kind": "section", "title": "Part"}]
    result = edited(theme=theme, slides=[*slides, {"title": text, "bullets": [text, "$x^2$"]}])
    assert Presentation(result.pptx).slides[2].shapes.title.text == text
    assert text in pypdfium2.PdfDocument(result.pdf)[2].get_textpage().get_text_range()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"slides": [{"title": "Full", "bullets": ["word " * 40] * 9}]},
            r"slide 1 .* lines too long",
        ),
        ({"slides": [{"title": "Lost", "figures": ["none.png"]}]}, "no such picture"),
        ({"slides": [{"title": "Typo", "bulets": ["text"]}]}, "should be 'bullets'"),
        ({"slides": []}, "slides: .*at least 1"),
        ({"format": 2}, "format"),
        ({"template": "slides.yaml"}, "not a PowerPoint file"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(edited, made, tmp_path, changes, message):
    with pytest.raises(PostDocError, match=message):
        edited(**changes)
    assert (tmp_path / "slides.pptx").read_bytes() == made.pptx.read_bytes()


def test_an_edited_pptx_is_not_overwritten(edited, tmp_path):
    (tmp_path / "slides.pptx").write_bytes(b"my work")
    with pytest.raises(PostDocError, match="--force"):
        edited(title="New")
    assert (tmp_path / "slides.pptx").read_bytes() == b"my work"


def test_a_template_gives_its_layouts_and_none_of_its_slides(tmp_path):
    own = Presentation()
    own.slides.add_slide(own.slide_layouts[1]).shapes.title.text = "Last year's secret"
    body = own.slide_layouts[1].placeholders[1]
    body.left, body.top, body.width, body.height = map(Inches, (2, 2, 7, 4))
    own.save(tmp_path / "own.pptx")
    with (
        zipfile.ZipFile(tmp_path / "own.pptx") as a,
        zipfile.ZipFile(tmp_path / "own.potx", "w") as b,
    ):
        for name in a.namelist():
            b.writestr(name, a.read(name).replace(b"presentation.main+xml", b"template.main+xml"))

    result = make_slides(SAMPLE, tmp_path / "out", slides=8, template=tmp_path / "own.potx")
    deck = Presentation(render_file(result.yaml).pptx)
    assert (len(deck.slides), deck.slide_width) == (8, own.slide_width)
    assert deck.slides[0].slide_layout.name == "Title Slide"
    pictures = [one for slide in deck.slides for one in slide.shapes if hasattr(one, "image")]
    assert pictures
    assert all(one.left >= Inches(2) and one.top + one.height <= Inches(6) for one in pictures)
    assert not any(slide.element.xpath(".//a:latin") for slide in deck.slides)
    for file in (result.pptx, tmp_path / "out" / "template.pptx"):
        with zipfile.ZipFile(file) as archive:
            assert not any(b"secret" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize(
    "options", [{"slides": 3}, {"minutes": 0}, {"slides": 9, "minutes": 9}, {"theme": "none"}]
)
def test_bad_options_write_nothing(tmp_path, options):
    with pytest.raises(PostDocError):
        make_slides(SAMPLE, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_the_render_command_takes_slides(edited):
    result = CliRunner().invoke(app, ["render", str(edited(slides=[{"title": "One"}]).yaml)])
    assert "slides.pptx" in result.output


@pytest.mark.parametrize(
    ("plots", "caption", "parts"),
    [(4, "Plots.", 2), (3, "Plots.", 3), (1, "A.", 1), (4, "Top: A.", 1)],
)
def test_a_stack_of_plots_is_cut_only_between_them(tmp_path, plots, caption, parts):
    plot = f"rect(width: 100%, height: {400 / plots - 10}pt, fill: blue)"
    source = "#set page(width: 100pt, height: 400pt, margin: 5pt)\n"
    source += f"#stack(spacing: 10pt, ..({plot},) * {plots})"
    (tmp_path / "stack.pdf").write_bytes(typst.compile(source.encode()))
    figure = Figure("figure", "Figure 1", caption, box=Box(1, 0, 0, 100, 400))
    found = unstacked(tmp_path / "stack.pdf", figure)
    assert len(found) == parts
    assert sum(one.box.height for one in found) == pytest.approx(400)
