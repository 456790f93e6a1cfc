"""Two ways to have a language model summarise documents. Each of its answers is kept."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from time import process_time
from typing import NamedTuple, Protocol

from postdoc_lib.study.cache import digest, remember
from postdoc_lib.study.corpora.prose import split

_TOKENS_PER_WORD = 1.4
_MIN_NOTE_WORDS = 40
_SUMMARISE = "Text:\n{text}\n\nSummarize the text above in about {words} words."
_REWRITE = (
    "Text:\n{text}\n\nRewrite the text above as one summary of about {words} words. "
    "Keep every point."
)


class LanguageModel(Protocol):
    @property
    def version(self) -> str:
        """Changes with its weights, its settings and its code."""

    def __call__(self, prompts: Sequence[str], max_tokens: int) -> list[str]:
        """An answer to each prompt, without sampling. Given none, it only loads."""


class Draft(NamedTuple):
    text: str
    cpu_seconds: float


@dataclass(frozen=True)
class AtOnce:
    """A summariser such as BRIO is given the document itself, and ignores the budget."""

    model: LanguageModel
    max_tokens: int

    def __call__(self, documents: Sequence[Sequence[str]], words: int) -> list[Draft]:
        return [_answers(self.model, [" ".join(text)], self.max_tokens)[0] for text in documents]


@dataclass(frozen=True)
class Chunking:
    """PostDoc's GPT baseline: summarise each chunk, join the summaries, rewrite them once."""

    model: LanguageModel
    chunk_words: int = 700
    batch: int = 1
    """Documents rewritten together, which costs a local model little more than one."""

    def __call__(self, documents: Sequence[Sequence[str]], words: int) -> list[Draft]:
        notes = [self._notes(document, words) for document in documents]
        texts = [note.text for note in notes]
        batches = (texts[at : at + self.batch] for at in range(0, len(texts), self.batch))
        drafts = [draft for batch in batches for draft in self._ask(_REWRITE, batch, words)]
        return [
            Draft(draft.text, note.cpu_seconds + draft.cpu_seconds)
            for note, draft in zip(notes, drafts, strict=True)
        ]

    def _notes(self, sentences: Sequence[str], words: int) -> Draft:
        parts = chunks(sentences, self.chunk_words)
        # Half as much again as the budget, so that the rewrite has something to condense.
        each = max(round(1.5 * words / max(len(parts), 1)), _MIN_NOTE_WORDS)
        notes = self._ask(_SUMMARISE, parts, each)
        return Draft(" ".join(note.text for note in notes), sum(n.cpu_seconds for n in notes))

    def _ask(self, prompt: str, texts: list[str], words: int) -> list[Draft]:
        prompts = [prompt.format(text=text, words=words) for text in texts]
        answers = _answers(self.model, prompts, math.ceil(words * _TOKENS_PER_WORD))
        # A repeated sentence would only waste the budget.
        return [Draft(" ".join(dict.fromkeys(split(text))), seconds) for text, seconds in answers]


def chunks(sentences: Sequence[str], most_words: int) -> list[str]:
    """The text in the fewest parts of about equal length, cut between sentences."""
    starts = list(accumulate((len(sentence.split()) for sentence in sentences), initial=0))
    total = starts.pop() + 1
    count = math.ceil(total / most_words)
    parts: list[list[str]] = [[] for _ in range(count)]
    for start, sentence in zip(starts, sentences, strict=True):
        parts[start * count // total].append(sentence)
    return [" ".join(part) for part in parts if part]


def _answers(model: LanguageModel, prompts: list[str], max_tokens: int) -> list[Draft]:
    """Prompts decoded together affect each other's rounding, so they share a key, and the time."""

    def ask() -> list[Draft]:
        model([], max_tokens)  # Loading weights is not inference.
        started = process_time()
        texts = model(prompts, max_tokens)
        seconds = process_time() - started
        return [Draft(text, seconds / len(texts)) for text in texts]

    kept = remember("answers", digest(model.version, prompts, max_tokens), ask)
    return [Draft(*answer) for answer in kept]
