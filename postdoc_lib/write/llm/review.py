"""Accept or replace each thing that the model wrote, and keep count."""

from collections.abc import Sequence
from dataclasses import replace

from postdoc_lib.model.markup import escape, plain
from postdoc_lib.model.poster import Bullet, Draft
from postdoc_lib.write.llm.panels import Entry, Group
from postdoc_lib.write.llm.prompt import Claim, Topic
from postdoc_lib.write.llm.verify import Encoder, Fault, Verifier
from postdoc_lib.write.llm.words import stems

_MOST_BOLD_WORDS = 5
_SAME_WORDS = 0.8


class Review:
    def __init__(self, draft: Draft, encode: Encoder) -> None:
        self._poster = poster = draft.poster
        ranks = {bullet.text: rank for rank, bullet in enumerate(draft.bullets)}
        homes = [(bullet, at) for at, panel in enumerate(poster.panels) for bullet in panel.bullets]
        self.extractive = [
            Entry(bullet, (at,), home, ranks[bullet.text], is_added=True)
            for at, (bullet, home) in enumerate(homes, start=1)
        ]
        takeaway = Bullet(text=poster.takeaway, source=poster.takeaway_source)
        climax = max(range(len(poster.panels)), key=lambda at: (poster.panels[at].highlight, at))
        self._sent = [Entry(takeaway, (0,), climax, len(ranks)), *self.extractive]
        headings = ["Main finding", *(plain(poster.panels[home].heading) for _, home in homes)]
        texts = [plain(entry.bullet.text) for entry in self._sent]
        self.sentences = list(zip(headings, texts, strict=True))
        """What the model is given: the takeaway and every bullet, each with its heading."""
        self._verifier = Verifier(texts, encode)
        self._printed: list[Entry] = []
        self.verdicts: list[Fault | None] = []
        self.keeps_takeaway = False
        self.failed_headings = 0

    def takeaway(self, claim: Claim | None) -> Bullet:
        entry, fault = self._checked(claim) if claim else (self._sent[0], Fault.FORM)
        self.keeps_takeaway = fault is None
        self._printed.append(self._sent[0] if fault else entry)
        taken = self._printed[-1].sources[:1]
        self.extractive = [e for e in self.extractive if e.sources != taken or e.bullet.pinned]
        return self._printed[-1].bullet

    def group(self, topic: Topic) -> Group:
        checked = [self._checked(claim) for claim in topic.claims]
        self.verdicts += [fault for _, fault in checked]
        group = Group(topic.heading)
        for entry, fault in checked:
            if not any(_repeats(entry, other, bool(fault)) for other in self._printed):
                self._printed.append(entry)
                group.entries.append(entry)
        return group

    def with_headings(self, groups: Sequence[Group]) -> list[Group]:
        """A heading that fails gives way to the extractive one, and no heading stands twice."""
        named: dict[str, Group] = {}
        for group in groups:
            olds = [self._poster.panels[entry.home].heading for entry in group.entries]
            context = " ".join([self._poster.title, *olds])
            heading = escape(group.heading)
            if not self._verifier.supports_heading(group.heading, group.sources, context):
                self.failed_headings += bool(heading)
                heading = self._poster.panels[group.home].heading
            while heading.lower() in named:
                heading += " (Continued)"
            named[heading.lower()] = Group(heading, group.entries)
        return list(named.values())

    def _checked(self, claim: Claim) -> tuple[Entry, Fault | None]:
        positions = self._verifier.sources(claim)
        sources = [self._sent[at] for at in positions]
        if fault := self._verifier.fault(claim.text, positions):
            return replace(sources[0], is_added=False), fault
        phrases = (claim.bold, *(source.bullet.bold for source in sources))
        bold = (p for p in phrases if p in claim.text and 0 < len(p.split()) <= _MOST_BOLD_WORDS)
        more = tuple(filter(None, (source.bullet.source for source in sources[1:])))
        bullet = Bullet(
            text=escape(claim.text),
            bold=next(bold, ""),
            source=sources[0].bullet.source,
            more_sources=more or None,
            pinned=any(source.bullet.pinned for source in sources),
        )
        return Entry(bullet, positions, sources[0].home, min(s.rank for s in sources)), None


def _repeats(entry: Entry, printed: Entry, is_replacement: bool) -> bool:
    if entry.sources[0] not in printed.sources:
        return entry.bullet.text == printed.bullet.text
    own, other = stems(entry.bullet.text), stems(printed.bullet.text)
    return is_replacement or len(own & other) >= _SAME_WORDS * min(len(own), len(other))
