from dataclasses import replace

import pytest

from postdoc_lib import design
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Shape, Text
from postdoc_lib.model.poster import Draft

SIZES = ["48x36", "36x48", "A0", "a1-landscape", "72x36", "84x42", "24x36", "A4", "33x80", "40x40"]


def words(poster):
    return sum(len(bullet.text.split()) for panel in poster.panels for bullet in panel.bullets)


def files(poster):
    return [picture.file for panel in poster.panels for picture in panel.figures]


def with_min_width(draft, min_widths):
    def changed(picture):
        return picture.model_copy(update={"min_width": min_widths(picture)})

    panels = [
        panel.model_copy(update={"figures": tuple(map(changed, panel.figures))})
        for panel in draft.poster.panels
    ]
    poster = draft.poster.model_copy(update={"panels": tuple(panels)})
    return replace(draft, poster=poster, figures=tuple(map(changed, draft.figures)))


@pytest.mark.parametrize("seed", range(50))
def test_whatever_fits_lays_out_cleanly_even_if_aspects_drift(seed, random_draft, measure):
    themes = design.theme_names()
    theme = themes[seed // len(SIZES) % len(themes)]
    draft, aspects = random_draft(seed, size=SIZES[seed % len(SIZES)], theme=theme)
    poster = design.fit(draft, aspects, measure)
    drifted = {file: aspect * (0.995, 1.005)[seed % 2] for file, aspect in aspects.items()}
    page = design.lay_out(poster, drifted, measure)
    assert design.check(page, drifted) == []
    assert 0.12 <= design.statistics(page).header_share <= 0.20
    assert bool(files(poster)) == bool(draft.figures)

    shapes = [item for item in page.items if isinstance(item, Shape) and item.frame.left > 0]
    panels = [shape.frame for shape in shapes if shape.role in ("panel", "banner")]
    width = max(f.right for f in panels) - min(f.left for f in panels)
    height = max(f.bottom for f in panels) - min(f.top for f in panels)
    assert sum(f.width * f.height for f in panels) > 0.9 * width * height, "a hole among the panels"


@pytest.mark.parametrize("seed", range(10))
def test_each_panel_keeps_its_best_bullets_in_reading_order(seed, random_draft, measure):
    draft, aspects = random_draft(seed)
    poster = design.fit(draft, aspects, measure)
    assert words(poster) <= 460
    for offered, kept in zip(draft.poster.panels, poster.panels, strict=True):
        assert 1 <= len(kept.bullets) <= 5
        best = sorted(offered.bullets, key=draft.bullets.index)[: len(kept.bullets)]
        assert list(kept.bullets) == [bullet for bullet in offered.bullets if bullet in best]


@pytest.mark.parametrize("cap", [30, 100, 250, 600])
def test_the_word_cap_is_kept_and_mostly_used(cap, random_draft, measure):
    draft, aspects = random_draft(cap, bullets=(7, 7), figures=(0, 1), max_words=cap)
    poster = design.fit(draft, aspects, measure)
    assert 0.7 * cap - 26 <= words(poster) <= cap
    assert design.check(design.lay_out(poster, aspects, measure), aspects) == []


def test_a_cap_below_one_bullet_is_refused(random_draft, measure):
    with pytest.raises(PostDocError, match="3 words are too few"):
        design.fit(*random_draft(0, max_words=3), measure)


@pytest.mark.parametrize("seed", range(5))
def test_the_best_figure_is_shown_and_an_illegible_one_is_not(seed, random_draft, measure):
    draft, aspects = random_draft(seed, figures=(1, 2))
    best, dense = draft.figures[0].file, draft.figures[1].file
    draft = with_min_width(draft, lambda picture: 60 if picture.file == dense else 7)
    poster = design.fit(draft, aspects, measure)
    assert best in files(poster)
    assert dense not in files(poster)
    assert design.statistics(design.lay_out(poster, aspects, measure)).smallest_label >= 14


def test_one_figure_is_shown_even_when_none_is_legible(random_draft, measure):
    draft, aspects = random_draft(1, figures=(1, 1))
    poster = design.fit(with_min_width(draft, lambda _: 90), aspects, measure)
    assert len(files(poster)) == 1
    assert design.check(design.lay_out(poster, aspects, measure), aspects) == []


def test_little_text_is_set_large(random_draft, measure):
    draft, aspects = random_draft(2, panels=(4, 4), bullets=(2, 2), figures=(0, 0))
    page = design.lay_out(design.fit(draft, aspects, measure), aspects, measure)
    assert design.statistics(page).body_size >= 50


def test_a_consortium_is_cut_to_fit_the_header(random_draft, measure):
    draft, aspects = random_draft(3, authors=[f"Author Number{at}" for at in range(900)])
    poster = design.fit(draft, aspects, measure)
    assert poster.authors[0] == "Author Number0"
    assert poster.authors[-1] == "et al."
    assert design.statistics(design.lay_out(poster, aspects, measure)).header_share <= 0.2


def test_the_footer_explains_only_what_is_used_and_unexplained(random_draft, measure):
    known = {"GP": "Gaussian process", "MI": "mutual information", "SVM": "support vector machine"}
    takeaway = "GPs raise mutual information (MI)."
    draft, aspects = random_draft(4, takeaway=takeaway, abbreviations=known)
    poster = design.fit(draft, aspects, measure)
    assert poster.abbreviations == {"GP": "Gaussian process"}
    page = design.lay_out(poster, aspects, measure)
    assert "GP Gaussian process" in [item.plain for item in page.items if isinstance(item, Text)]


def pinning(draft, chosen):
    def pinned(items):
        return tuple(i.model_copy(update={"pinned": True}) if i in chosen else i for i in items)

    panels = [
        panel.model_copy(
            update={"bullets": pinned(panel.bullets), "figures": pinned(panel.figures)}
        )
        for panel in draft.poster.panels
    ]
    poster = draft.poster.model_copy(update={"panels": tuple(panels)})
    return Draft(poster, pinned(draft.bullets), pinned(draft.figures), draft.max_words)


@pytest.mark.parametrize("seed", range(4))
def test_pinned_items_stay_whatever_their_rank(seed, random_draft, measure):
    draft, aspects = random_draft(seed, bullets=(7, 7), figures=(1, 2), max_words=60)
    draft = pinning(draft, [*draft.poster.panels[0].bullets, *draft.figures[-2:]])
    poster = design.fit(draft, aspects, measure)
    assert poster.panels[0].bullets == draft.poster.panels[0].bullets
    assert {picture.file for picture in draft.figures[-2:]} <= set(files(poster))
    assert design.check(design.lay_out(poster, aspects, measure), aspects) == []


def test_more_pins_than_fit_are_refused(random_draft, measure):
    draft, aspects = random_draft(0, bullets=(25, 25))
    with pytest.raises(PostDocError, match="past the page"):
        design.fit(pinning(draft, draft.bullets), aspects, measure)
