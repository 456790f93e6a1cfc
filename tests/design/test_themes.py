import random

import pytest

from postdoc_lib import design
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Image, Shape, Text
from postdoc_lib.model.poster import Panel, Poster

PANELS = [
    Panel(
        heading="Results",
        highlight=highlight,
        numbers=[{"value": "31%", "label": "less error", "source": {"page": 2}}],
        bullets=[{"text": "Errors **fall** by a third.", "source": {"page": 2}}],
        figures=[{"file": "a.png", "caption": "A map.", "page": 3}],
    )
    for highlight in (False, True, False)
]
ASPECTS = {"a.png": 1.5}


def page_of(measure, folder=None, **fields):
    poster = Poster(
        title="Maps: a study",
        authors=["Ada"],
        affiliations=["Nowhere"],
        takeaway="Errors fall by 31%.",
        takeaway_source={"page": 1},
        abbreviations={"GP": "Gaussian process"},
        panels=PANELS,
        **fields,
    )
    return design.lay_out(poster, ASPECTS, measure, *[folder] * bool(folder))


def shape(page, role):
    return next(item for item in page.items if isinstance(item, Shape) and item.role == role)


@pytest.mark.parametrize("theme", design.theme_names())
def test_any_accent_keeps_all_text_readable(theme, measure):
    rng = random.Random(theme)
    extremes = ["#FFFFFF", "000", "ff0", "#0000FF", "#00FF00", "#FF0000", "#FF00FF", "#00FFFF"]
    for accent in [*extremes, *(rng.randbytes(3).hex() for _ in range(8))]:
        assert design.check(page_of(measure, theme=theme, accent=accent), ASPECTS) == [], accent


def test_a_dark_enough_accent_is_used_exactly(measure):
    assert shape(page_of(measure, accent="8c1515"), "banner").fill == "#8C1515"


def test_the_font_sets_display_text_only(measure):
    page = page_of(measure, font="Roboto Slab")
    fonts = {item.role: item.font for item in page.items if isinstance(item, Text)}
    assert (fonts["title"], fonts["heading"], fonts["body"]) == (*["Roboto Slab"] * 2, "Arimo")


def test_the_billboard_stands_in_the_centre(measure):
    page = page_of(measure, theme="billboard")
    board = shape(page, "banner").frame
    assert board.left < page.width / 2 < board.right
    assert board.width < 0.7 * page.width


def test_figures_on_dark_cards_have_white_plates(measure):
    items = page_of(measure, theme="dark").items
    plates = [items[at - 1] for at, item in enumerate(items) if isinstance(item, Image)]
    assert [plate.fill for plate in plates] == ["#FFFFFF"] * 3


def test_a_theme_file_changes_only_what_it_names(measure, tmp_path):
    (tmp_path / "lab.toml").write_text('extends = "classic"\n[header]\nfill = "accent 97 5"')
    own, base = page_of(measure, tmp_path, theme="lab.toml"), page_of(measure, theme="classic")
    assert shape(own, "header").fill != shape(base, "header").fill
    assert own.items[1:] == base.items[1:]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        ("margin = ", "lab.toml: .*"),
        ("margin = -3", "lab.toml: margin"),
        ("marign = 30", "lab.toml: marign"),
        ('[card]\nfill = "pink"', "lab.toml: card.fill: 'pink' is not a hex colour"),
        ("card = 3", "lab.toml: card"),
    ],
)
def test_a_faulty_theme_file_is_named(content, message, tmp_path):
    if content:
        (tmp_path / "lab.toml").write_text(content)
    with pytest.raises(PostDocError, match=message):
        design.validate("48x36", str(tmp_path / "lab.toml"))
