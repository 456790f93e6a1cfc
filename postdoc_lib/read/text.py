"""Turn lines into clean text: mend line-end hyphens, drop note marks, keep exponents."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from postdoc_lib.read.characters import UNMAPPED
from postdoc_lib.read.layout import Line, Span

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"([^\W_]+-)*([^\W_]+)-$")
_NOTE_MARK = re.compile(r"[\d,–−\-*∗†‡§¶⋆() \[\]]+$")
_TAKES_EXPONENT = re.compile(
    r"(?:(?<![\w.-])[\d.]{1,3}|\d\.\d+|[×x]10|(?<![^\W\d])(?:[kcmnµμ]?m|[^\W\d]|ft|mol|sec|min"
    r"|kg|[mµμ][lLg]"
    r"|Ca|Mg|Fe|Zn|Cu|Mn|log|sin|cos))(?<!\.)$"
)
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PLAIN_SYMBOLS = re.compile(r"[\d.,;:%±×·•<>=≤≥≈∼~+−–\-/()\[\]°◦′'*∗†‡§®©™]*$|[µμ][a-zA-Z]?$")
_PLAIN_USE = re.compile(
    r"[A-Za-zα-ω]-([A-Za-z]{2}|$)|[pPnNr] ?[<>=≤≥] ?\.?\d|[pP] values?|[AI] [a-z]{3}"
)
_FORMULA_SIGN = re.compile(f"[{UNMAPPED}∈∉∑∏∫∀∃⊂⊆∪∩∇∂√‖⟨⊗⊕\u0300-\u036f]")
# Words that nearly always keep their hyphen, for compounds that a document uses only once.
_COMPOUND_HEADS = re.compile(
    r"self|well|non|high|low|long|short|large|small|real|two|three|four|half|cross|fine|state"
    r"|first|second|third|time"
)
_COMPOUND_TAILS = re.compile(
    r"based|specific|dependent|level|scale|dimensional|driven|aware|free|like|wise|related"
    r"|oriented|known|order|term|time|art|the|of|to"
)
_PREFIXES = re.compile(r"some|over|under|inter|down|with|after|there|where|super|counter")
_ENDINGS = re.compile(
    r"ing|ed|er|ers|est|ly|ment|ments|ness|able|less|ity|al|ally|tion|tions|ance|age|ant|ate|ive"
    r"|or|ors|ic|ful|out|on|ever|fore|line|lines|set|sets|work|works|put|puts"
)


class Vocabulary:
    """How the document spells its words when they are not broken over two lines."""

    def __init__(self, lines: Iterable[Line]) -> None:
        text = "\n".join(line.text for line in lines if not line.text.isupper())
        unbroken = (piece.partition(" ")[2].rpartition(" ")[0] for piece in text.split("-\n"))
        spellings = Counter(_WORD.findall(" ".join(unbroken)))
        self.unusual = {
            word.lower(): word
            for word, _ in reversed(spellings.most_common())
            if not word[1:].islower()
            and spellings[word] > spellings[word.lower()] + spellings[word.title()]
        }
        """Acronyms and names with inner capitals, by their lower case."""
        self.heads = {word.split("-")[0].lower() for word in spellings if "-" in word}
        self.words: Counter[str] = Counter()
        for compound, count in spellings.items():
            parts = compound.lower().split("-")
            for word in (*parts, *map("-".join, pairwise(parts))):
                self.words[word] += count
        breaks = [
            (a.rpartition(" ")[2] + b.partition(" ")[0]) for a, b in pairwise(text.split("-\n"))
        ]
        mended = sum(self.words[word.lower().strip(".,;")] > 0 for word in breaks)
        self.breaks_words = mended >= 0.1 * len(breaks)
        """Many word processors never break a word, so all their hyphens are real."""

    def keeps_hyphen(self, before: str, after: str) -> bool:
        broken, rest = _LAST_WORD.search(before[-40:]), _WORD.match(after)
        if broken is None or rest is None or not broken[2].isalpha():
            return True
        head, tail = broken[2].lower(), rest[0].split("-")[0].lower()
        apart, together = self.words[f"{head}-{tail}"], self.words[head + tail]
        if apart or together:
            return apart > together
        if broken[2].isupper() != rest[0].isupper() or rest[0][0].isupper() > broken[2].isupper():
            return True
        if not self.breaks_words and self.words.total() > 500:
            return True
        if _ENDINGS.fullmatch(tail) or _PREFIXES.fullmatch(head):
            return False
        both_words = min(len(head), len(tail)) > 3 and self.words[tail] > 0 and self.words[head] > 0
        opens = _COMPOUND_HEADS.fullmatch(head) or (head in self.heads and len(head) > 3)
        opens = opens and (len(tail) > 5 or self.words[tail] > 0)
        return bool(both_words or opens or _COMPOUND_TAILS.fullmatch(tail))


@dataclass
class Text:
    """Running text that remembers which span each stretch came from."""

    vocabulary: Vocabulary
    string: str = ""
    sources: list[tuple[int, Line, Span]] = field(default_factory=list)
    math: list[int] = field(default_factory=list)
    """Offsets of what plain text cannot show faithfully."""

    def add(self, line: Line) -> None:
        string = self._ready_for(line)
        for script, group in groupby(line.spans, lambda span: _script(line, span)):
            spans = list(group)
            if script:
                written, is_math = _write_script(
                    script, spans, string, after_math=self._in_math(string)
                )
                if is_math:
                    self.math.append(len(string))
                string += written
                continue
            for span in spans:
                if span.spaced and span is not line.spans[0] and string[-1:] not in " ":
                    string += " "
                self.sources.append((len(string), line, span))
                if _is_math(span, line):
                    self.math.append(len(string))
                string += span.text
        self.string = string

    def mark_math(self) -> None:
        """A formula follows the last word."""
        self.math.append(len(self.string) - 1)

    def _in_math(self, string: str) -> bool:
        return bool(self.math and self.math[-1] > len(string) - 4 and string[-1:] not in ".,;")

    def _ready_for(self, line: Line) -> str:
        string = self.string
        if string.endswith("-") and not string.endswith(" -"):
            if (
                re.match(r"(and|or|to) ", line.text)
                and not self.vocabulary.words[_joined(string, line)]
            ):
                return string + " "  # "pre- and post-test"
            return string if self.vocabulary.keeps_hyphen(string, line.text) else string[:-1]
        unspaced = not string or re.search(r"\S[—–/]$|[\u4e00-\u9fff]$", string[-2:])
        return string if unspaced else string + " "


def plain_text(lines: Iterable[Line], vocabulary: Vocabulary) -> str:
    text = Text(vocabulary)
    for line in lines:
        text.add(line)
    return tidy(text.string)


def tidy(string: str) -> str:
    string = re.sub(r" +", " ", string.replace(UNMAPPED, ""))
    return re.sub(r"(?<=[(\[]) | (?=[)\]]|[,.;](?: |$))", "", string).strip()


def _joined(string: str, line: Line) -> str:
    return (string[:-1].rpartition(" ")[2] + line.text.partition(" ")[0]).lower()


def _script(line: Line, span: Span) -> str:
    if span.size >= 0.9 * line.size:
        return ""
    return "^" if line.is_raised(span) else "_" if line.is_lowered(span) else ""


def _write_script(
    script: str, spans: list[Span], before: str, after_math: bool
) -> tuple[str, bool]:
    """How plain text shows a sub- or superscript, and whether that makes it maths."""
    text = "".join(span.text for span in spans)
    if script == "_":
        return (text.translate(_LOWERED) if text.isdecimal() else "_" + text), True
    if text in ("st", "nd", "rd", "th", "®", "TM", "™", "◦", "°"):
        return {"◦": "°", "TM": "™"}.get(text, text), False

    exponent = after_math or _TAKES_EXPONENT.search(before[-12:]) or text[0] in "-−–+"
    if _NOTE_MARK.match(text) and not exponent:
        return "", False
    raised = text.translate(_RAISED)
    return (raised if re.fullmatch(r"[\d+\-−–]+", text) else "^" + text), True


def _is_math(span: Span, line: Line) -> bool:
    text, font = span.text, span.font
    if font is line.font and not font.math:
        return not text.isascii() and bool(_FORMULA_SIGN.search(text))
    # A lone letter in a font of its own is a variable, or Greek filed under a Latin letter.
    panel = font.bold and not font.name.startswith("CM")
    lone = len(text) == 1 and text.isalpha() and not panel and not line.font.italic
    symbolic = font.math or (font.name[0] == "#" and len(text) < 3)
    if _FORMULA_SIGN.search(text) or (symbolic and not _PLAIN_SYMBOLS.match(text)) or lone:
        at = line.spans.index(span)
        before, after = (
            Line.words(part) for part in (line.spans[:at][-1:], line.spans[at : at + 4])
        )
        return not (
            _PLAIN_USE.match(after) or (before[-1:].isdigit() and re.match(r"[DxX]\b", after))
        )
    return False
