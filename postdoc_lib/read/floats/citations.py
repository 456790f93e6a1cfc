"""Find the sentences that cite each figure, table and equation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from postdoc_lib.model.document import Sentence
from postdoc_lib.read.floats.captions import FIGURE_WORDS, TABLE_WORDS

_NUMBER = r"(?:(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})*(?!\d)|[IVXL]+\b)"
_ONE = rf"\(?{_NUMBER}(?:[a-zA-Z]\b| ?\([a-z][-–,a-z ]{{0,6}}\))?\)?"
_TO = " to | through | bis "
_MENTION = re.compile(
    r"(?P<series>(?i:supplementary|supplemental|extended data) )?"
    r"(?<![A-Za-zÀ-ÿ\d_代发列试企])"  # 代表, 发表 and 试图 are verbs
    rf"(?i:(?P<Figure>{FIGURE_WORDS})|(?P<Table>{TABLE_WORDS})|(?P<other>scheme|chart|exhibit)"
    r"|(?P<Equation>eq(?:n|uation)?|gl(?:eichung)?|formel|ec(?:uaci[óo]n)?|式))"
    r"(?P<many>[sS]|e?n|es)?\.? ?(?:(?i:n\.? ?[°º]) ?)?"
    rf"(?P<numbers>{_ONE}(?:(?:,? (?:and|und|y) |, ?| ?[-–&、和~～] ?|{_TO}){_ONE})*)"
)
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
    for mention in _MENTION.finditer(text.replace("（", "(")):
        word = next((kind for kind in ("Figure", "Table", "Equation") if mention[kind]), "")
        name = (mention["series"] or "").title() + (word or mention["other"].title())
        listed = mention["numbers"]
        if not mention["many"]:  # "in Figure 2, 30 people ..."
            listed = re.split(r", (?!and)| to ", listed)[0]
        # "3-1" is a range, or the first of chapter 3.
        numbers = re.findall(_NUMBER, listed) + re.findall(r"\d+-\d+", listed)
        for first, last in re.findall(rf"(?<![.\w])(\d+)\)?(?: ?[-–~～] ?|{_TO})\(?(\d+)", listed):
            numbers += map(str, range(int(first), int(last))[:_LONGEST_RANGE])
        yield from (f"{name} {number}" for number in numbers)
    yield from (f"Equation {number}" for number in _BARE_EQUATION.findall(text))
