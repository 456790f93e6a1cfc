"""A paper's own terms: the phrases worth setting in bold, and its abbreviations."""

import re
from collections import Counter
from collections.abc import Iterator

from postdoc_lib.model.document import Document
from postdoc_lib.write import cues

_FUNCTION_WORDS = frozenset(
    """a about above across after against all allow allows also although among an and another any
    are as at based be because been before being best better between both but by called can could
    did different do does during each either even every existing first for from give given gives
    good had has have high how however if in into is it its large less like low make makes many
    may more most much must new no non nor not novel number of often on one only or other our over
    paper per present previous propose proposed provide provides respect result results same second
    set several should show shown shows significant significantly simple since small so some such
    than that the their them then there therefore these they this those three through thus to two
    under use used uses using very via was we well were what when where whether which while who
    whose will with within without work would yet""".split()
)
_MIN_MENTIONS = 3
_DEFINITION = re.compile(r"\(([A-Z][A-Za-z\d-]{0,7}[A-Z]|[a-z][A-Z]{2,6})s?[),;]")


class Emphasis:
    """Picks one phrase of a bullet to set in bold, and no phrase twice."""

    def __init__(self, document: Document) -> None:
        self._mentions = Counter(
            _key(phrase) for sentence in document.sentences for phrase in _phrases(sentence.text)
        )
        self._title = document.title.lower()
        self._used: set[str] = set()

    def __call__(self, text: str) -> str:
        if len(quantities := cues.QUANTITY.findall(text)) == 1:
            return str(quantities[0])
        fresh = [
            phrase
            for phrase in _phrases(text)
            if self._mentions[_key(phrase)] >= _MIN_MENTIONS
            and not any(_key(phrase) in used or used in _key(phrase) for used in self._used)
        ]
        if not fresh:
            return ""
        best = max(fresh, key=self._weight)
        self._used.add(_key(best))
        return best

    def _weight(self, phrase: str) -> float:
        in_title = _key(phrase) in self._title
        return float(
            self._mentions[_key(phrase)] ** 0.5 * len(phrase.split()) ** 2 * (1 + in_title)
        )


def abbreviations(document: Document) -> dict[str, str]:
    """Every short form that the paper defines as "long form (LF)"."""
    found: dict[str, str] = {}
    for sentence in document.sentences:
        for definition in _DEFINITION.finditer(sentence.text):
            short = definition[1]
            if long := _long_form(short, sentence.text[: definition.start()]):
                found.setdefault(short, long)
    return found


def _long_form(short: str, before: str) -> str:
    """The fewest words that spell it out, after Schwartz and Hearst (2003)."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    words = re.split(r"[,;:()\[\]]", before)[-1].split()[-2 * len(letters) :]
    by_initials = r"[^\s-]*[\s-](?:(?:of|and|the|for|to|in|on|with)[\s-])*".join(letters) + r"\S*$"
    for pattern in (by_initials, ".*".join(letters)):
        for start in reversed(range(len(words))):
            long = " ".join(words[start:]).strip("“”\"‘’'")
            is_phrase = words[start].lower() not in _FUNCTION_WORDS or pattern is by_initials
            if is_phrase and len(long) > 2 * len(short) and re.match(pattern, long.lower()):
                return long
    return ""


def _phrases(text: str) -> Iterator[str]:
    """Runs of two or three content words that could be a term."""
    for clause in re.split(r"[^\w\s-]+", text):
        words = clause.split()
        content = [len(word) > 1 and word.lower() not in _FUNCTION_WORDS for word in words]
        for length in (2, 3):
            for start in range(len(words) - length + 1):
                run = words[start : start + length]
                if all(content[start : start + length]) and not (
                    run[-1].endswith(("ed", "ly", "al", "ive", "ic"))
                    or run[0][0].isdigit()
                    or any(re.search(r"[^siu]s$", word) for word in run[:-1])
                ):
                    yield " ".join(run)


def _key(phrase: str) -> str:
    return phrase.lower().removesuffix("s")
