"""The user's edits, each a function from one state to the next. Whatever is touched is pinned."""

from collections.abc import Callable, Mapping, Sequence

from postdoc_lib.editor.state import (
    KINDS,
    LOOK_FIELDS,
    Item,
    Kind,
    Place,
    State,
    items_of,
    key_of,
    origin_of,
    takeaway_key,
)
from postdoc_lib.model.poster import Bullet, Panel, Poster

_ADDED = "added"


def set_fields(state: State, **fields: object) -> State:
    """The poster's own fields, such as its title, authors, theme or link."""
    return state.with_poster(**fields).noting("edited", *fields)


def restyle(state: State, suggested: Mapping[str, str], **fields: str) -> State:
    """An accent or font that is not the user's is the theme's, or in the usual one `suggested`."""
    state = set_fields(state, **fields)
    state = state.noting("edited", *(name for name in fields if not fields[name]), on=False)
    look = suggested if state.poster.theme == Poster.model_fields["theme"].default else {}
    changed = (name for name in LOOK_FIELDS if name in fields or "theme" in fields)
    return state.with_poster(
        **{name: look.get(name, "") for name in changed if name not in state.choices.edited}
    )


def reword(state: State, place: Place, **fields: str) -> State:
    """A bullet's text, a picture's caption, or a number's value and label."""
    reworded = _update(state, place, pinned=True, **fields)
    return reworded.noting("edited", key_of(state[place]))


def add_bullet(state: State, panel: int, text: str = "New point") -> State:
    bullets = [*state.poster.panels[panel].bullets, Bullet(text=text, pinned=True)]
    return _with_items(state, panel, "bullets", bullets)


def pin(state: State, place: Place, on: bool = True) -> State:
    """The user's own words stay pinned: the next draft would lose them."""
    return _update(state, place, pinned=on or state.is_own(state[place]))


def unpin_all(state: State) -> State:
    return map_items(state, lambda item: item.model_copy(update={"pinned": state.is_own(item)}))


def move(state: State, place: Place, by: int) -> State:
    """One step up (-1) or down (1); past either end of its panel, into the next one."""
    items = items_of(state.poster.panels[place.panel], place.kind)
    other = place._replace(at=place.at + by)
    if 0 <= other.at < len(items):
        items[place.at], items[other.at] = items[other.at], items[place.at]
        # An order is between two items, so both must stay for it to last.
        return pin(pin(_with_items(state, place.panel, place.kind, items), place), other)
    home = place.panel + by
    if not 0 <= home < len(state.poster.panels):
        return state
    there = items_of(state.poster.panels[home], place.kind)
    other = Place(home, place.kind, 0 if by > 0 else len(there))
    there.insert(other.at, items.pop(place.at))
    state = _with_items(state, place.panel, place.kind, items)
    return pin(_with_items(state, home, place.kind, there), other)


def delete(state: State, place: Place) -> State:
    """It counts as excluded, so that no later draft brings it back."""
    items = items_of(state.poster.panels[place.panel], place.kind)
    gone = items.pop(place.at)
    return _excluding(_with_items(state, place.panel, place.kind, items), [gone])


def exclude(state: State, key: str, on: bool = True) -> State:
    while on and (place := state.find(key)):
        state = delete(state, place)
    if on and key == takeaway_key(state.poster):
        state = state.noting("edited", "takeaway", on=False)
    return state.noting("excluded", key, on=on)


def rename_panel(state: State, panel: int, heading: str) -> State:
    panels = list(state.poster.panels)
    panels[panel] = _kept(panels[panel]).model_copy(update={"heading": heading})
    return state.with_poster(panels=tuple(panels))


def move_panel(state: State, panel: int, by: int) -> State:
    panels = list(state.poster.panels)
    if 0 <= (other := panel + by) < len(panels):
        panels[panel], panels[other] = _kept(panels[other]), _kept(panels[panel])
    return state.with_poster(panels=tuple(panels))


def add_panel(state: State, at: int) -> State:
    panels = list(state.poster.panels)
    panels.insert(at, Panel.model_validate({"heading": "New panel", "origin": _ADDED}))
    return add_bullet(state.with_poster(panels=tuple(panels)), at)


def delete_panel(state: State, panel: int) -> State:
    panels = list(state.poster.panels)
    gone = panels.pop(panel)
    state = _excluding(state.with_poster(panels=tuple(panels)), items_of(gone))
    return state.noting("deleted_panels", origin_of(gone))


def map_items(state: State, change: Callable[[Item], Item]) -> State:
    panels = (
        panel.model_copy(update={kind: tuple(map(change, items_of(panel, kind))) for kind in KINDS})
        for panel in state.poster.panels
    )
    return state.with_poster(panels=tuple(panels))


def _excluding(state: State, items: Sequence[Item]) -> State:
    keys = [key_of(item) for item in items]
    return state.noting("excluded", *keys).noting("edited", *keys, on=False)


def _kept(panel: Panel) -> Panel:
    return panel.model_copy(update={"origin": origin_of(panel)})


def _update(state: State, place: Place, **fields: object) -> State:
    items = items_of(state.poster.panels[place.panel], place.kind)
    items[place.at] = items[place.at].model_copy(update=fields)
    return _with_items(state, place.panel, place.kind, items)


def _with_items(state: State, panel: int, kind: Kind, items: Sequence[Item]) -> State:
    panels = list(state.poster.panels)
    panels[panel] = panels[panel].model_copy(update={kind: tuple(items)})
    return state.with_poster(panels=tuple(panels))
