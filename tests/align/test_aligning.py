import csv
import io
from dataclasses import replace

import pytest
from pptx import Presentation

from postdoc_lib import SAMPLE
from postdoc_lib.align import align, cut, report
from postdoc_lib.embed.minilm import encode
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.deck import Slide
from postdoc_lib.model.document import Document, Figure, Section, Sentence
from postdoc_lib.pipeline.alignment import align_deck
from postdoc_lib.study.paths import ROOT


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_sample_talk_gets_its_key(talk):
    rows, key = table(talk.csv), table(ROOT / "data" / "sample" / "slides_key.csv")
    assert list(rows[0]) == ["slide", "title", "kind", "section", "page", "confidence"]
    assert [row["section"] for row in rows] == [row["section"] for row in key]
    assert all(bool(row["page"]) == bool(row["section"]) for row in rows)
    assert all(0 < float(row["confidence"]) <= 1 for row in rows)
    assert [row["kind"] for row in rows[5:10]] == [
        "content",
        "overlay",
        "overlay",
        "content",
        "continued",
    ]
    assert repr(talk).endswith("slides aligned.\nThe talk leaves out: 2 Related Work; 6 Discussion")


def test_a_slide_without_words_is_placed_by_its_picture(talk):
    wordless = replace(talk.deck[13], title="", lines=())
    match = align(talk.paper, (*talk.deck[:3], wordless), encode).matches[-1]
    assert talk.paper.passages[match.passage].label == "Figure 5"


def test_a_continued_slide_follows_the_one_before_whatever_it_says(talk):
    stray = Slide("Why placement matters (cont.)", talk.deck[10].lines)
    first, second = align(talk.paper, (*talk.deck[:3], stray), encode).matches[-2:]
    assert talk.paper.passages[first.passage].part == talk.paper.passages[second.passage].part


def test_another_papers_deck_is_unaligned_and_edits_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    deck = Presentation()
    for title, body in [
        ("Bees and purple flowers", "A field study"),
        ("Introduction", "Foragers learn colours within a few visits"),
        ("Results", "Purple feeders drew twice as many bees as yellow ones"),
        ("Conclusion", "Gardens should plant more lavender"),
    ]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.save(tmp_path / "bees.pptx")
    result = align_deck(SAMPLE, tmp_path / "bees.pptx", tmp_path / "out")
    assert [row["section"] for row in result.rows] == [""] * 4
    assert "does not seem to be about this paper" in repr(result)

    result.csv.write_text("my corrections")
    with pytest.raises(PostDocError, match="--force"):
        align_deck(SAMPLE, tmp_path / "bees.pptx", tmp_path / "out")
    assert result.csv.read_text() == "my corrections"


def test_swapped_files_are_refused(tmp_path):
    with pytest.raises(PostDocError, match="swap them"):
        align_deck(SAMPLE.with_name("slides.pdf"), SAMPLE, tmp_path)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_cells_do_not_run_as_formulas(title):
    text = report.as_csv([{"slide": 1, "title": title}])
    assert list(csv.reader(io.StringIO(text)))[1] == ["1", f"'{title}"]


def test_cutting_folds_run_in_headings_and_places_figures():
    def section(heading, text, paragraph, level=1, number=""):
        return Section(
            heading, (Sentence(text, paragraph=paragraph),) if text else (), level, number
        )

    sections = (
        section("Method", "", 0, 1, "1"),
        section("Hives", "See Figure 1.", 0, 2, "1.1"),
        section("Feeders", "They hold syrup.", 1, 3),
    )
    paper = cut(
        Document("Bees", sections, (Figure("figure", "Figure 1", "A hive.", cited_by=(0,)),))
    )
    assert [(part.name, part.chapter) for part in paper.parts] == [
        ("Title", 0),
        ("1 Method", 1),
        ("1.1 Hives", 1),
    ]
    assert [passage.text for passage in paper.passages if passage.part == 2] == [
        "See Figure 1.",
        "Figure 1. A hive.",
        "Feeders. They hold syrup.",
    ]


def test_one_slide_and_a_paper_without_headings():
    paper = cut(Document("Bees", (Section("", (Sentence("Bees prefer purple flowers."),)),)))
    (match,) = align(paper, (Slide("Bees"),), encode).matches
    assert match.passage == 0
