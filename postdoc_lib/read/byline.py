"""Read authors and institutions. They are printed large, so a doubtful line is left out."""

import re

from postdoc_lib.read.layout import Block, Line

# From the surest sign of an institution's name to the weakest.
_INSTITUTION_SIGNS = [
    re.compile(pattern)
    for pattern in (
        r"(?i)\buniv(\.|ersi)|polyte[ck]h?ni|politecnico|institute of technology|hochschule",
        r"(?i)\b(college|academy|hospital|[ée]cole|inc|ltd|corporation|gmbh|bank|ministry)\b",
        r"(?i)\b(in?stitu\w+|national|agency|council|foundation|museum|observatory|clinic)\b"
        r"|\b(Google|Microsoft|Yahoo|IBM|Intel|Adobe|Amazon|Facebook|Meta|NVIDIA|DeepMind|OpenAI)\b",
        r"(?i)\b(lab|labs|laborator\w+|cent(er|re|ro)|research|school|statistics|technologies)\b",
    )
]
_SUBUNIT = re.compile(r"(?i)\b(dep(ar)?t|departa?ment\w*|faculty|division|group|program\w*|unit)\b")
_NOT_A_NAME = re.compile(
    r"(?i)\b(abstract|science|sciences|engineering|computer|computing|draft|paper|article|author"
    r"|authors|street|road|avenue|states|kingdom|the|of|for|in|on|with|version|systems|technology"
    r"|january|february|march|july|september|october|november|december|access|report|keywords)\b"
)
_PARTICLES = frozenset(
    "van von der den de del della di da dos du la le el al bin ten ter y".split()
)
_DEGREE = re.compile(
    r"\b(Ph\.? ?D|M\.?D|M\.?Sc?|B\.?Sc|MPH|MBA|RN|FRCP\w*|Dr|Prof|Jr|((Senior|Student|Life) )?"
    r"(Member|Fellow)|IEEE)\b\.?"
)
_ADDRESS = re.compile(r"\(?([{\[][^}\]]*[}\]]?|\S*) ?@ ?\S+|https?:\S+|www\.\S+|(?i:e-?mail\b.*)")
_MARK = "\t"
_CAMPUS = re.compile(r"University of (California|Maryland|Texas|Illinois|Massachusetts|Wisconsin)$")
_CAMPUSES = re.compile(
    r"Berkeley|Los Angeles|San (Diego|Francisco)|Irvine|Davis|Santa \w+|Riverside|Merced"
    r"|College Park|Austin|Amherst|Madison|Urbana.Champaign"
)


def read_byline(blocks: list[Block], notes: list[Block]) -> tuple[list[str], list[str], set[Line]]:
    """Authors and institutions, and the lines that gave them."""
    authors: list[tuple[Line, list[str]]] = []
    institutions: list[str] = []
    used: set[Line] = set()
    for block in blocks:
        rest: list[Line] = []
        for line in block.lines:
            names = _names(line)
            first = authors[0][0] if authors else line
            alike = abs(line.size - first.size) < 0.6 and line.font is first.font
            if names and alike and not (rest and rest[-1].font is line.font and len(names) < 3):
                authors.append((line, names))
                used.add(line)
            else:
                rest.append(line)
        under_a_name = bool(rest) and any(
            0 < rest[0].top - line.bottom < 1.5 * line.size and rest[0].x_overlap(line) > 0
            for line, _ in authors
        )
        found = _institutions(rest, under_a_name)
        institutions += found
        used.update(line for line in rest if found or "@" in line.text)
    if not institutions:
        institutions = [name for block in notes for name in _institutions(block.lines, False)]
    authors.sort(key=lambda found: (round(found[0].baseline / 6), found[0].left))
    names = [name for _, names in authors for name in names]
    return list(dict.fromkeys(names)), _distinct(institutions), used


def _marked(line: Line) -> str:
    """The line with a tab wherever a note mark or a wide space parts two entries."""
    text, right = "", line.left
    for span in line.spans:
        if line.is_raised(span):
            text += _MARK
        else:
            text += _MARK if span.left - right > 0.62 * line.size else " " * span.spaced
            text += span.text
        right = span.right
    return re.sub(r"[*∗†‡§¶⋆♯♭♮✉\ufffd]", _MARK, text)


def _names(line: Line) -> list[str]:
    text = _DEGREE.sub("", _ADDRESS.sub("", _marked(line)))
    text = re.sub(r"^\s*(?i:by|authors?:) |\(.*?\)|(?<=[a-z])\d\b", "", text)
    pieces = [piece.strip(" .") for piece in re.split(r"[\t,;·•&|]|\b(?:and|AND)\b", text)]
    pieces = [piece for piece in pieces if len(piece) > 2]
    names = [piece for piece in pieces if _is_name(piece)]
    doubtful = len(pieces) - len(names)
    if doubtful > (len(names) > 2) or any(map(_rank, pieces)):
        return []
    return [name.title() if name.isupper() else name for name in names]


def _is_name(text: str) -> bool:
    words = text.split()
    return (
        2 <= len(words) <= 5
        and all(word in _PARTICLES or word.removeprefix("d'")[:1].isupper() for word in words)
        and bool(re.fullmatch(r"([^\W\d_]|[-.'’ ])+", text))
        and not _NOT_A_NAME.search(text)
        and not _SUBUNIT.search(text)
    )


def _rank(text: str) -> int:
    signs = (at for at, sign in enumerate(_INSTITUTION_SIGNS) if sign.search(text))
    return len(_INSTITUTION_SIGNS) - next(signs, len(_INSTITUTION_SIGNS))


def _institutions(lines: list[Line], under_a_name: bool) -> list[str]:
    """From each address, the one part that names the institution."""
    text = ""
    for line in lines:
        words = _ADDRESS.sub(_MARK, _marked(line)).strip(" ")
        wrapped = re.search(r"(\b(of|and|for|de|the)|&)$", text) or re.match(
            r"(of|and|for|at) ", words
        )
        wrapped = wrapped or (
            len(text.rpartition(_MARK)[2]) > 50
            and not _rank(text.rpartition(",")[2]) > 1
            and line.left < lines[0].left + 12
            and line.left > lines[0].left - 3
        )
        text = (
            text[:-1] + words
            if re.search("[a-z]-$", text)
            else text + (" " if wrapped else ", ") + words
        )
    found = []
    for address in re.split(r"[\t;]", text):
        parts = [_clean(part) for part in re.split(r",| [-–] |(?<=[a-z]{5})\. ", address)]
        parts = [part for part in parts if 1 < len(part) < 75 and _is_proper(part)]
        best = max(
            parts, key=lambda part: _rank(part) - 0.5 * bool(_SUBUNIT.search(part)), default=""
        )
        if _rank(best):
            after = parts[parts.index(best) + 1 :][:1]
            campus = after and _CAMPUS.search(best) and _CAMPUSES.fullmatch(after[0])
            found.append(f"{best}, {after[0]}" if campus else best)
        elif under_a_name and best and re.search(r"[A-Z]{3}|[a-z][A-Z]|Tech\b", best):
            found += [] if re.search(r"\d|^(USA|ORCID|ABSTRACT)", best) else [best]
    return found


def _clean(part: str) -> str:
    part = re.sub(
        r"^.* (is|are|was) (now |currently )?(with|at) (the )?|^\W*(and |\d ?)?", "", part.strip()
    )
    return re.sub(r" \(.*|\s+\d{4,}.*", "", part).strip(" .:)")


def _is_proper(part: str) -> bool:
    """Capitalised like a name, not like a sentence."""
    words = [word for word in part.split() if len(word) > 3]
    return part[0].isupper() and sum(word.islower() for word in words) <= len(words) // 4


def _distinct(names: list[str]) -> list[str]:
    kept: list[str] = []
    for name in names:
        if not any(
            name.lower() in other.lower() or other.lower() in name.lower() for other in kept
        ):
            kept.append(name)
    return kept


def looks_like_byline(text: str) -> bool:
    """Names and addresses are mostly capitalised; sentences are not."""
    words = [word for word in _ADDRESS.sub("", text).split() if len(word) > 1]
    return sum(word.islower() and word.isalpha() for word in words) < 0.36 * len(words) + 0.1
