"""Share out a page's marks among its captions: each grows away from its caption, then sideways."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from postdoc_lib.read.floats.captions import LABEL, Caption
from postdoc_lib.read.pages.layout import Line, Rect, around
from postdoc_lib.read.pages.page import Page

Side = Literal["above", "below", "beside"]
# The white space, in ems, that a float may leave next to its caption and between its parts.
_CAPTION_GAP = 7
_PART_GAP = {"figure": 4.5, "table": 2.2, "listing": 1.6}
_MAX_SPREADS = 150


@dataclass
class Scene:
    page: Page
    marks: list[Rect]
    """Patches of ink, and lines of text that may belong to a float."""
    walls: list[Rect]
    """What no float may cover."""
    em: float


def share_out(
    scene: Scene, captions: list[Caption], tables_above: bool
) -> dict[Caption, list[Rect]]:
    """`tables_above` says whether this document sets tables above their captions."""
    options = {caption: reaches(scene, caption) for caption in captions}
    sides = {c: _choose_side(c, options, tables_above) for c in captions}
    parts = {caption: options[caption].get(side, []) for caption, side in sides.items()}
    for upper in captions:
        for lower in captions:
            if (sides[upper], sides[lower]) == ("below", "above"):
                parts[upper], parts[lower] = _divide(parts[upper], parts[lower])
    _give_to_the_nearer(scene, parts)
    for caption in captions:
        if not parts[caption] or _beside_is_better(scene, caption, parts):
            sides[caption], parts[caption] = "beside", _beside(scene, caption, parts)
    parts = {caption: marks for caption, marks in parts.items() if marks}
    _spread(scene, parts, sides)
    return parts


def reaches(scene: Scene, caption: Caption) -> dict[Side, list[Rect]]:
    """The marks that could be the caption's float, on each side that has some."""
    block = caption.block
    column = scene.page.column_of(block)
    neighbours = (
        w for w in scene.walls if column.x_overlap(w) > scene.em and w.x_overlap(block) < 0
    )
    shared = any(wall.y_overlap(block) > 2 or _is_near_caption(wall, block) for wall in neighbours)
    lane = block if shared else around([block, column.grown(-scene.em)])
    found: dict[Side, list[Rect]] = {}
    for side in ("above", "below"):
        chain = _chain(scene, caption, lane, side)
        if chain and around(chain).height > 1.4 * scene.em:
            found[side] = chain
    return found


def _is_near_caption(wall: Rect, block: Rect) -> bool:
    """Floats that stand side by side need not have their captions level."""
    return isinstance(wall, Line) and bool(LABEL.match(wall.text)) and wall.y_overlap(block) > -120


def _chain(scene: Scene, caption: Caption, lane: Rect, side: str) -> list[Rect]:
    block = caption.block

    def extent(rect: Rect) -> tuple[float, float]:
        if side == "above":
            return block.top - rect.bottom, block.top - rect.top
        return rect.top - block.bottom, rect.bottom - block.bottom

    ahead = [rect for rect in scene.walls if rect.x_overlap(lane) > 3 and extent(rect)[0] > -3]
    limit = min((extent(wall)[0] for wall in ahead), default=float("inf"))
    marks = [m for m in scene.marks if m.x_overlap(lane) > 0 and extent(m)[0] > -4]
    chain: list[Rect] = []
    reached = 0.0
    for mark in sorted(marks, key=extent):
        near, far = extent(mark)
        allowed = _PART_GAP[caption.kind] if chain else _CAPTION_GAP
        if near - reached > allowed * scene.em or near > limit - 1:
            break
        if far < limit + 4:
            chain.append(mark)
            reached = max(reached, far)
    return chain


def _choose_side(
    caption: Caption, options: dict[Caption, dict[Side, list[Rect]]], tables_above: bool
) -> Side:
    usual = (
        "above"
        if caption.kind == "figure" or (caption.kind == "table" and tables_above)
        else "below"
    )

    def merit(side: Side) -> float:
        chain = options[caption][side]
        needed_by_another = any(
            len(theirs) == 1 and chain[0] in next(iter(theirs.values()))
            for other, theirs in options.items()
            if other is not caption
        )
        drawn = any(not isinstance(mark, Line) for mark in chain)
        gap = -chain[0].y_overlap(caption.block)
        return 20 * (side == usual) - 15 * needed_by_another + 25 * drawn - gap

    return max(options[caption], key=merit, default="beside")


def _divide(upper: list[Rect], lower: list[Rect]) -> tuple[list[Rect], list[Rect]]:
    """Two floats between two captions part at the widest gap."""
    if not set(upper) & set(lower):
        return upper, lower
    both = sorted(dict.fromkeys(upper + lower), key=lambda mark: mark.top)
    reached, gaps = both[0].bottom, []
    for mark in both[1:]:
        gaps.append((mark.top - reached, mark.top))
        reached = max(reached, mark.bottom)
    cut = max(gaps, default=(0, both[0].top))[1]
    return [m for m in upper if m.top < cut], [m for m in lower if m.top >= cut]


def _give_to_the_nearer(scene: Scene, parts: dict[Caption, list[Rect]]) -> None:
    """Side-by-side captions can reach the same mark; one that lies across both is cut in two."""
    for first, second in combinations(sorted(parts, key=lambda caption: caption.block.left), 2):
        left, right = first.block, second.block
        theirs = set(parts[second])
        for mark in [mark for mark in parts[first] if mark in theirs]:
            parts[first].remove(mark)
            parts[second].remove(mark)
            across = mark.left < left.centre and right.centre < mark.right
            if across and left.right < right.left:
                cut = (left.right + right.left) / 2
                parts[first].append(Rect(mark.left, mark.top, cut - 2, mark.bottom))
                parts[second].append(Rect(cut + 2, mark.top, mark.right, mark.bottom))
                scene.marks.remove(mark)
            else:
                parts[first if left.x_overlap(mark) > right.x_overlap(mark) else second].append(
                    mark
                )


def _beside(scene: Scene, caption: Caption, parts: dict[Caption, list[Rect]]) -> list[Rect]:
    """The nearest free drawing level with the caption."""
    taken = {mark for other, marks in parts.items() if other is not caption for mark in marks}
    block = caption.block
    level = [
        mark
        for mark in scene.marks
        if mark not in taken
        and mark.y_overlap(block.grown(scene.em)) > 0
        and -10 * scene.em < mark.x_overlap(block) <= 0
    ]
    drawn = [mark for mark in level if not isinstance(mark, Line)]
    return [max(drawn, key=block.x_overlap)] if drawn else []


def _beside_is_better(scene: Scene, caption: Caption, parts: dict[Caption, list[Rect]]) -> bool:
    only_text = all(isinstance(mark, Line) for mark in parts[caption])
    return only_text and caption.kind == "figure" and bool(_beside(scene, caption, parts))


def _spread(scene: Scene, parts: dict[Caption, list[Rect]], sides: dict[Caption, Side]) -> None:
    """Give each free mark to the nearest float that can take it without covering anything."""
    taken = {mark for marks in parts.values() for mark in marks}
    free = [mark for mark in scene.marks if mark not in taken]
    boxes = {caption: around(marks) for caption, marks in parts.items()}
    for _ in range(_MAX_SPREADS):
        offers = [
            (distance, caption, mark)
            for caption, box in boxes.items()
            for mark in free
            if (distance := _distance(scene, caption, sides[caption], box, mark)) is not None
        ]
        before = len(free)
        for _, caption, mark in sorted(offers, key=lambda offer: offer[0]):
            box, grown = boxes[caption], around([boxes[caption], mark])
            walls = (*scene.walls, *(other for other in boxes.values() if other is not box))
            if not any(grown.overlaps(wall, 2) and not box.overlaps(wall, 2) for wall in walls):
                parts[caption] += [other for other in free if grown.holds(other)]
                boxes[caption] = around(parts[caption])
                free = [other for other in free if not grown.holds(other)]
                break
        if len(free) == before:
            return


def _distance(scene: Scene, caption: Caption, side: Side, box: Rect, mark: Rect) -> float | None:
    block = caption.block
    if (side == "above" and mark.top > block.top) or (
        side == "below" and mark.bottom < block.bottom
    ):
        return None
    across, down = -box.x_overlap(mark), -box.y_overlap(mark)
    if down > (0.7 if across > 0 else min(_PART_GAP[caption.kind], 2.5)) * scene.em:
        return None
    in_column = scene.page.column_of(around([box, block])).x_overlap(mark) > 0
    is_text = (
        isinstance(mark, Line) and abs(mark.size - scene.em) < 0.3 and caption.kind == "figure"
    )
    if across > (16 if in_column else 1 if is_text else 7) * scene.em:
        return None
    return max(across, down) + (0 if in_column else 10 * scene.em)
