"""A chat model behind any OpenAI-compatible endpoint."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from postdoc_lib.study.cache import digest
from postdoc_lib.write import llm

KEY_VARIABLE = "POSTDOC_API_KEY"
"""Not OPENAI_API_KEY: a key kept for one service must not go to whichever endpoint is named."""


@dataclass(frozen=True)
class Endpoint:
    """Documents are sent to it."""

    url: str = field(repr=False)
    model: str

    @property
    def version(self) -> str:
        return digest(self)

    def __call__(self, prompts: Sequence[str], max_tokens: int) -> list[str]:
        key = os.environ.get(KEY_VARIABLE, "")
        chat = llm.Endpoint(self.model, self.url, key, KEY_VARIABLE, retries=2)
        # Hosted models keep to the length asked for, so the cap need only stop a runaway.
        return [
            chat.ask(prompt, whole=False, temperature=0, max_tokens=2 * max_tokens)
            for prompt in prompts
        ]
