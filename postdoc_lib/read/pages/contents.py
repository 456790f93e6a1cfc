"""Take tables of contents and lists of figures off the pages."""

import re
from collections.abc import Iterator
from itertools import groupby

from postdoc_lib.read.pages.layout import Line, Rect
from postdoc_lib.read.pages.page import Page

CONTENTS = re.compile(
    r"(?i)((table of |brief )?contents|(list|table|index) of \w+( and \w+)?|inhalt|sommaire"
    r"|(inhalts|abbildungs|tabellen)verzeichnis|[ií]ndice( general| de \w+)?|sum[aá]rio"
    r"|(tabla de )?contenidos?|lista de \w+|table des matières|(插?图|表格?)?目 *[录錄次])$"
)
_PAGE_NUMBER = re.compile(r"(^|[\s._·…])(\d{1,4}|(?i:[ivx]{1,5}))$")
_LEADER = re.compile(r"([._·…] ?){3}\w+$")
_FEWEST_ENTRIES = 3
_MOST_WRAPPED = 3


def remove_contents(pages: list[Page]) -> None:
    for at, page in enumerate(pages):
        for heading in [line for line in page.downward() if CONTENTS.match(line.text)]:
            rows = list(_listed(heading, pages[at:]))
            if sum(map(_is_entry, rows)) >= _FEWEST_ENTRIES:
                gone = {heading, *(line for row in rows for line in row)}
                for holder in pages[at : rows[-1][0].page]:
                    holder.lines = [line for line in holder.lines if line not in gone]


def _listed(heading: Line, pages: list[Page]) -> Iterator[list[Line]]:
    """The rows under it, up to the last that ends in a page number."""
    top, wrapped = heading.bottom, list[list[Line]]()
    for page in pages:
        lane = page.column_of(heading) if len(page.columns) > 1 else Rect(0, 0, page.width, 0)
        lines = [x for x in page.downward() if x.middle > top and x.x_overlap(lane) > 0]
        for _, same in groupby(lines, lambda line: round(line.baseline)):
            wrapped.append(row := list(same))
            if len(wrapped) > _MOST_WRAPPED or CONTENTS.match(row[0].text):
                return
            if _is_entry(row):
                yield from wrapped
                wrapped.clear()
        top = 0
        wrapped.clear()


def _is_entry(row: list[Line]) -> bool:
    """Its page number follows a leader or a gap, unlike a number at the end of a line of prose."""
    last = row[-1]
    apart = len(row) > 1 or last.gappy or bool(_LEADER.search(last.text[-20:]))
    return apart and bool(_PAGE_NUMBER.search(last.text[-8:]))
