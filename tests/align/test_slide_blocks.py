import pytest

from postdoc_lib.align.blocks import find_blocks
from postdoc_lib.model.deck import Slide

OPENING = Slide("A talk", ("An author",))
BODY = ("Bees prefer purple flowers",)
PLOT = ((0.1, 0.2, 0.9, 0.9),)


@pytest.mark.parametrize(
    ("slide", "kind"),
    [
        (Slide("Agenda", ("Bees", "Flowers")), "outline"),
        (Slide("Today", ("Motivation", "Method", "Results")), "outline"),
        (Slide("Outline of the proof", ("a long step of the argument",) * 10), "content"),
        (Slide("Thank you!"), "closing"),
        (Slide("Research questions", ("Why purple?",)), "content"),
        (Slide("Speed", ("Fast, thanks to caching",)), "content"),
        (Slide("References", ("Frisch 1967",)), "references"),
        (Slide("Foraging (cont’d)", BODY), "continued"),
        (Slide("Foraging, continued", BODY), "continued"),
        (Slide("Continued fractions", BODY), "content"),
        (Slide("Foraging: control group", BODY), "content"),
        (Slide("Foraging"), "divider"),
        (Slide("Foraging", pictures=PLOT), "content"),
    ],
)
def test_kinds(slide, kind):
    assert find_blocks((OPENING, slide, Slide("Hives", BODY)))[1].kind == kind


def test_overlays_join_and_the_fullest_speaks_for_them():
    steps = [Slide("Bees", ("one point", "another claim", "third thing")[:n]) for n in (1, 2, 3)]
    _, block = find_blocks((OPENING, *steps))
    assert (len(block.slides), block.fullest) == (3, steps[-1])


def test_a_shared_title_alone_does_not_join():
    texts = Slide("Results", BODY), Slide("Results", ("Wasps prefer jam",))
    plots = Slide("Plots", pictures=PLOT), Slide("Plots", pictures=PLOT)
    assert len(find_blocks((OPENING, *texts, *plots))) == 5
