"""A paper's own terms: the phrases worth setting in bold, and its abbreviations."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from postdoc_lib.model.document import Document
from postdoc_lib.write import cues

FUNCTION_WORDS = frozenset(
    """a about above across after against all allow allows also although among an and another any
    are as at based be because been before being best better between both but by called can could
    did different do does during each either even every existing first for from give given gives
    good had has have high how however if in into is it its large less like low make makes many
    may more most much must new no non nor not novel number of often on one only or other our over
    paper per present previous propose proposed provide provides respect result results same second
    set several should show shown shows significant significantly simple since small so some such
    than that the their them then there therefore these they this those three through thus to two
    under use used uses using very via was we well were what when where whether which while who
    whose instead include includes including avoid require requires achieve achieves improve
    improves obtain learn find compute perform consider reduce take takes need always still
    rather further recent recently various specific certain particular will with within without work would yet""".split()
)
_MIN_MENTIONS = 2
_VERB = re.compile(r"[^su]s$|ed$|ly$")
_NOT_A_NOUN = re.compile(r"(?:ed|ly|ive|ic|[’']s)$|^\d+ |\b\w$|[a-z][^siu’']s |^\w+ly \w+$")
_DEFINITION = re.compile(r"\(([A-Z][A-Za-z\d-]{0,7}[A-Z]|[a-z][A-Z]{2,6})s?[),;]")


class Emphasis:
    """Picks one phrase of a bullet to set in bold, and no phrase twice."""

    def __init__(self, document: Document) -> None:
        runs = (run for sentence in document.sentences for run in _runs(sentence.text))
        # A run that keeps turning up whole, between function words, is a term and not a clause.
        self._mentions = Counter(_key(" ".join(run)) for run in runs)
        self._title = document.title.lower()
        self._used: set[str] = set()

    def __call__(self, text: str) -> str:
        if len(quantities := cues.QUANTITY.findall(text)) == 1:
            return str(quantities[0])
        terms = [term for run in _runs(text) if (term := self._term_in(run))]
        fresh = [term for term in terms if _key(term) not in self._used]
        if not fresh:
            return ""
        best = max(fresh, key=self._weight)
        self._used.add(_key(best))
        return best

    def _term_in(self, run: list[str]) -> str:
        """The run itself, or what is left of it once a verb is trimmed from either end."""
        starts = (0, 1) if _VERB.search(run[0]) else (0,)
        ends = [len(run), *(at for at in range(len(run) - 1, 0, -1) if _VERB.search(run[at]))]
        for words in (run[start:end] for start in starts for end in ends):
            term = " ".join(words)
            is_noun = 2 <= len(words) <= 4 and not _NOT_A_NOUN.search(term)
            if is_noun and self._mentions[_key(term)] >= _MIN_MENTIONS:
                return term
        return ""

    def _weight(self, term: str) -> float:
        in_title = _key(term) in self._title
        return float(self._mentions[_key(term)] ** 0.5 * len(term.split()) * (1 + in_title))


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
            is_phrase = words[start].lower() not in FUNCTION_WORDS or pattern is by_initials
            if is_phrase and len(long) > 2 * len(short) and re.match(pattern, long.lower()):
                return long
    return ""


def _runs(text: str) -> Iterator[list[str]]:
    """The stretches of content words between function words and punctuation."""
    for clause in re.split(r"[^\w\s–’'-]+", text):
        for is_filler, run in groupby(clause.split(), lambda word: word.lower() in FUNCTION_WORDS):
            if not is_filler:
                yield list(run)


def _key(phrase: str) -> str:
    return phrase.lower().removesuffix("s")
