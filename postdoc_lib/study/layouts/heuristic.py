"""The PostDoc paper's layout (appendix A.2): figures on the left, text boxes on the right.

The paper names its constants and gives none. Lengths here are points on a page with the area of
48x36 in, and the two that decide whether content fits are chosen for each poster, in its favour.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

import numpy as np

from postdoc_lib.model.page import Frame

MARGIN = 54.0
"""Half of the paper's alpha."""
LEFT_SHARE = 0.4
"""b1, as a share of the page's width. The rest is b2."""
CAPTION_GAP = 12.0
"""k1 and k2. The formulas space the figures evenly only if the two are equal."""
SIZES = range(40, 11, -1)
"""Body sizes to try."""
_LEAST_GAP = 24.0
_NARROWEST_FIGURE = 216.0
_FEW_FIGURES = 3


class TextBox(Protocol):
    def height(self, width: float, size: float) -> float: ...


@dataclass(frozen=True)
class Placement:
    size: float
    texts: list[Frame]
    images: list[Frame]
    captions: list[Frame]


def place(
    room: Frame, texts: Sequence[TextBox], aspects: Sequence[float], captions: Sequence[TextBox]
) -> Placement:
    """At the largest type that fits in the room below the title, or else at the smallest."""
    for size in SIZES:
        width, heights = _figure_sizes(room, aspects, captions, size)
        # With few figures, as many of the last text boxes as clear them take the whole width.
        for wide in range(len(texts) if len(aspects) < _FEW_FIGURES else 0, -1, -1):
            boxes, gap = _text_boxes(room, texts, size, wide)
            stack = sum(map(sum, heights)) + CAPTION_GAP * len(heights)
            even = (room.height - stack) / (len(heights) + 1)
            figure_gap = even if len(heights) >= _FEW_FIGURES else min(gap, even)
            images, labels = _figure_boxes(room, width, heights, figure_gap)
            if not wide or not labels or labels[-1].bottom + _LEAST_GAP <= boxes[-wide].top:
                break
        if min(gap, figure_gap) >= _LEAST_GAP:
            break
    return Placement(size, boxes, images, labels)


def _text_boxes(
    room: Frame, texts: Sequence[TextBox], size: float, wide: int
) -> tuple[list[Frame], float]:
    """The boxes and dh1, the gap between them, which is negative when they do not fit."""
    lefts = [LEFT_SHARE * room.width + MARGIN] * (len(texts) - wide) + [MARGIN] * wide
    widths = [room.width - MARGIN - left for left in lefts]
    heights = [text.height(width, size) for text, width in zip(texts, widths, strict=True)]
    gap = (room.height - sum(heights)) / (len(texts) + 1)
    tops = accumulate((height + gap for height in heights), initial=room.top + gap)
    return [Frame(*sides) for sides in zip(lefts, tops, widths, heights, strict=False)], gap


def _figure_sizes(
    room: Frame, aspects: Sequence[float], captions: Sequence[TextBox], size: float
) -> tuple[float, list[tuple[float, float]]]:
    """The common width b1 - beta / N, with the least beta that fits, and the heights it gives."""
    for width in np.linspace(LEFT_SHARE * room.width - MARGIN, _NARROWEST_FIGURE, 40).tolist():
        heights = [
            (width / aspect, caption.height(width, size))
            for aspect, caption in zip(aspects, captions, strict=True)
        ]
        gaps = CAPTION_GAP * len(heights) + _LEAST_GAP * (len(heights) + 1)
        if sum(map(sum, heights)) + gaps <= room.height:
            break
    return width, heights


def _figure_boxes(
    room: Frame, width: float, heights: Sequence[tuple[float, float]], gap: float
) -> tuple[list[Frame], list[Frame]]:
    left, top = (LEFT_SHARE * room.width + MARGIN - width) / 2, room.top
    images, captions = [], []
    for image, caption in heights:
        images.append(Frame(left, top + gap, width, image))
        captions.append(Frame(left, images[-1].bottom + CAPTION_GAP, width, caption))
        top = captions[-1].bottom
    return images, captions
