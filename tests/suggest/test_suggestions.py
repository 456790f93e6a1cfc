import random
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from postdoc_lib import suggest
from postdoc_lib.embed.minilm import DIMENSIONS, encode
from postdoc_lib.model.color import (
    BLACK,
    WHITE,
    contrast,
    from_oklab,
    to_hex,
    to_oklab,
    to_rgb,
)
from postdoc_lib.render.pictures import rasterize
from postdoc_lib.suggest.accents import ACCENTS
from postdoc_lib.suggest.backgrounds import shades
from postdoc_lib.suggest.fonts import SOBER, features
from postdoc_lib.suggest.heads import Head, shipped


def random_colors(count):
    greys = [to_hex([level / 255] * 3) for level in range(110, 126)]  # where black meets white
    return [BLACK, WHITE, *greys, *map(to_hex, np.random.default_rng(0).random((count, 3)))]


def random_vectors(count):
    vectors = np.random.default_rng(0).normal(size=(count, DIMENSIONS)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_colour_arithmetic_matches_its_standards():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast("#767676", WHITE) == pytest.approx(4.54, abs=0.005)
    assert to_oklab([1, 0, 0]) == pytest.approx([0.628, 0.2249, 0.1258], abs=1e-3)
    assert all(to_hex(from_oklab(to_oklab(to_rgb(c)))) == c for c in random_colors(200))


@pytest.mark.parametrize("name", ACCENTS)
def test_accents_carry_white_text_and_are_neither_muddy_nor_garish(name):
    color = ACCENTS[name].color
    lightness, a, b = to_oklab(to_rgb(color))
    assert contrast(color, WHITE) >= 5.5
    assert lightness > 0.4
    assert 0.07 < np.hypot(a, b) < 0.18
    assert not 35 < np.degrees(np.arctan2(b, a)) < 135  # brown and olive


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Moss and Ferns of the Rainforest Floor", {"green"}),
        ("Currents of the Deep Ocean", {"blue", "teal"}),
        ("Lava, Fire and Ash", {"burgundy"}),
    ],
)
def test_the_accent_follows_the_subject(title, names):
    assert suggest.accent(encode([title])[0]) in {ACCENTS[name].color for name in names}


def test_a_title_that_evokes_no_hue_is_blue():
    usual = np.linspace(0.1, 0.2, len(ACCENTS))
    indifferent = Head(tuple(ACCENTS), np.zeros((DIMENSIONS, len(ACCENTS))), usual, usual)
    assert suggest.accent(random_vectors(1)[0], indifferent) == ACCENTS["blue"].color


def test_a_script_never_sets_a_poster_even_when_it_wins_the_vote():
    title, head = "Love and Roses for Our Wedding", shipped("fonts")
    vector = encode([title])[0]
    assert head.labels[head.scores(features(vector, title)).argmax()] not in SOBER
    assert suggest.font(vector, title) in SOBER


def test_any_title_gets_a_sober_font_and_a_legible_scheme():
    titles = ["", " ", "1984", "长短期记忆网络", "WOW!", "word " * 5000]
    fonts, chance = set(), random.Random(0)
    for vector in random_vectors(100):
        fonts.add(suggest.font(vector, chance.choice(titles)))
        colors = suggest.palette(vector)
        scheme = suggest.published_scheme(colors)
        assert len(colors) == 5
        assert contrast(scheme.text, scheme.box) >= 4.5
    assert fonts == set(SOBER)


def test_the_published_scheme_takes_the_odd_one_out_and_its_complement():
    pale = ["#FFEEDD", "#EEFFEE", "#DDEEFF", "#FFFFCC"]
    assert suggest.published_scheme([*pale, "#102040"]) == ("#102040", "#EFDFBF", BLACK)


def test_text_is_legible_on_every_shade_of_a_background():
    for color in random_colors(300):
        assert min(contrast(suggest.text_on(color), c) for c in (color, *shades(color))) >= 4.5


@pytest.mark.parametrize("color", ["#0B5CAD", "#757575", "#F2E8C9"])
def test_a_drawn_background_has_a_pattern_and_no_illegible_pixel(color, tmp_path):
    (tmp_path / "b.svg").write_text(suggest.background(color, 400, 300, "A title"))
    (tmp_path / "b.img").write_bytes(rasterize(tmp_path / "b.svg", 400))
    pixels = np.unique(
        np.asarray(Image.open(tmp_path / "b.img").convert("RGB")).reshape(-1, 3), axis=0
    )
    assert len(pixels) > 10
    assert min(contrast(suggest.text_on(color), to_hex(p / 255)) for p in pixels) >= 4.5


def test_a_background_depends_on_its_seed_but_never_holds_it():
    first, again, other = (suggest.background("#0B5CAD", 30, 20, s) for s in ("<x>", "<x>", "y"))
    assert first == again != other
    assert "<x>" not in first
    assert ElementTree.fromstring(first).get("viewBox") == "0 0 30 20"
