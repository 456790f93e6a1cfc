"""Take over a poster.yaml that the studio did not write, so that no later draft undoes it."""

from postdoc_lib.editor.edits import map_items
from postdoc_lib.editor.merging import WRITTEN_FIELDS
from postdoc_lib.editor.state import LOOK_FIELDS, Item, State, all_items, is_kept, items_of, key_of
from postdoc_lib.model.poster import Bullet, Number, Panel, Picture, Poster
from postdoc_lib.model.words import count_words


def adopt(state: State, draft: Poster, by_hand: bool) -> State:
    """What differs from the writer's draft counts as the user's own.

    In a file edited by hand, any order or omission may be deliberate too. So all of it is pinned,
    and the budgets are set to what it holds.
    """
    poster, items = state.poster, all_items(state.poster)
    written = {key_of(item): _wording(item) for item in all_items(draft)}
    reworded = [key_of(item) for item in items if written.get(key_of(item)) != _wording(item)]
    fields = [name for name in WRITTEN_FIELDS if getattr(poster, name) != getattr(draft, name)]
    fields += [x for x in LOOK_FIELDS if getattr(poster, x) not in ("", getattr(draft, x))]
    if not by_hand:  # The layout itself keeps only the abbreviations in use.
        fields = [name for name in fields if name != "abbreviations"]
    state = state.noting("edited", *reworded, *fields)
    state = state.with_poster(panels=tuple(_traced(one, draft, by_hand) for one in poster.panels))
    if by_hand:
        words = sum(count_words(item.text) for item in items if isinstance(item, Bullet))
        figures = sum(isinstance(item, Picture) for item in items)
        tiles = [key_of(item) for item in all_items(draft) if isinstance(item, Number)]
        state = state.with_choices(words=max(words, 1), figures=figures).noting("excluded", *tiles)
        state = state.noting("excluded", *map(key_of, items), on=False)

    def with_pin(item: Item) -> Item:
        return item.model_copy(update={"pinned": by_hand or item.pinned or state.is_own(item)})

    return map_items(state, with_pin)


def _wording(item: Item) -> dict[str, object]:
    return item.model_dump(exclude={"pinned"})


def _traced(panel: Panel, draft: Poster, by_hand: bool) -> Panel:
    """With the drafted panel that it came from: its namesake, or the one it shares most with."""
    named = any(panel.heading == drafted.heading for drafted in draft.panels)
    if is_kept(panel) or (named and not by_hand):
        return panel
    keys = set(map(key_of, items_of(panel)))
    shared = {one.heading: len(keys & set(map(key_of, items_of(one)))) for one in draft.panels}
    origin = max(shared, key=lambda heading: shared[heading])
    return panel.model_copy(
        update={"origin": panel.heading if named or not shared[origin] else origin}
    )
