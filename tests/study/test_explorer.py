from dataclasses import replace

import numpy as np
import pytest

from postdoc_lib import read_document
from postdoc_lib.embed import embed
from postdoc_lib.model.document import Sentence
from postdoc_lib.model.selection import Budget
from postdoc_lib.select import default, published
from postdoc_lib.select.published import PublishedSelector, Variant
from postdoc_lib.study.explorer.steps import Step, greedy_steps
from postdoc_lib.study.explorer.widget import Explorer

BUDGET = Budget(words=120, figures=2)


@pytest.fixture(scope="module")
def embedded():
    return embed(read_document())


@pytest.mark.parametrize(
    "selector", [default.shipped(), published.shipped(), PublishedSelector(Variant(rescaled=True))]
)
def test_the_steps_are_the_selectors_picks_and_their_terms_add_up(embedded, selector):
    steps, picked = greedy_steps(selector, embedded, BUDGET), selector(embedded, BUDGET)
    document = embedded.document
    assert {step.item for step in steps} == {
        *(document.sentences[at] for at in picked.sentences),
        *(document.figures[at] for at in picked.figures),
    }
    np.testing.assert_allclose([sum(step.shares.values()) for step in steps], 1, rtol=1e-3)


def test_a_term_that_is_switched_off_has_no_share(embedded):
    steps = greedy_steps(PublishedSelector(Variant(coverage=False)), embedded, BUDGET)
    assert all(step.terms["coverage"] == 0 > step.terms["diversity"] for step in steps)


def test_the_widget_steps_through_runs_of_unequal_length():
    first = Step(Sentence("<First>"), 2.0, {"words": 1.5, "story": 0.5})
    explorer = Explorer({"a": [first, replace(first, item=Sentence("Second"))], "b": [first]})
    left, right = explorer.sides
    assert "&lt;First&gt; <b>(both)</b>" in left.value
    assert "75.00%" in left.value
    assert "Second" not in left.value
    explorer.step.value = 2
    assert "Second" in left.value
    assert "budget is spent" in right.value
