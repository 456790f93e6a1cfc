"""See where a page is really inked. Pixels settle clipping, white fills and hidden text, and cost
the same for a plot of ten paths or of 100,000."""

from collections.abc import Iterable
from math import ceil

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import ArrayLike

from postdoc_lib.read.pages.layout import Rect

_PAPER = 247
_MAX_PIXELS_A_SIDE = 2000


class Ink:
    def __init__(self, source: pdfium.PdfPage, turns: int) -> None:
        self.scale = min(1, _MAX_PIXELS_A_SIDE / max(source.get_size()))
        bitmap = source.render(
            scale=self.scale,
            rotation=90 * turns,
            grayscale=True,
            no_smoothimage=True,
            draw_annots=False,
            may_draw_forms=False,
        )
        grey = bitmap.to_numpy().reshape(bitmap.height, bitmap.width)
        rim = np.median(grey[:, [0, -1]])  # a scan's paper is not white
        # Packed, since a long document keeps the ink of many pages.
        self._bits = np.packbits(grey < (_PAPER if rim > _PAPER else rim - 30), axis=1)

    def _window(self, rect: Rect) -> tuple[slice, slice]:
        left, top, right, bottom = [edge * self.scale if edge > 0 else 0 for edge in rect.edges]
        return slice(int(top), ceil(bottom)), slice(int(left), ceil(right))

    def shows(self, line: Rect) -> bool:
        """Some ink lies all along it."""
        rows, columns = self._window(line)
        patch = self._bits[rows, columns.start // 8 : columns.stop // 8 + 1]
        return int(np.count_nonzero(patch.any(axis=0))) > 0.3 * int(patch.shape[1])

    def is_ruled(self, strip: Rect) -> bool:
        """A rule runs right across it; a tint, which fills it, is none."""
        rows, columns = self._window(strip)
        full = np.unpackbits(self._bits[rows], axis=1)[:, columns].all(axis=1)
        return bool(full.any() and not full.all())

    def marks(self, within: Rect, without: Iterable[Rect] = (), gap: float = 4) -> list[Rect]:
        """Tight boxes around the patches of ink that white space separates."""
        mask = np.unpackbits(self._bits, axis=1).view(bool)
        for rect in without:
            mask[self._window(rect)] = False
        found: list[Rect] = []
        pending = [self._window(within)]
        while pending:
            rows, columns = pending.pop()
            patch = mask[rows, columns]
            downs = _runs(patch.any(axis=1), 2, rows.start)
            acrosses = _runs(patch.any(axis=0), gap, columns.start) if len(downs) == 1 else []
            if len(acrosses) == 1:
                edges = acrosses[0].start, downs[0].start, acrosses[0].stop, downs[0].stop
                found.append(Rect(*(edge / self.scale for edge in edges)))
            elif acrosses:
                pending += [(downs[0], across) for across in acrosses]
            else:
                pending += [(down, columns) for down in downs]
        return found


def _runs(inked: ArrayLike, gap: float, offset: int) -> list[slice]:
    at = np.flatnonzero(inked) + offset
    if not len(at):
        return []
    breaks = np.flatnonzero(at[1:] - at[:-1] > gap)
    starts, ends = [int(at[0]), *at[breaks + 1].tolist()], [*at[breaks].tolist(), int(at[-1])]
    return [slice(start, end + 1) for start, end in zip(starts, ends, strict=True)]


def is_rule(mark: Rect) -> bool:
    return mark.height <= 4 and mark.width > 30
