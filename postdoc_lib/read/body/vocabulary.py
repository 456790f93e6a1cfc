"""Learn a document's spelling, to decide which line-end hyphens are real."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from postdoc_lib.read.language import detect_language
from postdoc_lib.read.pages.layout import Line

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"([^\W_]+-)*([^\W_]+)-$")
# Words that nearly always keep their hyphen, for compounds that a document uses only once.
_COMPOUND_HEADS = re.compile(
    r"self|well|non|high|low|long|short|large|small|real|two|three|four|half|cross|fine|state"
    r"|first|second|third|time"
)
_COMPOUND_TAILS = re.compile(
    r"based|specific|dependent|level|scale|dimensional|driven|aware|free|like|wise|related"
    r"|oriented|known|order|term|time|art|the|of|to"
)
_PREFIXES = re.compile(r"some|over|under|inter|down|with|after|there|where|super|counter")
_ENDINGS = re.compile(
    r"ing|ed|er|ers|est|ly|ment|ments|ness|able|less|ity|al|ally|tion|tions|ance|age|ant|ate|ive"
    r"|or|ors|ic|ful|out|on|ever|fore|line|lines|set|sets|work|works|put|puts"
)


class Vocabulary:
    """How the document spells its words when they are not broken over two lines."""

    def __init__(self, lines: Iterable[Line]) -> None:
        text = "\n".join(line.text for line in lines if not line.text.isupper())
        self.language = detect_language([text])
        unbroken = (piece.partition(" ")[2].rpartition(" ")[0] for piece in text.split("-\n"))
        spellings = Counter(_WORD.findall(" ".join(unbroken)))
        self.unusual = {
            word.lower(): word
            for word, _ in reversed(spellings.most_common())
            if not word[1:].islower()
            and spellings[word] > spellings[word.lower()] + spellings[word.title()]
        }
        """Acronyms and names with inner capitals, by their lower case."""
        self.usual = {word.lower(): word for word, _ in reversed(spellings.most_common())}
        """Each word's commonest spelling, by its lower case."""
        self.heads = {word.split("-")[0].lower() for word in spellings if "-" in word}
        self.words: Counter[str] = Counter()
        for compound, count in spellings.items():
            parts = compound.lower().split("-")
            for word in (*parts, *map("-".join, pairwise(parts))):
                self.words[word] += count
        breaks = [
            (a.rpartition(" ")[2] + b.partition(" ")[0]) for a, b in pairwise(text.split("-\n"))
        ]
        mended = sum(self.words[word.lower().strip(".,;")] > 0 for word in breaks)
        self.breaks_words = mended >= 0.1 * len(breaks)
        """Many word processors never break a word, so all their hyphens are real."""

    def keeps_hyphen(self, before: str, after: str) -> bool:
        broken, rest = _LAST_WORD.search(before[-40:]), _WORD.match(after)
        if broken is None or rest is None or not broken[2].isalpha():
            return True
        head, tail = broken[2].lower(), rest[0].split("-")[0].lower()
        apart, together = self.words[f"{head}-{tail}"], self.words[head + tail]
        if apart or together:
            return apart > together
        if broken[2].isupper() != rest[0].isupper() or rest[0][0].isupper() > broken[2].isupper():
            return True
        if not self.breaks_words and self.words.total() > 500:
            return True
        # Other languages write their compounds as one word.
        if (
            self.language not in ("en", "zh")
            or _ENDINGS.fullmatch(tail)
            or _PREFIXES.fullmatch(head)
        ):
            return False
        both_words = min(len(head), len(tail)) > 3 and self.words[tail] > 0 and self.words[head] > 0
        opens = _COMPOUND_HEADS.fullmatch(head) or (head in self.heads and len(head) > 3)
        opens = opens and (len(tail) > 5 or self.words[tail] > 0)
        return bool(both_words or opens or _COMPOUND_TAILS.fullmatch(tail))
