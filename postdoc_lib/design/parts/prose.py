"""Paragraphs of measured words, which break into lines at any width as slide programs do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from postdoc_lib.model.page import Line, Measure, Paragraph, Run, Snippet

Floats = NDArray[np.float64]

NO_BREAK = "\u00a0"
_INVISIBLE = re.compile("[\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_BLANKS = re.compile("[\x00-\x20\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_IDEOGRAPH = "[\u3040-\u30ff\u3400-\u9fff][\u3001\u3002\u300b\u201d\uff01\uff09-\uff1f]*"
_WORD = re.compile(rf"(?:{_IDEOGRAPH}|[^ ]+?(?:(?<=\w[-–—])(?=[^\W\d])|(?= |$|{_IDEOGRAPH}))) ?| ")
_ENDS_WORD = re.compile(rf"(?:[ –—-]|{_IDEOGRAPH})$")
_LONGEST_WHOLE_WORD = 20
# Line counts are tabulated at these widths, in ems, because the search asks for thousands.
_WIDTHS = np.geomspace(7, 240, 320)
# Other programs set the same words a hair wider.
_USABLE = 0.997


class _Piece(NamedTuple):
    text: str
    style: Run
    ends_word: bool


def printable(text: str) -> str:
    """One line without control characters, which no font shows and PPTX forbids."""
    return _BLANKS.sub(" ", _INVISIBLE.sub("", text)).strip()


class Prose:
    def __init__(self, pieces: list[_Piece], ems: Floats, space: float) -> None:
        self._pieces = pieces
        spaces = np.array([space * p.style.scale * p.text.endswith(" ") for p in pieces])
        self._starts = np.concatenate([[0], np.cumsum(ems + spaces)])
        self._ends = self._starts[1:] - spaces
        breaks = np.array([True, *(piece.ends_word for piece in pieces)])
        breaks[-1] = True
        self._last_break = np.maximum.accumulate(np.arange(len(breaks)) * breaks)

    @property
    def ems(self) -> float:
        return float(self._starts[-1])

    def count_lines(self, ems: ArrayLike) -> Floats:
        """At most this many lines at each width; infinity where it is too narrow."""
        return self._line_counts[_WIDTHS.searchsorted(ems, side="right")]

    def lines(self, ems: float) -> Paragraph:
        lines, start = [], 0
        while start < len(self._pieces):
            stop = int(self._line_end(start, ems))
            groups = groupby(self._plain_spaces(start, stop), lambda piece: piece.style)
            runs = (replace(style, text="".join(p.text for p in same)) for style, same in groups)
            lines.append(Line(tuple(runs), float(self._ends[stop - 1] - self._starts[start])))
            start = stop
        return tuple(lines)

    def balanced(self, ems: float) -> float:
        """The narrowest width that takes no more lines than `ems`, so that they come out even."""
        lines = self.count_lines(ems)
        narrowest = float(_WIDTHS[np.argmax(self._line_counts[1:] <= lines)])
        widest_word = np.diff(self._starts[np.unique(self._last_break)]).max(initial=0)
        return ems if lines <= 1 else min(ems, max(narrowest, float(widest_word)) * 1.01)

    def _plain_spaces(self, start: int, stop: int) -> Iterator[_Piece]:
        """No-break spaces defeat a search for a name, so they stay only where they moved a word."""
        needed = start > 0
        for piece in self._pieces[start:stop]:
            yield piece if needed else piece._replace(text=piece.text.replace(NO_BREAK, " "))
            needed = needed and not piece.ends_word

    def _line_end(self, start: ArrayLike, ems: ArrayLike) -> NDArray[np.intp]:
        """After the last word that fits; inside a word only if it alone overfills the line."""
        start = np.asarray(start)
        fitting = self._ends.searchsorted(self._starts[start] + np.multiply(ems, _USABLE), "right")
        word = self._last_break[fitting]
        forced = np.maximum(fitting, start + (start < len(self._ends)))
        return np.asarray(np.where(word > start, word, forced))

    @cached_property
    def _line_counts(self) -> Floats:
        counts, start = np.zeros(len(_WIDTHS)), np.zeros(len(_WIDTHS), np.intp)
        while (unfinished := start < len(self._pieces)).any():
            counts += unfinished
            start = self._line_end(start, _WIDTHS)
        counts[(self._ends - self._starts[:-1]).max(initial=0) > _WIDTHS * _USABLE] = np.inf
        return np.concatenate([[np.inf], counts])


Runs = tuple[Run, ...]


def typeset(paragraphs: Sequence[Runs], font: str, measure: Measure) -> dict[Runs, Prose]:
    """Measures all their words in one batch."""
    split = {runs: [piece for run in runs for piece in _split(run)] for runs in paragraphs}
    pieces = [piece for some in split.values() for piece in some]
    snippets = [
        Snippet(piece.text.rstrip(" "), font, piece.style.bold, piece.style.italic)
        for piece in pieces
    ]
    space, *widths = measure([Snippet(" ", font, False), *snippets])
    ems = np.array(widths) * [piece.style.scale for piece in pieces]
    stops = np.cumsum([len(some) for some in split.values()])
    return {
        runs: Prose(some, ems[stop - len(some) : stop], space)
        for (runs, some), stop in zip(split.items(), stops, strict=True)
    }


def _split(run: Run) -> list[_Piece]:
    pieces = []
    for word in _WORD.findall(run.text):
        if len(word) > _LONGEST_WHOLE_WORD:
            *letters, word = re.findall(". ?", word)
            pieces += [_Piece(letter, run, False) for letter in letters]
        pieces.append(_Piece(word, run, bool(_ENDS_WORD.search(word))))
    return pieces
