"""Set marked-up paragraphs in a slot, at the largest size that fits."""

from collections.abc import Iterable, Sequence

from postdoc_lib.design.parts.prose import Prose, Runs, typeset
from postdoc_lib.design.parts.wording import marked
from postdoc_lib.model.page import Frame, Measure, Run, Text, TextRole
from postdoc_lib.model.poster import Bullet
from postdoc_lib.model.talk import Master, Slot

# Slide programs break lines a little differently from each other.
_SLACK = 1.015


class Setter:
    def __init__(self, master: Master, measure: Measure, stretch: float = 1.0) -> None:
        self.master, self._measure, self._stretch = master, measure, stretch * _SLACK
        self._prose: dict[tuple[str, Runs], Prose] = {}

    def prepare(self, bullets: Iterable[Bullet], slot: Slot) -> list[Prose]:
        """Measures whichever are new. Many at once cost little more than one."""
        style = Run("", slot.color, slot.bold)
        # Only the body stands on a ground on which the accent can be read.
        accent = self.master.accent if slot.size == self._body.size else slot.color
        wanted = [runs for one in bullets if (runs := marked(one.text, style, accent, one.bold))]
        if new := [runs for runs in wanted if (slot.font, runs) not in self._prose]:
            for runs, prose in typeset(new, slot.font, self._measure).items():
                self._prose[slot.font, runs] = prose
        return [self._prose[slot.font, runs] for runs in wanted]

    def set(
        self,
        bullets: Sequence[Bullet],
        slot: Slot,
        role: TextRole,
        shares: Sequence[float] = (1.0,),
        frame: Frame | None = None,
    ) -> Text:
        """At the first of these shares of the slot's size that fits, or else at the last."""
        master, frame, is_list = self.master, frame or slot.frame, role == "body"
        indent, gap = (master.indent, master.gap) if is_list else (0.0, master.gap / 2)
        paragraphs = self.prepare(bullets, slot)
        for share in shares:
            size = round(slot.size * share)
            ems = max((frame.width / size - indent) / self._stretch, 1)
            lines = tuple(prose.lines(ems) for prose in paragraphs)
            color = master.accent if is_list else None
            text = Text(
                frame,
                lines,
                role,
                slot.font,
                size,
                master.leading,
                gap,
                indent,
                color,
                slot.centered,
            )
            if excess(text) <= 0:
                break
        return text

    @property
    def _body(self) -> Slot:
        return self.master.layouts["content"].body


def excess(text: Text) -> float:
    """By how many points it is taller than its frame."""
    return text.needed_height - text.frame.height


def as_bullets(*texts: str) -> list[Bullet]:
    return [Bullet(text=text) for text in texts if text]
