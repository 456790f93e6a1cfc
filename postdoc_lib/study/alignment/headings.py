"""Find the sections of a SlideSeer paper, which comes as a flat list of paragraphs.

Headings stand alone or are glued to either end of a paragraph, and numbered lists look just like
them. The real ones are the longest run of candidates whose numbers follow on from each other.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_NUMBER = r"(\d{1,2}(?:\.\d{1,2}){1,3}|\d{1,2})\.? "
_WHOLE = re.compile(rf"{_NUMBER}([A-Z(%].{{2,85}}(?<![.;:,]))$")
_OPENING = re.compile(rf"{_NUMBER}([A-Z][A-Z &-]{{5,}}) ")
_ENDING = re.compile(
    rf"(?:(?<=[^\d] )|(?<=^\d\d )|(?<=\. \d )){_NUMBER}([A-Z][A-Za-z &:,-]{{5,70}})$"
)
_UNNUMBERED = re.compile(
    r"(A?BSTRACT|Abstract(?:$|(?=\.))|A?CKNOWLEDGE?MENTS?|Acknowledge?ments?$|REFERENCES"
    r"|References$|APPENDIX)"
)


@dataclass(frozen=True)
class Heading:
    paragraph: int
    """The first of its section."""
    number: tuple[int, ...]
    text: str


def find_headings(paragraphs: Sequence[str]) -> list[Heading]:
    runs: list[list[Heading]] = []
    for candidate in _candidates(paragraphs):
        before = [run for run in runs if _follows(run[-1], candidate)]
        runs.append([*max(before, key=_worth, default=[]), candidate])
    named = [
        Heading(at, (), re.sub("^(?=[BC])", "A", found[1]))
        for at, text in enumerate(paragraphs)
        if (found := _UNNUMBERED.match(text))
    ]
    by_start = {heading.paragraph: heading for heading in [*named, *max(runs, key=_worth)]}
    return [by_start[start] for start in sorted(by_start)]


def _candidates(paragraphs: Sequence[str]) -> Iterator[Heading]:
    for at, text in enumerate(paragraphs):
        if found := _WHOLE.match(text) or _OPENING.match(text):
            following = paragraphs[at + 1] if at + 1 < len(paragraphs) else ""
            wraps = found[2].isupper() and re.fullmatch(r"[A-Z ]{4,45}", following)
            yield Heading(at, _number(found[1]), found[2] + (f" {following}" if wraps else ""))
        if (found := _ENDING.search(text)) and at + 1 < len(paragraphs):
            yield Heading(at + 1, _number(found[1]), found[2])


def _number(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(".")))


def _follows(before: Heading, after: Heading) -> bool:
    """Allows for headings that the extraction lost."""
    if after.number <= before.number:
        return False
    steps = zip((*before.number, 0, 0, 0), after.number, strict=False)
    return next(new - old for old, new in steps if new != old) <= 3


def _worth(run: list[Heading]) -> float:
    """Items of a list are not in capitals, and have no subsections."""
    return sum(1.5 if x.text.isupper() or len(x.number) > 1 else 1 - len(x.text) / 200 for x in run)
