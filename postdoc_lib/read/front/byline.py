"""Read authors and institutions. They are printed large, so a doubtful line is left out."""

import re
from itertools import pairwise

from postdoc_lib.read.chinese import WIDE, chinese_names, sentence_ends
from postdoc_lib.read.front.institutions import SUBUNIT, distinct, institutions_in, rank
from postdoc_lib.read.language import is_unspaced
from postdoc_lib.read.pages.layout import Block, Line

_NOT_A_NAME = re.compile(
    r"(?i)\b(abstract|science|sciences|engineering|computer|computing|draft|paper|article"
    r"|anonymous|corresponding"
    r"|authors|street|road|avenue|states|kingdom|the|of|for|in|on|with|version|systems|technology"
    r"|january|february|march|july|september|october|november|december|access|report|keywords"
    r"|vol|number|society|association|support|author|notes?|thesis|master|bachelor|degree"
    r"|für|zur|im|(bachelor|master|diplom|abschluss|seminar)arbeit|dissertation|\w*informatik"
    r"|en|para|tesis|trabajo|informe|artículo|revista|manual|ingeniería|ciencias|resumen)\b"
)
_PARTICLES = re.compile(
    r"van|von|der|den|de|del|della|di|da|dos|du|la|le|el|al|bin|ten|ter|y|zu|l[ao]s"
)
_DEGREE = re.compile(
    r"\b(Ph\.? ?D|M\.?D|M\.?Sc?|B\.?Sc|MPH|MBA|RN|FRCP\w*|Dra?|Prof|Jr|(?:Dipl\.-"
    r"|Dr\.-)?(Ing|Inf)|Lic|"
    r"((Senior|Student|Life) )?"
    r"(Member|Fellow)|IEEE)\b\.?"
)
_ADDRESS = re.compile(r"\(?([{\[][^}\]]*[}\]]?|\S*) ?@ ?\S+|https?:\S+|www\.\S+|(?i:e-?mail\b.*)")
_CREDIT = r"by|((vorgelegt|eingereicht) )?von|(\w+ad[oa] )?por:?|(auth?or|verfasser)\w*:"
_AND = r"\b(?:and|AND|und)\b|(?<=\w) y (?=\w+\.? \w)"  # but "Ramón y Cajal" is one name
_MARK = "\t"


def read_byline(blocks: list[Block], notes: list[Block]) -> tuple[list[str], list[str], set[Line]]:
    """Authors and institutions, and the lines that gave them."""
    authors: list[tuple[Line, list[str]]] = []
    institutions: list[str] = []
    used: set[Line] = set()
    for block in blocks:
        rest: list[Line] = []
        for whole in block.lines:
            line, address = _parted(whole)
            names = names_in(line)
            first = authors[0][0] if authors else line
            alike = abs(line.size - first.size) < 0.6 and line.font is first.font
            if names and alike and not (rest and rest[-1].font is line.font and len(names) < 3):
                authors.append((line, names))
                used.add(whole)
                institutions += _institutions(address, under_a_name=True)
            else:
                rest.append(whole)
        under_a_name = bool(rest) and any(
            0 < rest[0].top - line.bottom < 1.5 * line.size and rest[0].x_overlap(line) > 0
            for line, _ in authors
        )
        found = _institutions(rest, under_a_name)
        institutions += found
        used.update(line for line in rest if found or _ADDRESS.search(line.text))
    if not institutions:
        notes = [
            block for block in notes if not re.search("(?i)support|fund|grant|©", block.text[:80])
        ]
        institutions = [name for block in notes for name in _institutions(block.lines, False)]
    authors.sort(key=lambda found: (round(found[0].baseline / 6), found[0].left))
    names = [name for _, names in authors for name in names]
    return list(dict.fromkeys(names)), distinct(institutions), used


def _parted(line: Line) -> tuple[Line, list[Line]]:
    """Names, and the address that follows them on the same line in other type, if one does."""
    first = line.spans[0]
    for at, (before, span) in enumerate(pairwise(line.spans), 1):
        restyled = span.font is not first.font or span.size < first.size - 0.5
        if (
            before.text.endswith(",")
            and restyled
            and span.text[0].isupper()
            and not line.is_raised(span)
        ):
            address = Line.of(line.spans[at:], line.page)
            if rank(address.text) or not names_in(address):
                return Line.of(line.spans[:at], line.page), [address]
    return line, []


def _marked(line: Line) -> str:
    """The line with a tab wherever a note mark or a wide space parts two entries."""
    gaps = [0, *(after.left - before.right for before, after in pairwise(line.spans))]
    space = min((gap for gap in gaps if gap > 0.15 * line.size), default=0)
    wide = max(0.55 * line.size, 1.9 * space)
    text = "".join(
        _MARK if line.is_raised(span) else (_MARK if gap > wide else " " * span.spaced) + span.text
        for span, gap in zip(line.spans, gaps, strict=True)
    )
    text = re.sub(r"(?<=\w)\ufffd ?(?=[a-z])", "", text)  # an accent that the font does not name
    return re.sub(r"[*∗†‡§¶⋆♯♭♮✉\ufffd]", _MARK, text)


def names_in(line: Line) -> list[str]:
    return names_among(_marked(line))


def names_among(text: str) -> list[str]:
    """The people in a line of a byline, which has tabs for its note marks."""
    if WIDE.search(text):
        return chinese_names(text)
    name, *rest = text.split(" · ")
    if rest and len(name.split()) > 2 and "," in rest[0] and not any(map(str.isdigit, name)):
        text = name  # "Name · Department, Country"
    text = _DEGREE.sub("", _ADDRESS.sub("", text))
    text = re.sub(rf"^\s*(?i:{_CREDIT})\s|\(.*?\)|(?<=[a-z])\d\b", "", text)
    pieces = [piece.strip(" .") for piece in re.split(rf"[\t,;·•&|]|{_AND}", text)]
    pieces = [piece for piece in pieces if len(piece) > 2]
    names = [piece for piece in pieces if _is_name(piece)]
    doubtful = len(pieces) - len(names)
    if doubtful > (len(names) > 2) or any(map(rank, pieces)):
        return []
    return [name.title() if name.isupper() else name for name in names]


def _is_name(text: str) -> bool:
    words = text.split()
    return (
        2 <= len(words) <= 5
        and all(
            _PARTICLES.fullmatch(word) or word.removeprefix("d'")[:1].isupper() for word in words
        )
        and bool(re.fullmatch(r"([^\W\d_]|[-.'’ ])+", text))
        and not _NOT_A_NAME.search(text)
        and not SUBUNIT.search(text)
    )


def _institutions(lines: list[Line], under_a_name: bool) -> list[str]:
    text = "".join(
        _joint(above, line, lines) + _ADDRESS.sub(_MARK, _marked(line)).strip(" ")
        for above, line in zip(lines[:1] + lines, lines, strict=False)
    )
    addresses = re.split(r"[\t;]", re.sub(r"(?<=[a-z])- (?=[a-z])", "", text))
    return [name for address in addresses for name in institutions_in(address, under_a_name)]


def _joint(above: Line, line: Line, lines: list[Line]) -> str:
    """A space where a line merely wraps, a comma where it begins a new part of the address."""
    dangling = re.search(r"(\b(of|and|for|de|the)|[&-])$", above.text)
    full = above.right > max(other.right for other in lines) - len(line.text.split()[0]) * line.size
    flush = abs(above.left - line.left) < line.size and abs(above.centre - line.centre) > 1
    goes_on = re.match(r"(of|and|for|at) |(University|Institute|Technology)(,|$)", line.text)
    if not dangling and all(rank(one.text) and one.text.count(",") > 1 for one in (above, line)):
        return _MARK  # Each line is a whole address.
    return " " if dangling or goes_on or (full and flush and len(above.text) > 45) else ", "


def looks_like_byline(text: str) -> bool:
    """Names and addresses are mostly capitalised; sentences are not."""
    if is_unspaced(text):
        return not any(sentence_ends(text))
    words = [word for word in _ADDRESS.sub("", text).split() if len(word) > 1]
    return sum(word.islower() and word.isalpha() for word in words) < 0.36 * len(words) + 0.1
