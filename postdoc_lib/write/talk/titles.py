"""Titles that say what a slide holds, in the paper's own words, and none of them twice."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from postdoc_lib.model.phrases import say
from postdoc_lib.model.selection import Embedded
from postdoc_lib.model.words import count_words
from postdoc_lib.write.merit import cues
from postdoc_lib.write.merit.statements import Part, is_survey
from postdoc_lib.write.panels.captions import SENTENCE_END, short_caption
from postdoc_lib.write.panels.emphasis import Emphasis
from postdoc_lib.write.panels.topics import Topic, holds, is_telling
from postdoc_lib.write.talk.casing import SentenceCase, capitalised
from postdoc_lib.write.talk.material import Stage, Thread
from postdoc_lib.write.talk.planning import Group

_STAGE_NAMES = {
    Stage.MOTIVATION: "Motivation",
    Stage.BACKGROUND: "Background",
    Stage.APPROACH: "Approach",
    Stage.FINDINGS: "Main findings",
    Stage.CLOSING: "Outlook",
}
_MAX_WORDS, _MAX_CHARACTERS = 17, 115
_ANNOUNCES = re.compile(
    r"We (?:describe|introduce|discuss|consider|explore|review) the|To |Before "
)
_AFTER_AN_ARTICLE = re.compile(r"(?i)(?:^|\b(?:the|an?|our|of) )(?=((?:[^\W\d][\w-]+ ?){2,3}))")
_UNIT = re.compile(r" \(in [^()]*\)")
_SAME_TOPIC = 0.55
_TRAILING_PHRASE = re.compile(
    r"[,:;] | (?:when|where|which|while|using|with|for|on|over|across|obtained|found|generated) "
)


class Titles:
    def __init__(self, embedded: Embedded) -> None:
        document, self._vectors = embedded.document, embedded.sentences
        self._document, self._terms = document, Emphasis(document).terms
        self._cased, self._taken = (
            SentenceCase(document),
            {say(x, document.language).lower() for x in ("Outline", "Conclusions")},
        )
        self._cues, self._surveys = cues.cues_of(document.language), is_survey(document)
        self._text = " ".join(sentence.text for sentence in document.sentences).lower()

    def of_thread(self, thread: Thread) -> str:
        if self._surveys and thread.stage in (Stage.MOTIVATION, Stage.APPROACH):
            return say("Overview", self._document.language)
        if thread.stage is not Stage.BODY:
            return say(_STAGE_NAMES[thread.stage], self._document.language)
        heading = self._cased(self._document.sections[thread.chapter].heading)
        role = self._document.roles[thread.chapter].capitalize()
        return heading if heading and _is_short(heading) else say(role, self._document.language)

    def __call__(self, group: Group) -> tuple[str, Group]:
        """The title, and the group without the statement that became it, if one did."""
        title, rest = next(one for one in self._options(group) if one[0].lower() not in self._taken)
        self._taken.add(title.lower())
        return title, rest

    def is_caption(self, title: str, caption: str) -> bool:
        return title in (self._cased(caption), self._cased(_UNIT.sub("", caption)))

    def _options(self, group: Group) -> Iterator[tuple[str, Group]]:
        """From the best to a last resort."""
        headlines, headings = list(self._headlines(group)), self._headings(group)
        yield from (one for one in headlines if self._cues["finding"].search(one[0]))
        yield from ((one, group) for one in self._from_caption(group))
        topic = next(iter(headings), self.of_thread(group.thread))
        if topic != self.of_thread(group.thread):
            yield topic, group
        yield from headlines
        terms = [one for one in self._topics(group) if _stem(one) not in topic.lower()]
        is_brief = count_words(topic) <= 2 and not topic.endswith("?")
        spares = (one for one in self._phrases(group) if _stem(one) not in topic.lower())
        titles = [f"{topic}: {one}" if is_brief else capitalised(one) for one in (*terms, *spares)]
        # A term that only one of several bullets uses does not name the slide.
        shared = sum(_uses(term, group) >= min(2, len(group.statements)) for term in terms)
        if group.thread.stage is Stage.BODY and not headings:
            shared = len(titles)  # Even so, it says more than "Methods".
        yield from ((one, group) for one in (*titles[:shared], topic, *titles[shared:]))
        yield from ((one, group) for one in self._from_caption(group, fewest=1))
        yield from ((f"{topic} ({number})", group) for number in count(2))

    def _headlines(self, group: Group) -> Iterator[tuple[str, Group]]:
        """A short claim makes the best title, if something is left to back it."""
        for one in group.statements:
            rest = tuple(other for other in group.statements if other is not one)
            is_claim = one.part is not Part.SETUP and one.merit >= 0 and _is_short(one.text)
            is_vague = "leans" in one.cues or _ANNOUNCES.match(one.text)
            alike = self._vectors[[other.position for other in rest]] @ self._vectors[one.position]
            sums_up = alike.mean() >= _SAME_TOPIC if rest else bool(group.exhibit)
            if is_claim and sums_up and not is_vague:
                yield one.text.rstrip(".。"), replace(group, statements=rest)

    def _from_caption(self, group: Group, fewest: int = 2) -> list[str]:
        """Its opening, cut back phrase by phrase until it is short enough."""
        figure = group.exhibit and self._document.figures[group.exhibit.figure]
        opening = short_caption(figure.caption, self._document.language) if figure else ""
        if re.search(r"(?i)\((?:\w|left|top)\)|^(?:\w|left|top)[).:] ", opening):
            return []
        opening = SENTENCE_END.split(opening)[0]
        bare = _UNIT.sub("", opening)
        cuts = [bare[: cut.start()] for cut in _TRAILING_PHRASE.finditer(bare)]
        versions = (opening, bare, *(one for one in reversed(cuts) if len(one.split()) > 2))
        whole = (one for one in versions if one.count("(") == one.count(")"))
        return [self._cased(x) for x in whole if count_words(x) >= fewest and _is_short(x)][:1]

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
        # A slide has room for a longer heading than a panel has.
        telling = (one for one in holders if is_telling(" ".join(one.split()[:7]), set()))
        return list(filter(_is_short, telling))

    def _topics(self, group: Group) -> list[str]:
        """The slide's terms: first those that it repeats, then those that are not everywhere."""

        def weight(term: str) -> tuple[int, float]:
            mentions = self._text.count(_stem(term))
            return _uses(term, group), min(mentions, 6) - mentions / 20

        terms = (term for one in group.statements for term in self._terms(one.text))
        return sorted(dict.fromkeys(terms), key=weight, reverse=True)

    def _phrases(self, group: Group) -> list[str]:
        """Noun phrases of two or three words that recur in the paper, the longest first."""
        found = (
            " ".join(words[:size])
            for one in group.statements
            for match in _AFTER_AN_ARTICLE.finditer(one.text)
            for size in (3, 2)
            if len(words := match[1].split()) >= size
            and self._document.language == "en"
            and cues.FUNCTION_WORDS.isdisjoint(word.lower() for word in words[:size])
            and not re.search(r"(?:ed|ing|ly|al|ic)$", words[size - 1])
        )
        return sorted((one for one in found if self._text.count(_stem(one)) > 1), key=len)[::-1]


def _uses(term: str, group: Group) -> int:
    return sum(_stem(term) in one.text.lower() for one in group.statements)


def _stem(term: str) -> str:
    return term.lower().removesuffix("s")


def _is_short(text: str) -> bool:
    return count_words(text) <= _MAX_WORDS and len(text) <= _MAX_CHARACTERS
