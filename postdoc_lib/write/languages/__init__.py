"""What the writer knows of German, Spanish and Chinese. Each has a TOML file of patterns."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from postdoc_lib.model.phrases import LANGUAGES
from postdoc_lib.model.words import count_words

_NEVER = "(?!)"
_WORDS_FOR_ONE = {"es": 1.3, "fr": 1.25, "pt": 1.2, "it": 1.2, "ca": 1.25, "zh": 1.1}


@dataclass(frozen=True)
class Language:
    cues: Mapping[str, re.Pattern[str]]
    faults: Mapping[str, re.Pattern[str]]
    deletions: Mapping[str, re.Pattern[str]]
    function_words: frozenset[str]


@cache
def rules_of(language: str) -> Language:
    """For a language without a file, patterns that never match."""
    known = language in LANGUAGES
    data = _load(language if known else "de")
    edge = "" if language == "zh" else r"\b"

    def compiled(table: str, around: str = "") -> dict[str, re.Pattern[str]]:
        return {
            name: re.compile(f"(?i){around}(?:{'|'.join(patterns) if known else _NEVER}){around}")
            for name, patterns in data[table].items()
        }

    words = frozenset(data["words"]["function"][0].split() if known else ())
    return Language(compiled("cues", edge), compiled("faults"), compiled("deletions"), words)


def length_of(text: str, language: str) -> int:
    """In about the words that English would take to say it, so that one limit serves all."""
    return round(count_words(text) / _WORDS_FOR_ONE.get(language, 1))


def _load(language: str) -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))
