"""What a panel is about, and the heading that says so."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from postdoc_lib.model.document import Document
from postdoc_lib.model.phrases import say
from postdoc_lib.model.selection import Embedded, Vectors
from postdoc_lib.model.words import count_words
from postdoc_lib.write.merit.statements import Part, Statement

# Each part's heading, and that of a second panel about it.
_HEADINGS = {
    Part.PROBLEM: ("Motivation", "The Problem"),
    Part.IDEA: ("Approach", "How It Works"),
    Part.METHOD: ("Method", "Method in Detail"),
    Part.SETUP: ("Study Design", "Procedure"),
    Part.RESULTS: ("Key Results", "Further Results"),
    Part.DISCUSSION: ("Discussion",),
    Part.CONCLUSION: ("Conclusions",),
}
_SAYS_NOTHING = re.compile(
    r"(?i)^(?:(?:the|our|proposed|experimental|empirical|main|overall|general|other|further|and"
    r"|additional|materials?|methods?|methodology|approach|results?|experiments?|evaluations?"
    r"|discussions?|analysis|overview|notations?|definitions?|preliminaries|background|summary"
    r"|introduction|examples?|remarks?|details?|study|statistical|statistics|\d+"
    r"|methodi?[ke]n?|ergebnisse|experimente|beispiele?|überblick|metodología|métodos?|resultados|y"
    r"|ejemplos?|materiales|实验|结果|方法|分析|[与和及])\W*)*$"
)
_NUMBERED = re.compile(
    r"(?i)^(?:section|sección|chapter|part|parte|teil|use case) (?:[\w.]{1,4}:|\w\.\d) "
)
_EXPERIMENTS = re.compile("xperiment|实验")
_MAX_HEADING_WORDS = 7
_SMALL_WORD = re.compile(r"(?i)an?|and|as|at|by|for|from|in|into|o[fnr]|over|the|to|via|vs\.?|with")


@dataclass(frozen=True, order=True)
class Topic:
    """A panel to be: a whole part of the story, or one of the paper's sections within it."""

    part: Part
    section: int = -1
    continued: bool = False


OVERVIEW = Topic(Part.PROBLEM, -2)
UNHEADED = {
    OVERVIEW: "Overview",
    Topic(Part.IDEA, -2): "Key Points",
    Topic(Part.METHOD, -2): "In Detail",
    Topic(Part.SETUP, -2): "Further Points",
}
"""For a document that tells no study's story."""


def heading(topic: Topic, document: Document) -> str:
    language = document.language
    if topic.section >= 0:
        own = _NUMBERED.sub("", document.sections[topic.section].heading)
        return _as_heading(own) if language == "en" else own
    headings = (section.heading for section in document.sections)
    if topic == Topic(Part.SETUP) and any(map(_EXPERIMENTS.search, headings)):
        return say("Experimental Setup", language)
    return say(UNHEADED.get(topic) or _HEADINGS[topic.part][topic.continued], language)


def holds(topic: Topic, section: int, document: Document) -> bool:
    """Whether a section is the topic's own or lies under it."""
    level = document.sections[topic.section].level
    between = (document.sections[at] for at in range(topic.section + 1, section + 1))
    return 0 <= topic.section <= section and all(inner.level > level for inner in between)


def holders(section: int, document: Document) -> Iterator[int]:
    """The section itself, then each that it lies under."""
    level = math.inf
    for at in range(section, document.chapter_of[section] - 1, -1):
        if document.sections[at].level < level:
            level = document.sections[at].level
            yield at


def closest_topic(
    vector: Vectors,
    sections: Sequence[int],
    part: Part,
    panels: Mapping[Topic, Sequence[Statement]],
    embedded: Embedded,
) -> Topic:
    """The panel made from one of these sections, or else the most alike in that part."""

    def affinity(topic: Topic) -> float:
        positions = [statement.position for statement in panels[topic][:4]]
        own_section = any(holds(topic, section, embedded.document) for section in sections)
        other_section = topic.section >= 0 and not own_section
        return (
            float(max(embedded.sentences[positions] @ vector))
            + 0.6 * own_section
            - 1.5 * other_section
            - 0.7 * abs(topic.part - part)
            - 2.0 * ((topic.part >= Part.RESULTS) != (part >= Part.RESULTS))
        )

    return max(panels, key=affinity)


def is_telling(title: str, taken: set[str], most_words: int = _MAX_HEADING_WORDS) -> bool:
    title = _NUMBERED.sub("", title)
    return (
        not _SAYS_NOTHING.match(title)
        and count_words(title) <= most_words + 2 * (not title.isascii())
        and _as_heading(title).lower() not in taken
        and not re.search(r"[\[\]=_^{}]|(?i:\b(?:theorem|lemma|proof|figure|table)\b)", title)
    )


def _as_heading(title: str) -> str:
    """In title case, like our own headings. Words with capitals of their own keep them."""
    words = (title.lower() if title.isupper() and len(title) > 5 else title).rstrip(".:").split()
    for at, word in enumerate(words):
        if at and word != "A" and _SMALL_WORD.fullmatch(word) and words[at - 1][-1] != ":":
            words[at] = word.lower()
        elif word.islower() and word.isascii() and not re.match(r"\w-", word):
            words[at] = word[0].upper() + word[1:]
    return " ".join(words)
