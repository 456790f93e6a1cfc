import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Figure
from postdoc_lib.model.selection import Budget, Selection
from postdoc_lib.select import SELECTORS, default
from postdoc_lib.select.features import Features
from postdoc_lib.select.published import PublishedSelector

pytestmark = pytest.mark.filterwarnings("error")
every_selector = pytest.mark.parametrize("select", SELECTORS.values(), ids=SELECTORS)
ONE = "Frost ruins a season of fruit in a single night."
PICTURE = Figure("figure", "Figure 1", "An orchard.")

PROBLEM = "Spring frost is difficult to forecast between the rows of an orchard."
CONTRIBUTION = "We propose a frost model that learns how cold air drains through an orchard."
RESULT = "Our experiments show that the frost model outperforms regional forecasts by 31%."
DEBRIS = [
    "x = (a + b) / 2 , y = 3 z − 1 , t ∈ [0, 1] , k = 1 , 2 , 3 .",
    "Table 2.",
    "This work was supported by the Orchard Fund for the study of frost.",
]
THANKS = "The growers kindly let us place frost sensors in the orchard."
PAPER = {
    "Abstract": [PROBLEM, CONTRIBUTION, RESULT],
    "Introduction": [
        "Growers light burners when the regional forecast warns of frost.",
        "In Section 2 we describe the frost model and the sensors in the orchard.",
    ],
    "Model": ["Each sensor reports the temperature of the air every minute.", *DEBRIS],
    "Results": ["The warnings arrive two hours before the frost on most nights."],
    "Acknowledgements": [THANKS],
}


@every_selector
@pytest.mark.parametrize("seed", range(12))
def test_the_budget_is_kept(select, make_paper, seed):
    rng, paper = np.random.default_rng(seed), make_paper(seed)
    sentences, figures = (frozenset(np.flatnonzero(rng.random(n) < 0.6).tolist()) for n in (40, 6))
    budget = Budget(int(rng.integers(300)), int(rng.integers(5)), sentences, figures)
    chosen = select(paper, budget)
    assert sum(paper.document.sentences[at].words for at in chosen.sentences) <= budget.words
    assert len(set(chosen.sentences) & sentences) == len(chosen.sentences)
    pictures = {at for at in figures if paper.document.figures[at].kind != "equation"}
    assert len(set(chosen.figures) & pictures) == len(chosen.figures)
    assert len(chosen.figures) == min(budget.figures, len(pictures))


@every_selector
def test_nothing_allowed_gives_nothing(select, make_paper):
    nothing = Selection((), ())
    assert select(make_paper(0), Budget(100, 3, frozenset(), frozenset())) == nothing
    assert select(make_paper(0), Budget(0, 0)) == nothing


@every_selector
@pytest.mark.parametrize(
    "texts", [[], [ONE], ["Hi."], ["?!"], ["春霜一夜之间就能毁掉一季的果实。"]]
)
@pytest.mark.parametrize("figures", [[], [PICTURE]])
def test_the_smallest_documents(select, make_embedded, texts, figures):
    chosen = select(make_embedded({"": texts}, figures), Budget(50, 2))
    assert chosen == Selection((0,) * len(texts), (0,) * len(figures))


def test_the_default_leaves_out_thanks_and_debris(make_embedded):
    paper = make_embedded(PAPER)
    chosen = SELECTORS["default"](paper, Budget(1000, 0))
    left_out = {
        x.text for at, x in enumerate(paper.document.sentences) if at not in chosen.sentences
    }
    assert left_out == {*DEBRIS, THANKS}


@pytest.mark.parametrize("seed", range(3))
def test_the_default_tells_the_story_first(make_embedded, seed):
    figures = [
        Figure("table", "Table 1", "Statistics of the sensors and their settings."),
        Figure(
            "figure", "Figure 1", "Accuracy of our model compared with forecasts.", cited_by=(9,)
        ),
        Figure("figure", "Figure 2", "A sensor on its pole."),
        Figure("figure", "Figure 3", "Overview of the proposed model.", cited_by=(5,)),
    ]
    paper = make_embedded(PAPER, figures, seed)
    chosen = SELECTORS["default"](paper, Budget(1000, 4))
    first = [paper.document.sentences[at].text for at in chosen.sentences[:3]]
    assert first == [CONTRIBUTION, PROBLEM, RESULT]
    assert chosen.figures[:2] == (3, 1)


def test_repeats_of_an_ngram_are_ever_less_likely(make_paper):
    features = Features(make_paper(0))
    chances = default.shipped().predictors(features).occurrences
    assert ((chances >= 0) & (chances <= 1)).all()
    assert (np.diff(chances)[features.ngrams.repeats[1:] > 1] <= 0).all()


def test_saved_weights_select_the_same(make_paper, tmp_path):
    default.shipped().save(tmp_path / "copy.npz")
    copy, paper = default.MixtureSelector.load(tmp_path / "copy.npz"), make_paper(1)
    assert copy(paper, Budget(200, 3)) == SELECTORS["default"](paper, Budget(200, 3))


def test_weights_for_another_encoder_are_refused(make_paper):
    with pytest.raises(PostDocError, match="encoder"):
        PublishedSelector(weights=np.ones(7, np.float32))(make_paper(0), Budget(50, 1))


def test_the_defaults_memory_grows_linearly(make_paper):
    def peak(paper):
        tracemalloc.start()
        SELECTORS["default"](paper, Budget(300, 3))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(make_paper(0, 1600)) < 4.5 * peak(make_paper(0, 400))


def test_selection_imports_only_numpy():
    code = (
        "import sys, numpy; before = set(sys.modules); import postdoc_lib.select;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - set(sys.stdlib_module_names) - {'numpy'})"
    )
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert found.stdout.split() == ["postdoc_lib"]


def test_an_appendix_figure_gives_way_to_one_of_the_main_text(make_embedded):
    figures = [Figure("figure", f"Figure {at}", "An orchard.", cited_by=(1 - at,)) for at in (0, 1)]
    paper = make_embedded({"Introduction": [ONE], "Appendix": [ONE]}, figures)
    assert SELECTORS["default"](paper, Budget(50, 1)).figures == (1,)
