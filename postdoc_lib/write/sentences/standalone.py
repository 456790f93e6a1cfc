"""Tell whether a sentence can be read on its own, away from its paper."""

import re

from postdoc_lib.write.languages import length_of, rules_of
from postdoc_lib.write.sentences.references import POINTER

MIN_WORDS, MAX_WORDS = 7, 40

_THE_PAPER = (
    r"(?:(?:present|current|short|pilot|comprehensive|systematic|cohort|\w+spective) ){0,2}"
    r"(?:paper|work|study|article|research|project|thesis|report|review|survey)\b"
)
_BROKEN = (
    r"^[^A-Z0-9“\"‘](?![\w-]*[A-Z])|^\(|[^.?”\"]$",
    # Cut at an abbreviation, or two sentences in one.
    r"\b(?:e\.g|i\.e|al|vs|cf|Figs?|Eqn?|Sec|a\.k\.a|w\.r\.t|resp)\.$|\s\w\.$|\.\.",
    r"[.a-z]\.\d{0,2} ?[A-Z][a-z]* [a-z]",
    # A word split or doubled, or a hole where a citation stood.
    r"[a-z]- [a-z](?!nd |r |o )|\b(?P<word>[a-z]{2,}) (?P=word)\b",
    r"\b(?:to|the|an?|of|by|than|and|or|from)[,.](?:\s|$)|[:;,(] ?[,.)]|\b(?:in|with|on), which",
    # No main clause, or no subject.
    r"^(?:Since|Because|Although|Though|While|Whereas|Given|If|When|Unless)\b[^,]*$",
    r"^(?:Is|Are|Has|Was|Will|Can|Whether|Contains|Gives|Supports|Set|Use|Compute)\b.*\.$",
    r"^\w+ing (?:an?|the) (?!.*(?:,|\b(?:is|are|was|can|has|may|will|\w+s (?:an?|the|to))\b))",
    # A footnote number or a heading stuck to its front.
    r"^\d\d? [A-Z][a-z]* |[a-z] (?:We|Our|The|This|In this) [a-z]",
    r"^[^:]* [A-Z]\w+ [A-Z]\w+: [A-Z]",
)
_REFERS_BACK = (
    rf"^This (?!{_THE_PAPER})|^(?:That|These|Those|They|Their|Them|Its|He|She|His|Her|Such)\b",
    r"^It (?!is (?:\w+ ){1,3}(?:to|that)\b|(?:has been|was) \w+ that\b)",
    r"^It is (?:\w+ ){0,2}(?:similar|related|equal|equivalent|close|due|applied|used|able) to\b",
    r"^(?:Both(?! \w+(?: \w+)? and )|Each of|Another|Others?|Either|Neither|One (?:such|is))\b",
    r"^(?:Otherwise|Here|There(?:after|by|fore)|Then|Thus|Hence|However|Also|Again|Instead)\b",
    r"^(?:Rather|So|And|But|Or|Yet|Now|Next|Later|Which|Whereas|Similar(?:ly)?|Alternatively)\b",
    r"^(?:Subsequently|Afterwards?|After that|Together|Equivalently|Namely|Moreover)\b",
    r"^(?:For (?:example|instance)|As (?:an(?:other)? \w+|with|in|before|such)|If (?:so|not))\b",
    r"^In (?:turn|addition|contrast|particular|both|(?:either|other|each|that) cases?)\b",
    r"^(?:The|A|Our) (?:first|second|third|fourth|last|final|other|next|rest|remaining|reason)\b",
    r"^(?:The|A) (?:same|two|three|resulting|(?:only )?difference|idea|similar|advantage)\b",
    r"^(?:Beyond|Besides|Apart from|At (?:an?|the) \w+(?:er|est) level)",
    r"^(?:According to that|The (?:lemma|theorem|proposition|corollary|proof)|[A-Z]+\d+:)",
    r"^(?:In all cases|To \w+ the (?:task|goal),)",
    r"^[^,;]*\b(?:again|(?<!one )another|each (?:technique|method|approach|one))\b",
    r"^(?:We|Our \w+) (?:(?!\w+s\b)\w+ ){1,3}(?:it|its|their|them)\b|\bthe \w+ presented\b",
    r"^We (?:\w+ ){1,2}the (?:algorithm|method|model|approach|idea|analysis) (?:to|by|with)\b",
    r"^(?:In the (?:first|second|last|next|final) (?:step|stage)|The (?:\w+ ){1,2}one)\b",
    r"\b(?:all|the|both) (?:(?:two|three|four) \w+s|(?<=both )(?:data ?sets|problems|tasks))[.,]?"
    r"(?: (?![A-Z(]|of )|$)",
    # A pronoun too early in the sentence to have its noun there.
    r"^(?:\S+ ){0,3}(?:it(?! (?:appears|seems) that)|them|they|their|its|those|theirs)\b",
    r"^[^,]*, (?:it is|they) (?!\w+ (?:to|that))|^(?:\S+ ){1,4}that (?:it|they|their|its)\b",
    r"(?i:\b(?:the (?:former|latter|authors)|aforementioned|above-?mentioned|do(?:ing)? so)\b)",
    r"\b(?:the other (?:two|three)|than before|since then|in (?:both|either|the other) cases?)\b",
    r"\b(?:the|our) previous (?:experiment|example|step|data|case|one)",
    r"\bthan the lat+er\b|\bthat both (?:algorithms|methods|approaches)\b|^Definition:",
    r"\bthey (?:found|showed|propose)",
    r"\b(?:to|for|of|with|in|by) that (?:challenge|purpose|end|reason|case)\b|, (?:too|either)\.",
)
_POINTS_INTO_THE_PAPER = (
    POINTER,
    r"(?i:\b(?:figures?|figs?|subsections?|appendix|supplementa\w+|footnote|eqn?s?|see)\b)",
    r"(?i:\b(?:this|the|next|previous|last) (?:\w+ )?(?:section|table|equation|plot|chapter)s?\b)",
    r"(?i:\b(?:theorem|lemma|corollary|proposition|definition|assumption|property)s? \(?\d)",
    r"(?i:\b(?:step|line|column|row|rule|case|panel|experiment|problem|condition|example)s? \(?\d)",
    r"(?i:\b(?:as follows|the following|in what follows|in the introduction|refer the reader)\b)",
    r"\b(?:above|below)\b(?! (?:\d|the\b|a\b|chance))",
    r"\b(?:described|mentioned|discussed|shown|defined) (?:earlier|before|previously|later|next)\b",
    # Talk of a figure's parts.
    r"\b(?:top|bottom|left|right|first|second|last) (?:row|column|panel)s?\b|\b[xy]-ax[ie]s",
    r"\b(?:red|blue|green|dashed|solid|dotted) (?:line|curve|bar|box)|\bin (?:bold|red|blue)\b",
    r"\b(?:is|are) (?:shown|plotted)(?! to)|\((?:\d\d?(?:\.\d)?|[a-h]|left|right|top|bottom)\)",
)
_CITES = (r"[\[\]]|\bet\.? al\b|\((?:19|20)\d\d[a-z]?[,;)]|[A-Z]\w+,? (?:19|20)\d\d[a-z]?[;)]",)
_HOLDS_SYMBOLS = (
    r"[=<>{}|\\^_~∗†‡§¶•←-⏿■-➿\u0300-\u036f\ue000-\uf8ff\ufffd\U0001d400-\U0001d7ff]",
    r"[\u2e80-\ud7af]",  # In an English paper, these are a font's wrong names for its symbols.
    r"\d:\d+ ?(?:%|percent)",  # Some maths fonts name their decimal point a colon.
    # A letter on its own, or a function of one.
    r"(?<![\w-])[Α-ω](?![\w-])|(?<![\w’'/.&-])(?<!\d )[b-z](?![\w’'/.&-])",
    r"\w\(\w{1,2}[,)](?<!\(s\))",
    r"^(?:Let|Suppose|Assume|Consider|Define|Denote|Proof)\b|\bdenot(?:e|es|ed|ing)\b",
)
_BOILERPLATE = (
    r"(?i)https?:|www\.|@|©|\b(?:copyright|permission to|licen[sc]e|available online|we thank)",
    r"\b(?:grateful|funded by|grant (?:no|number)|(?:work|research) (?:was|is) (?:\w+ )?supported)",
    r"\b(?:informed consent|ethics? (?:committee|approval|board)|review board)",
    r"\b(?:paper|article) is (?:organi[sz]ed|structured)|\b(?:rest|remainder) of th\w+ paper",
    r"\b\d ?GHz (?:\S+ ){0,4}(?:processor|cpu|machine|core)|\d ?[GM]B (?:of )?(?:\w+ )?RAM\b",
    r"\bspace (?:limit|constraint)|\black of space|\bbeyond the scope",
    r"\bwe (?:conclude (?:with|by|in|the)|(?:begin|start) (?:by|with))\b",
    r"\bwe will (?:\w+ )?(?:describe|discuss|present|introduce|explain|review)\b",
    r"\bresults will\b|^before (?:stat|present|describ)ing|^we [^.]*, followed by\b",
)
# A topic named, and nothing said about it. A list after a colon or in brackets does say it.
_SAYS_NOTHING = (
    r"(?i)\b(?:a (?:number|series) of|several|various|many|some|a few|two|three|four) (?:\w+ ){0,2}"
    r"(?:reasons|challenges|types|settings|ways|issues|aspects|directions|limitations|advantages"
    r"|parts|steps|observations|insights|contributions|questions|factors|ax[ie]s)"
    r"\b(?![^.]*[:(])",
    r"^(?:many|several|numerous|various) (?:\w+ ){0,3}(?:have|has) (?:\w+ )?been (?!.*(?:yet|but))",
    r"^we (?:\w+ and )?(?:present|propose|analy[sz]e|describe|discuss|consider)"
    r" (?:several|some|various|a number of)\b",
    r"^we (?:describe|discuss|review|explain) (?:our|the|how)\b|^we report in\b|\bin progress\b",
    r"^we (?:\w+ ){1,4}in (?:more )?detail|\bcarefully evaluated|\bseries of experiments\b",
    r"\bpromising (?:results|directions)",
    r"\b(?:important|active|popular) (?:research )?(?:topic|area)",
    r"\b(?:was|were|is|are) (?:discussed|studied|explored)\.|\bhow can we\b|\bwere asked to\b",
    r"\bwe are (?:now )?ready to\b|^(?:much|considerable|a lot of) (?:work|research)\b",
    r"^we (?:present|conduct|perform)\w* an? (?:\w+ ){0,2}(?:study|evaluation) of\b",
    r"\bare performed\.",
    r"\bhave been proposed in the past|\bthere has been (?:\w+ )?(?:research|work|interest)\b",
)
_FAULTS = {
    fault: re.compile("|".join(patterns))
    for fault, patterns in {
        "is not a whole sentence": _BROKEN,
        "refers back": _REFERS_BACK,
        "points into the paper": _POINTS_INTO_THE_PAPER,
        "cites": _CITES,
        "holds symbols": _HOLDS_SYMBOLS,
        "is boilerplate": _BOILERPLATE,
        "says nothing": _SAYS_NOTHING,
    }.items()
}
_IN_ANY_LANGUAGE = {
    "is not a whole sentence": re.compile(r"^[a-zß-ÿ,;:()]|[^.?”“\"。？！।]$|\.\.|[:;,(] ?[,.)]"),
    "cites": re.compile(_CITES[0]),
    "holds symbols": re.compile(_HOLDS_SYMBOLS[0]),
    "is boilerplate": re.compile(r"https?:|www\.|@|©"),
}
_STATISTIC = re.compile(r"\b(?:[pPnNrMdtF]|HR|OR|CI|SD|SE|[Mm]ean) ?[<=>≤≥] ?(?=[−-]?\.?\d)")
_DEMONSTRATIVE = re.compile(
    rf"(?i)\b(?:this\b(?! {_THE_PAPER})|these\b|such\b(?! as| that))(.{{0,30}})"
)


def fault_of(
    text: str, language: str = "en", follows_its_context: bool = False, most: int = MAX_WORDS
) -> str | None:
    """Why the text cannot be a bullet, or None when it can."""
    words = length_of(text, language)
    if words < MIN_WORDS:
        return "is too short"
    if words > most:
        return "is too long"
    if text.count("(") != text.count(")") or sum(map(text.count, "„“”")) % 2:
        return "is not a whole sentence"
    if language == "en" and not follows_its_context and _points_back(text):
        return "refers back"
    text = _STATISTIC.sub("0", text)
    rules = list(_FAULTS.items())
    if language != "en":
        rules = [*_IN_ANY_LANGUAGE.items(), *rules_of(language).faults.items()]
    found = (fault for fault, pattern in rules if pattern.search(text))
    return next((one for one in found if not follows_its_context or one != "refers back"), None)


def _points_back(text: str) -> bool:
    """A phrase like "these errors" stands alone only where the sentence has named the errors."""
    return any(
        not any(
            re.search(rf"(?i)\b{word}\b", text[: found.start()])
            for word in re.findall(
                r"(?<!\S)\w{4,}", re.split(r" (?:is|was|are|can)\b", found[1])[0]
            )[:2]
        )
        for found in _DEMONSTRATIVE.finditer(text)
    )
