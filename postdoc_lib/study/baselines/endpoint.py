"""A chat model behind any OpenAI-compatible endpoint."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from postdoc_lib.errors import PostDocError
from postdoc_lib.study.cache import code_digest, digest

KEY_VARIABLE = "POSTDOC_API_KEY"
"""Not OPENAI_API_KEY: a key kept for one service must not go to whichever endpoint is named."""


@dataclass(frozen=True)
class Endpoint:
    """Documents are sent to it."""

    url: str = field(repr=False)
    model: str

    @property
    def version(self) -> str:
        return digest(self.url, self.model, code_digest("study/baselines/endpoint.py"))

    def __call__(self, prompts: Sequence[str], max_tokens: int) -> list[str]:
        import openai

        key = os.environ.get(KEY_VARIABLE) or "none"
        try:
            with openai.OpenAI(base_url=self.url, api_key=key, timeout=300) as client:
                return [self._ask(client, prompt, max_tokens) for prompt in prompts]
        except (openai.OpenAIError, ValueError) as error:
            cause = f"{type(error).__name__} {getattr(error, 'status_code', '')}".strip()
        # Raised outside the handler: a service's error can quote the key, and a traceback would
        # carry that into an executed notebook.
        host = urlsplit(self.url).hostname
        raise PostDocError(f"{host}: {self.model} gave no answer ({cause}); check {KEY_VARIABLE}")

    def _ask(self, client: Any, prompt: str, max_tokens: int) -> str:
        reply = client.chat.completions.create(
            model=self.model,
            messages=[{"role": "user", "content": prompt}],
            temperature=0,
            # Hosted models keep to the length asked for, so the cap need only stop a runaway.
            max_tokens=2 * max_tokens,
        )
        choices = getattr(reply, "choices", None)
        if not choices or not choices[0].message.content:
            raise ValueError("empty reply")
        return str(choices[0].message.content)
