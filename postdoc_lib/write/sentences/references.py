"""How a paper points at its own parts and at other papers."""

import re

_NUMBER = (
    r"(?:[A-Z]?\.?\d+(?:\.\d+)*[a-zA-Z]?|[IVX]+|(?<=\. )[A-H]|\(\d+\))"
    r"(?:\s?\([a-zA-Z](?:[,–-]\s?[a-z])*\))?"
)
_PART = (
    r"(?i:(?:supplementary |suppl?\. |online )?(?:figures?|figs?\.?|tables?|tabs?\.|sections?"
    r"|sect?s?\.|§|equations?|eqn?s?\.?|appendix|app\.|algorithm|alg\.|chapter|additional file))"
)
POINTER = rf"(?<!\w){_PART}\s?{_NUMBER}(?:(?:,| and| &|\s?[–-])\s?(?:{_PART}\s?)?{_NUMBER})*(?!\w)"
"""A reference to another part of the paper: "Figs. 2 and 3(a)"."""

_YEAR = r"(?:19|20)\d\d[a-z]?"
_BRACKETED = r"\[(?:\d{1,3}|[A-Z][A-Za-zäöü+]{1,6}\d\d[a-z]?)(?:\s?[,，;–−-]\s?[\w+]{1,9})*\]"
_AUTHOR_YEAR = (
    rf"[(\[][^()\[\]]*?[A-ZÀ-Þ][\w’'.-]+(?: et al\.?)?,? {_YEAR}(?:[,;:][^()\[\]]*)?[)\]]"
)
_CITATION = rf"(?:{_BRACKETED}|{_AUTHOR_YEAR})"
_CITATIONS = re.compile(rf"\s*{_CITATION}(?:\s?[,–-]?\s?{_CITATION})*")
# After these words a citation is a noun ("as in [3]"), and the sentence cannot lose it.
_NEEDS_A_NOUN = re.compile(
    r"(?i)(?:^|[,;:(]|\b(?:in|of|by|from|to|with|on|see|and|or|as|like|than|unlike|following|using"
    r"|follow|use|extend|while|whereas|that|for|between|over|including|outperforms?|refs?\.?"
    r"|references?|e\.g\.|al\.|to the|although|since|but|against|is|are|adopt|upon"
    r"|when|where|after|at|per|via|under|into|the|both|recently|namely)"
    r"|(?:^|, )(?:works?|papers?|studies)|\b(?:von|aus|nach|bei|laut|en|de|por|según)|文献)$"
)


def cites(text: str) -> bool:
    return bool(_CITATIONS.search(text))


def without_citations(text: str) -> str:
    def replace(found: re.Match[str]) -> str:
        is_noun = _NEEDS_A_NOUN.search(text[max(0, found.start() - 20) : found.start()])
        is_interval = re.match(r"\s*\[0\s?,", found[0])
        holds_a_result = re.search(r"[%=<>]|\d\.\d", found[0])
        return found[0] if is_noun or is_interval or holds_a_result else ""

    return _CITATIONS.sub(replace, text)
