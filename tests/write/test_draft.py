import re

import pytest

from postdoc_lib import SAMPLE
from postdoc_lib.embed import embed
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Document, Section, Sentence
from postdoc_lib.model.selection import Selection
from postdoc_lib.pipeline.drafting import draft_poster
from postdoc_lib.read import read_pdf
from postdoc_lib.write.merit.statements import Part, Statement
from postdoc_lib.write.panels.abbreviations import abbreviations
from postdoc_lib.write.panels.emphasis import Emphasis
from postdoc_lib.write.panels.outline import outline


def document_of(*texts):
    return Document("A title", (Section("", tuple(Sentence(text) for text in texts)),))


@pytest.fixture(scope="module")
def document():
    return read_pdf(SAMPLE)


@pytest.fixture(scope="module")
def draft(document):
    return draft_poster(embed(document))


def test_the_story_runs_from_problem_to_conclusion(draft):
    headings = [panel.heading for panel in draft.poster.panels]
    assert 5 <= len(headings) <= 8
    assert (headings[0], headings[-1]) == ("Motivation", "Conclusions")
    assert all(2 <= len(panel.bullets) <= 5 for panel in draft.poster.panels)
    assert "31%" in draft.poster.takeaway


def test_every_bullet_is_cut_from_a_sentence_on_its_page(document, draft):
    sentences = {(sentence.page, sentence.text) for sentence in document.sentences}
    for bullet in draft.bullets:
        assert (bullet.source.page, bullet.source.quote) in sentences
        quoted = iter(re.findall(r"\w+", bullet.source.quote.lower()))
        assert all(word in quoted for word in re.findall(r"\w+", bullet.text.lower()))
        assert bullet.bold in bullet.text
        assert not re.search(r"thank|Krause|Section|Figure", bullet.text)


def test_figures_stand_in_the_part_that_discusses_them(draft):
    panels = draft.poster.panels
    place = {one.label: at for at, panel in enumerate(panels) for one in panel.figures}
    results = next(at for at, panel in enumerate(panels) if panel.highlight)
    assert place["Figure 1"] <= place["Figure 2"] < results <= place["Figure 3"]


def test_pins_come_first_and_exclusions_stay_out(document, draft):
    texts = [sentence.text for sentence in document.sentences]
    thanks = next(at for at, text in enumerate(texts) if text.startswith("We thank"))
    best = texts.index(draft.bullets[0].source.quote)
    equation = next(at for at, one in enumerate(document.figures) if one.kind == "equation")
    pinned, excluded = Selection((thanks,), (equation,)), Selection((best,), ())
    steered = draft_poster(embed(document), pinned=pinned, excluded=excluded)
    quotes = [bullet.source.quote for bullet in steered.bullets]
    assert (quotes[0], steered.figures[0].label) == (texts[thanks], "Equation 1")
    assert texts[best] not in quotes


def test_tiles_and_the_equation_are_in_the_papers_words(document, draft):
    tiles = [tile for panel in draft.poster.panels for tile in panel.numbers]
    assert tiles
    for tile in tiles:
        assert tile.value in tile.source.quote
        assert tile.label[1:-1] in tile.source.quote
    assert sum(picture.kind == "equation" for picture in draft.figures) <= 1


def test_a_document_without_a_whole_sentence_is_refused():
    with pytest.raises(PostDocError, match="stand alone"):
        draft_poster(embed(document_of("See above.", "x = 1")))


def test_abbreviations_come_from_their_definitions():
    text = "We report the root mean squared error (RMSE) of Gaussian processes (GPs) in town (UK)."
    assert abbreviations(document_of(text)) == {
        "RMSE": "root mean squared error",
        "GP": "Gaussian processes",
    }


def test_bold_goes_to_a_number_or_a_term_and_never_twice():
    text = "The greedy rule beats the grid."
    emphasis = Emphasis(document_of(text, *["We like the greedy rule."] * 4))
    assert emphasis("Error falls by 31% in town.") == "31%"
    assert [emphasis(text), emphasis(text)] == ["greedy rule", ""]


def test_no_panel_is_made_of_a_bad_sentence_and_no_good_one_is_lost_to_a_section():
    said = (Sentence("Sensors cost money."),)
    headings = ("Introduction", "Method", "Greedy Placement", "Results")
    document = Document("Maps", tuple(Section(heading, said) for heading in headings))
    rows = [(0, Part.IDEA, 2), (0, Part.PROBLEM, 1), (0, Part.PROBLEM, 1), (3, Part.RESULTS, -0.4)]
    rows += [(2, Part.METHOD, 1)] * 2
    ranked = [Statement(at, row[0], "", None, *row[1:]) for at, row in enumerate(rows)]
    kept = {one.position for found in outline(ranked, document).values() for one in found}
    assert kept == {0, 1, 2, 4, 5}
