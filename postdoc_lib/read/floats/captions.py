"""Recognise captions, and tell them from sentences that begin "Figure 3 shows"."""

import re
from dataclasses import dataclass

from postdoc_lib.read.chinese import WIDE
from postdoc_lib.read.pages.layout import Block, Line

FIGURE_WORDS = (
    "fig(?:ure|ura)?|abb(?:ildung)?|bild|grafik|diagramm?a?|schaubild|gr[áa]fic[oa]|ilustraci[óo]n"
    "|imagen|esquema|mapa|foto(?:grafía)?|рис(?:унок)?|[图圖図]"
)
TABLE_WORDS = "tab(?:leau|le|elle|ella|ela|la)?|[cq]uadro|таблица|表"
_LISTING_WORDS = "algorithm(?:us)?|algoritmo|listing|listado|procedure|quellcode|código|算法"
LABEL = re.compile(
    r"(?P<series>(?i:supplementary|supplemental|extended data|appendix) )?"
    rf"(?P<word>(?i:{FIGURE_WORDS}|{TABLE_WORDS}|{_LISTING_WORDS}|scheme|chart|exhibit))"
    r"(?:\.? ?(?:(?i:n\.? ?[°º]|nr?o?\.) ?)?(?P<number>(?:[A-Z][.-]?)?\d{1,3}"
    r"(?:[.-]\d{1,2}(?!\d))*(?:[a-zA-H](?=[.:]))?|[IVXL]+\b|[A-H]\b)"
    r"|(?<=Tabl[ae]|igur[ae]|uadro)(?=[.:] [A-Z][a-z]))"  # the only one, or one of many unnumbered
    r"(?P<stop>\.:|\.-| ?[.:：|—–]| -)?\s*"
)
_ENGLISH_WORD = re.compile("(?i)fig(ure)?|tab(le)?")
# Chinese has no capitals to tell "Figure 3 Results" from "Figure 3 shows results".
_CHINESE_SENTENCE = re.compile(
    "[给列示显展表说比描反可所为是中和与及的].*[，,了]|.*。.|[给列]出|所示|[为是中]"
)
_CONTINUED = re.compile(
    r"(?i)\(?cont(inued|d|\.)|.*\(cont(inued|d|\.)\.?\)\.?$"
    r"|(.*[(（])?(fortsetzung|continuación|续)[)）]?\.?$"
)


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
    if label is None or _translates(label, above.text):
        return False
    if (_set_apart(line) and not above.bold) or (WIDE.match(line.text) and _is_title(line.text)):
        return True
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
        if WIDE.match(block.text):
            titled = _is_title(block.text) and len(block.lines) <= 4
            styled = styled and (titled or block.size < 0.95 * body_size)
        if not (alone or titled or styled) or re.match(r"[,)]|\(?[a-z]\)? [a-z]", rest[:8]):
            return None
        if re.match("[a-z]{2}", rest) and not _set_apart(first):
            return None
    return _caption(block, label, "", rest)


def split_label(text: str, language: str) -> tuple[str, str, str] | None:
    """A caption's kind, its label in English, and its words in the document's language."""
    label = LABEL.match(text)
    if label is None:
        return None
    rest = re.sub(r"^\([a-z]\)[.:] ", "", text[label.end() :])
    for other in LABEL.finditer(rest):
        if other["number"] == label["number"] and _is_english(other) != _is_english(label):
            first, second = rest[: other.start()].rstrip(" /"), rest[other.end() :]
            if other["stop"] or second[:1].isupper() or WIDE.match(other[0]):
                rest = first if _is_english(label) == (language == "en") else second
                break
    return *_named(label), rest


def _caption(block: Block, label: re.Match[str], panel: str, rest: str) -> Caption:
    kind, name = _named(label)
    return Caption(block, kind, name + panel, bool(_CONTINUED.match(rest)))


def _named(label: re.Match[str]) -> tuple[str, str]:
    word = label["word"].lower()
    kind = "table" if re.fullmatch(TABLE_WORDS, word) else "figure"
    name = word.title() if word in ("scheme", "chart", "exhibit") else kind.title()
    if re.fullmatch(_LISTING_WORDS, word):
        kind = name = "listing"
    return kind, f"{(label['series'] or '').title()}{name} {label['number'] or ''}".strip()


def _is_english(label: re.Match[str]) -> bool:
    return bool(_ENGLISH_WORD.fullmatch(label["word"]))


def _translates(label: re.Match[str], above: str) -> bool:
    """Many journals repeat each caption in English, on the next line."""
    first = LABEL.match(above)
    if first is None:
        return _is_english(label) and bool(WIDE.match(above))
    return first["number"] == label["number"] and _is_english(first) != _is_english(label)


def _is_title(chinese: str) -> bool:
    return not _CHINESE_SENTENCE.match(LABEL.sub("", chinese, count=1))


def _set_apart(line: Line) -> bool:
    """Its label is in a font of its own."""
    return line.spans[0].font.bold or line.text[:3].isupper()
