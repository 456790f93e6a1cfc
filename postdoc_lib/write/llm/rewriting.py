"""From the extractive draft to the model's: ask once, verify, and say what was kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.markup import plain
from postdoc_lib.model.poster import Bullet, Draft, Panel, Picture, Poster, Source
from postdoc_lib.write.llm import prompt
from postdoc_lib.write.llm.endpoint import Endpoint
from postdoc_lib.write.llm.panels import FEWEST_BULLETS, Entry, Group, completed, heirs
from postdoc_lib.write.llm.review import Review
from postdoc_lib.write.llm.verify import Encoder


def rewrite(draft: Draft, fitted: Poster, encode: Encoder, chat: Endpoint) -> tuple[Draft, str]:
    """A draft in the model's words, and a note for the user. `fitted` shows what the page holds."""
    review = Review(draft, encode)
    shown = [bullet.text for panel in fitted.panels for bullet in panel.bullets]
    words = sum(len(text.split()) for text in shown)
    reply = ask(
        chat, plain(draft.poster.title), review.sentences, prompt.instructions(len(shown), words)
    )

    takeaway = review.takeaway(reply.takeaway)
    groups = [review.group(topic) for topic in reply.topics]
    groups = completed(groups, review.extractive, words)
    groups = review.with_headings(groups)
    more = [source.model_dump() for source in takeaway.more_sources or ()]
    poster = draft.poster.model_copy(
        update={
            "takeaway": takeaway.text,
            "takeaway_source": takeaway.source,
            **({"takeaway_more_sources": more} if more else {}),
            "panels": _panels(groups, draft.poster.panels, encode),
        }
    )
    return replace(draft, poster=poster, bullets=_ranked(groups)), _note(chat.model, review, groups)


def ask(
    chat: Endpoint, title: str, sentences: Sequence[tuple[str, str]], instructions: str
) -> prompt.Reply:
    answer = chat.ask(prompt.material(title, sentences), instructions)
    reply = prompt.parse(answer)
    if not reply.topics:
        raise PostDocError(f"{chat} sent a malformed reply, with no bullets; use a larger model")
    if reply.stops_short:
        raise PostDocError(f"{chat} was cut off in the middle of a bullet; try again")
    return reply


def _panels(groups: Sequence[Group], old: Sequence[Panel], encode: Encoder) -> tuple[Panel, ...]:
    """Whatever an old panel held beside its bullets goes to a group that took them over."""
    panels = {
        group: Panel(heading=group.heading, bullets=tuple(entry.bullet for entry in group.entries))
        for group in groups
    }

    def update(group: Group, **changes: object) -> None:
        panels[group] = panels[group].model_copy(update=changes)

    for home, panel in enumerate(old):
        takers = heirs(home, groups)
        if panel.highlight:
            update(takers[0], highlight=True)
        # A lone sentence that moved to another part of the story does not take the figures along.
        takers = [group for group in takers if group.home == home] or takers
        for number in panel.numbers:
            group = max(takers, key=partial(_cites, number.source))
            update(group, numbers=(*panels[group].numbers, number))
        for picture in panel.figures:
            group = _discussing(picture, takers, encode)
            update(group, figures=(*panels[group].figures, picture))
    return tuple(panels.values())


def _cites(source: Source | None, group: Group) -> bool:
    return any(source in (e.bullet.source, *(e.bullet.more_sources or ())) for e in group.entries)


def _discussing(picture: Picture, groups: Sequence[Group], encode: Encoder) -> Group:
    if len(groups) == 1 or not picture.caption:
        return groups[0]
    caption = encode([picture.caption])[0]
    return max(groups, key=lambda g: (encode([e.bullet.text for e in g.entries]) @ caption).max())


def _ranked(groups: Sequence[Group]) -> tuple[Bullet, ...]:
    """Every panel's best bullets, then the rest by the rank of their sources."""

    def need(entry: Entry) -> tuple[bool, int]:
        return entry.is_added, entry.rank

    turns = [
        ((min(place, FEWEST_BULLETS), need(entry)), entry.bullet)
        for group in groups
        for place, entry in enumerate(sorted(group.entries, key=need))
    ]
    return tuple(bullet for _, bullet in sorted(turns, key=lambda turn: turn[0]))


def _note(model: str, review: Review, groups: Sequence[Group]) -> str:
    faults = Counter(filter(None, review.verdicts))
    failed = f"{faults.total()} of its {len(review.verdicts)} bullets failed verification"
    parts = [f"Reworded by {model}: {failed}"]
    if faults:
        reasons = ", ".join(f"{count} for {fault}" for fault, count in faults.most_common())
        parts[0] += f" and gave way to the paper's own sentences ({reasons})"
    if not review.keeps_takeaway:
        parts.append("It gave no takeaway that passed, so the paper's own stays")
    if review.failed_headings:
        parts.append(f"Headings replaced: {review.failed_headings}")
    if added := sum(entry.is_added for group in groups for entry in group.entries):
        parts.append(f"Sentences of the paper added to fill the poster: {added}")
    return ". ".join(parts) + "."
