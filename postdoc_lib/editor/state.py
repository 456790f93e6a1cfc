"""All that the studio knows of a poster. It is immutable, so undo is a list of these."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from postdoc_lib.model.document import Figure, Sentence
from postdoc_lib.model.poster import Bullet, Number, Panel, Picture, Poster

Item = Number | Bullet | Picture
Kind = Literal["numbers", "bullets", "figures"]
KINDS: tuple[Kind, ...] = ("numbers", "bullets", "figures")
LOOK_FIELDS = ("accent", "font")
"""These follow the theme until the user sets them."""


class Place(NamedTuple):
    panel: int
    kind: Kind
    at: int


class Choices(BaseModel, frozen=True):
    """What the poster itself does not show. It is saved in poster.yaml, under `studio`."""

    selector: str = "default"
    words: int | None = Field(default=None, ge=1)
    figures: int | None = Field(default=None, ge=0)
    excluded: tuple[str, ...] = ()
    """Keys of sentences and figures."""
    edited: tuple[str, ...] = ()
    """Keys of the items that are in the user's words, and names of such fields of the poster."""
    deleted_panels: tuple[str, ...] = ()
    """By their origins."""


@dataclass(frozen=True)
class State:
    poster: Poster
    choices: Choices

    def with_poster(self, **fields: object) -> "State":
        return replace(self, poster=self.poster.model_copy(update=fields))

    def with_choices(self, **fields: object) -> "State":
        return replace(self, choices=self.choices.model_copy(update=fields))

    def noting(self, field: str, *keys: str, on: bool = True) -> "State":
        """With the keys added to one of the lists of choices, or taken from it."""
        held = set(getattr(self.choices, field))
        held = held.union(keys) if on else held.difference(keys)
        return self.with_choices(**{field: tuple(sorted(filter(None, held)))})

    def __getitem__(self, place: Place) -> Item:
        return items_of(self.poster.panels[place.panel], place.kind)[place.at]

    def places(self) -> Iterator[Place]:
        for number, panel in enumerate(self.poster.panels):
            for kind in KINDS:
                yield from (Place(number, kind, at) for at in range(len(items_of(panel, kind))))

    def find(self, key: str) -> Place | None:
        return next((place for place in self.places() if key_of(self[place]) == key), None)

    def is_own(self, item: Item) -> bool:
        """The user wrote or reworded it, so that no selector could bring it back."""
        return key_of(item) in ("", *self.choices.edited)


def key_of(thing: Item | Sentence | Figure | str) -> str:
    """The same for a sentence or figure and the item made from it; empty for the user's own.

    A sentence goes by a digest, so that poster.yaml holds nothing of what was excluded.
    """
    if isinstance(thing, Picture | Figure):
        return thing.label
    if isinstance(thing, Bullet | Number):
        return key_of(thing.source.quote if thing.source else "")
    text = thing if isinstance(thing, str) else thing.text
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12] if text else ""


def takeaway_key(poster: Poster) -> str:
    return key_of(poster.takeaway_source.quote if poster.takeaway_source else "")


def items_of(panel: Panel, *kinds: Kind) -> list[Item]:
    return [item for kind in kinds or KINDS for item in getattr(panel, kind)]


def all_items(poster: Poster) -> list[Item]:
    return [item for panel in poster.panels for item in items_of(panel)]


def origin_of(panel: Panel) -> str:
    """The heading that the writer gave it, by which it is known in the next draft."""
    return str(getattr(panel, "origin", panel.heading))


def is_kept(panel: Panel) -> bool:
    """A panel records its origin once the user has renamed, moved or added it."""
    return hasattr(panel, "origin")
