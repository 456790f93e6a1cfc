"""Undo Title Case and CAPITALS, keeping the capitals that the paper's own sentences use."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from postdoc_lib.model.document import Document

_WORD = re.compile(r"([^\W\d_]+)")


class SentenceCase:
    def __init__(self, document: Document) -> None:
        self._is_english = document.language == "en"
        self._words = defaultdict[str, Counter[str]](Counter)
        self._pairs = Counter[tuple[str, str]]()
        for sentence in document.sentences:
            words = _WORD.findall(sentence.text)[1:]
            self._pairs.update(pairwise(words))
            for word in words:
                self._words[word.lower()][word] += 1

    def __call__(self, title: str) -> str:
        parts = _WORD.split(title.strip(" .:—–-"))
        words = parts[1::2]
        # A title with a long word in lower case is in sentence case already.
        if self._is_english and not any(word.islower() and len(word) > 4 for word in words):
            starts = {at for at, two in enumerate(pairwise(words)) if self._is_name(*two)}
            parts[1::2] = [
                word.title() if {at, at - 1} & starts else self._spelt(word, title.isupper())
                for at, word in enumerate(words)
            ]
        return capitalised("".join(parts))

    def _is_name(self, first: str, second: str) -> bool:
        """Like "United States", whose words are ordinary ones on their own."""
        plain = self._pairs[first.lower(), second.lower()]
        return self._pairs[first.title(), second.title()] > plain

    def _spelt(self, word: str, in_capitals: bool) -> str:
        if not in_capitals and (not word.istitle() or len(word) == 1):
            return word
        known = self._words.get(word.lower())
        is_name = known and 4 * known[word.lower()] < known.total()
        return known.most_common(1)[0][0] if known and is_name else word.lower()


def capitalised(text: str) -> str:
    """Words such as "mRNA" and "k-means" keep their case."""
    is_ordinary = re.match(r"a |[a-z]{2}[a-z’']*\b", text)
    return text[0].upper() + text[1:] if is_ordinary else text
