"""What a printable page must satisfy, and figures that describe it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from postdoc_lib.design.sheet import Sheet
from postdoc_lib.model.color import MIN_CONTRAST, contrast
from postdoc_lib.model.page import Frame, Image, Item, Page, Shape, Text

_MOST_DISTORTION = 0.01
_TOLERANCE = 0.05  # points


@dataclass(frozen=True)
class Statistics:
    """Shares are of the whole page, and sizes are printed points."""

    figure_share: float
    header_share: float
    column_spread: float
    """From the highest to the lowest end of the content of a column, as a share of the height."""
    body_size: float | None
    line_characters: float | None
    """The median length of the body's lines, leaving out each bullet's last."""
    smallest_type: float | None
    smallest_label: float | None
    """Inside the figures, where it is known."""


def check(page: Page, aspects: Mapping[str, float]) -> list[str]:
    """One line for each fault."""
    in_front = (item for item in page.items if getattr(item, "role", "") != "background")
    page = replace(page, items=tuple(in_front))
    faults = [*_overflows(page), *_overlaps(page), *_type_faults(page)]
    for image in (item for item in page.items if isinstance(item, Image)):
        if abs(image.frame.width / image.frame.height / aspects[image.file] - 1) > _MOST_DISTORTION:
            faults.append(f"{_name(image)} is distorted")
    return faults


def statistics(page: Page) -> Statistics:
    texts = [item for item in page.items if isinstance(item, Text)]
    figures = [item for item in page.items if isinstance(item, Image) and item.role == "figure"]
    panels = _frames(page, "panel")
    last = [a for a in panels if not any(b.top > a.top and _share_width(a, b) for b in panels)]
    content = [item.frame for item in page.items if not isinstance(item, Shape)]
    ends = [max(frame.bottom for frame in content if _holds(panel, frame)) for panel in last]
    bullets = [lines for text in texts if text.role == "body" for lines in text.paragraphs]
    lengths = [sum(len(run.text) for run in line.runs) for lines in bullets for line in lines[:-1]]
    return Statistics(
        sum(each.frame.width * each.frame.height for each in figures) / page.width / page.height,
        sum(frame.height for frame in _frames(page, "header")) / page.height,
        (max(ends, default=0) - min(ends, default=0)) / page.height,
        next((text.size for text in texts if text.role == "body"), None),
        float(np.median(lengths)) if lengths else None,
        min(map(_smallest_run, texts), default=None),
        min((each.label_size for each in figures if each.label_size), default=None),
    )


def _overflows(page: Page) -> Iterator[str]:
    holders = _frames(page, "header", "banner", "panel")
    for item in page.items:
        touched = [holder for holder in holders if _intersect(holder, item.frame)]
        if not all(_holds(f, item.frame) for f in [Frame(0, 0, page.width, page.height), *touched]):
            yield f"{_name(item)} runs out of its place"
        if isinstance(item, Text):
            ems = max((line.ems for lines in item.paragraphs for line in lines), default=0)
            needs = Frame(item.frame.left, item.frame.top, (ems + item.indent) * item.size, 0)
            too_tall = item.needed_height > item.frame.height + _TOLERANCE
            if too_tall or not _holds(item.frame, needs):
                yield f"{_name(item)} overflows its box"


def _overlaps(page: Page) -> Iterator[str]:
    content = [item for item in page.items if not isinstance(item, Shape)]
    for first, second in combinations(content, 2):
        if _intersect(first.frame, second.frame):
            yield f"{_name(first)} overlaps {_name(second)}"


def _type_faults(page: Page) -> Iterator[str]:
    sheet = Sheet.printed(page.width, page.height)
    texts = [item for item in page.items if isinstance(item, Text)]
    if len({text.size for text in texts if text.role == "body"}) > 1:
        yield "the body size differs between panels"
    for text in texts:
        for size, least in (
            (text.size, sheet.smallest(text.role) * sheet.scale),
            (_smallest_run(text), sheet.smallest("caption") * sheet.scale),
        ):
            if size < least - _TOLERANCE:
                yield f"{_name(text)} has {size:.1f} pt type, below {least:.1f} pt"
        shapes = (item for item in reversed(page.items) if isinstance(item, Shape))
        ground = next((s.fill for s in shapes if _holds(s.frame, text.frame)), page.background)
        colors = {run.color for lines in text.paragraphs for line in lines for run in line.runs}
        if any(contrast(color, ground) < MIN_CONTRAST for color in colors):
            yield f"{_name(text)} has a contrast below {MIN_CONTRAST}:1"


def _smallest_run(text: Text) -> float:
    runs = (run for lines in text.paragraphs for line in lines for run in line.runs)
    return text.size * min((run.scale for run in runs if not run.script), default=1)


def _frames(page: Page, *roles: str) -> list[Frame]:
    return [item.frame for item in page.items if isinstance(item, Shape) and item.role in roles]


def _holds(outer: Frame, inner: Frame) -> bool:
    roomy = outer.inset(-_TOLERANCE)
    across = roomy.left <= inner.left and inner.right <= roomy.right
    return across and roomy.top <= inner.top and inner.bottom <= roomy.bottom


def _share_width(first: Frame, second: Frame) -> bool:
    return min(first.right, second.right) - max(first.left, second.left) > _TOLERANCE


def _intersect(first: Frame, second: Frame) -> bool:
    shared_height = min(first.bottom, second.bottom) - max(first.top, second.top)
    return _share_width(first, second) and shared_height > _TOLERANCE


def _name(item: Item) -> str:
    if isinstance(item, Text):
        return f"the {item.role} text {item.plain[:30]!r}"
    if isinstance(item, Shape):
        return f"a {item.role} shape"
    return item.file if isinstance(item, Image) else "the QR code"
