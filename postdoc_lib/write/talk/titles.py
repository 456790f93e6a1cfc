"""Titles that say what a slide holds, in the paper's own words, and none of them twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from postdoc_lib.model.document import Document
from postdoc_lib.write import cues
from postdoc_lib.write.captions import short_caption
from postdoc_lib.write.emphasis import Emphasis
from postdoc_lib.write.statements import Part
from postdoc_lib.write.talk.material import Stage, Thread
from postdoc_lib.write.talk.planning import Group
from postdoc_lib.write.topics import Topic, holds, is_telling

_STAGE_NAMES = {
    Stage.MOTIVATION: "Motivation",
    Stage.BACKGROUND: "Background",
    Stage.APPROACH: "Approach",
    Stage.FINDINGS: "Main findings",
    Stage.CLOSING: "Implications",
}
_MAX_WORDS, _MAX_CHARACTERS = 15, 105
_HEADLINE_MERIT = -0.1
_WORD = re.compile(r"[^\W\d_]+")


class Titles:
    def __init__(self, document: Document) -> None:
        self._document, self._terms = document, Emphasis(document).terms
        self._taken = {"outline", "conclusions"}
        self._text = " ".join(sentence.text for sentence in document.sentences).lower()
        self._spellings = defaultdict[str, Counter[str]](Counter)
        for sentence in document.sentences:
            for word in _WORD.findall(sentence.text)[1:]:
                self._spellings[word.lower()][word] += 1

    def of_thread(self, thread: Thread) -> str:
        if thread.stage is not Stage.BODY:
            return _STAGE_NAMES[thread.stage]
        heading = self._cased(self._document.sections[thread.chapter].heading)
        role = self._document.roles[thread.chapter].capitalize()
        return heading if heading and _is_short(heading) else role

    def __call__(self, group: Group) -> tuple[str, Group]:
        """The title, and the group without the statement that became it, if one did."""
        title, rest = next(one for one in self._options(group) if one[0].lower() not in self._taken)
        self._taken.add(title.lower())
        return title, rest

    def is_caption(self, title: str, caption: str) -> bool:
        return title == self._cased(caption)

    def _options(self, group: Group) -> Iterator[tuple[str, Group]]:
        """From the best to a last resort."""
        headlines = list(self._headlines(group))
        yield from (one for one in headlines if cues.FINDING.search(one[0]))
        figure = group.exhibit and self._document.figures[group.exhibit.figure]
        caption = self._cased(short_caption(figure.caption)) if figure else ""
        if (
            len(caption.split()) > 1
            and _is_short(caption)
            and not re.search(r"\. |\(\w\)", caption)
        ):
            yield caption, group
        yield from headlines
        headings = self._headings(group)
        yield from ((heading, group) for heading in headings[:1])
        topic = next(iter(headings), self.of_thread(group.thread))
        for term in self._topics(group):
            if term.lower().removesuffix("s") not in topic.lower():
                is_brief = len(topic.split()) <= 4 and not topic.endswith("?")
                yield f"{topic}: {term}" if is_brief else _capitalised(term), group
        yield topic, group
        yield from ((f"{topic} ({number})", group) for number in count(2))

    def _headlines(self, group: Group) -> Iterator[tuple[str, Group]]:
        """A short claim makes the best title, if something is left to back it."""
        for one in group.statements:
            rest = tuple(other for other in group.statements if other is not one)
            is_claim = one.part is not Part.SETUP and one.merit >= _HEADLINE_MERIT
            stands_alone = not cues.LEANS_ON_CONTEXT.search(one.text)
            if (
                is_claim
                and stands_alone
                and _is_short(one.text)
                and (group.exhibit or len(rest) > 1)
            ):
                yield one.text.removesuffix("."), replace(group, statements=rest)

    def _headings(self, group: Group) -> list[str]:
        """Of the sections that hold the whole slide, the innermost first."""
        document = self._document
        places = [one.position for one in group.statements] or [int(group.place[1])]
        sections = [document.section_of[at] for at in places]
        holders = [
            self._cased(document.sections[at].heading)
            for at in range(min(sections), document.chapter_of[min(sections)] - 1, -1)
            if all(holds(Topic(Part.METHOD, at), section, document) for section in sections)
            and (group.thread.stage is Stage.BODY or document.sections[at].level > 1)
        ]
        return [one for one in holders if _is_short(one) and _is_telling(one)]

    def _topics(self, group: Group) -> list[str]:
        """The slide's terms: first those that it repeats and the rest of the paper does not."""
        text = " ".join(one.text for one in group.statements).lower()

        def weight(term: str) -> float:
            stem = term.lower().removesuffix("s")
            return float(text.count(stem) ** 2 / max(self._text.count(stem), 3) ** 0.3)

        terms = (term for one in group.statements for term in self._terms(one.text))
        return sorted(map(self._spelt, terms), key=weight, reverse=True)

    def _cased(self, title: str) -> str:
        return _capitalised(self._spelt(title.strip(" .:—–-")))

    def _spelt(self, text: str) -> str:
        """Each word as the paper spells it inside a sentence, which undoes Title Case and CAPS."""

        def respell(found: re.Match[str]) -> str:
            word = found[0]
            if word.islower() or not (text.isupper() or (word.istitle() and len(word) > 1)):
                return word
            known = self._spellings.get(word.lower())
            if known and 4 * known[word.lower()] < known.total():
                return known.most_common(1)[0][0]
            return word.lower() if known or text.isupper() or is_title_case else word

        long_words = [word for word in _WORD.findall(text) if len(word) > 4]
        is_title_case = not any(word.islower() for word in long_words)
        return _WORD.sub(respell, text)


def _is_short(text: str) -> bool:
    return len(text.split()) <= _MAX_WORDS and len(text) <= _MAX_CHARACTERS


def _is_telling(heading: str) -> bool:
    # A slide has room for a longer heading than a panel has.
    return is_telling(" ".join(heading.split()[:7]), set())


def _capitalised(text: str) -> str:
    """ "mRNA" and "k-means" keep their case."""
    return (
        text[0].upper() + text[1:] if re.match(r"(a|[a-z]{2}[a-z’'-]*)\b(?![A-Z])", text) else text
    )
