import numpy as np
import pytest

from postdoc_lib.study.layouts import authors, ngo, scoring
from postdoc_lib.study.layouts.boxes import Layout
from postdoc_lib.study.layouts.folds import folds


def measure(snippets):
    return [0.5 * len(snippet.text) for snippet in snippets]


def layout(panels, figures=()):
    boxes = np.array([*panels, *figures], float)
    return Layout(boxes, np.arange(len(boxes)) >= len(panels), 4 / 3)


def test_ngo_scores_match_a_worked_example():
    # Two quarters of the page that share a sixteenth, with their joint centre at (3/8, 3/8).
    boxes = np.array([[0, 0, 0.5, 0.5], [0.25, 0.25, 0.75, 0.75]])
    assert ngo.corrected(boxes) == pytest.approx((3 / 4, 7 / 16, 1 / 2, 15 / 16, 21 / 32))
    assert ngo.printed(boxes) == pytest.approx((7 / 8, 7 / 16, 1 / 4, 15 / 16, 5 / 8))


def test_scores_stay_in_range_and_printed_equilibrium_has_a_floor():
    rng = np.random.default_rng(0)
    for count in rng.integers(1, 20, 100):
        boxes = np.sort(rng.random((count, 2, 2)), axis=1).reshape(-1, 4)
        assert all(0 <= score <= 1 for score in (*ngo.printed(boxes), *ngo.corrected(boxes)))
        assert ngo.printed(boxes).equilibrium >= 1 - 1 / count


def test_a_figure_in_its_panel_is_no_block_of_its_own():
    both = layout([(0, 0, 0.5, 1)], [(0.1, 0.1, 0.4, 0.4), (0.6, 0, 1, 0.5)])
    assert both.blocks.tolist() == [[0, 0, 0.5, 1], [0.6, 0, 1, 0.5]]
    assert both.figure_share == pytest.approx(0.29)


def test_column_spread_looks_at_the_last_box_of_each_column():
    boxes = [(0, 0, 1, 0.1), (0, 0.1, 0.51, 0.4), (0, 0.4, 0.51, 0.9), (0.5, 0.1, 1, 0.7)]
    assert layout(boxes).column_spread == pytest.approx(0.2)


def test_poured_text_shrinks_as_figures_take_its_room():
    text, panel = ["word " * 150], [(0, 0, 0.3, 0.4)]
    free, half, full = (
        scoring.of_filled(layout(panel, [(0, 0, 0.3, bottom)]), text, measure)
        for bottom in (0.01, 0.3, 0.4)
    )
    assert free["smallest type"] > half["smallest type"] > full["smallest type"]
    assert (free["overflow"], half["overflow"], full["overflow"]) == (0, 0, 100)


def test_a_description_is_read_even_when_it_is_not_xml():
    poster = authors.parse(
        "one",
        """<Poster Width="200" Height="100">
        <Panel left="20" right="10" width="100" height="50"><Text>R & D < 3</Text>
        <Figure left="40" right="20" width="20" height="10" no="1" /></Panel></Poster>""",
    )
    assert np.allclose(poster.layout.boxes, [[0.1, 0.1, 0.6, 0.6], [0.2, 0.2, 0.3, 0.3]])
    assert poster.layout.is_figure.tolist() == [False, True]
    assert poster.texts == ("R & D < 3",)


def test_each_poster_is_scored_once_by_a_model_that_did_not_train_on_it():
    posters = authors.made_up(10)
    scored = [poster.name for poster in posters[3:]]
    splits = folds(posters, scored, 3)
    assert sorted(poster.name for fold in splits for poster in fold.test) == scored
    for fold in splits:
        names = [poster.name for poster in fold.train + fold.test]
        assert sorted(names) == [poster.name for poster in posters]
