"""Phrases by which English papers announce what a sentence is for."""

import re
from collections.abc import Sequence

import numpy as np

from postdoc_lib.select.arrays import Array

# Each is matched at the start of a word, in lower-case text whose lines begin with a space.
SENTENCE_CUES = {
    "problem": (
        r"challeng|difficult|problem|suffer|fails? to|lack|limit(?:ed|ation)|drawback|expensive"
        r"|unfortunately|remains? (?:un|an open|poorly)|little is known|cannot|bottleneck"
        r"|none\b|scarce"
    ),
    "contribution": (
        r"we (?:\w+ )?(?:propos|present|introduc|develop|describ|investigat|address"
        r"|stud|explor)"
        r"|(?:this|the present) (?:paper|work|study|article)|contribution|here,? we|novel\b"
        r"|our (?:goal|aim|objective)"
    ),
    "idea": (
        r"(?:key|main|basic|central|core) (?:idea|insight|observation)|intuition|instead of"
        r"|(?:our|the proposed) (?:\w+ )?(?:approach|method|model|algorithm|system|framework)"
    ),
    "result": (
        r"outperform|improve|achiev|significant|state.of.the.art|better than|faster than"
        r"|we (?:\w+ )?(?:show|found|find|demonstrat|observ|conclud)"
        r"|(?:results?|experiments?|findings) (?:\w+ )?(?:show|suggest|indicat|demonstrat|reveal)"
    ),
    "pointer": (
        r"(?:sections?|sec\.|appendix|chapter|eq\.|equation|theorem|lemma) +\w\b|see\b|as follows"
        r"|(?:this|next|previous|following|last) (?:sub)?section|organi[sz]ed|above\b|below\b"
    ),
    "leans back": (
        r"(?<=\n )(?:this(?! (?:paper|work|study|article))|these|those|it|they|such|there(?:fore)?"
        r"|thus|hence|then|here(?!,? we)|also|again|instead|otherwise|that|so|and|but|or"
        r"|(?:first|second|third|fourth)(?:ly)?(?=,))\b"
    ),
    "figure": r"(?:fig\.|figures?|tables?) ?\d",
    "citation": r"et al|(?:19|20)\d\d[a-z]?[);]|\[\d",
    "aside": r"for (?:example|instance)|note that|let\b|denot|where\b|respectively",
    "future": r"future|plan to|would like",
    "ours": r"we\b|our\b",
    "thanks": (
        r"(?:we|authors?) (?:\w+ ){0,4}(?:thank|acknowledge|grateful)|(?:funded|financed) by"
        r"|(?:work|research|study|project) (?:\w+ ){1,3}(?:supported|funded|sponsored)"
        r"|grant (?:no|number|agreement)|all rights reserved|copyright|creative commons"
        r"|permission to make|https?:|www\.|github\.com"
    ),
}
CAPTION_CUES = {
    "overview": (
        r"overview|overall (?:proce|struct|design|system)|architecture|framework|pipeline|schemat"
        r"|diagram|flow ?chart|workflow|illustrat"
    ),
    "example": r"example|sample|visuali[sz]|qualitative",
    "result": r"result|performance|accura|compar|scores?\b|evaluation|precision|error",
    "ours": r"our\b|proposed",
    "detail": (
        r"statistic|(?:hyper-?)?parameter|setting|notation|hardware|ablation|list of|number of"
    ),
}


def find_cues(cues: dict[str, str], texts: Sequence[str]) -> dict[str, Array]:
    """For each cue, which of the texts hold it."""
    lines = [f"\n {text.lower()}" for text in texts]
    ends = np.cumsum([len(line) for line in lines])
    joined = "".join(lines).replace("(", " ")
    found = {name: np.zeros(len(texts), np.float32) for name in cues}
    for name, pattern in cues.items():
        places = [match.start() for match in re.finditer(f" (?:{pattern})", joined)]
        found[name][ends.searchsorted(places, side="right")] = 1
    return found
