"""Split a paragraph into sentences that know where they lie."""

import re
from bisect import bisect_left
from itertools import groupby

import sentencex

from postdoc_lib.model.document import Sentence
from postdoc_lib.read.body.text import Text, tidy
from postdoc_lib.read.chinese import sentence_ends
from postdoc_lib.read.pages.layout import Rect
from postdoc_lib.read.pages.page import Page

_ABBREVIATION = re.compile(
    r"\b(?i:eqn?s?|figs?|secs?|sect|tabs?|refs?|algs?|app|thm|def|prop|chap|vs|cf|e\.g|i\.e|viz"
    r"|resp|approx|w\.r\.t|s\.t|i\.i\.d|a\.k\.a|ca|pp|vol|dr|prof|suppl)\.$"
)
_MAYBE_ABBREVIATION = re.compile(r"\b(al|etc|[Nn]os?|spp?|Inc|Ltd|Co|U\.S)\.$")
# What else a full stop can follow in the middle of a sentence. German has one after ordinals.
_OWN_ABBREVIATION = {
    "de": r"\b((?i:abb|abs|abschn|allg|anh|anm|bd|bsp|bspw|bzgl|bzw|dt|ebd|engl|evtl|gem|ggf|ggü"
    r"|gl|hrsg|inkl|insb|kap|lat|lt|max|min|mind|mio|mrd|nr|sog|tsd|vgl|zzgl)|[a-zS]|[a-z]\. ?\w"
    r"|(?i:d(er|ie|as|e[mns])|[aiu]m|[bv]e?[io]m|zu[mr]|ab|(s?ein|ihr|jed)e[mnrs]?) \d{1,3})\.$",
    "es": r"\b((?i:aprox|arts?|av|cap|cfr|dpto|dra|ec|ej|ex|exp|ing|lic|núm|nro|págs?|res|sra?|sres"
    r"|uds?)|EE|p|n)\.$",
}
_NO_SENTENCE = re.compile(
    r"^\W?(©|Copyright \W*\d|JEL\b|Published by Elsevier|Crown Copyright)|(?i:all rights reserved"
    r"|^(theorem|lemma|proposition|corollary|definition|example|proof|case"
    r"|problem)( [\w.]{1,5})?[.:]$)"
)
_STOP = re.compile(r"[.?!؟।][\"”“’'»«)\]]*( ?\[[\d, –-]+\])? +$")
_GOES_ON = re.compile(r"[a-zß-öø-ÿа-я]+[ ,.]|[,;)]")
# sentencex takes any capital before a full stop for an initial.
_MISSED_BREAK = re.compile(
    r"(?<=[.?])[”’\")]? (?=(?:The|This|These|We|In|It|Our|For|However|Thus|If|As|To|When|Then"
    r"|Since|Therefore|Each|Note|Here|There|Let|Given|[A-Z][a-z]{4,}ly(?=,))[ ,])"
)
_OWN_MISSED_BREAK = {
    "de": r"(?<=\.) (?=(?:D(?:er|ie|as|ies|iese[rs]?|abei|amit|aher|azu|ann)|Ein|Eine|Es|Wir|Im|In"
    r"|Für|Bei|Um|Wenn|Sie|Somit|Außerdem)[ ,])",
    "es": r"(?<=\.) (?=(?:El|Las?|Los|En|Se|Est[aeo]s?|Para|Por|Sin|Una?|Además)[ ,]|[¿¡])",
}


def split_sentences(text: Text, paragraph: int, pages: list[Page]) -> list[Sentence]:
    offsets = [offset for offset, _, _ in text.sources]
    sentences = []
    for start, end in sentence_bounds(text.string, text.vocabulary.language):
        words = tidy(text.string[start:end])
        sources = text.sources[bisect_left(offsets, start) : bisect_left(offsets, end)]
        if not sources or not is_sentence(words):
            continue
        boxes = []
        for line, group in groupby(sources, lambda source: source[1]):
            spans = [span for _, _, span in group]
            rect = Rect(spans[0].left, line.top, max(span.right for span in spans), line.bottom)
            boxes.append(pages[line.page - 1].box(rect))
        has_math = bisect_left(text.math, start) < bisect_left(text.math, end)
        sentences.append(Sentence(words, boxes[0].page, tuple(boxes), paragraph, has_math))
    return sentences


def is_sentence(words: str) -> bool:
    return sum(map(str.isalpha, words)) >= 3 and not _NO_SENTENCE.search(words)


def sentence_bounds(string: str, language: str) -> list[tuple[int, int]]:
    """Where each sentence of a paragraph starts and ends."""
    missed = re.finditer(_OWN_MISSED_BREAK.get(language, _MISSED_BREAK), string)
    sure = {match.end() for match in missed}
    breaks, at = set(sure), 0
    for piece in sentencex.segment(language, string):
        at = max(string.find(piece.strip(), at), at)
        breaks.add(at)
        at += len(piece.strip())
    breaks = {at for at in breaks if _is_break(string, at, language, at in sure)}
    starts = sorted({0, *breaks, *sentence_ends(string)} - {len(string)}) or [0]
    return list(zip(starts, [*starts[1:], len(string)], strict=True))


def _is_break(string: str, at: int, language: str, opens: bool) -> bool:
    """`opens`: the next word is one that mostly begins a sentence."""
    before = string[max(at - 40, 0) : at]
    if (
        not _STOP.search(before)
        or _ABBREVIATION.search(before[-10:-1])
        or _GOES_ON.match(string, at)
    ):
        return False
    own = _OWN_ABBREVIATION.get(language)
    doubtful = _MAYBE_ABBREVIATION.search(before[:-1]) or (own and re.search(own, before[:-1]))
    return opens or not doubtful
