"""Merge a fresh draft with the poster as the user left it: their work stays, the rest is open."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from postdoc_lib.editor.state import (
    KINDS,
    Item,
    State,
    all_items,
    is_kept,
    items_of,
    key_of,
    origin_of,
    takeaway_key,
)
from postdoc_lib.model.poster import Bullet, Draft, Panel, Picture, Poster

T = TypeVar("T")
Ranked = TypeVar("Ranked", Bullet, Picture)

WRITTEN_FIELDS = {
    "title": ("title",),
    "authors": ("authors",),
    "affiliations": ("affiliations",),
    "takeaway": ("takeaway", "takeaway_source"),
    "abbreviations": ("abbreviations",),
}
"""What comes from the draft until the user edits it."""
_HOLDER = Bullet(text="", pinned=True)
"""Prints nothing, but makes the layout keep a panel of the user's that has no pinned item."""


def merge(state: State, fresh: Draft) -> Draft:
    """A draft whose pinned items, panels and order are the user's."""
    edited = state.choices.edited
    written = {
        field: getattr(fresh.poster, field)
        for name, fields in WRITTEN_FIELDS.items()
        for field in fields
        if name not in edited
    }
    poster = state.poster.model_copy(update=written | {"panels": _panels(state, fresh.poster)})
    items = all_items(poster)
    bullets = _ranked([item for item in items if isinstance(item, Bullet)], fresh.bullets)
    figures = _ranked([item for item in items if isinstance(item, Picture)], fresh.figures)
    if (most := state.choices.figures) is not None:
        figures = figures[: max(most, sum(picture.pinned for picture in figures))]
    panels = (
        panel.model_copy(update={"figures": tuple(x for x in panel.figures if x in figures)})
        for panel in poster.panels
    )
    poster = poster.model_copy(update={"panels": tuple(map(_held, panels))})
    holders = [_HOLDER] * (_HOLDER in all_items(poster))
    return Draft(poster, (*holders, *bullets), tuple(figures), state.choices.words)


def settle(state: State, fitted: Poster) -> State:
    """The state once the layout has chosen. It may cut a long byline, but not the user's."""
    panels = (
        panel.model_copy(update={"bullets": tuple(x for x in panel.bullets if x is not _HOLDER)})
        for panel in fitted.panels
    )
    own = {name: getattr(state.poster, name) for name in WRITTEN_FIELDS}
    own = {name: value for name, value in own.items() if name in state.choices.edited}
    return State(fitted, state.choices).with_poster(panels=tuple(panels), **own)


def _panels(state: State, fresh: Poster) -> tuple[Panel, ...]:
    offered = {
        panel.heading: panel
        for panel in fresh.panels
        if panel.heading not in state.choices.deleted_panels
    }
    order = list(offered)
    pairs = [(panel, offered.pop(origin_of(panel), None)) for panel in state.poster.panels]
    pairs = [(own, new) for own, new in pairs if new or is_kept(own) or _has_pins(own)]
    # A panel of the user's that this draft lacks stays as it is.
    staying = [x for own, new in pairs for x in items_of(own) if x.pinned or not new]
    taken = {key_of(item) for item in staying}
    if "takeaway" in state.choices.edited:
        taken.add(takeaway_key(state.poster))
    panels = [_filled(own, new, taken) if new else own for own, new in pairs]
    for new in offered.values():
        panels.insert(_slot(panels, new.heading, order, origin_of), _filled(None, new, taken))
    homed = {key_of(item) for panel in panels for item in items_of(panel)}
    strays = (
        (kind, item)
        for panel in fresh.panels
        for kind in KINDS
        for item in items_of(panel, kind)
        if item.pinned and key_of(item) not in homed
    )
    for kind, item in strays:  # Just pinned, and at home in a panel that was deleted.
        last = panels.pop() if panels else Panel(heading=fresh.panels[0].heading)
        panels.append(last.model_copy(update={kind: (*items_of(last, kind), item)}))
    return tuple(panels)


def _filled(own: Panel | None, new: Panel, taken: set[str]) -> Panel:
    update: dict[str, object] = {}
    for kind in KINDS:
        order = [key_of(item) for item in items_of(new, kind)]
        offered = {key_of(x): x for x in items_of(new, kind) if key_of(x) not in taken}
        items: list[Item] = []
        for item in items_of(own, kind) if own else ():
            if item.pinned or key_of(item) in offered:
                items.append(item if item.pinned else offered.pop(key_of(item)))
        for key, item in offered.items():
            items.insert(_slot(items, key, order, key_of), item)
        update[kind] = tuple(items)
    return (own or new).model_copy(update=update)


def _slot(present: Sequence[T], key: str, order: Sequence[str], name: Callable[[T], str]) -> int:
    """Where a newcomer goes: after the last of those that the draft puts before it."""
    earlier = set(order[: order.index(key)])
    return max((at + 1 for at, one in enumerate(present) if name(one) in earlier), default=0)


def _ranked(items: Sequence[Ranked], fresh: Sequence[Ranked]) -> list[Ranked]:
    ranks = {key_of(item): rank for rank, item in enumerate(fresh)}
    return sorted(items, key=lambda item: (not item.pinned, ranks.get(key_of(item), -1)))


def _has_pins(panel: Panel) -> bool:
    return any(item.pinned for item in items_of(panel))


def _held(panel: Panel) -> Panel:
    needs_holding = is_kept(panel) and not _has_pins(panel)
    update = {"bullets": (*panel.bullets, _HOLDER)} if needs_holding else {}
    return panel.model_copy(update=update)
