"""Turn lines into clean text: mend line-end hyphens, drop note marks, keep exponents."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from postdoc_lib.read.body.vocabulary import Vocabulary
from postdoc_lib.read.chinese import WIDE, set_solid
from postdoc_lib.read.language import is_unspaced
from postdoc_lib.read.pages.characters import UNMAPPED
from postdoc_lib.read.pages.layout import Line, Span

_NOTE_MARK = re.compile(r"[\d,，–−\-*∗†‡§¶⋆①-⑳() \[\]]+$")
_TAKES_EXPONENT = re.compile(
    r"(\b10|[×x]10|(?<![\w.-])(?!(19|20)\d\d)\d+|\d\.\d+"  # a number, but not a year
    r"|\([^()]*[+−=/*×][^()]*\)"
    r"|(?<![^\W\d])([^\W\d]|[kcmnµμ]m|ft|mol|sec|min|kg|[mµμ][lLg]|Ca|Mg|Fe|Zn|Cu|log|sin|cos))$"
)
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
PLAIN_SUPERSCRIPTS = {mark: mark for mark in ("st", "nd", "rd", "th", "®", "™", "°")}
PLAIN_SUPERSCRIPTS |= {"◦": "°", "TM": "™"}
_ORDINALS = {"o": "º", "a": "ª", "er": "er"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PLAIN_SYMBOLS = re.compile(r"[\d.,;:%±×·•<>=≤≥≈∼~+−–\-/()\[\]°◦′'*∗†‡§®©™]*$|[µμ][a-zA-Z]?$")
_PLAIN_USE = re.compile(
    r"[A-Za-zα-ω]-([A-Za-z]{2}|$)|[pPnNr] ?[<>=≤≥] ?\.?\d|[pP] values?|[AI] [a-z]{3}"
)
_CONJUNCTIONS = {"de": r"und|oder|bzw\.|sowie|bis|als|wie", "es": "y|e|o"}
_FORMULA_SIGN = re.compile(f"[{UNMAPPED}∈∉∑∏∫∀∃⊂⊆∪∩∇∂√‖⟨⊗⊕\u0300-\u036f]")


@dataclass
class Text:
    """Running text that remembers which span each stretch came from."""

    vocabulary: Vocabulary
    string: str = ""
    sources: list[tuple[int, Line, Span]] = field(default_factory=list)
    math: list[int] = field(default_factory=list)
    """Offsets of what plain text cannot show faithfully."""

    def add(self, line: Line) -> None:
        self.string = self._ready_for(line)
        groups = [
            (script, list(spans)) for script, spans in groupby(line.spans, partial(_script, line))
        ]
        for at, (script, spans) in enumerate(groups):
            if script:
                after = groups[at + 1][1][0] if at + 1 < len(groups) else spans[0]
                leads = not after.spaced and after.text[0].isupper()
                self._add_script(script, spans, leads and spans[0].spaced)
            else:
                self._add_words(spans, line)

    def _add_words(self, spans: list[Span], line: Line) -> None:
        string = self.string
        for span in spans:
            if span.spaced and span is not line.spans[0] and string[-1:] not in " ":
                string += " "
            self.sources.append((len(string), line, span))
            if _is_math(span, line):
                self.math.append(len(string))
            raised = _is_acronym(span, line) and not string[-1:].isalpha()
            string += span.text.upper() if raised else span.text
        self.string = string

    def _add_script(self, script: str, spans: list[Span], leads_a_word: bool) -> None:
        """A citation number or a note mark is dropped; an exponent or an isotope's mass is not."""
        text, before = "".join(span.text for span in spans), self.string[-20:]
        if script == "^" and text in PLAIN_SUPERSCRIPTS:
            self.string += PLAIN_SUPERSCRIPTS[text]
            return
        if script == "^" and text in _ORDINALS and self.vocabulary.language == "es":
            self.string += _ORDINALS[text]
            return
        in_math = self.math and self.math[-1] > len(self.string) - 4 and before[-1:] not in ".,;"
        isotope = leads_a_word and text.isdecimal() and before[-2:].strip()[-1:] not in ".,"
        if script == "_" or in_math or isotope or not is_note_mark(text, before):
            self.math.append(len(self.string))
            self.string += " " * isotope + written(script, text)

    def mark_math(self) -> None:
        """A formula follows the last word."""
        self.math.append(len(self.string) - 1)

    def _ready_for(self, line: Line) -> str:
        string = self.string
        if string.endswith("-") and not string.endswith(" -"):
            joins = _CONJUNCTIONS.get(self.vocabulary.language, "and|or|to")
            if (
                re.match(f"({joins}) ", line.text)
                and not self.vocabulary.words[_joined(string, line)]
            ):
                return string + " "  # "pre- and post-test"
            return string if self.vocabulary.keeps_hyphen(string, line.text) else string[:-1]
        unspaced = not string or re.search(r"\S[—–/]$", string[-2:]) or WIDE.match(string[-1])
        return string if unspaced else string + " "


def _is_acronym(span: Span, line: Line) -> bool:
    """Small capitals are stored as lower case, which would turn NLP into "nlp"."""
    return span.font.small_caps and span.text.islower() and not line.font.small_caps


def plain_text(lines: Iterable[Line], vocabulary: Vocabulary) -> str:
    text = Text(vocabulary)
    for line in lines:
        text.add(line)
    return tidy(text.string)


def tidy(string: str) -> str:
    string = re.sub(r" +", " ", string.replace(UNMAPPED, ""))
    string = re.sub(r"(?<=[(\[]) | (?=[)\]]|[,.;](?: |$))", "", string).strip()
    return set_solid(string) if is_unspaced(string) else string


def is_note_mark(raised: str, before: str) -> bool:
    """Whether raised text is a citation number or the mark of a note, and no exponent."""
    exponent = _TAKES_EXPONENT.search(before) and not WIDE.match(before[-1])
    return bool(_NOTE_MARK.match(raised)) and not exponent and raised[0] not in "-−–+"


def _joined(string: str, line: Line) -> str:
    return (string[:-1].rpartition(" ")[2] + line.text.partition(" ")[0]).lower()


def _script(line: Line, span: Span) -> str:
    if span.size >= 0.9 * line.size:
        return ""
    return "^" if line.is_raised(span) else "_" if line.is_lowered(span) else ""


def written(script: str, text: str) -> str:
    """In Unicode's own small figures where it has them."""
    small = text.translate(_RAISED if script == "^" else _LOWERED)
    return small if set(small).isdisjoint(text) else script + text


def _is_math(span: Span, line: Line) -> bool:
    text, font = span.text, span.font
    if font is line.font and not font.math:
        return not text.isascii() and bool(_FORMULA_SIGN.search(text))
    # A lone letter in a font of its own is a variable, or Greek filed under a Latin letter.
    panel = font.bold and not font.name.startswith("CM")
    lone = len(text) == 1 and text.isalpha() and not (panel or line.font.italic or WIDE.match(text))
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
