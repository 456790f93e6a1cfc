"""Give each figure a short caption and the panel that discusses it."""

import re
from collections.abc import Mapping, Sequence

from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.markup import escape
from postdoc_lib.model.poster import Picture
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded
from postdoc_lib.write.captions import short_caption
from postdoc_lib.write.equation import introducing_sentence, introduction
from postdoc_lib.write.statements import PART_OF_ROLE, Part, Statement
from postdoc_lib.write.topics import Topic, closest_topic

_LEGIBLE_POINTS = 14
_USUAL_LABEL_POINTS = 8
_SHOWS_RESULTS = re.compile(
    r"(?i)\b(?:results?|accuracy|performance|errors?|comparisons?|precision|versus|vs|scores?)\b"
)
_PLOTS_RESULTS = re.compile(
    r"(?i)^(?:\S+ ){0,4}(?:results|accuracy|performance|latency|throughput|run(?:ning)? ?times?)\b"
)
_SHOWS_METHOD = re.compile(
    r"(?i)\b(?:overview|architecture|pipeline|framework|schematic|diagram|flow ?chart|workflow"
    r"|our (?:approach|method|model|system|algorithm)|proposed|we)\b"
)


def showable_figures(document: Document) -> frozenset[int]:
    """Figures and tables, unless only related work or the back matter speaks of them."""
    with_art = {
        at: figure
        for at, figure in enumerate(document.figures)
        if figure.kind != "equation" and figure.box
    }
    in_story = frozenset(
        at
        for at, figure in with_art.items()
        if any(
            document.roles[section] not in (Role.RELATED_WORK, Role.BACK_MATTER)
            for section in home_sections(figure, document)
        )
    )
    return in_story or frozenset(with_art)


def picture_of(figure: Figure, document: Document, pinned: bool = False) -> Picture:
    """Its file has no suffix yet: that depends on how it can be cropped."""
    enlargement = _LEGIBLE_POINTS / (figure.label_size or _USUAL_LABEL_POINTS)
    return Picture(
        file="figures/" + re.sub(r"[^a-z0-9]+", "-", figure.label.lower()).strip("-"),
        caption=escape(_caption(figure, document)),
        kind=figure.kind,
        label=figure.label,
        page=figure.page,
        pinned=pinned,
        min_width=round(figure.size[0] / 72 * enlargement, 1),
    )


def _caption(figure: Figure, document: Document) -> str:
    if figure.kind != "equation":
        return short_caption(figure.caption)
    position = introducing_sentence(figure, document)
    return "" if position is None else introduction(document.sentences[position])


def topic_of(at: int, panels: Mapping[Topic, Sequence[Statement]], embedded: Embedded) -> Topic:
    """The panel that discusses a figure."""
    document = embedded.document
    figure = document.figures[at]
    sections = home_sections(figure, document)
    part = _part_of(figure, [_role_by_content(section, panels, document) for section in sections])
    return closest_topic(embedded.figures[at], sections, part, panels, embedded)


def _role_by_content(
    section: int, panels: Mapping[Topic, Sequence[Statement]], document: Document
) -> Role:
    """A heading such as "Validation" names no role, but its sentences tell of experiments."""
    parts = [one.part for found in panels.values() for one in found if one.section == section]
    reports = 2 * sum(part in (Part.SETUP, Part.RESULTS) for part in parts) > max(1, len(parts))
    named = document.roles[section]
    return Role.SETUP if named is Role.METHOD and reports else named


def _part_of(figure: Figure, roles: Sequence[Role]) -> Part:
    opening = figure.caption[:120]
    parts = [PART_OF_ROLE[role] for role in roles if role in PART_OF_ROLE]
    reports = _SHOWS_RESULTS.search(opening)
    if any(part >= Part.RESULTS for part in parts) and (reports or parts[0] >= Part.SETUP):
        return Part.RESULTS
    if _PLOTS_RESULTS.search(opening) or (
        reports and (figure.kind == "table" or Part.SETUP in parts)
    ):
        return Part.RESULTS
    if roles[0] in PART_OF_ROLE:
        return parts[0]
    return Part.IDEA if reports or parts or _SHOWS_METHOD.search(figure.caption) else Part.PROBLEM


def home_sections(figure: Figure, document: Document) -> list[int]:
    """The sections that cite it or, when none does, the one that runs past it."""
    if figure.kind == "equation" and (above := introducing_sentence(figure, document)) is not None:
        return [document.section_of[above]]
    if figure.cited_by:
        return [document.section_of[position] for position in figure.cited_by]
    on_its_page = [at for at, found in enumerate(document.sentences) if found.page == figure.page]
    before = [at for at, found in enumerate(document.sentences) if found.page < figure.page]
    nearest = on_its_page[len(on_its_page) // 2] if on_its_page else max(before, default=0)
    return [document.section_of[nearest]]
