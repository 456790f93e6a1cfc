"""Find the figures and tables of a page, and lift them out of its text."""

from dataclasses import dataclass

from postdoc_lib.read.floats.captions import LABEL, Caption, as_caption
from postdoc_lib.read.floats.prose import sure_prose
from postdoc_lib.read.floats.regions import Scene, reaches
from postdoc_lib.read.pages.ink import Ink, is_rule
from postdoc_lib.read.pages.layout import Block, Line, Rect, around
from postdoc_lib.read.pages.page import Page
from postdoc_lib.read.pages.style import BodyStyle

_PICTURE_SIDE = 70
_MAX_MARKS = 1200


@dataclass(eq=False)
class Float:
    page: Page
    kind: str
    label: str
    art: Rect
    caption: Block | None = None


def find_captions(page: Page, body: BodyStyle) -> list[Caption]:
    """They leave the page's blocks, with any further blocks that they run on into."""
    captions = [c for block in page.blocks if (c := as_caption(block, body.size))]
    for caption in captions:
        page.blocks.remove(caption.block)
    for caption in captions:
        for block in sorted(page.blocks, key=lambda block: (round(block.top), block.left)):
            if _is_title_of(caption.block, block) or _carries_on(caption.block, block, body):
                page.blocks.remove(block)
                caption.block = Block.of(caption.block.lines + block.lines)
    return captions


def _is_title_of(label: Block, block: Block) -> bool:
    """A label may stand alone, before its text or above it."""
    if not LABEL.fullmatch(label.text):
        return False
    em = label.size
    after = abs(block.top - label.top) < em / 2 and 0 < block.left - label.right < 4 * em
    aligned = min(abs(block.left - label.left), abs(block.centre - label.centre)) < em
    under = aligned and -2 < block.top - label.bottom < 1.6 * em
    return (after or under) and block.wordiness > 0.5 and block.size < 1.3 * em


def _carries_on(caption: Block, block: Block, body: BodyStyle) -> bool:
    """A long caption may fill two columns, or be broken by a tall formula."""
    last, em = caption.lines[-1], caption.size
    if abs(block.size - em) > 0.3 or block.wordiness < 0.5 or block.lines[0].gappy:
        return False
    cut = last.right > caption.right - em and not last.text.endswith(".")
    level = abs(block.top - caption.top) < 3 and 0 < block.left - caption.right < 4 * em
    balanced = abs(len(block.lines) - len(caption.lines)) <= 1 and not body.fits(em)
    under = abs(block.left - caption.left) < 2 and -2 < block.top - last.bottom < 0.8 * em
    return (level and balanced and block.width > 15 * em) or (
        cut and under and block.text[0].islower()
    )


def set_scene(
    page: Page, ink: Ink, captions: list[Caption], front: list[Line], body: BodyStyle
) -> Scene:
    """`front` holds the lines of the title and the byline."""
    field = _between_running_heads(page)
    margins = [span for span in page.askew if _in_margin(span, page)]
    erased = [rect.grown(1) for rect in (*page.lines, *page.furniture, *margins)]
    patches = ink.marks(field, erased)
    prose = sure_prose(page, body)
    stops = [c.block for c in captions] + [
        b for b in prose if body.fits(b.size) and len(b.lines) > 2
    ]
    for caption in captions:
        if enclosure := _enclosure(caption, stops, patches, body.size):
            prose = [block for block in prose if not enclosure.holds(block)]
    fixed = prose + [caption.block for caption in captions]
    walls: list[Rect] = [*front, *(line for block in fixed for line in block.lines)]
    drawn = [
        part
        for patch in patches
        for part in _unframed(patch, walls, ink, erased)
        if not _is_stray(part, walls, field, page)
    ]
    taken = set(walls)
    marks = [*drawn, *(line for line in page.lines if line not in taken)]
    if len(marks) > _MAX_MARKS:
        marks = ink.marks(field, [rect.grown(1) for rect in (*walls, *page.furniture)], gap=12)
    return Scene(page, marks[:_MAX_MARKS], walls + page.furniture, body.size)


def _enclosure(caption: Caption, stops: list[Block], patches: list[Rect], em: float) -> Rect | None:
    """A frame or matching rules next to a caption: even prose in there is the float's."""
    block = caption.block
    near = [p for p in patches if p.x_overlap(block) > 0.5 * min(p.width, block.width)]
    near.sort(key=lambda patch: -patch.y_overlap(block))
    if not near or not -2.5 * em < near[0].y_overlap(block) < 2:
        return None
    if not is_rule(near[0]):
        return near[0]
    under = near[0].top > block.top
    rules = [p for p in near if is_rule(p) and (p.top > block.top) == under]
    rules = [rule for rule in rules if abs(rule.width - near[0].width) < 3]
    if caption.kind == "listing":
        return around(rules[:2])
    spans = (around([rules[0], rule]) for rule in reversed(rules))
    return next(span for span in spans if span.height < 5 or not any(map(span.holds, stops)))


def _in_margin(rect: Rect, page: Page) -> bool:
    return min(rect.right, page.width - rect.left) < 0.07 * page.width


def _between_running_heads(page: Page) -> Rect:
    heads = [rect for rect in page.furniture if isinstance(rect, Line)]
    top = max((rect.bottom for rect in heads if rect.top < page.height / 2), default=0)
    bottom = min((rect.top for rect in heads if rect.top > page.height / 2), default=page.height)
    return Rect(0, top + 1, page.width, bottom - 1)


def _unframed(mark: Rect, walls: list[Rect], ink: Ink, erased: list[Rect]) -> list[Rect]:
    """A frame or tint around both a float and its caption is no part of the float."""
    inside = [wall for wall in walls if mark.holds(wall)] if mark.height > 20 else []
    if not inside:
        return [mark]
    parts = ink.marks(mark.grown(-4), erased)
    if not any(part.holds(wall) for part in parts for wall in inside):
        return parts
    text = around(inside)
    band = Rect(mark.left, text.top - 2, mark.right, text.bottom + 2)
    return ink.marks(mark, [*erased, band if text.width > mark.width / 2 else text])


def _is_stray(mark: Rect, walls: list[Rect], field: Rect, page: Page) -> bool:
    """A running head's rule or logo, or a bit of a tall symbol that pokes out of a line."""
    if mark.bottom < 0.06 * page.height or mark.top > 0.95 * page.height or _in_margin(mark, page):
        return True
    if is_rule(mark):
        return min(mark.top - field.top, field.bottom - mark.bottom) < 7
    return mark.height < 7 and any(wall.overlaps(mark, -2.5) for wall in walls)


def tables_are_above(scenes: dict[Page, Scene], captions: dict[Page, list[Caption]]) -> bool:
    """The document's habit, from the tables that can lie on only one side of their captions."""
    votes = [
        list(reaches(scenes[page], caption))
        for page, found in captions.items()
        for caption in found
        if caption.kind == "table"
    ]
    return votes.count(["above"]) > votes.count(["below"])


def find_pictures(scene: Scene) -> list[Rect]:
    """Sizeable drawings with the labels that touch them, for documents without captions."""
    pictures: list[Rect] = []
    for mark in scene.marks:
        if min(mark.width, mark.height) > _PICTURE_SIDE and not isinstance(mark, Line):
            picture = mark
            for _ in range(3):
                near = [m for m in scene.marks if m.overlaps(picture, -scene.em)]
                grown = around([picture, *near])
                if not any(grown.overlaps(wall, 2) for wall in scene.walls):
                    picture = grown
            touching = [other for other in pictures if other.overlaps(picture)]
            pictures = [p for p in pictures if p not in touching] + [around([picture, *touching])]
    return sorted(pictures, key=lambda picture: (picture.top, picture.left))
