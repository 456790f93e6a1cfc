"""Hold what a model wrote against the sentences that it was given."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum

from postdoc_lib.model.selection import Vectors
from postdoc_lib.write.llm import meaning, vocabulary
from postdoc_lib.write.llm.prompt import Claim
from postdoc_lib.write.llm.quantities import changes_a_number, quantities
from postdoc_lib.write.llm.words import normal, stem, stems, words
from postdoc_lib.write.sentences.standalone import fault_of

Encoder = Callable[[Sequence[str]], Vectors]

_MOST_SOURCES = 3
_MOST_WORDS = 30
_MOST_HEADING_WORDS = 7
_SAME_TOPIC = 0.65


class Fault(StrEnum):
    NUMBER = "a changed number"
    NAME = "a new name"
    NEGATION = "a changed negation"
    REVERSAL = "a reversed claim"
    OVERSTATEMENT = "an overstatement"
    DRIFT = "drift from its sources"
    FORM = "not standing alone"


class Verifier:
    def __init__(self, sentences: Sequence[str], encode: Encoder) -> None:
        self._sentences, self._encode = sentences, encode
        self._vectors = encode(sentences)
        self._common = {stem(w) for text in sentences for w in words(text) if w.islower()}

    def sources(self, claim: Claim) -> tuple[int, ...]:
        """The cited sentences that it really draws on, the closest first; or else the closest."""
        closeness = self._vectors @ self._encode([claim.text])[0]
        cited = [at for at in claim.cited if 0 <= at < len(closeness)] or [int(closeness.argmax())]
        unexplained, used = _marks(claim.text), list[int]()
        for at in sorted(cited, key=lambda at: -closeness[at]):
            if not used or unexplained & _marks(self._sentences[at]):
                unexplained -= _marks(self._sentences[at])
                used.append(at)
        return tuple(used)

    def fault(self, text: str, positions: Sequence[int]) -> Fault | None:
        sources = [self._sentences[at] for at in positions]
        if text in sources:
            return None
        checks: dict[Fault, Callable[[str, Sequence[str]], bool]] = {
            Fault.NUMBER: changes_a_number,
            Fault.NAME: self._adds_a_name,
            Fault.NEGATION: meaning.changes_a_negation,
            Fault.REVERSAL: meaning.reverses,
            Fault.OVERSTATEMENT: meaning.overstates,
            Fault.DRIFT: self._drifts,
            Fault.FORM: lambda text, _: len(text.split()) > _MOST_WORDS or bool(fault_of(text)),
        }
        return next((fault for fault, fails in checks.items() if fails(text, sources)), None)

    def supports_heading(self, heading: str, positions: Sequence[int], context: str) -> bool:
        """Capitals do not tell a name in a heading, so each of its words must be a known one."""
        source = " ".join([*(self._sentences[at] for at in positions), context])
        new = set(map(stem, vocabulary.unsupported(heading, source)))
        return (
            0 < len(heading.split()) <= _MOST_HEADING_WORDS
            and re.fullmatch(r"[^\W_][\w\s,:?&%'’()/.+–-]*", heading) is not None
            and new <= self._common | vocabulary.IN_HEADINGS
            and _marked_names(heading) <= _spellings(source)
            and {one[:2] for one in quantities(heading)} <= {one[:2] for one in quantities(source)}
            and not meaning.adds_a_negation(heading, source)
            and not meaning.uses_an_opposite(heading, source)
            and not meaning.inflates(heading, source)
        )

    def _adds_a_name(self, text: str, sources: Sequence[str]) -> bool:
        source = " ".join(sources)
        first, *rest = words(text) or [""]
        names = _marked_names(text) | {_spelling(word) for word in rest if word[0].isupper()}
        # The first word has a capital anyway: it is a name unless it is known to be none.
        is_ordinary = stem(first) in self._common or not vocabulary.unsupported(first, source)
        if not is_ordinary and not first.endswith(("ing", "ly", "ed")):
            return True
        return not names <= _spellings(source)

    def _drifts(self, text: str, sources: Sequence[str]) -> bool:
        """It is about something else, or it brings in more than one verb of its own."""
        source = " ".join(sources)
        new = vocabulary.unsupported(text, source)
        if len(sources) > _MOST_SOURCES or len(new) > 1:
            return True
        if new and not vocabulary.acts_as_verb(new[0], text):
            return True
        own, *theirs = self._encode([text, source, *sources])
        return max(float(own @ vector) for vector in theirs) < _SAME_TOPIC


def _marks(text: str) -> set[object]:
    return {*stems(text), *quantities(text)}


def _marked_names(text: str) -> set[str]:
    """Names that their spelling gives away, as BERT, word2vec and ResNet-50 are."""
    tokens = re.findall(r"[^\W_]+(?:(?<=[^\W\d])-\d+(?:\.\d+)?)?", normal(text))
    marked = (t for t in tokens if re.search(r"^[^\W\d].*\d|.[A-Z]|[^\x00-\u024f]", t))
    return set(map(_spelling, marked))


def _spellings(text: str) -> set[str]:
    return _marked_names(text) | set(map(_spelling, words(text)))


def _spelling(word: str) -> str:
    return word.lower().removesuffix("s")
