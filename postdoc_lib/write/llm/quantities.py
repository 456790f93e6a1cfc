"""Whether a paraphrase keeps each number, with its unit, where its source has it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from postdoc_lib.write.llm.words import normal, stems

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TEENS = "fifteen sixteen seventeen eighteen nineteen twenty"
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: str(value) for value, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_SPELLED |= {word: f"{tens}0" for tens, word in enumerate(_TENS.split(), start=3)}
del _SPELLED["one"]  # More often a pronoun than a count.
# Spellings of one thing, and amounts in words, which count as numbers too.
_REWRITES = {
    rf"\b(?:{'|'.join(_SPELLED)})(?=\b|fold)": lambda found: _SPELLED[found[0]],
    r"\bone(?= (?:per ?cent|order|hundred|thousand|[mb]illion|third|quarter|fifth|tenth))": "1",
    r"\b(?:twice|doubl(?:e[sd]?|ing))\b": "2 times",
    r"\btripl(?:e[sd]?|ing)\b": "3 times",
    r"\b(?:half|halv(?:e[sd]?|ing))\b": "50%",
    r"\ba(?= (?:third|quarter|fifth|tenth)\b)|\ban(?= order of m)": "1",
    r"(?<!\d )\b(?=(?:dozen|hundred|thousand|[mb]illion)s?\b)": "1 ",
    r"(?:percentage|%) points?\b": "pp",
    r"per ?cent\b": "%",
    r"(?:times|fold)\b|(?<=\d)x\b(?! ?\d)|×(?! ?\d)": "×",
}
_NUMBER = re.compile(
    r"(?<![\w.])(?P<before>[$€£]|(?<![%\w])-|[<>≤≥] ?)?"
    r"(?P<value>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d*\.\d+|\d+)[ -]?"
    r"(?P<unit>[%×°]|(?:pp|[kmgt]?b|[kmg]?hz|[nμmck]?[mgslwv]|db|fps|[dk]|(?:milli)?second|minute"
    r"|hour|day|week|month|year|dozen|hundred|thousand|[mb]illion|third|quarter|fifth|tenth|order)"
    r"(?=s?\b))?"
)
_RANGE_GAP = re.compile(r"\s*(?:[–-]|to|and|±)?\s*")
_BOUND = re.compile(
    r"(?:(?P<most>up to|at most|(?:less|fewer) than|under|below|within|nearly|almost|as \w+ as)"
    r"|(?P<least>at least|more than|over|above)|(?P<near>about|around|approximately|roughly)"
    r"|(?P<reached>(?<![\d%] )\bto))\s$"
)
_CLAUSE = re.compile(r"[,;]\s|\s(?:and|but|while|whereas)\s")


class Quantity(NamedTuple):
    value: Decimal
    unit: str
    bound: str
    """Neither "up to 40%" nor a fall "to 40%" is one by 40%."""


def quantities(text: str) -> list[Quantity]:
    text = normal(text).lower()
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    found: list[Quantity] = []
    after, next_unit = len(text), ""
    for number in reversed(list(_NUMBER.finditer(text))):
        opens_range = _RANGE_GAP.fullmatch(text, number.end(), after)
        next_unit = number["unit"] or (next_unit if opens_range else "")
        bound = _BOUND.search(text, max(0, number.start() - 20), number.start())
        value = Decimal(number["value"].replace(",", ""))
        unit = (number["before"] or "").strip() + next_unit
        found.append(Quantity(value, unit, (bound and bound.lastgroup) or ""))
        after = number.start()
    return found[::-1]


def changes_a_number(text: str, sources: Sequence[str]) -> bool:
    own, given = quantities(text), [quantities(source) for source in sources]
    return (
        not set(own) <= {quantity for some in given for quantity in some}
        or any(_out_of_order(own, some) for some in given)
        or any(_borrows(clause, sources) for clause in _CLAUSE.split(text))
    )


def _out_of_order(own: list[Quantity], given: list[Quantity]) -> bool:
    """Two numbers of one unit that have changed places have probably changed meanings."""
    for unit in {quantity.unit for quantity in own}:
        ahead = iter(given)
        shared = dict.fromkeys(one for one in own if one.unit == unit and one in given)
        if not all(quantity in ahead for quantity in shared):
            return True
    return False


def _borrows(clause: str, sources: Sequence[str]) -> bool:
    """A clause in the words of one sentence, with a number that only another one has."""
    overlaps = [len(stems(clause) & stems(source)) for source in sources]
    best = max(overlaps)
    closest = (text for text, shared in zip(sources, overlaps, strict=True) if shared == best)
    known = {quantity[:2] for source in closest for quantity in quantities(source)}
    return any(quantity[:2] not in known for quantity in quantities(clause)) and len(sources) > 1
