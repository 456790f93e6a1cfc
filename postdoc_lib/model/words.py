"""One measure of length for languages with and without spaces."""

import re

HAN = "\u3400-\u9fff\uf900-\ufaff"
"""The Chinese characters, for use inside a regular expression's brackets."""

_UNSPACED = re.compile(f"[{HAN}\u3040-\u30ff]")
_WIDE_PUNCTUATION = re.compile("[\u3000-\u303f\uff00-\uff0f\uff1a-\uff1f]")


def count_words(text: str) -> int:
    """Two Chinese characters count as a word, which is about what they say and take up."""
    rest, characters = _UNSPACED.subn(" ", text)
    if not characters:
        return len(text.split())
    return len(_WIDE_PUNCTUATION.sub(" ", rest).split()) + (characters + 1) // 2
