"""The Panels tab: the heading and the items of one panel at a time."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets as widgets

from postdoc_lib.editor import edits
from postdoc_lib.editor.state import Item, Place, State, items_of, key_of
from postdoc_lib.editor.views.controls import Controls, column, field, mark, reveal, row, text
from postdoc_lib.model.markup import plain
from postdoc_lib.model.phrases import whereabouts
from postdoc_lib.model.poster import Bullet, Number, Picture

_FIELDS = {Bullet: ("text",), Number: ("value", "label"), Picture: ("caption",)}


class PanelsView:
    def __init__(self, ui: Controls) -> None:
        self._ui, self._at = ui, 0
        self._made: list[Card] = []
        self.cards: list[Card] = []
        self.chooser = widgets.Dropdown()
        ui.bound(self.chooser, self._go)
        self.heading = ui.typed(widgets.Text(), lambda x: edits.rename_panel(ui.state, self._at, x))
        self.items = column()
        add = partial(self._apply, edits.add_bullet)
        self._body = column(
            field(
                "Heading",
                self.heading,
                ui.button("arrow-up", "Move this panel earlier", partial(self._move, -1)),
                ui.button("arrow-down", "Move this panel later", partial(self._move, 1)),
                ui.button(
                    "trash-alt", "Delete this panel", partial(self._apply, edits.delete_panel)
                ),
            ),
            self.items,
            row(
                ui.button("plus", "Add a bullet", add, "Bullet"),
                text("**bold** and $maths$ work.", "pd-note"),
            ),
        )
        add_panel = ui.button("plus", "Add a panel after this one", self._add)
        self.widget = column(field("Panel", self.chooser, add_panel), self._body)

    def show(self) -> None:
        ui, panels = self._ui, self._ui.state.poster.panels
        self._at = max(0, min(self._at, len(panels) - 1))
        names = tuple((f"{at + 1}. {plain(one.heading)}", at) for at, one in enumerate(panels))
        ui.set(self.chooser, self._at if panels else None, names)
        reveal(self._body, panels)
        if panels:
            ui.set(self.heading, panels[self._at].heading)
            self.cards = self._cards_of(items_of(panels[self._at]))
            self.items.children = [card.widget for card in self.cards]

    def _cards_of(self, items: list[Item]) -> list["Card"]:
        """A card never changes its item: keystrokes still on their way would land in another."""
        cards: list[Card] = []
        for item in items:
            free = [card for card in self._made if card not in cards and card.stands_for(item)]
            free.sort(key=lambda card: card.item is not item)
            if not free:
                self._made.append(Card(self._ui, item))
            cards.append(free[0] if free else self._made[-1])
            cards[-1].show(item)
        return cards

    def _apply(self, edit: Callable[[State, int], State]) -> None:
        if self._at < len(self._ui.state.poster.panels):
            self._ui.session.apply(edit(self._ui.state, self._at))

    def _go(self, at: int) -> None:
        self._at = at

    def _move(self, by: int) -> None:
        self._apply(partial(edits.move_panel, by=by))
        self._at += by

    def _add(self) -> None:
        self._at = min(self._at + 1, len(self._ui.state.poster.panels))
        self._ui.session.apply(edits.add_panel(self._ui.state, self._at))


class Card:
    def __init__(self, ui: Controls, item: Item) -> None:
        self._ui, self.item = ui, item
        self.fields = {
            name: ui.typed(
                widgets.Textarea(tooltip=name.capitalize()), partial(self._reworded, name)
            )
            for name in _FIELDS[type(item)]
        }
        self.origin = text("", "pd-note")
        self.pin = self._button(
            "thumbtack", "Pin", lambda s, at: edits.pin(s, at, not s[at].pinned)
        )
        self.source = ui.button(
            "eye", "Show it in the paper", lambda: ui.host.show_source(key_of(self.item))
        )
        tools = row(
            self.origin,
            self.source,
            self.pin,
            self._button("arrow-up", "Move up", partial(edits.move, by=-1)),
            self._button("arrow-down", "Move down", partial(edits.move, by=1)),
            self._button("trash-alt", "Delete", edits.delete),
            kind="pd-tools",
        )
        self.widget = column(*self.fields.values(), tools, kind="pd-card")
        self.widget.add_class(f"pd-{type(item).__name__.lower()}")

    def stands_for(self, item: Item) -> bool:
        same = key_of(item) == key_of(self.item) if key_of(item) else item == self.item
        return same and type(item) is type(self.item)

    def show(self, item: Item) -> None:
        self.item, paper = item, self._ui.session.paper
        for name, control in self.fields.items():
            self._ui.set(control, getattr(item, name))
        is_own = self._ui.state.is_own(item)
        self.origin.value = escape(_origin(item, is_own))
        mark(self.pin, "pd-on", item.pinned)
        self.pin.disabled = is_own and item.pinned
        reveal(self.source, paper and key_of(item) in paper.sources)

    def _place(self) -> Place | None:
        state = self._ui.state
        places = [place for place in state.places() if self.stands_for(state[place])]
        return min(places, key=lambda place: state[place] is not self.item, default=None)

    def _reworded(self, name: str, typed: str) -> State:
        if (place := self._place()) is None:
            return self._ui.state
        state = edits.reword(self._ui.state, place, **{name: typed})
        self.item = state[place]
        return state

    def _button(self, icon: str, tip: str, edit: Callable[[State, Place], State]) -> widgets.Button:
        def act() -> None:
            if place := self._place():
                self._ui.session.apply(edit(self._ui.state, place))

        return self._ui.button(icon, tip, act)


def _origin(item: Item, is_own: bool) -> str:
    if isinstance(item, Picture):
        parts = [item.label or "Picture", whereabouts([item])]
    else:
        parts = ["Key number" if isinstance(item, Number) else "Bullet"]
        parts += [whereabouts([item.source])]
    return " · ".join(filter(None, [*parts, "edited" if is_own and key_of(item) else ""]))
