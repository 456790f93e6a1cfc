"""Recognise captions, and tell them from sentences that begin "Figure 3 shows"."""

import re
from dataclasses import dataclass

from postdoc_lib.read.layout import Block, Line

LABEL = re.compile(
    r"(?P<series>(?i:supplementary|supplemental|extended data|appendix) )?"
    r"(?P<word>(?i:fig(?:ure|ura)?|abb(?:ildung)?|tab(?:le|elle|la)?|scheme|chart|exhibit"
    r"|algorithm|listing|procedure)|[图表])\.? ?"
    r"(?P<number>(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,2}(?!\d))*(?:[a-z](?=[.:]))?|[IVXL]+\b|[A-H]\b)"
    r"(?P<stop> ?[.:|—–]| -)?\s*"
)
_CONTINUED = re.compile(r"(?i)\(?cont(inued|d|\.)|.*\(cont(inued|d|\.)\.?\)\.?$")


@dataclass(eq=False)
class Caption:
    block: Block
    kind: str
    """Figure, table, or listing: pseudocode, which is found only to be left out."""
    label: str
    continued: bool


def opens_caption(line: Line, above: Line) -> bool:
    """Whether a labelled line starts a caption although it follows another line closely."""
    label = LABEL.match(line.text)
    if label is None or (_set_apart(line) and not above.bold):
        return label is not None
    stop = (label["stop"] or "").strip()
    wrapped = abs(above.left - line.left) < 2 * line.size and above.right > line.right - line.size
    wrapped = wrapped and above.size == line.size and not above.gappy
    return bool(stop) and not wrapped and line.text[label.end() :][:1].isupper()


def as_caption(block: Block, body_size: float) -> Caption | None:
    label = LABEL.match(block.text)
    if label is None:
        return None
    first, rest = block.lines[0], block.text[label.end() :]
    if "...." in rest or ". . . ." in rest:  # a list of figures
        return None
    if re.match(r"\([a-z]\)[.:]", rest):  # one panel with a caption of its own
        return _caption(block, label, rest[:3], rest)
    if not label["stop"]:
        alone = len(first.text) <= label.end()
        styled = _set_apart(first) or block.size < 0.95 * body_size
        titled = rest[:1].isupper() and len(block.lines) <= 4
        if not (alone or titled or styled) or re.match(r"[,)]|\(?[a-z]\)? [a-z]", rest[:8]):
            return None
        if re.match("[a-z]{2}", rest) and not _set_apart(first):
            return None
    return _caption(block, label, "", rest)


def _caption(block: Block, label: re.Match[str], panel: str, rest: str) -> Caption:
    word = label["word"].lower()
    kind = "table" if word[:3] in ("tab", "表") else "figure"
    name = word.title() if word in ("scheme", "chart", "exhibit") else kind.title()
    if word in ("algorithm", "listing", "procedure"):
        kind = name = "listing"
    full = f"{(label['series'] or '').title()}{name} {label['number']}{panel}"
    return Caption(block, kind, full, bool(_CONTINUED.match(rest)))


def _set_apart(line: Line) -> bool:
    """Its label is in a font of its own."""
    return line.spans[0].font.bold or line.text[:3].isupper()
