"""Cut a caption down to what names the figure."""

import re
from collections.abc import Iterator
from functools import partial

from postdoc_lib.model.words import count_words
from postdoc_lib.write.sentences.references import POINTER
from postdoc_lib.write.sentences.shorten import is_protected, shorten

_USUAL_WORDS, _MAX_WORDS = 26, 45
_TOO_FEW_WORDS = 4
SENTENCE_END = re.compile(
    r"(?<!\bvs)(?<!\bal)(?<!e\.g)(?<!i\.e)(?<!\bFig)(?<!\bEq)(?<!\bSec)(?<!\b[A-Z])"
    r"\.\s+(?=[A-Z(\d]|[a-h]\)? [A-Z])|。(?=.)"
)
_PLACE = r"(?i:left|right|middle|center|centre|top|bottom|upper|lower)(?: \w+)?"
_PANEL = re.compile(rf"(?:\(?[a-hA-H]\)|\({_PLACE}\)|{_PLACE}[:,]|[A-H][.,:]|[a-h](?= [A-Z]))\s*")
_FOR_THE_PAPER = re.compile(r"(?i)\(?(?:best view|see |please )[^.)]*[.)]+\s*")
_DATA_CREDIT = re.compile(r"(?:(?<=set)|(?<=sets)|(?<=base)) (?:\w+ed )?(?:in|of|from|by) \[\d+\]")
_SUBSCRIPTS = str.maketrans("0123456789aeoxhklmnpst+−–-", "₀₁₂₃₄₅₆₇₈₉ₐₑₒₓₕₖₗₘₙₚₛₜ₊₋₋₋")
_INDEX = re.compile(r"(?<=\b[A-Za-z])\[(?=\d)")
_NOTE_MARK = re.compile(r"(?<=[a-z]{3})\^[a-e](?:,[a-e])*\b")
# What plain text makes of a formula, and what points at parts of the paper that a poster lacks.
_GARBLED = re.compile(rf"[\^\\{{}}|\ufffd]|(?<![a-z]{{2}})_|\[\d+\]|{POINTER}")
_PHRASE = re.compile(r"[,;:] | \(| (?:for|with|when|where|using|(?:\w+ed |shown )?(?:in|from|by)) ")
_UNFINISHED = re.compile(r"\b(?:of|for|on|in|with|and|the|are|is|used|follows|but)$")


def short_caption(caption: str, language: str = "en") -> str:
    """Whole statements from its start, or nothing where none is short and clean enough."""
    caption = _FOR_THE_PAPER.sub("", with_subscripts(_NOTE_MARK.sub("", caption))).strip(" —–")
    caption = _INDEX.sub("{", caption)  # An array's index would be deleted as a citation.
    if sum(map(str.isupper, caption)) > 3 * sum(map(str.islower, caption)) + 20:
        caption = caption.capitalize()
    whole = [
        text
        for text in _versions(SENTENCE_END.split(caption), language)
        if text.count("(") == text.count(")") and count_words(text) <= _MAX_WORDS and len(text) > 3
        if not _GARBLED.search(text)
    ]
    telling = [text for text in whole if count_words(text) >= _TOO_FEW_WORDS] or whole
    usual = (text for text in telling if count_words(text) <= _USUAL_WORDS)
    return next(usual, min(telling, key=len, default=""))


def with_subscripts(text: str) -> str:
    """The reader writes a lettered subscript as `_x`; print needs Unicode's small letters."""
    return re.sub(r"(?<=[^\W_])_([\daeoxhklmnpst+−–-]+)(?![a-z])", _lowered, text)


def _lowered(found: re.Match[str]) -> str:
    return found[1].translate(_SUBSCRIPTS)


def _versions(sentences: list[str], language: str) -> Iterator[str]:
    """From the fullest to the barest."""
    first, tidied = sentences[0], partial(_tidied, language=language)
    if _PANEL.match(first):
        # Its first sentence alone would mislabel the other panels.
        yield " ".join(tidied(one) for one in sentences if _PANEL.match(one))
        return
    if count_words(first) < _TOO_FEW_WORDS:
        about_panels = [one for one in sentences[1:] if _PANEL.match(one)]
        yield " ".join(map(tidied, [first, *(about_panels or sentences[1:2])]))
    yield tidied(first)
    lead, *panels = re.split(rf"(?: for)?[:,]\s(?={_PANEL.pattern})|[:;]\s", first, maxsplit=1)
    if panels and len(lead.split()) >= _TOO_FEW_WORDS and not _UNFINISHED.search(lead):
        yield tidied(lead)
    yield tidied(re.sub(r" \([^()]{12,}\)", lambda x: x[0] if is_protected(x[0]) else "", first))
    if garbled := _GARBLED.search(first):
        phrases = [cut.start() for cut in _PHRASE.finditer(first, 0, garbled.start())]
        leads = (first[:end] for end in phrases[-1:])
        yield from (tidied(lead) for lead in leads if " " in lead and not _UNFINISHED.search(lead))


def _tidied(sentence: str, language: str) -> str:
    panel = marker[0] if (marker := _PANEL.match(sentence)) else ""
    body = _DATA_CREDIT.sub("", sentence).removeprefix(panel).rstrip(".。 ")
    stop = "" if body.endswith("?") or language == "zh" else "."
    return panel + shorten(body + stop, language)
