"""Tell whether a sentence can be read on its own, away from its paper."""

import re

from postdoc_lib.write.shorten import POINTER

MIN_WORDS, MAX_WORDS = 7, 35

_OWN_WORK = r"(?:\w+ ){0,2}(?<!of )(?<!our )(?<!to )(?<!the )(?:paper|work|study|article|research|project|thesis|report|review|survey)\b"
_FAULTS = {
    "is not a whole sentence": (
        r"^[^A-Z0-9“\"‘](?![\w-]*[A-Z])|[^.?”\"]$|\b(?:e\.g|i\.e|al|vs|cf|Figs?|Eqn?|Sec)\.$"
        r"|\. [A-Z][a-z]* [a-z]|\.\.|\s\w\.$|[a-z]- [a-z](?!nd |r |o )|\b([a-z]{2,}) \1\b"
        r"|\b(?:to|the|an?|of|by|than|and|or|from)[,.](?:\s|$)|[:;,(] ?[,.)]|(?:a\.k\.a|w\.r\.t|resp)\.$"
        r"|^(?:Since|Because|Although|Though|While|Whereas|Given|If|When|Unless)\b[^,]*$"
        r"|^(?:Is|Are|Has|Was|Will|Can|Whether|Contains|Gives|Supports)\b.*\.$|^\d\d? [A-Z][a-z]* "
        r"|\b(?:in|with|on), which|[a-z] (?:We|Our|The|This|In this) [a-z]"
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
        r"|^(?:\S+ ){0,3}(?:it|them|they|their|its|those|theirs)\b|^[^,]*, (?:it is|they) (?!\w+ (?:to|that))"
        r"|^(?:\S+ ){1,4}that (?:it|they|their|its)\b|^(?:If (?:so|not)|As (?:with|in|before|such)"
        r"|After that|In (?:either|other|each) cases?|Our (?:second|third|other|final|last|next))\b"
        r"|\b(?:than before|in (?:both|either) cases?|(?:the|our) previous (?:experiment|example|step)s?"
        r"|the authors|since then|they (?:found|showed|show|propose|use)d?|(?:to|for|of|with|in|by) that (?:challenge|purpose|end|reason|case))\b|, (?:too|either)\."
    ),
    "points into the paper": (
        rf"{POINTER}|(?i:\b(?:figures?|figs?|subsections?|appendix|supplementa\w+|footnote|eqn?s?"
        r"|(?:this|the|next|previous|last) (?:\w+ )?(?:sections?|table|equations?|plots?|chapter)"
        r"|(?:theorem|lemma|corollary|proposition|definition|step|line|column|row|rule|case|panel"
        r"|experiment|problem|assumption|condition|example|property)s? \(?\d+|as follows|the following"
        r"|(?:above|below)(?! (?:\d|the\b|a\b|chance))|(?:described|mentioned|discussed|shown|defined)"
        r" (?:earlier|before|previously|later|next)|(?:top|bottom|left|right|first|second|last)"
        r" (?:row|column|panel)s?|(?:red|blue|green|dashed|solid|dotted) (?:line|curve|bar|box)\w*"
        r"|refer the reader|see|in (?:bold|red|blue|green)|[xy]-ax[ie]s|(?:is|are) (?:shown|plotted)(?! to)"
        r"|in what follows|in the introduction|available online)\b)|\((?:\d{1,2}(?:\.\d)?|[a-h]|left|right|top|bottom)\)"
    ),
    "cites": r"[\[\]]|\bet\.? al\b|\((?:19|20)\d\d[a-z]?[,;)]|[A-Z]\w+,? (?:19|20)\d\d[a-z]?[;)]",
    "holds symbols": (
        r"[=<>{}|\\^_~∗†‡§¶•←-⏿■-➿\u0300-\u036f\ue000-\uf8ff\ufffd\U0001d400-\U0001d7ff]"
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
_STATISTIC = re.compile(r"\b(?:[pPnNr]|HR|OR|CI) ?[<=>≤≥] ?(?=[−-]?\.?\d)")
_DEMONSTRATIVE = re.compile(
    rf"(?i)\b(?:this\b(?! {_OWN_WORK})|these\b|such\b(?! as| that))(.{{0,30}})"
)
_PATTERNS = {fault: re.compile(pattern) for fault, pattern in _FAULTS.items()}


def fault_of(text: str) -> str | None:
    """Why the text cannot be a bullet, or None when it can."""
    words = len(text.split())
    if words < MIN_WORDS:
        return "is too short"
    if words > MAX_WORDS:
        return "is too long"
    if text.count("(") != text.count(")") or text.count("“") != text.count("”"):
        return "is not a whole sentence"
    if _points_back(text):
        return "refers back"
    text = _STATISTIC.sub("0", text)
    return next((fault for fault, pattern in _PATTERNS.items() if pattern.search(text)), None)


def _points_back(text: str) -> bool:
    """A phrase like "these errors" stands alone only where the sentence itself has named the errors."""
    return any(
        not any(
            re.search(rf"(?i)\b{word}\b", text[: found.start()])
            for word in re.findall(r"\w{4,}", found[1])[:2]
        )
        for found in _DEMONSTRATIVE.finditer(text)
    )
