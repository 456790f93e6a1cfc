"""The command as a user runs it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2 as pdfium
import pytest
import segno
import typst
import yaml
from pptx import Presentation

import postdoc_lib
from postdoc_lib import SAMPLE

COMMAND = shutil.which("postdoc", path=Path(sys.executable).parent)


def postdoc(*arguments, **environment):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def refusal(result):
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    return line


def pdf_text(path):
    return " ".join(pdfium.PdfDocument(path)[0].get_textpage().get_text_range().split())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(folder, change):
    poster = yaml.safe_load((folder / "poster.yaml").read_bytes())
    change(poster)
    (folder / "poster.yaml").write_text(yaml.safe_dump(poster))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    segno.make("logo").save(folder / "Logo.PNG", kind="png", scale=8)
    options = ["--logo", folder / "Logo.PNG", "--url", "https://example.org"]
    result = postdoc("poster", "-o", folder / "out", *options)
    assert result.returncode == 0, result.stderr
    return folder / "out"


@pytest.fixture
def made(original, tmp_path):
    return Path(shutil.copytree(original, tmp_path / "out"))


def test_the_poster_holds_its_bullets_and_no_other_sentence_of_the_paper(original):
    poster = yaml.safe_load((original / "poster.yaml").read_bytes())
    printed = pdf_text(original / "poster.pdf")
    assert poster["format"] == 1
    assert all(one["text"] in printed for panel in poster["panels"] for one in panel["bullets"])
    assert any(panel["figures"] for panel in poster["panels"])
    kept = str(poster)
    left_out = [one.text for one in postdoc_lib.read_document().sentences if one.text not in kept]
    everything = printed + " ".join(map(pdf_text, original.glob("figures/*.pdf")))
    assert left_out
    assert not [text for text in left_out if text[-40:] in everything]


def test_an_unedited_file_renders_the_same_poster(made):
    before = (made / "poster.png").read_bytes()
    (made / "poster.png").unlink()
    postdoc_lib.render_poster(made / "poster.yaml")
    assert (made / "poster.png").read_bytes() == before


def test_an_edit_reaches_both_formats_and_survives_a_rerun(made):
    edit(made, lambda poster: poster["panels"][0]["bullets"][0].update(text="Mine #1 <b>."))
    assert postdoc("render", made / "poster.yaml").returncode == 0
    shapes = Presentation(made / "poster.pptx").slides[0].shapes
    assert "Mine #1 <b>." in pdf_text(made / "poster.pdf")
    assert any("Mine #1 <b>." in shape.text for shape in shapes if shape.has_text_frame)
    before = contents(made)
    assert "--force" in refusal(postdoc("poster", "-o", made))
    assert contents(made) == before
    postdoc_lib.make_poster(SAMPLE, made, force=True)
    assert "Mine" not in pdf_text(made / "poster.pdf")


def test_an_edit_that_cannot_fit_names_its_panel(made):
    edit(made, lambda poster: poster["panels"][0]["bullets"].extend([{"text": "word " * 60}] * 60))
    before = contents(made)
    assert "Motivation" in refusal(postdoc("render", made / "poster.yaml"))
    assert contents(made) == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (SAMPLE.read_bytes()[:50_000], "truncated"),
        (typst.compile(b"#rect()"), "no readable text"),
    ],
    ids=["missing", "empty", "truncated", "textless"],
)
def test_bad_input_is_refused_in_one_line(made, data, cause):
    paper = made.parent / "bad.pdf"
    if data is not None:
        paper.write_bytes(data)
    before = contents(made)
    line = refusal(postdoc("poster", paper, "-o", made))
    assert "bad.pdf" in line
    assert cause in line
    assert contents(made) == before


def test_a_model_that_cannot_be_had_is_refused_in_one_line(tmp_path):
    offline = {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    assert "could not download" in refusal(postdoc("poster", "-o", tmp_path / "out", **offline))
    assert not (tmp_path / "out").exists()


def test_summarize_keeps_its_budget_and_works_offline(original):
    result = postdoc("summarize", SAMPLE, "--words", 120, "--json", HF_HUB_OFFLINE="1")
    summary = json.loads(result.stdout)
    assert 90 < sum(len(sentence["text"].split()) for sentence in summary["sentences"]) <= 120
    assert all(figure["label"].startswith(("Figure", "Table")) for figure in summary["figures"])


def test_read_prints_the_documented_json():
    reading = json.loads(postdoc("read", SAMPLE, "--json").stdout)
    assert reading["authors"] == ["Ada Sample", "Ben Example", "Cleo Specimen"]
    assert reading["sections"][0]["sentences"][0]["page"] == 1
    assert {figure["kind"] for figure in reading["figures"]} == {"figure", "table", "equation"}


def test_papers_of_one_name_get_a_folder_each_and_a_bad_one_stops_no_other(tmp_path):
    papers = [tmp_path / name / "paper.pdf" for name in "ab"]
    papers[1].parent.mkdir()
    shutil.copy(SAMPLE, papers[1])
    result = postdoc("poster", *papers, "-o", tmp_path / "out", "--words", 200, "--figures", 1)
    assert result.returncode == 2
    poster = yaml.safe_load((tmp_path / "out/b/paper/poster.yaml").read_bytes())
    panels = poster["panels"]
    assert sum(len(one["text"].split()) for panel in panels for one in panel["bullets"]) <= 200
    assert sum(len(panel["figures"]) for panel in panels) == 1
