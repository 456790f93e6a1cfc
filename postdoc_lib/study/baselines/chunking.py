"""PostDoc's GPT baseline: summarise each chunk, join the summaries, rewrite them once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

from postdoc_lib.study.cache import code_digest, digest
from postdoc_lib.study.corpora.prose import split

_TOKENS_PER_WORD = 1.4
_MIN_NOTE_WORDS = 40
_SUMMARISE = "Text:\n{text}\n\nSummarize the text above in about {words} words."
_REWRITE = (
    "Text:\n{text}\n\nRewrite the text above as one summary of about {words} words. "
    "Keep every point."
)


class Chat(Protocol):
    @property
    def version(self) -> str: ...

    def __call__(self, prompts: Sequence[str], max_tokens: int) -> list[str]:
        """An answer to each prompt, without sampling."""


@dataclass(frozen=True)
class Chunking:
    chat: Chat
    chunk_words: int = 700

    @property
    def version(self) -> str:
        code = code_digest("study/baselines/chunking.py", "study/corpora/prose.py")
        return digest(self.chat.version, self.chunk_words, code)

    def __call__(self, documents: Sequence[Sequence[str]], words: int) -> list[str]:
        return self._ask(_REWRITE, [self._notes(document, words) for document in documents], words)

    def _notes(self, sentences: Sequence[str], words: int) -> str:
        parts = chunks(sentences, self.chunk_words)
        # Half as much again as the budget, so that the rewrite has something to condense.
        each = max(round(1.5 * words / max(len(parts), 1)), _MIN_NOTE_WORDS)
        return " ".join(self._ask(_SUMMARISE, parts, each))

    def _ask(self, prompt: str, texts: list[str], words: int) -> list[str]:
        prompts = [prompt.format(text=text, words=words) for text in texts]
        answers = self.chat(prompts, math.ceil(words * _TOKENS_PER_WORD))
        # A repeated sentence would only waste the budget.
        return [" ".join(dict.fromkeys(split(answer))) for answer in answers]


def chunks(sentences: Sequence[str], most_words: int) -> list[str]:
    """The text in the fewest parts of about equal length, cut between sentences."""
    starts = list(accumulate((len(sentence.split()) for sentence in sentences), initial=0))
    total = starts.pop() + 1
    count = math.ceil(total / most_words)
    parts: list[list[str]] = [[] for _ in range(count)]
    for start, sentence in zip(starts, sentences, strict=True):
        parts[start * count // total].append(sentence)
    return [" ".join(part) for part in parts if part]
