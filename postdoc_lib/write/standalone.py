"""Tell whether a sentence can be read on its own, away from its paper."""

import re

from postdoc_lib.write.shorten import POINTER

MIN_WORDS, MAX_WORDS = 7, 30

_OWN_WORK = r"(?:paper|work|study|article|research|project|thesis|report)\b"
_FAULTS = {
    "is not a whole sentence": (
        r"^[^A-Z0-9“\"‘](?![\w-]*[A-Z])|[^.?”\"]$|\b(?:e\.g|i\.e|al|vs|cf|Figs?|Eqn?|Sec)\.$"
        r"|\. [A-Z][a-z]* [a-z]|\.\.|\s\w\.$|[a-z]- [a-z](?!nd |r |o )|\b([a-z]{2,}) \1\b"
    ),
    "refers back": (
        rf"^(?:This (?!{_OWN_WORK})|(?:That|These|Those|They|Their|Them|Its|He|She|His|Her|Such"
        r"|Both(?! \w+(?: \w+)? and )|Each of|Another|Others?|Otherwise|Here|There(?:after|by|fore)"
        r"|Then|Thus|Hence|However|Also|Again|Instead|Rather|So|And|But|Or|Yet|Now|Next|Later|Which"
        r"|Where(?=as| \w [,a-z])|Similar(?:ly)?|Alternatively|Subsequently|Afterwards?|Doing so"
        r"|For (?:example|instance)|As an example|In (?:turn|addition|contrast|particular|both)"
        r"|One (?:such|is|of them)|Either|Neither|Together|Equivalently|Namely|Moreover"
        r"|(?:The|A) (?:first|second|third|fourth|last|other|next|rest|remaining|reason|same|two"
        r"|three|resulting|difference|idea|latter|similar|final|only difference))\b"
        r"|It (?!is (?:\w+ ){1,3}(?:to|that)\b|(?:has been|was) \w+ that\b))"
        r"|(?i:\b(?:the (?:former|latter)|aforementioned|above-?mentioned|do(?:ing)? so"
        r"|the other (?:two|three)|(?:in|with) (?:that|the other) case)\b)"
        rf"|^(?:\S+ ){{0,7}}(?:this (?!{_OWN_WORK})|these\b|such (?!as|that))"
        r"|^(?:\S+ ){0,3}(?:it|them|they|their|its|those)\b"
    ),
    "points into the paper": (
        rf"{POINTER}|(?i:\b(?:figures?|figs?|subsections?|appendix|supplementa\w+|footnote|eqn?s?"
        r"|(?:this|the|next|previous|last) (?:\w+ )?(?:sections?|table|equations?|plots?|chapter)"
        r"|(?:theorem|lemma|corollary|proposition|definition|step|line|column|row|rule|case|panel"
        r"|experiment|problem|assumption|condition|example|property)s? \(?\d+|as follows|the following"
        r"|(?:above|below)(?! (?:\d|the\b|a\b|chance))|(?:described|mentioned|discussed|shown|defined)"
        r" (?:earlier|before|previously|later|next)|(?:top|bottom|left|right|first|second|last)"
        r" (?:row|column|panel)s?|(?:red|blue|green|dashed|solid|dotted) (?:line|curve|bar|box)\w*"
        r"|refer the reader|see)\b)|\((?:\d{1,2}(?:\.\d)?|[a-h]|left|right|top|bottom)\)"
    ),
    "cites": r"[\[\]]|\bet\.? al\b|\((?:19|20)\d\d[a-z]?[,;)]|[A-Z]\w+,? (?:19|20)\d\d[a-z]?[;)]",
    "holds symbols": (
        r"[=<>{}|\\^_~∗*†‡§¶•←-⏿■-➿\u0300-\u036f\ue000-\uf8ff\ufffd\U0001d400-\U0001d7ff]"
        r"|(?<![\w-])[Α-ω](?![\w-])|(?<![\w’'/.&-])(?<!\d )[b-z](?![\w’'/.&-])|\w\(\w{1,2}[,)](?<!\(s\))"
        r"|^(?:Let|Suppose|Assume|Consider|Define|Denote|Proof)\b|\bdenot(?:e|es|ed|ing)\b"
    ),
    "is boilerplate": (
        r"(?i)https?:|www\.|@|©|\b(?:copyright|permission to|licen[sc]e|we thank|grateful|funded by"
        r"|grant (?:no|number)|(?:work|research) (?:was|is) (?:\w+ )?supported|informed consent"
        r"|ethics? (?:committee|approval|board)|review board|(?:paper|article) is (?:organi[sz]ed"
        r"|structured)|(?:rest|remainder) of th\w+ (?:paper|article)|space (?:limit|constraint)\w*"
        r"|lack of space|beyond the scope|we conclude (?:with|by|in|the)|we (?:begin|start) (?:by|with))"
    ),
}
_PATTERNS = {fault: re.compile(pattern) for fault, pattern in _FAULTS.items()}


def fault_of(text: str, max_words: int = MAX_WORDS) -> str | None:
    """Why the text cannot be a bullet, or None when it can."""
    words = len(text.split())
    if words < MIN_WORDS:
        return "is too short"
    if words > max_words:
        return "is too long"
    if text.count("(") != text.count(")") or text.count("“") != text.count("”"):
        return "is not a whole sentence"
    return next((fault for fault, pattern in _PATTERNS.items() if pattern.search(text)), None)
