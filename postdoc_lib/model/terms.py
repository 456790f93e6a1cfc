"""The units in which two texts are compared word for word, whatever their language."""

import re

from postdoc_lib.model.words import HAN

# Chinese has no spaces, and most of its words are two characters long, so each pair is a term.
# Elsewhere a word's first letters stand in for its stem.
_TERM = re.compile(rf"(?=([{HAN}]{{2}}|[^\W_{HAN}]{{1,6}}))(?:[{HAN}]|[^\W_{HAN}]+)")


def terms_of(text: str) -> list[str]:
    return _TERM.findall(text.lower())
