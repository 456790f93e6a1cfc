"""Split a paragraph into sentences that know where they lie."""

import re
from bisect import bisect_left
from itertools import groupby

import sentencex

from postdoc_lib.model.document import Sentence
from postdoc_lib.read.layout import Rect
from postdoc_lib.read.page import Page
from postdoc_lib.read.text import Text, tidy

_ABBREVIATION = re.compile(
    r"\b(?i:eqn?s?|figs?|secs?|sect|tabs?|refs?|algs?|app|thm|def|prop|chap|vs|cf|e\.g|i\.e|viz"
    r"|resp|approx|w\.r\.t|s\.t|i\.i\.d|a\.k\.a|ca|pp|vol|dr|prof|suppl)\.$"
)
_MAYBE_ABBREVIATION = re.compile(r"\b(al|etc|[Nn]os?|spp?|Inc|Ltd|Co|U\.S)\.$")
_NO_SENTENCE = re.compile(
    r"^\W?(©|Copyright \W*\d|JEL\b|Published by Elsevier|Crown Copyright)|(?i:all rights reserved"
    r"|^(theorem|lemma|proposition|corollary|definition|example|proof|case"
    r"|problem)( [\w.]{1,5})?[.:]$)"
)
_STOP = re.compile(r"[.?!][\"”’')\]]*( ?\[[\d, –-]+\])? +$")
_GOES_ON = re.compile(r"[a-z]+[ ,.]|[,;)]")
# sentencex takes any capital before a full stop for an initial.
_MISSED_BREAK = re.compile(
    r"(?<=[.?])[”’\")]? (?=(?:The|This|These|We|In|It|Our|For|However|Thus|If|As|To|When|Then"
    r"|Since|Therefore|Each|Note|Here|There|Let|Given|[A-Z][a-z]{4,}ly(?=,))[ ,])"
)


def split_sentences(text: Text, paragraph: int, pages: list[Page]) -> list[Sentence]:
    offsets = [offset for offset, _, _ in text.sources]
    sentences = []
    for start, end in sentence_bounds(text.string, text.vocabulary.language):
        words = tidy(text.string[start:end])
        sources = text.sources[bisect_left(offsets, start) : bisect_left(offsets, end)]
        if not sources or sum(map(str.isalpha, words)) < 3 or _NO_SENTENCE.search(words):
            continue
        boxes = []
        for line, group in groupby(sources, lambda source: source[1]):
            spans = [span for _, _, span in group]
            rect = Rect(spans[0].left, line.top, max(span.right for span in spans), line.bottom)
            boxes.append(pages[line.page - 1].box(rect))
        has_math = bisect_left(text.math, start) < bisect_left(text.math, end)
        sentences.append(Sentence(words, boxes[0].page, tuple(boxes), paragraph, has_math))
    return sentences


def sentence_bounds(string: str, language: str) -> list[tuple[int, int]]:
    """Where each sentence of a paragraph starts and ends."""
    breaks = {match.end() for match in _MISSED_BREAK.finditer(string)}
    at = 0
    for piece in sentencex.segment(language, string):
        at = max(string.find(piece.strip(), at), at)
        breaks.add(at)
        at += len(piece.strip())
    starts = [0, *sorted(at for at in breaks if at and _is_break(string, at))]
    return list(zip(starts, [*starts[1:], len(string)], strict=True))


def _is_break(string: str, at: int) -> bool:
    before = string[max(at - 40, 0) : at]
    if before.endswith("。"):
        return True
    if (
        not _STOP.search(before)
        or _ABBREVIATION.search(before[-10:-1])
        or _GOES_ON.match(string, at)
    ):
        return False
    return not _MAYBE_ABBREVIATION.search(before[:-1]) or bool(_MISSED_BREAK.match(string, at - 1))
