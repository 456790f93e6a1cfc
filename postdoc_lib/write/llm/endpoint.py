"""A chat model behind any OpenAI-compatible endpoint. Its errors never show the key."""

import math
import os
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any, Self
from urllib.parse import urlsplit

from postdoc_lib.errors import PostDocError

_OPENAI = "https://api.openai.com/v1"
_CONNECT_SECONDS = 10
_DAY = 86_400
_STATUS_CAUSES = {
    400: "rejected the request; check the model's name, and that its context holds the prompt",
    401: "refused the key; check {key}",
    403: "denied access; check {key}, and that it may use this model",
    404: "has no such model or path; check the model's name, and that the URL ends in /v1",
    408: "timed out; try again later",
    429: "reports a rate limit or a spent quota; try again later",
}


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str = field(repr=False)
    key: str = field(default="", repr=False)
    key_variable: str = "OPENAI_API_KEY"
    """Where the key came from, for messages."""
    timeout: float = 300
    retries: int = 0

    def __post_init__(self) -> None:
        if find_spec("openai") is None:
            raise PostDocError("a language model needs the openai package: pip install openai")
        if not self.model.strip() or not self.model.isprintable():
            raise PostDocError(f"{self.model!r} is not the name of a model")
        if not _host(self.url):
            raise PostDocError("the endpoint's URL must be of the form http://localhost:11434/v1")
        if not (self.key.isascii() and self.key.isprintable()):
            raise PostDocError(f"{self.key_variable} holds a character that no key has")

    @classmethod
    def from_environment(cls, model: str) -> Self:
        """Sends nothing, so a bad setting can be reported before any work is done."""
        key = os.environ.get("OPENAI_API_KEY", "").strip()
        url = os.environ.get("OPENAI_BASE_URL", _OPENAI).strip()
        # An empty variable is a slip, and must not send a private paper to OpenAI.
        if not _host(url):
            raise PostDocError("OPENAI_BASE_URL must be of the form http://localhost:11434/v1")
        if url == _OPENAI and not key:
            raise PostDocError(
                f"{model}: set OPENAI_API_KEY to use OpenAI, or OPENAI_BASE_URL for another server"
            )
        return cls(model, url, key, timeout=_seconds("POSTDOC_LLM_TIMEOUT", cls.timeout))

    def ask(self, prompt: str, system: str = "", *, whole: bool = True, **options: Any) -> str:
        """The text of one reply. Unless `whole` is false, one that was cut off is an error."""
        roles = (("system", system), ("user", prompt))
        messages = [{"role": role, "content": text} for role, text in roles if text]
        text, cause = self._request(messages, whole, options)
        # A server's reply can quote the key, so neither it nor its exception is in reach here.
        if cause:
            raise PostDocError(f"{self} {cause}")
        return text

    def _request(
        self, messages: list[dict[str, str]], whole: bool, options: dict[str, Any]
    ) -> tuple[str, str]:
        """The reply's text, or else the cause of the failure in our own words."""
        import openai

        try:
            with openai.OpenAI(
                base_url=self.url,
                api_key=self.key or "none",  # Local servers need none, but the client does.
                timeout=openai.Timeout(self.timeout, connect=min(self.timeout, _CONNECT_SECONDS)),
                max_retries=self.retries,
            ) as client:
                reply = client.chat.completions.create(
                    model=self.model, messages=messages, **options
                )
            text, ending = reply.choices[0].message.content, reply.choices[0].finish_reason
            if not (cause := _unusable(text, ending, whole)):
                return text, ""
        except openai.APITimeoutError:
            cause = f"timed out; the wait, POSTDOC_LLM_TIMEOUT, is {self.timeout:g} s"
        except openai.APIConnectionError:
            cause = "cannot be reached, or hung up; check the URL and that the server is running"
        except openai.APIStatusError as error:
            cause = _STATUS_CAUSES.get(error.status_code, "failed; try again, or see its log")
            cause = f"{cause.format(key=self.key_variable)} (HTTP {error.status_code})"
        except (openai.OpenAIError, ValueError, AttributeError, LookupError, TypeError):
            # The client hands over whatever came back, a web page included, unchecked.
            cause = "sent a malformed reply, not a chat completion; check that the URL ends in /v1"
        return "", cause

    def __str__(self) -> str:
        return f"{self.model} at {_host(self.url)}"


def _unusable(text: object, ending: object, whole: bool) -> str:
    if ending == "length" and whole:
        return "was cut off at its length limit; raise the server's limit, or use a larger model"
    if ending == "content_filter":
        return "was cut off by its content filter"
    return "" if isinstance(text, str) and text.strip() else "sent an empty reply"


def _host(url: str) -> str:
    """Host and port alone, since the rest of a URL can hold a key. Empty for a bad URL."""
    try:
        parts = urlsplit(url)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        return ""
    is_web = parts.scheme in ("http", "https") and url.isprintable() and " " not in url
    return f"{parts.hostname}{port}" if is_web and parts.hostname else ""


def _seconds(variable: str, default: float) -> float:
    try:
        seconds = float(os.environ.get(variable, default))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _DAY:
        raise PostDocError(f"{variable} must be a number of seconds, above 0 and at most {_DAY}")
    return seconds
