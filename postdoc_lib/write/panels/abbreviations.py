"""The abbreviations that a paper defines, so that a poster can spell out those it uses."""

import re

from postdoc_lib.model.document import Document
from postdoc_lib.write.merit.cues import FUNCTION_WORDS
from postdoc_lib.write.panels.captions import with_subscripts

_DEFINITION = re.compile(r"\(([A-Z][A-Za-z\d-]{0,7}[A-Z]|[a-z][A-Z]{2,6})s?[),;]")


def abbreviations(document: Document) -> dict[str, str]:
    """Every short form that the paper defines as "long form (LF)"."""
    found: dict[str, str] = {}
    texts = [one.text for one in document.sentences] + [one.caption for one in document.figures]
    for text in texts:
        for definition in _DEFINITION.finditer(text):
            short = definition[1]
            if long := _long_form(short, text[: definition.start()]):
                found.setdefault(short, with_subscripts(long))
    return found


def _long_form(short: str, before: str) -> str:
    """The fewest words that spell it out, after Schwartz and Hearst (2003)."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    words = re.split(r"[,;:()\[\]]", before)[-1].split()[-2 * len(letters) :]
    by_initials = r"[^\s-]*[\s-](?:(?:of|and|the|for|to|in|on|with)[\s-])*".join(letters) + r"\S*$"
    for pattern in (by_initials, ".*".join(letters)):
        for start in reversed(range(len(words))):
            long = " ".join(words[start:]).strip("“”\"‘’'")
            is_phrase = words[start].lower() not in FUNCTION_WORDS or pattern is by_initials
            if is_phrase and len(long) > 2 * len(short) and re.match(pattern, long.lower()):
                return long
    return ""
