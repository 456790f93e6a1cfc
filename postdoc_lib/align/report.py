"""What an alignment says, as a table and in a few lines."""

import csv
import io
from collections import Counter

from postdoc_lib.model.alignment import Alignment, Paper
from postdoc_lib.model.deck import Deck
from postdoc_lib.model.roles import Role

Row = dict[str, str | int | float]


def rows(paper: Paper, deck: Deck, alignment: Alignment) -> list[Row]:
    """A section goes by its heading, and by its number too where another has the same heading."""
    counts = Counter(part.heading for part in paper.parts)
    names = [part.name if counts[part.heading] > 1 else part.heading for part in paper.parts]
    table: list[Row] = []
    for number, (slide, match) in enumerate(zip(deck, alignment.matches, strict=True), 1):
        passage = None if match.passage is None else paper.passages[match.passage]
        table.append(
            {
                "slide": number,
                "title": slide.title,
                "kind": match.kind,
                "section": names[passage.part] if passage else "",
                "page": (passage and passage.page) or "",
                "confidence": round(match.confidence, 2),
            }
        )
    return table


def as_csv(table: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([list(table[0]), *(map(_inert, row.values()) for row in table)])
    return text.getvalue()


def slides_of_parts(paper: Paper, alignment: Alignment) -> list[list[int]]:
    """For each part, the numbers of the slides about it or about one of its subsections."""
    lineages: list[list[int]] = []
    for at, part in enumerate(paper.parts):
        before = lineages[-1] if at > 1 else []
        lineages.append([*(x for x in before if paper.parts[x].level < part.level), at])
    slides: list[list[int]] = [[] for _ in paper.parts]
    for number, match in enumerate(alignment.matches, 1):
        if match.passage is not None:
            for at in lineages[paper.passages[match.passage].part]:
                slides[at].append(number)
    return slides


def left_out(paper: Paper, alignment: Alignment) -> list[int]:
    """The sections with no slide, apart from those that no talk would cover."""
    return [
        at
        for at, slides in enumerate(slides_of_parts(paper, alignment))
        if not slides and paper.parts[at].role not in (None, Role.ABSTRACT, Role.BACK_MATTER)
    ]


def verdict(alignment: Alignment) -> str:
    aligned = sum(match.passage is not None for match in alignment.matches)
    count = f"{aligned} of {len(alignment.matches)} slides aligned."
    if not alignment.is_related:
        return (
            f"{count} The deck does not seem to be about this paper, so its slides are unaligned."
        )
    if 2 * aligned < len(alignment.matches):
        return f"{count} Most are unaligned: the deck may be about another paper."
    if not alignment.same_title:
        return f"{count} The deck has another title, so it may present a different, related paper."
    return count


def _inert(cell: str | int | float) -> str | int | float:
    """Stop a spreadsheet from running a slide's title as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith((*"=+-@",)) else cell
