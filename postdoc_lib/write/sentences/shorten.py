"""Shorten a sentence by deletions that keep its meaning. No word is ever added or changed."""

import re
from collections.abc import Mapping

from postdoc_lib.model.words import count_words
from postdoc_lib.write.languages import rules_of
from postdoc_lib.write.sentences.references import POINTER, without_citations

COMFORTABLE_WORDS = 25

_SHOWN = (
    r"(?:(?:can be |is |are |we )?(?:clearly |also )?(?:shown|seen|illustrated|depicted|described"
    r"|presented|reported|summari[sz]ed|discussed|explained|detailed|demonstrated|observed|listed"
    r"|indicated|mentioned|noted|defined|outlined|stated|evident|(?:can |will )?(?:see|show)))"
)
_ELSEWHERE = rf"(?:(?:in|by|from) {POINTER}|above|below|earlier|before|previously)"
_SHOWS = r"(?:also |clearly )?(?:shows?|demonstrates?|illustrates?|reveals?|confirms?)"
_AS_SHOWN = rf"[Aa]s (?:{_SHOWN} {_ELSEWHERE}|previously {_SHOWN}|{POINTER} {_SHOWS})"
_THIS_PAPER = r"(?:this|the present|the current|our) (?:paper|work|article|study|section|report)"

_OPENERS = re.compile(
    r"^(?:(?:however|moreover|furthermore|further|in addition|additionally|also|thus|therefore"
    r"|hence|consequently|as a (?:result|consequence)|finally|lastly|first(?:ly)?|second(?:ly)?"
    r"|third(?:ly)?|next|then|specifically|more (?:specifically|precisely|importantly|concretely)"
    r"|in particular|in fact|indeed|nevertheless|nonetheless|in contrast|by contrast|conversely"
    r"|on the (?:other hand|contrary|one hand)|instead|similarly|likewise|mean-?while|besides"
    r"|interestingly|importantly|most importantly|notably|surprisingly|remarkably|unfortunately"
    r"|fortunately|clearly|obviously|of course|in (?:summary|conclusion|short|other words|brief)"
    r"|to (?:summari[sz]e|conclude|sum up|this end)|that is|accordingly|as expected|yet|still"
    r"|overall|in total|fourth|fifth|last|first of all|in comparison|put differently|even so"
    r"|even further|last but not least|what is more|as a (?:first|second|final) step"
    r"|in our contribution|on the other (?:end|side)|in our context|precisely"
    r"|to do (?:so|this|that)|in doing so|for (?:this|that) (?:purpose|reason)|because of this"
    r"|to (?:address|overcome|solve|tackle|deal with|achieve|alleviate|handle|answer|fill|remedy"
    r"|resolve|mitigate|accomplish|meet|bridge) (?:this|these|that|such|the above\S*)(?: \w+){0,2}"
    r"|(?:based on|(?:motivated|inspired|encouraged) by|building on|in light of)"
    r" (?:this|these|our(?= findings| results))(?: \w+)?"
    rf"|so|but|as such|at the same time|in {_THIS_PAPER}|(?:from|in) {POINTER}(?=, we|, our|, it)"
    rf"|{_AS_SHOWN}|as (?:can be|we can) see?n?),\s"
    r"|(?:thus(?! far)|therefore|hence|moreover|furthermore|but|yet|and|finally"
    r"|then(?= we)"
    r"|here,?(?= we (?:show|present|propose|report|introduce|demonstrate|develop|investigate))"
    rf"|in (?:{_THIS_PAPER}|our contribution)(?= we)"
    rf"|(?:from|in) {POINTER}(?= we| it)|{_AS_SHOWN})\s"
    r"|(?:(?:we |also |please )?(?:note|notice)|recall|observe"
    r"|(?:we|one) can (?:also )?(?:see|observe)"
    r"|we (?:see|observe)(?= that (?:our|the proposed))"
    r"|it is (?:also )?(?:worth (?:noting|mentioning)|(?:important|interesting) to note|clear)"
    r"|it (?:should|can|must) (?:also )?be (?:noted|seen|observed)"
    rf"|(?:the results in )?{POINTER} {_SHOWS}),? that,?\s(?!.*\b(?:and|but) that\b)"
    r"|\(?(?:\d|[a-d]|[ivx]{1,3})\)\s)",
    re.IGNORECASE,
)
_ASIDES = re.compile(
    rf"\s*[(\[](?:(?:see(?: also)?|[Ss]ee|cf\.?|e\.g\.,?|in|(?:as )?{_SHOWN} in),? )?{POINTER}"
    r"(?:,? (?:left|right|top|bottom|middle|for \w+(?: \w+)?))*[)\]]"
    r"|\s*\((?:see|cf\.) [^()]*\)"
    rf"|,\s{_AS_SHOWN},(?=\s(?:is|are|was|were|has|have|can)\b)|(?<![:;]),?\s{_AS_SHOWN}(?=[.,;])"
    rf"|[,;]\ssee {POINTER}(?=\.$)|,\s{_SHOWN} in {POINTER},"
    rf"|(?<=esults)\s(?:(?:as )?{_SHOWN} )?in {POINTER}"
    r"(?= (?:show|demonstr|indicat|suggest|confirm))"
    r"|,\s(?:however|therefore|moreover|furthermore|on the other hand|(?:in|by) contrast|in fact),"
    r"(?<![;:]\s)"
    r"|(?<=\b[Ww]e)\s(?:also|therefore|thus|further|then|now|first|next|finally|additionally"
    r"|subsequently|instead)(?=\s)"
    r"|(?<=\w)(?<!\band)(?<!\bbut)\s(?:therefore|thus(?! far)|hence)(?=\s)"
    r"|\s[Ii]n order(?= to )|\sin this (?:paper|work|article)(?=\.$)"
)
# In a first clause, "also" can only point back to an earlier sentence.
_ALSO = re.compile(r"^((?:(?!\b(?:and|but|while|only|which)\b)[^,;:])*?) also(?= )")
_EXAMPLE = re.compile(
    r"\s*\((?:e\.g\.|i\.e\.|for example|such as|including|a\.k\.a)[^()]*\)"
    r"|,\s(?:such as|including)\s[^,()]+,(?=\s(?:is|are|was|were|has|have|can|may)\b)"
)
# Only frames that assert: "results suggest that" is a hedge.
_REPORTING_FRAME = re.compile(
    r"(?i)^(?:we|(?:(?:our|the|experimental|empirical|extensive) )*(?:results|experiments))"
    r" (?:show(?:ed)?|demonstrated?|f(?:i|ou)nd) that,? "
    r"(?!.*(?:, and |\b(?:and|but) (?:that|provide|give|pro(?:pos|v)e|present|derive|show)\b))"
)
# Clauses that add to a finished statement, and do not narrow it.
_TAILS = re.compile(
    r";\s|,\s(?:which (?:is|are|in turn|\w+s)|thereby|thus|making|allowing|enabling|leading to"
    r"|resulting in|suggesting|indicating|demonstrating|highlighting|i\.e\.,?|e\.g\.,?"
    r"|where|since|because|including|such as|so that|yielding|providing|offering"
    r"|and (?:we|thus|hence|therefore|this|it|then|use))\s"
)
_NEW_CLAIM = re.compile(r"(?:;|,? and) (?=(?:we|our \w+|experiments) (?:show|demonstrate|find))")
_PROTECTED = re.compile(
    r"(?i)\d|n[’']t\b|\b(?:no|not|never|none|neither|nor|without|cannot|only|except|unless|if|when"
    r"|whenever|provided|assuming|given|but|although|though|however|whereas|while|until|despite|may"
    r"|might|could|would|can|possibl[ey]|perhaps|probabl[ey]|(?:un)?likely|suggest\w*|appears?"
    r"|seems?|potential(?:ly)?|often|usually|sometimes|typically|approximately|about|almost|nearly"
    r"|rarely|hardly|one|two|three|four|five|six|seven|eight|nine|ten|half|twice|hundreds?"
    r"|thousands?|millions?)\b"
)
_LEADS_IN = re.compile(
    r"(?i)^(?:when|if|while|although|though|since|because|as|given|to|by|for|in|with|using|unlike"
    r"|despite|after|once|\w+ing|\w+ed)\b"
)


def shorten(text: str, language: str = "en") -> str:
    """Delete citations, pointers and linking words; from a long sentence, side remarks too."""
    if language != "en":
        return _shorten_by(rules_of(language).deletions, text)
    text = _ASIDES.sub("", without_citations(" ".join(text.split())))
    while opener := _OPENERS.match(text):
        text = text[opener.end() :]
    text = _ALSO.sub(r"\1", text)
    text = re.sub(r"(?i)^in order (?=to )", "", text)
    if _is_long(text):
        text = _EXAMPLE.sub(lambda found: found[0] if is_protected(found[0]) else "", text)
    if _is_long(text):
        text = _without_tail(text)
    if _is_long(text):
        text = _REPORTING_FRAME.sub("", text)
    return _tidied(text)


def _shorten_by(deletions: Mapping[str, re.Pattern[str]], text: str) -> str:
    text = deletions["asides"].sub("", without_citations(" ".join(text.split())))
    while (opener := deletions["openers"].match(text)) and opener.end():
        text = text[opener.end() :]
    tail = deletions["tails"].search(text)
    if tail and _is_long(text) and count_words(head := text[: tail.start()]) >= 10:
        is_a_list = re.search("[;；:：]", head) or head.count("(") != head.count(")")
        text = text if is_a_list else head + text[-1]
    return _tidied(text)


def last_claim(text: str) -> str:
    """A closing "and we show that ..." clause, where nothing before it qualifies it."""
    joint = _NEW_CLAIM.search(text)
    if joint is None or _LEADS_IN.match(text):
        return ""
    return "" if is_protected(without_citations(text[: joint.start()])) else text[joint.end() :]


def is_protected(text: str) -> bool:
    """Whether it holds a negation, hedge, condition or number, which must never be deleted."""
    return bool(_PROTECTED.search(text))


def _without_tail(text: str) -> str:
    for tail in reversed(list(_TAILS.finditer(text))):
        head, rest = text[: tail.start()], text[tail.end() :]
        last_phrase = head.rpartition(",")[2]
        unfinished = len(last_phrase.split()) < 4 or (_LEADS_IN.match(head) and "," not in head)
        # A second comma may close the clause, with the main verb still to come.
        interrupts = "," in rest and tail[0] != "; "
        in_a_list = (
            " first " in head
            or head.count(";")
            or ":" in head
            or head.count("(") != head.count(")")
        )
        if len(head.split()) >= 10 and not (
            unfinished or interrupts or in_a_list or is_protected(tail[0] + rest)
        ):
            return head + "."
    return text


def _is_long(text: str) -> bool:
    return count_words(text) > COMFORTABLE_WORDS


def _tidied(text: str) -> str:
    text = re.sub(r"\s+(?=[,.;:)](?:\s|$))", "", text).strip()
    text = re.sub(r"[,;]+(?=[,.](?:\s|$))", "", text)
    first = text.split(" ", 1)[0]
    # "mRNA" and "k-means" keep their case.
    return (
        text[0].upper() + text[1:]
        if re.fullmatch(r"(a|[a-zß-ÿ]{2}[a-zß-ÿ’'-]*),?", first)
        else text
    )
