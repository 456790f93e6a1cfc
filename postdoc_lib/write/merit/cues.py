"""Wording that tells what a sentence does in a paper."""

import re
from collections.abc import Mapping

from postdoc_lib.write.languages import rules_of


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})(?!\w)", re.IGNORECASE)


OWN_WORK = _any_of(
    r"we(?! (?:can|must|may|would|often|know|all|need|still|cannot|are (?:often|able))\b)"
    r"|our (?!(?:daily|everyday|understanding|knowledge|society|lives|ability)\b)\w+"
    r"|(?:this|the present|the current) (?:paper|work|study|article|project|research)"
    r"|the proposed|(?:is|are) (?:proposed|presented|introduced)|here,? (?:we|i)"
)
CONTRIBUTION = _any_of(
    r"(?:we|paper|work|study|article|i) (?:\w+ ){0,2}(?:propos|present|introduc|develop|describ"
    r"|formulat|design|aim|investigat|address|treat|extend)\w*|(?:key|main|central|basic) (?:idea"
    r"|insight|contribution|observation)|our (?:goal|aim|contributions?)|(?:aim|goal|purpose"
    r"|objective) of (?:this|our|the present)|(?:is|are) (?:proposed|presented|introduced)"
)
PROBLEM = _any_of(
    r"however|challeng\w+|difficult\w*|hard|problems?|limit\w+|lacks?|fails?|expensive"
    r"|costly|cannot"
    r"|remains?|unknown|unclear|little|few|suffers?|important|crucial|fundamental|essential|risk"
    r"|yet|unfortunately|existing|traditional\w*|conventional|requires?|needs?|infeasible"
)
FINDING = _any_of(
    r"outperform\w*|improv(?:es?|ed|ements?)|achiev(?:es?|ed)|(?:better|worse|faster|slower|higher"
    r"|lower|greater|larger|smaller|fewer|(?:more|less) \w+)(?: \S+){0,5} than|significant(?:ly)?"
    r"|superior|best|highest|lowest|state.of.the.art|(?:we|results?|experiments?|findings"
    r"|analys[ie]s"
    r"|evaluations?) (?:\w+ ){0,2}(?:show|demonstrat|f[io]u?nd|observ|indicat|suggest|reveal"
    r"|confirm|prove)\w*|reduc(?:es|ed|tion)|increase[sd]|decrease[sd]|cuts|lowers|gains?|boosts?"
    r"|speed-?ups?|comparable|competitive|(?:was|were) (?:not )?(?:found|observed|associated"
    r"|correlated|detected)|advantage|as \w+ as|perform(?:s|ed)? (?:\w+ )?(?:well|better|poorly)"
)
QUANTITY = re.compile(
    r"(?<![A-Za-z\d_.,/–-])(?:\d[\d,]*(?:\.\d+)?%?\s?(?:[–-]|to|±)\s?)?\d[\d,]*(?:\.\d+)?"
    r"(?:\s?%|\s?percent(?:age points?)?|[×x](?![\w]| ?\d)|[- ]?(?:fold|times)\b| ?(?:dB|fps|ms)\b"
    r"| ?(?:Prozent(?:punkte)?\b|veces\b|个百分点|倍))"
    r"|\b(?:an|one|two|three|four|several) orders? of magnitude"
)
MEASUREMENT = re.compile(
    rf"{QUANTITY.pattern}|(?<![\w.,/–-])\d[\d,]*(?:\.\d+)? (?:(?:milli)?seconds|minutes|hours)\b"
    r"|\ba factor of (?:\d+(?:\.\d+)?|two|three|four|ten)\b"
)
SETUP = _any_of(
    r"we (?:\w+ )?(?:use|evaluat|compar|test|train|report|collect|conduct|perform|r[ua]n|split"
    r"|select|sample|measure|follow|simulat|implement|set|appl|consider|chose|choose)\w*"
    r"|(?:data ?sets?|database|corpus|benchmark)(?: \S+){0,3} (?:contains?|consists?|has|comprises"
    r"|includes?)|(?:is|are|was|were) (?:\w+ly )?(?:used|recruited|collected|split|trained"
    r"|evaluated|selected|scored|measured|averaged|conducted|performed)"
)
# How an abstract without "we" reports its own work.
DONE = _any_of(r"(?:was|were) (?:\w+ly )?\w+ed|showed|revealed|participated")
EVIDENCE = _any_of(
    r"our|results?|experiment\w*"
    r"|we (?:\w+ )?(?:show|demonstrate|f(?:i|ou)nd|achieve|obtain|prove)\w*"
)
EARLIER = _any_of(r"we (?:have|had|previously|recently)|our (?:previous|earlier|prior|recent)")
PROCEDURE = _any_of(
    r"(?:is|are|was|were) (?:\w+ly )?(?:examined|asked|chosen|used|collected|compared|conducted"
    r"|exploited|computed|measured|evaluated|tested)|we (?:use|update|set|plan|let|train)d?"
)
NAMES_A_TOPIC = _any_of(
    r"(?:we|paper|work|study|article|review) (?:\w+ )?(?:consider|stud(?:y|ie)|investigat|examin"
    r"|explor|address|discuss|review|describ|focus|summari[sz]|analy[sz]|assess|aim)\w*"
    r"|(?:aim|goal|purpose|objective) of|(?:show|demonstrate|confirm|verify|validate)s? the"
    r" (?:\w+ and )?(?:effectiveness|efficiency|efficacy|benefits|superiority|advantages)"
)
FUTURE = _any_of(r"future|we plan|we (?:will|would like|hope|intend)|further (?:work|research)")
NO_RESULT_OF_OURS = _any_of(
    r"will|it is possible to|(?:some|several|other|previous|earlier|prior|many|recent) studies"
)

# Each of these makes a true sentence a poorer bullet.
ANNOUNCES = _any_of(
    r"we (?:will |briefly |now |first |then |also |next )*(?:discuss|review|explain|detail"
    r"|summari[sz]e|outline|turn|illustrate"
    r"|(?:present|report|show|provide|give|describe) (?:\w+ ){0,3}"
    r"(?:results|details|examples|experiments|overview|comparisons?))|(?:is|are) (?:shown|given"
    r"|listed|discussed|described|reported|summari[sz]ed|provided|illustrated|displayed|plotted)"
    r"|in (?:more )?detail|details|contributions? (?:\w+ ){0,4}(?:are|is) \w+-?fold"
    r"|(?:there (?:are|is)|has|have) (?:two|three|four|several|many|a few|a number of)"
)
LEANS_ON_CONTEXT = _any_of(
    r"this(?! (?:paper|work|study|article))|these|those(?! (?:of|that|who|with|in|from))"
    r"|such(?! (?:as|that))|also|again|then|here|now|further|another|additional|latter|the same"
    r"|respectively|still|instead(?! of)|corresponding|therefore|thus|hence|second|third"
    r"|the (?:two|three|four|other|resulting|remaining)|both (?:methods|cases|models|approaches)"
)
HOUSEKEEPING = _any_of(
    r"software|version|matlab|spss|purchased|toolbox|for (?:simplicity|convenience|brevity|clarity)"
    r"|without loss|notation|ghz|we (?:set|refer|call|write)|(?:is|are|was|were) set to|proof"
    r"|available (?:at|from|online|on)|recall that|inc|ltd|usa"
)
OTHERS_WORK = re.compile(r"\bet al\b|\b(?:[Ii]n|by|of) \[\d|^\[\d|\b[Tt]he authors\b|\bThey\b")

# Words that are never part of a term.
_FUNCTION_WORDS = """
a able about above achieve achieves across after against all allow allows also although always
among an and another any are as at avoid based be because been before being best better between
both but by called can certain come compute consider could current did different do does during each
either even every existing find first for from further general give given gives good had has have
hence here higher how however if improve improves in include includes including instead into is it
its learn less like lower make makes many may more most much must need new no non nor not novel
now number obtain of often on one only or other our over paper particular per perform present
previous propose proposed provide provides rather recent recently reduce regarding require
requires respect result results same second set several should show shown shows significant
significantly simple since so some specific still study such take takes than that the their them
then there therefore these they this those three through thus to two under us use used uses using
various very via was we well were what when where whether which while who whose will with within
without work would yet
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


_ENGLISH = {
    "own work": OWN_WORK,
    "contribution": CONTRIBUTION,
    "problem": PROBLEM,
    "finding": FINDING,
    "setup": SETUP,
    "future": FUTURE,
    "announces": ANNOUNCES,
    "leans": LEANS_ON_CONTEXT,
    "housekeeping": HOUSEKEEPING,
}


def cues_of(language: str) -> Mapping[str, re.Pattern[str]]:
    """The cues that every language has, by name."""
    return {**(_ENGLISH if language == "en" else rules_of(language).cues), "quantity": QUANTITY}


def function_words(language: str) -> frozenset[str]:
    return FUNCTION_WORDS if language == "en" else rules_of(language).function_words
