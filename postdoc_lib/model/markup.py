"""The inline markup of poster.yaml: `**bold**` and `$LaTeX maths$`.

Dollars follow pandoc's rule, so prices stay prices: the opening one has no space after it, and the
closing one has no space before it and no digit after it. A backslash before `$` or `*` makes it
plain. Every other backslash is itself.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MARKED = re.compile(
    r"(?<!\\)(?P<slashes>\\*+)(?:"
    r"\$(?!\s)(?P<maths>(?:\\.|[^\\$])++)(?<!\s)\$(?!\d)"
    r"|\*\*(?![\s*])(?P<bold>(?:\\.|[^\\*]|\*(?!\*))++)(?<!\s)\*\*"
    r"|[$*])"
)


class Span(NamedTuple):
    text: str
    bold: bool = False
    maths: bool = False


def parse(text: str) -> list[Span]:
    spans: list[Span] = []
    for span in _spans(text):
        if spans and not span.maths and spans[-1][1:] == span[1:]:
            spans[-1] = span._replace(text=spans[-1].text + span.text)
        elif span.text:
            spans.append(span)
    return spans


def plain(text: str) -> str:
    """Without its markup. Maths stays as LaTeX."""
    return "".join(span.text for span in parse(text))


def escape(text: str) -> str:
    """Text that parses to itself. Most text already does, and comes back unchanged."""
    return text if plain(text) == text else re.sub(r"(?<!\\)(\\*+)([$*])", r"\1\1\\\2", text)


def _spans(text: str) -> Iterator[Span]:
    at = 0
    while match := _MARKED.search(text, at):
        slashes, mark = len(match["slashes"]), match.end("slashes")
        yield Span(text[at : match.start()] + "\\" * (slashes // 2))
        at = match.end()
        if slashes % 2 or not (match["maths"] or match["bold"]):
            yield Span(text[mark])
            at = mark + 1
        elif match["maths"]:
            yield Span(match["maths"], maths=True)
        else:
            yield from (span._replace(bold=True) for span in _spans(match["bold"]))
    yield Span(text[at:])
