"""Give each figure a short caption and the panel that discusses it."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, pairwise

from postdoc_lib.model.document import Document, Figure
from postdoc_lib.model.markup import escape
from postdoc_lib.model.poster import Picture
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded
from postdoc_lib.model.words import count_words
from postdoc_lib.write.merit.statements import PART_OF_ROLE, Part, Statement
from postdoc_lib.write.panels.captions import short_caption
from postdoc_lib.write.panels.equation import introducing_sentence, introduction
from postdoc_lib.write.panels.topics import OVERVIEW, Topic, closest_topic, holds

_LEGIBLE_POINTS = 14
_USUAL_LABEL_POINTS = 8
_MOST_TABLES, _MOST_WORDS, _MOST_ROWS = 2, 260, 34
_ILLUSTRATES = re.compile(r"(?i)\b(?:illustrat|example|schemati|overview|beispiel|ejemplo)")
_WORDY = 0.28
"""The share of a figure that its letters cover, above which it is really text."""
_LISTING = re.compile(r"(?i)\b(?:algorithm|pseudo-?code|procedure|listing|code|syntax|query|sql)")
_KEYWORDS = re.compile(
    r"\b(?:(?i:end ?(?:if|for|while)|else|return|foreach|while|then|begin)|SELECT|FROM"
    r"|WHERE)\b|:=|←"
)
_LISTS_SYMBOLS = re.compile(
    r"(?i)\b(?:notations?|symbols?|nomenclature|abbreviations|(?:hyper-?)?parameter(?:s| set| val))"
    r"|parámetros|参数设置|符号"
)
_SHOWS_RESULTS = re.compile(
    r"(?i)\b(?:results?|accuracy|performance|errors?|comparisons?|precision|versus|vs|scores?)\b"
    r"|ergebnis|vergleich|resultado|compara|结果|性能|比较"
)
_PLOTS_RESULTS = re.compile(
    r"(?i)^(?:\S+ ){0,4}(?:results|accuracy|performance|latency|throughput|run(?:ning)? ?times?)\b"
)
_DRAWS_THE_METHOD = re.compile(
    r"(?i)^(?:\S+ ){0,5}(?:architecture|pipeline|framework|schematic|(?:block|flow) diagram"
    r"|workflow|flow ?chart|selection (?:procedure|process)\w*|study design)\b"
)
_LISTS_DATA = re.compile(r"(?i)^(?:\S+ ){0,3}(?:data ?sets?|corpora|statistics|characteristics)\b")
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
    fit = frozenset(at for at in in_story if _suits_a_poster(document.figures[at], document))
    return fit or in_story or frozenset(with_art)


def _suits_a_poster(figure: Figure, document: Document) -> bool:
    """Nobody reads code, a list of symbols or a wall of numbers while standing up."""
    if figure.caption and not re.search(r"[^\W\d]{2}", _caption(figure, document)):
        return _is_plot(figure)  # Only its axes would say what it shows.
    words, (width, height) = count_words(figure.inner_text), figure.size
    first = document.section_of[figure.cited_by[0]] if figure.cited_by else None
    if (
        first is not None
        and document.roles[first] is Role.RELATED_WORK
        and len(figure.cited_by) < 3
    ):
        return False
    if figure.kind == "table":
        rows = height / (1.25 * (figure.label_size or _USUAL_LABEL_POINTS))
        is_huge = words > _MOST_WORDS or rows > _MOST_ROWS
        return not (is_huge or _LISTS_SYMBOLS.search(figure.caption[:60]))
    ink = len(figure.inner_text) * (figure.label_size or 0) ** 2 / 2 / (width * height)
    is_code = len(_KEYWORDS.findall(figure.inner_text)) > 3 and ink > _WORDY / 2
    is_named_so = _LISTING.search(figure.caption[:60]) and ink > _WORDY / 2
    is_text = ink > _WORDY * (0.6 if words > _MOST_WORDS / 2 else 1) and words > 40
    is_text |= ink > 1.2 * _WORDY and len(figure.inner_text) > 60
    return not (is_code or is_named_so or (is_text and not _is_plot(figure)))


def _is_plot(figure: Figure) -> bool:
    """Its axes count in even steps."""
    numbers = [float(x) for x in re.findall(r"(?<!\S)\d{1,7}(?:\.\d+)?(?!\S)", figure.inner_text)]
    steps = [round(after - before, 6) for before, after in pairwise(numbers)]
    runs = (len(list(same)) for step, same in groupby(steps) if step and abs(step) != 1)
    return figure.kind == "figure" and max(runs, default=0) >= 3


def picture_of(figure: Figure, document: Document, pinned: bool = False) -> Picture:
    """Its file has no suffix yet: that depends on how it can be cropped."""
    enlargement = _LEGIBLE_POINTS / (figure.label_size or _USUAL_LABEL_POINTS)
    return Picture(
        file="figures/" + re.sub(r"[^a-z0-9]+", "-", figure.label.lower()).strip("-"),
        caption=escape(_caption(figure, document)),
        kind=figure.kind,
        label=figure.label,
        page=figure.page if document.has_pages else None,
        pinned=pinned,
        min_width=round(figure.size[0] / 72 * enlargement, 1),
    )


def _caption(figure: Figure, document: Document) -> str:
    if figure.kind != "equation":
        return short_caption(figure.caption, document.language)
    position = introducing_sentence(figure, document)
    return "" if position is None else introduction(document.sentences[position])


def homes_of(
    figures: Sequence[int],
    pinned: Collection[int],
    panels: Mapping[Topic, Sequence[Statement]],
    embedded: Embedded,
) -> dict[int, Topic]:
    """The panel that discusses each figure, leaving out those that would stand in a wrong one."""
    document, homes, strays = embedded.document, dict[int, Topic](), dict[int, Topic]()
    tables = 0
    for at in figures:
        figure = document.figures[at]
        sections = home_sections(figure, document)
        shows_data = figure.kind == "table" or _is_plot(figure) or not figure.inner_text
        shows_data = shows_data and not _ILLUSTRATES.search(figure.caption[:60])
        by_content = shows_data or _SHOWS_RESULTS.search(figure.caption[:120])
        roles = [
            _role_by_content(one, panels, document) if by_content else document.roles[one]
            for one in sections
        ]
        topic = closest_topic(
            embedded.figures[at], sections, _part_of(figure, roles), panels, embedded
        )
        astray = topic.section >= 0 and not any(holds(topic, one, document) for one in sections)
        astray |= topic == OVERVIEW and roles[0] not in (Role.ABSTRACT, Role.INTRODUCTION)
        spare = figure.kind == "table" and tables >= _MOST_TABLES
        (strays if (astray or spare) and at not in pinned else homes)[at] = topic
        tables += figure.kind == "table" and at in homes
    return homes or dict(list(strays.items())[:1])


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
    if figure.kind == "table" and _LISTS_DATA.search(opening) and not reports:
        return Part.SETUP
    if _DRAWS_THE_METHOD.search(opening) and not (reports or _is_plot(figure)):
        return Part.METHOD if parts else Part.IDEA
    if any(part >= Part.RESULTS for part in parts) and (reports or parts[0] >= Part.SETUP):
        return Part.RESULTS
    if _is_plot(figure) and (reports or Part.SETUP in parts):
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
    if figure.follows is not None:
        return [document.section_of[figure.follows]]
    on_its_page = [at for at, found in enumerate(document.sentences) if found.page == figure.page]
    before = [at for at, found in enumerate(document.sentences) if found.page < figure.page]
    nearest = on_its_page[len(on_its_page) // 2] if on_its_page else max(before, default=0)
    return [document.section_of[nearest]]
