"""The part a section plays in a paper's story, as its heading tells it."""

import re
from enum import StrEnum


class Role(StrEnum):
    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    RELATED_WORK = "related work"
    METHOD = "method"
    SETUP = "setup"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CONCLUSION = "conclusion"
    BACK_MATTER = "back matter"


# The first match wins, so "Results and discussion" is results.
_HEADING_PATTERNS = {
    Role.ABSTRACT: r"^(abstract|executive summary|author summary)$",
    Role.BACK_MATTER: (
        r"acknowledge?ment|^references?$|bibliograph|^literature cited|^appendi|^supplement"
        r"|^supporting information|^funding|(competing|conflicts? of|declarations? of) interest"
        r"|^authors?.{0,2} (contribution|information|detail)|^credit author|^declarations?$"
        r"|^disclosures?\b|^ethic(s|al) (statement|approval|consideration|declaration)|^ethics$"
        r"|(data|code) availability|^availability of|^abbreviations|^consent\b|^key ?words"
        r"|^(broader )?impacts? statement|^broader impact|checklist|^publisher.s note|^proofs? of"
        r"|^reproducibility statement|^additional information|^notes$|^(table of )?contents$"
    ),
    Role.INTRODUCTION: r"^introduction|^motivation|^background and motivation",
    Role.RELATED_WORK: (
        r"\b(related|previous|prior|earlier|existing) (work|research|stud|literature|approach)"
        r"|literature review|^state.of.the.art|^background$|^preliminar(y|ies)$"
    ),
    Role.CONCLUSION: r"\bconclu|^summary( and|$)|\bfuture (work|direction|research)|^outlook",
    Role.SETUP: (
        r"\bset-? ?ups?\b|^implementation details|^data ?sets?\b|^data$|^participants|^baselines?$"
        r"|^(experiment(al|s)?|evaluation) (setting|design|detail|protocol|procedure|metric|method)"
    ),
    Role.RESULTS: r"\b(results?|experiments?|evaluations?|findings|ablations?|empirical)\b",
    Role.DISCUSSION: r"\bdiscussions?\b|\blimitations?\b",
}


def heading_role(heading: str) -> Role | None:
    """The role that a heading names, or None when it names only a topic."""
    lowered = heading.lower().strip(" .:")
    matches = (role for role, pattern in _HEADING_PATTERNS.items() if re.search(pattern, lowered))
    return next(matches, None)
