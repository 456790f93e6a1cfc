"""Cut a caption down to what names the figure."""

import re
from collections.abc import Iterator

from postdoc_lib.write.shorten import is_protected, shorten

_USUAL_WORDS, _MAX_WORDS = 26, 45
_TOO_FEW_WORDS = 4
SENTENCE_END = re.compile(
    r"(?<!\bvs)(?<!\bal)(?<!e\.g)(?<!i\.e)(?<!\bFig)(?<!\bEq)(?<!\bSec)(?<!\b[A-Z])"
    r"\.\s+(?=[A-Z(\d]|[a-h]\)? [A-Z])"
)
_PLACE = r"(?i:left|right|middle|center|centre|top|bottom|upper|lower)(?: \w+)?"
_PANEL = re.compile(rf"(?:\(?[a-hA-H]\)|\({_PLACE}\)|{_PLACE}[:,]|[A-H][.,:]|[a-h](?= [A-Z]))\s*")
_FOR_THE_PAPER = re.compile(r"(?i)\(?(?:best view|see |please )[^.)]*[.)]+\s*")
_DATA_CREDIT = re.compile(r"(?:(?<=set)|(?<=sets)|(?<=base)) (?:\w+ed )?(?:in|of|from|by) \[\d+\]")
_SUBSCRIPTS = str.maketrans("0123456789aeoxhklmnpst+−–-", "₀₁₂₃₄₅₆₇₈₉ₐₑₒₓₕₖₗₘₙₚₛₜ₊₋₋₋")
_UNFINISHED = re.compile(r"\b(?:of|for|on|in|with|and|the|are|is|used|follows)$")


def short_caption(caption: str) -> str:
    """Whole statements from its start, or nothing where none is short enough."""
    sentences = SENTENCE_END.split(_FOR_THE_PAPER.sub("", with_subscripts(caption)).strip(" —–"))
    whole = [
        text
        for text in _versions(sentences)
        if text.count("(") == text.count(")") and len(text.split()) <= _MAX_WORDS and len(text) > 3
    ]
    telling = [text for text in whole if len(text.split()) >= _TOO_FEW_WORDS] or whole
    usual = (text for text in telling if len(text.split()) <= _USUAL_WORDS)
    return next(usual, min(telling, key=len, default=""))


def with_subscripts(text: str) -> str:
    """The reader writes a lettered subscript as `_x`; print needs Unicode's small letters."""
    return re.sub(r"(?<=[^\W_])_([\daeoxhklmnpst+−–-]+)(?![a-z])", _lowered, text)


def _lowered(found: re.Match[str]) -> str:
    return found[1].translate(_SUBSCRIPTS)


def _versions(sentences: list[str]) -> Iterator[str]:
    """From the fullest to the barest."""
    first = sentences[0]
    if _PANEL.match(first):
        # Its first sentence alone would mislabel the other panels.
        yield " ".join(_tidied(one) for one in sentences if _PANEL.match(one))
        return
    if len(first.split()) < _TOO_FEW_WORDS:
        about_panels = [one for one in sentences[1:] if _PANEL.match(one)]
        yield " ".join(map(_tidied, [first, *(about_panels or sentences[1:2])]))
    yield _tidied(first)
    lead, *panels = re.split(rf"(?: for)?[:,]\s(?={_PANEL.pattern})|[:;]\s", first, maxsplit=1)
    if panels and len(lead.split()) >= _TOO_FEW_WORDS and not _UNFINISHED.search(lead):
        yield _tidied(lead)
    yield _tidied(re.sub(r" \([^()]{12,}\)", lambda x: x[0] if is_protected(x[0]) else "", first))


def _tidied(sentence: str) -> str:
    panel = marker[0] if (marker := _PANEL.match(sentence)) else ""
    body = _DATA_CREDIT.sub("", sentence).removeprefix(panel).rstrip(". ")
    return panel + shorten(body if body.endswith("?") else body + ".")
