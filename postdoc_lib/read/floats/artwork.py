"""Trim a float's marks to the part that is worth showing."""

from postdoc_lib.read.floats.captions import Caption
from postdoc_lib.read.pages.ink import is_rule
from postdoc_lib.read.pages.layout import Line, Rect, around

PADDING = 1.5
"""The margin that a crop gets around its ink."""


def artwork(caption: Caption, marks: list[Rect]) -> Rect:
    art = around(_unfenced(marks) if caption.kind == "figure" else _without_notes(marks))
    block = caption.block
    if art.x_overlap(block) > 0 and -PADDING < art.y_overlap(block) < 12:
        if art.middle < block.middle:
            art.bottom = block.top - PADDING
        else:
            art.top = block.bottom + PADDING
    return art


def _unfenced(marks: list[Rect]) -> list[Rect]:
    """Without the rules that some styles draw above and below every figure."""
    rules = [mark for mark in marks if is_rule(mark)]
    rest = [mark for mark in marks if not is_rule(mark)]
    if len(rules) > 2 or not rest:
        return marks
    art = around(rest)
    return rest + [rule for rule in rules if rule.width < art.width + 8 or rule.y_overlap(art) > -2]


def _without_notes(marks: list[Rect]) -> list[Rect]:
    """Without the lines under a table's last rule, unless they are rows or sub-captions."""
    whole = around(marks)
    wide = [mark for mark in marks if not isinstance(mark, Line) and mark.width > 0.6 * whole.width]
    if not wide or (ruled := around(wide)).height < 0.4 * whole.height:
        return marks
    under = [mark for mark in marks if isinstance(mark, Line) and mark.top > ruled.bottom - 2]
    rows = {round(line.baseline / 4) for line in under}
    if len(rows) <= 0.7 * len(under) or any(line.gappy or line.text[0] == "(" for line in under):
        return marks
    return [mark for mark in marks if mark.top <= ruled.bottom - 2] + wide
