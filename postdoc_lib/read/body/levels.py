"""Give headings their levels: numbers decide, and the rest rank by how they look."""

import re
from collections import Counter

from postdoc_lib.read.body.headings import Heading, Look

_CLOSING = re.compile(r"(?i)acknowledg|appendi|anhang|apéndice|anexo|附录")
_DIVISION = re.compile(r"(?i)(section|sección|chapter|capítulo|parte?|teil) \w{1,3}:")
_ROMAN = re.compile("[IVX]+")


def assign_levels(headings: list[Heading]) -> None:
    alone = [heading for heading in headings if not heading.run_in]
    roman = sum(heading.number in ("I", "II", "III") for heading in alone) > 1
    numbered = Counter((h.look, _depth(h.number, roman)) for h in alone if h.number)
    top = _chapter_look(alone, numbered)
    lesser = sorted({h.look for h in alone if top and h.look[:-1] < top[:-1]}, reverse=True)
    levels = {look: min(rank, 1) + 2 for rank, look in enumerate(lesser)}
    levels |= {look: depth for (look, depth), count in numbered.most_common()[::-1] if count > 1}
    has_chapters = any(depth == 1 and count > 1 for (_, depth), count in numbered.items())
    depth = 0
    for heading in headings:
        if _CLOSING.match(heading.lines[0].text) or (heading.run_in and heading.named and not top):
            depth = heading.level = 1
        elif heading.run_in:
            heading.level = max(heading.number.count("."), depth) + 1
        else:
            level = levels.get(heading.look, 1)
            if not has_chapters and _DIVISION.match(heading.lines[0].text):
                level = 1
            if heading.number:
                level = _depth(heading.number, roman)
                # A numbered list in bold is no run of chapters.
                level = depth + 1 if level == 1 and top and heading.look[0] < top[0] - 1 else level
            depth = heading.level = min(level, depth + 1)


def _chapter_look(alone: list[Heading], numbered: Counter[tuple[Look, int]]) -> Look | None:
    chapters = [look for (look, depth), count in numbered.items() if depth == 1 and count > 1]
    named = Counter(heading.look for heading in alone if heading.named)
    looks = named or Counter(heading.look for heading in alone)
    return max(
        chapters or looks, key=lambda look: (bool(chapters) or looks[look] > 1, look), default=None
    )


def _depth(number: str, roman: bool) -> int:
    if roman and not _ROMAN.fullmatch(number):
        return 2 if number.isalpha() else 3
    return number.removesuffix(".0").count(".") + 1
