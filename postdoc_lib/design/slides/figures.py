"""Share a slide's body between figures and bullets, so that the figures come out largest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from postdoc_lib.design.parts.prose import printable
from postdoc_lib.design.slides.setting import Setter, as_bullets, excess
from postdoc_lib.model.markup import escape, plain
from postdoc_lib.model.page import INCH, Frame, Image, Text
from postdoc_lib.model.poster import Bullet, Picture
from postdoc_lib.model.talk import Master, Slot

_SHARES = (22 / 26, 20 / 26, 18 / 26)
_TEXT_WIDTHS = (0.32, 0.36, 0.4, 0.46, 0.52, 0.6)
_GUTTER = 0.03
_AMPLE_EMS = 20
# Labels are as large as this when a figure is `min_width` wide; past the second they look silly.
_LABELS_AT_MIN_WIDTH, _LARGEST_LABELS = 14, 26


@dataclass(frozen=True)
class Arrangement:
    body: Text | None
    pictures: tuple[Image, ...]
    captions: tuple[Text, ...]

    @property
    def height(self) -> float:
        return self.pictures[0].frame.height

    @property
    def appeal(self) -> float:
        """Larger type and longer lines are worth a slightly smaller figure."""
        if not self.body:
            return self.height
        ems = min(self.body.frame.width / self.body.size, _AMPLE_EMS)
        return float(self.height * self.body.size**0.75 * ems**0.15)


def arrange(
    bullets: Sequence[Bullet],
    figures: Sequence[Picture],
    aspects: Mapping[str, float],
    setter: Setter,
) -> Arrangement | None:
    """None when the bullets leave the figures no room."""
    slot = setter.master.layouts["content"].body
    if not bullets:
        return _row(None, slot.frame, figures, aspects, setter)
    rows = (_row(*split, figures, aspects, setter) for split in _splits(bullets, slot, setter))
    return max(
        filter(None, rows),
        key=lambda one: one.appeal,
        default=None,
    )


def caption_of(picture: Picture) -> str:
    return ". ".join(filter(None, [escape(picture.label), picture.caption]))


def caption_slot(master: Master) -> Slot:
    return replace(master.footer, size=master.footer.size * 14 / 12, centered=True)


def _splits(bullets: Sequence[Bullet], slot: Slot, setter: Setter) -> Iterator[tuple[Text, Frame]]:
    """The text above the figures or beside them, and the room that it leaves."""
    whole, gutter = slot.frame, _GUTTER * slot.frame.width
    for share in _SHARES:
        text = setter.set(bullets, slot, "body", [share])
        used = text.needed_height + 0.7 * gutter
        yield text.lowered(0), replace(whole, top=whole.top + used, height=whole.height - used)
        for width in (whole.width * part for part in reversed(_TEXT_WIDTHS)):
            text = setter.set(bullets, slot, "body", [share], replace(whole, width=width))
            if excess(text) <= 0:
                left = whole.left + width + gutter
                yield text, replace(whole, left=left, width=whole.right - left)


def _row(
    body: Text | None,
    room: Frame,
    figures: Sequence[Picture],
    aspects: Mapping[str, float],
    setter: Setter,
) -> Arrangement | None:
    """The figures side by side at one height, over their captions."""
    master, shapes = setter.master, [aspects[one.file] for one in figures]
    gap, slot = _GUTTER * room.width, caption_slot(master)
    captions = setter.set(
        as_bullets(*dict.fromkeys(map(caption_of, figures))), slot, "caption", frame=room
    )
    below = captions.needed_height + slot.size * 0.8 if captions.paragraphs else 0
    if room.height - below < 0.12 * master.height:
        return None
    zoom = _LARGEST_LABELS / _LABELS_AT_MIN_WIDTH * master.height / 540
    height = min(
        room.height - below,
        (room.width - gap * (len(shapes) - 1)) / sum(shapes),
        *(one.min_width * INCH * zoom / aspects[one.file] for one in figures if one.min_width),
    )
    if height <= 0:
        return None
    left = room.left + (room.width - height * sum(shapes) - gap * (len(shapes) - 1)) / 2
    is_beside = body is not None and body.frame.top == room.top
    top = room.top + (room.height - height - below) * (0 if is_beside else 0.4)
    images = []
    for one, shape in zip(figures, shapes, strict=True):
        alt = printable(plain(caption_of(one))) or "Figure"
        images.append(Image(Frame(left, top, height * shape, height), one.file, alt))
        left += height * shape + gap
    under = captions.lowered(top - room.top + height + slot.size * 0.8)
    return Arrangement(body, tuple(images), (under,) if below else ())
