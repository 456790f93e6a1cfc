"""Pick the phrase of a bullet to set in bold: a measurement, or one of the paper's terms."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import heading_role
from postdoc_lib.model.words import HAN
from postdoc_lib.write.merit.cues import MEASUREMENT, cues_of, function_words

_MIN_MENTIONS = 4
_ARTICLES = frozenset(("the", "a", "an", "our", "its", "their", "all"))
_BEFORE_A_NOUN = _ARTICLES | {"of", "in", "for", "with", "on", "from", "between"}
_TAKES_AN_OBJECT = 0.3
_NOT_A_TERM = re.compile(r"(?:ed|ly|ive|ic|[’']s)$|^\d+ |\b\w$|[a-z][^siu’']s |^\w+ly \w+$")


class Emphasis:
    """Learns the terms from the paper itself, and uses none twice."""

    def __init__(self, document: Document) -> None:
        texts = [sentence.text for sentence in document.sentences]
        self._fillers = function_words(document.language) | _verbs(texts)
        self._is_english, self._setup = (
            document.language == "en",
            cues_of(document.language)["setup"],
        )
        self._named = list(_named_terms(document, self._fillers))
        runs = [run for text in texts for run in self._runs(text)]
        self._mentions = Counter(_key(term) for _, term in runs)
        self._nouns = {_key(term) for before, term in runs if before in _BEFORE_A_NOUN}
        self._title, self._abstract = document.title.lower(), document.abstract.lower()

    def __call__(self, text: str) -> str:
        if (measured := MEASUREMENT.search(text)) and not self._setup.search(text):
            return measured[0] if text.find(measured[0]) == measured.start() else ""
        best = max(self.terms(text), key=self._weight, default="")
        self._nouns.discard(_key(best))
        self._named = [term for term in self._named if term != best.lower()]
        return best

    def terms(self, text: str) -> list[str]:
        """Those of the paper's terms in the text that are not used yet."""
        if not self._is_english:
            spelt = (
                re.search(rf"(?i)(?<![a-zß-ÿ-]){re.escape(x)}(?![a-zß-ÿ-])", text)
                for x in self._named
                if x in text.lower()
            )
            return [found[0] for found in spelt if found]
        return [
            term
            for _, term in self._runs(text)
            if _key(term) in self._nouns
            and self._is_central(_key(term))
            and not re.search(rf"[\w-]{re.escape(term)}|\b(?:and|or) {re.escape(term)}", text)
            and 2 <= len(term.split()) <= 4
            and not _NOT_A_TERM.search(term)
        ]

    def _is_central(self, key: str) -> bool:
        needed = 1 if key in self._title else 2 if key in self._abstract else _MIN_MENTIONS
        return self._mentions[key] >= needed

    def _weight(self, term: str) -> float:
        in_title = _key(term) in self._title
        if not self._is_english:
            return float(len(term) * (1 + in_title))
        return float(self._mentions[_key(term)] ** 0.5 * len(term.split()) * (1 + in_title))

    def _runs(self, text: str) -> Iterator[tuple[str, str]]:
        """Each stretch of content words, after the word that precedes it."""
        for clause in re.split(r"[^\w\s/–’'-]+", text):
            before = ""
            for is_filler, group in groupby(clause.split(), lambda w: w.lower() in self._fillers):
                words = list(group)
                if not is_filler:
                    yield before, " ".join(words)
                before = words[-1].lower()


def _named_terms(document: Document, fillers: frozenset[str]) -> Iterator[str]:
    """Without a grammar to go by, the terms are the phrases of the title and the headings."""
    if document.language == "en":
        return
    characters = "".join(word for word in fillers if re.fullmatch(f"[{HAN}]", word))
    topics = (one.heading for one in document.sections if heading_role(one.heading) is None)
    for heading in (document.title, *topics):
        words = (word if word not in fillers else "," for word in heading.lower().split())
        for phrase in re.split(f"基于|[,:：;(){characters}]", " ".join(words)):
            if len(phrase := phrase.strip()) >= (4 if characters else 8):
                yield phrase


def _verbs(texts: list[str]) -> set[str]:
    """Words that an article often follows."""
    words = re.findall(r"[\w-]+|[^\w\s]", " ".join(texts).lower())
    counts = Counter(words)
    with_object = Counter(word for word, after in pairwise(words) if after in _ARTICLES)
    return {word for word, count in with_object.items() if count >= _TAKES_AN_OBJECT * counts[word]}


def _key(term: str) -> str:
    return term.lower().removesuffix("s")
