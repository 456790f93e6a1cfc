"""Find the sentences that cite each figure, table and equation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from postdoc_lib.model.document import Sentence

_NUMBER = r"(?:(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})*(?!\d)|[IVXL]+\b)"
_ONE = rf"\(?{_NUMBER}(?:[a-zA-Z]\b| ?\([a-z][-–,a-z ]{{0,6}}\))?\)?"
_MENTION = re.compile(
    r"(?P<series>(?i:supplementary|supplemental|extended data) )?"
    r"\b(?P<word>(?i:fig(?:ure)?|tab(?:le)?|eq(?:n|uation)?|scheme|chart"
    r"|exhibit))(?P<many>[sS])?\.? ?"
    rf"(?P<numbers>{_ONE}(?:(?:,? and |, ?| ?[-–&] ?| to | through ){_ONE})*)"
)
_NAMES = {"fi": "Figure", "ta": "Table", "eq": "Equation"}
_BARE_EQUATION = re.compile(r"\b(?:in|of|from|by|to|into|using|and) \((\d{1,2}(?:\.\d+)?)\)")
_LONGEST_RANGE = 20


def cited_by(sentences: Sequence[Sentence]) -> dict[str, tuple[int, ...]]:
    """For each label, the positions of the sentences that mention it."""
    citing: dict[str, list[int]] = defaultdict(list)
    for at, sentence in enumerate(sentences):
        for label in set(_labels(sentence.text)):
            citing[label].append(at)
    return {label: tuple(positions) for label, positions in citing.items()}


def _labels(text: str) -> Iterator[str]:
    for mention in _MENTION.finditer(text):
        word = mention["word"]
        name = (mention["series"] or "").title() + _NAMES.get(word[:2].lower(), word.title())
        listed = mention["numbers"]
        if not mention["many"]:  # "in Figure 2, 30 people ..."
            listed = re.split(r", (?!and)| to ", listed)[0]
        numbers = re.findall(_NUMBER, listed)
        for first, last in re.findall(
            r"(?<![.\w])(\d+)\)?(?: ?[-–] ?| to | through )\(?(\d+)", listed
        ):
            numbers += map(str, range(int(first), int(last))[:_LONGEST_RANGE])
        yield from (f"{name} {number}" for number in numbers)
    yield from (f"Equation {number}" for number in _BARE_EQUATION.findall(text))
