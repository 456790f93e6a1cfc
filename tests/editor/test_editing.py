import random

import pytest

from postdoc_lib import design
from postdoc_lib.editor import edits
from postdoc_lib.editor.merging import merge, settle
from postdoc_lib.editor.state import Place, all_items, is_kept, items_of, key_of, takeaway_key
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.page import Text
from postdoc_lib.model.poster import Picture
from postdoc_lib.select import SELECTORS

FIRST = Place(0, "bullets", 0)


def printed(session):
    assert not session.problem
    return " ".join(item.plain for item in session.page.items if isinstance(item, Text))


def test_edits_survive_every_other_change(session):
    session.apply(edits.reword(session.state, FIRST, text="Zebras carry the sensors."))
    session.apply(edits.rename_panel(session.state, 1, "Our trick"))
    session.apply(edits.move_panel(session.state, 1, -1))
    session.apply(edits.set_fields(session.state, title="Zoo", authors=("Keeper",)))
    session.restyle(accent="#AA0000")
    for change in (
        lambda: session.restyle(theme="billboard"),
        lambda: session.restyle(size="A1"),
        lambda: session.choose(selector="random", words=50, figures=0),
    ):
        change()
        for words in ("Zebras carry the sensors.", "Our trick", "Zoo", "Keeper"):
            assert words in printed(session)
        headings = [panel.heading for panel in session.state.poster.panels]
        assert headings.index("Our trick") < session.state.find(key_of_first(session)).panel
        assert session.state.poster.accent == "#AA0000"


def key_of_first(session):
    (key,) = (key for key in session.state.choices.edited if key in session.paper.sources)
    return key


@pytest.mark.parametrize("seed", range(8))
def test_no_draft_loses_an_edit_or_brings_back_a_deletion(session, seed):
    chance, state = random.Random(seed), session.state
    for step in range(12):
        place, by = chance.choice(list(state.places())), chance.choice((-1, 1))
        wording = {"bullets": "text", "figures": "caption", "numbers": "label"}[place.kind]
        state = chance.choice(
            [
                edits.reword(state, place, **{wording: f"Edit {step}"}),
                edits.move(state, place, by),
                edits.pin(state, place, by > 0),
                edits.delete(state, place),
                edits.add_bullet(state, place.panel, f"Own {step}"),
                edits.rename_panel(state, place.panel, f"Heading {step}"),
                edits.move_panel(state, place.panel, by),
                edits.add_panel(state, place.panel),
                edits.delete_panel(state, place.panel) if step < 3 else state,
            ]
        )
        if step % 4 == 3:
            state = state.with_choices(selector=chance.choice(list(SELECTORS)), figures=step // 4)
            before, state = state, settle(state, merge(state, session.paper.draft(state)).poster)
            assert own_work(state) == own_work(before)
            keys = [key_of(item) for item in all_items(state.poster) if key_of(item)]
            assert len(keys) == len(set(keys))
            assert not set(keys) & set(state.choices.excluded)
    session.refill(state.with_choices(words=60))
    assert own_work(session.state) == own_work(state)


def own_work(state):
    pins = [(x, [item for item in items_of(x) if item.pinned]) for x in state.poster.panels]
    return [(panel.heading, items) for panel, items in pins if items or is_kept(panel)]


def test_anything_in_the_paper_can_be_pinned(session):
    document = session.paper.document
    maths = next(sentence for sentence in document.sentences if sentence.has_math)
    wanted = [key_of(maths), key_of(document.sentences[-1]), "Equation 1", "Table 1"]
    for key in wanted:
        session.pin(key)
    session.choose(words=50, figures=0)
    assert all(session.state[session.state.find(key)].pinned for key in wanted)
    assert sum(isinstance(item, Picture) for item in all_items(session.state.poster)) == 2


def test_a_pin_finds_a_home_when_its_panel_was_deleted(session):
    key = key_of(session.state[FIRST])
    session.apply(edits.delete_panel(session.state, 0))
    session.pin(key)
    assert session.state.find(key)
    assert key not in session.state.choices.excluded


def test_the_selector_fills_in_for_what_is_excluded(session):
    gone = [takeaway_key(session.state.poster), "Figure 2"]
    for key in gone:
        session.exclude(key)
    assert session.state.poster.takeaway
    assert takeaway_key(session.state.poster) not in gone
    assert not any(map(session.state.find, gone))
    session.exclude("Figure 2", on=False)
    assert session.state.find("Figure 2")


def test_own_wording_cannot_be_unpinned(session):
    state = edits.pin(edits.reword(session.state, FIRST, text="Mine."), Place(0, "bullets", 1))
    state = edits.unpin_all(edits.pin(state, FIRST, on=False))
    assert [item.text for item in all_items(state.poster) if item.pinned] == ["Mine."]


def test_a_run_of_typing_is_one_step_to_undo(session):
    before = session.state
    for typed in ("A", "Ab"):
        session.apply(edits.reword(session.state, FIRST, text=typed), typing="the field")
    session.undo()
    assert session.state == before
    assert not session.can_undo
    session.redo()
    assert session.state[FIRST].text == "Ab"


def test_an_edit_that_does_not_fit_is_kept_and_explained(session):
    essay = "Far too many words. " * 2500
    session.apply(edits.reword(session.state, FIRST, text=essay))
    assert "panel 1" in session.problem
    session.restyle(theme="minimal")
    assert session.state[FIRST].text == essay
    with pytest.raises(PostDocError, match="panel 1"):
        session.export()
    assert "Far too many" in session.file.path.read_text()


def test_a_bad_setting_changes_nothing(session):
    before = session.state
    for change in (
        lambda: session.restyle(size="huge"),
        lambda: session.restyle(accent="reddish"),
        lambda: session.choose(selector="oracle"),
        lambda: session.add_logo("logo.png", b"no picture"),
    ):
        with pytest.raises(PostDocError, match=r"huge|reddish|oracle|^logo\.png"):
            change()
    assert session.state is before


def test_the_suggested_look_belongs_to_the_usual_theme(session):
    usual, other = design.theme_names()[:2]
    state = edits.restyle(session.state, session.paper.look, theme=other)
    assert (state.poster.accent, state.poster.font) == ("", "")
    assert edits.restyle(state, session.paper.look, theme=usual).poster == session.state.poster


def test_a_source_is_highlighted_where_it_stands(session):
    key = key_of(session.state[FIRST])
    box, picture = session.paper.sources[key].boxes[0], session.paper.highlighted(key)
    line = picture.crop([2 * x for x in (box.left, box.top, box.right, box.bottom)])
    assert max(line.getcolors(10**6))[1] == (0xFF, 0xE9, 0x7F)
    assert picture.getpixel((3, 3)) == (255, 255, 255)
