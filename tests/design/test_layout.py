import re
from dataclasses import replace

import pytest

from postdoc_lib import design
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Image, Text
from postdoc_lib.model.poster import Bullet, Panel, Picture, Poster

BULLET = Bullet(text="Greedy placement cuts the error of the map by a third.", bold="a third")
PANEL = Panel(heading="Results", bullets=[BULLET] * 3)
PICTURE = Picture(file="a.png", caption="A map.")
EDITS = {
    "one panel": {"panels": [PANEL]},
    "no panels": {"panels": []},
    "twenty panels": {"panels": [Panel(heading="Part", bullets=[BULLET])] * 20},
    "blanks": {
        "title": "",
        "panels": [Panel(heading=""), Panel(heading="", bullets=[{"text": ""}])],
    },
    "only figures": {"panels": [Panel(heading="Maps", figures=[PICTURE] * 9), PANEL]},
    "numbers": {
        "panels": [
            Panel(heading="Only", numbers=[{"value": "1,000,000 sensors", "label": "in all"}] * 5),
            Panel(heading="Bare", numbers=[{"value": "3%"}], bullets=[BULLET], figures=[PICTURE]),
        ]
    },
    "slivers": {"panels": [Panel(heading="Maps", figures=[{"file": "wide"}, {"file": "tall"}])]},
    "forty authors": {"authors": ["Adalbert Samplename"] * 40, "title": "Long title " * 20},
    "ten logos": {"logos": ["a.png", "wide", "tall", "a.png", "a.png"] * 2, "url": "x"},
    "long words": {
        "title": "W" * 150,
        "takeaway": "M" * 300,
        "panels": [Panel(heading="W" * 90, bullets=[{"text": "https://e.org/" + "x_y" * 120}])] * 4,
    },
    "no spaces": {"panels": [Panel(heading="结果", bullets=[{"text": "传感器的位置，" * 30}])] * 4},
}
ASPECTS = {"a.png": 1.5, "wide": 200, "tall": 1 / 200}


def poster(**fields):
    return Poster(**{"title": "Maps", "panels": [PANEL] * 5} | fields)


def texts(page, role):
    return [item for item in page.items if isinstance(item, Text) and item.role == role]


@pytest.mark.parametrize("size", ["48x36", "A1"])
@pytest.mark.parametrize("edit", EDITS)
def test_edited_posters_lose_nothing(edit, size, measure):
    edited = poster(size=size, **EDITS[edit])
    page = design.lay_out(edited, ASPECTS, measure)
    assert design.check(page, ASPECTS) == []
    shown = [line for text in texts(page, "body") for line in text.plain.split("\n")]
    assert shown == [b.text for panel in edited.panels for b in panel.bullets if b.text]
    images = [item for item in page.items if isinstance(item, Image)]
    assert len(images) == len(edited.logos) + sum(len(panel.figures) for panel in edited.panels)


def test_the_same_poster_gives_the_same_page(random_draft, measure):
    draft, aspects = random_draft(0)
    fitted = design.fit(draft, aspects, measure)
    reloaded = Poster(**fitted.model_dump())
    assert design.lay_out(fitted, aspects, measure) == design.lay_out(reloaded, aspects, measure)


@pytest.mark.parametrize("bullets", [170, 260])
def test_overflow_names_the_panel_and_a_cut_that_works(bullets, measure):
    def crowded(count):
        return poster(panels=[PANEL, Panel(heading="Crowded", bullets=[BULLET] * count), PANEL])

    with pytest.raises(PostDocError, match=r'panel 2 \("Crowded"\).* \d+\.\d in') as raised:
        design.lay_out(crowded(bullets), {}, measure)
    cut = int(re.search(r"(\d+) words", str(raised.value))[1]) // len(BULLET.text.split()) + 1
    page = design.lay_out(crowded(bullets - cut), {}, measure)
    assert design.statistics(page).body_size >= 26


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"panels": [PANEL] * 21}, "at most 20"),
        ({"title": "Endless title " * 400}, "no room for panels"),
        ({"theme": "neon"}, "choose from cards"),
        ({"accent": "teal"}, "not a hex colour"),
        ({"title": r"$\nosuch x$"}, "nosuch is unknown"),
        ({"title": "$x^$"}, "not maths"),
        ({"size": "huge"}, "A0, A1"),
    ],
)
def test_impossible_posters_are_refused(fields, message, measure):
    with pytest.raises(PostDocError, match=message):
        design.lay_out(poster(**fields), {}, measure)


@pytest.mark.parametrize(
    ("size", "inches"),
    [
        ("48x36", (48, 36)),
        ("36 X 48 in", (36, 48)),
        ("48x36-portrait", (36, 48)),
        ("a0", (33.11, 46.81)),
        ("A1-Landscape", (33.11, 23.39)),
        ("127×76.2cm", (50, 30)),
        ("1016mmx20in", (40, 20)),
    ],
)
def test_sizes(size, inches, measure):
    page = design.lay_out(poster(size=size), {}, measure)
    assert (page.width / 72, page.height / 72) == pytest.approx(inches, abs=0.01)


@pytest.mark.parametrize("size", ["", "48", "0x0", "-48x36", "4-8x36", "841x1189", "100x10", "A9"])
def test_bad_sizes(size):
    with pytest.raises(PostDocError, match="size"):
        design.validate(size, "cards")


def test_the_checks_catch_each_kind_of_fault(measure):
    page = design.lay_out(poster(logos=["a.png"]), ASPECTS, measure)
    body = texts(page, "body")[0]

    def faults(changed):
        items = tuple(changed if item is body else item for item in page.items)
        return " ".join(design.check(replace(page, items=items), ASPECTS))

    assert "overflows its box" in faults(replace(body, size=body.size * 2))
    assert "runs out of its place" in faults(body.lowered(page.height))
    assert "overlaps" in faults(replace(body, frame=texts(page, "heading")[0].frame))
    assert "below 26.0 pt" in faults(replace(body, size=25))
    assert "differs between panels" in faults(replace(body, size=body.size - 1))
    assert "contrast" in faults(replace(body, frame=texts(page, "title")[0].frame))
    assert design.check(page, {"a.png": 1.6}) == ["a.png is distorted"]
