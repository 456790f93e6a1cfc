import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postdoc_lib.write.panels.captions import short_caption
from postdoc_lib.write.sentences.shorten import last_claim, shorten
from postdoc_lib.write.sentences.standalone import fault_of

LONG = (
    "Our planner routes delivery vans through the crowded old town much faster than the "
    "hand-made schedules that most firms in the region still rely on today"
)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("However, grids waste sensors [3, 4].", "Grids waste sensors."),
        ("Grids waste sensors (Lee et al., 2020; Wu, 2019).", "Grids waste sensors."),
        ("As shown in Figure 3(b), error falls.", "Error falls."),
        ("Error falls, as shown in Table II.", "Error falls."),
        ("Error falls (see Figs. 2 and 3) with cost.", "Error falls with cost."),
        ("Table 2 shows that error falls.", "Error falls."),
        ("To address this problem, we also add sensors.", "We add sensors."),
        ("Moreover, mRNA decays.", "mRNA decays."),
        (f"{LONG}, which saves fuel.", f"{LONG}."),
    ],
)
def test_deletes_what_a_poster_does_not_need(sentence, expected):
    assert shorten(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Thus far, nobody has tried.",
        "We follow the method of [3] closely.",
        "Scores lie between the bounds [0, 1] throughout.",
        "Figure 2 suggests that error falls.",
        "Table 1 shows that error falls and that cost rises.",
        f"{LONG}, which is not true in winter.",
        f"{LONG}, which saves 12% of the fuel.",
        f"{LONG}; the gain may be smaller elsewhere.",
        f"{LONG}, since roads are open only at night.",
        f"{LONG}, in part, because roads are narrow.",
        f"We show that {LONG.lower()}, and provide bounds.",
    ],
)
def test_keeps_what_the_meaning_needs(sentence):
    assert shorten(sentence) == sentence


def test_a_closing_claim_stands_alone_unless_it_is_qualified():
    claim = "we show that grids waste sensors."
    assert last_claim(f"The last part is new, and {claim}") == claim
    assert not last_claim(f"The test covers only towns, and {claim}")
    assert not last_claim(f"For small towns we run a test, and {claim}")


CLAUSES = ["vans do not stop", "it may rain", "only if roads are dry", "costs fall by 12%", LONG]
JOINS = [", which is why ", "; ", ", because ", " [7] and ", " (see Figure 2), thus ", ", but "]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(["", "However, ", "Note that ", "We show that "]),
    st.lists(st.tuples(st.sampled_from(JOINS), st.sampled_from(CLAUSES)), max_size=3),
)
def test_only_deletes_and_never_a_qualifier(opener, rest):
    sentence = opener + LONG + "".join(join + clause for join, clause in rest) + "."
    short = shorten(sentence).lower()
    source = iter(re.findall(r"\w+", sentence.lower()))
    assert all(word in source for word in re.findall(r"\w+", short))
    for qualifier in (" not ", " may ", "only if", "12%"):
        assert short.count(qualifier) == sentence.count(qualifier)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Greedy placement cuts the map error by 31% in town.", None),
        ("This paper places sensors where the air varies most.", None),
        ("Grids make errors, and these errors grow near the road.", None),
        ("Deaths fell among treated patients in both trials (p < 0.01).", None),
        ("This lowers the error of the map by a third.", "refers back"),
        ("We lower the error by removing these sites from the list.", "refers back"),
        ("They cost far less than the sensors in use today.", "refers back"),
        ("It is structurally similar to the grid in use today.", "refers back"),
        ("All runs used one 4 GHz processor and took a day.", "is boilerplate"),
        ("Much work has been done on placing sensors.", "says nothing"),
        ("Figure 3 plots the error against the number of sensors.", "points into the paper"),
        ("We describe the greedy rule in the next section.", "points into the paper"),
        ("We follow the method of [3] in every respect.", "cites"),
        ("Prices rise by 1:3% in the year after the shock.", "holds symbols"),
        ("Let X be the set of all candidate sites.", "holds symbols"),
        ("The score of site s is its summed covariance.", "holds symbols"),
        ("Because sensors are costly to buy and to keep.", "is not a whole sentence"),
        ("Our rule has three advantages over the regular grid:", "is not a whole sentence"),
        ("This work was supported by the town of Nowhere.", "is boilerplate"),
        ("There are several good reasons to choose a grid.", "says nothing"),
    ],
)
def test_tells_what_cannot_stand_alone(text, fault):
    assert fault_of(text) == fault


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        (
            "Map error vs. cost for four rules. Lower is better.",
            "Map error vs. cost for four rules.",
        ),
        ("Overview. Sites are ranked. Best viewed in colour.", "Overview. Sites are ranked."),
        (
            "(a) Error by day. Bars are means. (b) Cost by day.",
            "(a) Error by day. (b) Cost by day.",
        ),
        ("word " * 60, ""),
    ],
)
def test_captions_are_cut_between_statements(caption, expected):
    assert short_caption(caption) == expected
