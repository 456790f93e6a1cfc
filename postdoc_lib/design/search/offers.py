"""What each panel of a draft could show, and what that would be worth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

from postdoc_lib.design.parts.gallery import Exhibit
from postdoc_lib.design.parts.tiles import MOST_IN_A_ROW
from postdoc_lib.design.search import taste
from postdoc_lib.design.search.panel_options import BulletSet, Offer
from postdoc_lib.design.search.planner import Planner
from postdoc_lib.errors import PostDocError
from postdoc_lib.model.poster import Bullet, Draft, Panel
from postdoc_lib.model.words import count_words

_MOST_BULLETS = 5
_MOST_FIGURES = 4


def make_offers(draft: Draft, planner: Planner) -> list[Offer]:
    """For the panels that have anything to show."""
    figures = [picture for picture in draft.figures if picture.kind != "equation"]
    figure_worths = {picture.file: taste.figure_worth(at) for at, picture in enumerate(figures)}
    figure_worths |= {p.file: taste.KEY_EQUATION for p in draft.figures if p.kind == "equation"}
    all_worths = _bullet_worths(draft, planner.theme.words)
    offers = [
        Offer(
            panel,
            planner.wording.heading(panel),
            tuple(_bullet_sets(panel, bullet_worths, planner)),
            tuple(_figure_sets(panel, figure_worths, planner)),
        )
        for panel, bullet_worths in zip(draft.poster.panels, all_worths, strict=True)
    ]
    return [offer for offer in offers if offer.bullet_sets[0] or offer.panel.figures]


def _bullet_worths(draft: Draft, usual_words: int) -> list[dict[int, float]]:
    """For each panel, by position: its pinned bullets, then its best ones within the word cap."""
    panels = draft.poster.panels
    cap = usual_words if draft.max_words is None else draft.max_words
    most = _MOST_BULLETS if cap <= usual_words else len(draft.bullets)
    # A user's cap is also a wish, so the words below it keep most of their worth.
    wanted = cap if draft.max_words is None else 1.5 * cap
    places: defaultdict[Bullet, list[tuple[int, int]]] = defaultdict(list)
    for home, panel in enumerate(panels):
        for at, bullet in enumerate(panel.bullets):
            places[bullet].append((home, at))
    pinned = [bullet for panel in panels for bullet in panel.bullets if bullet.pinned]
    worths: list[dict[int, float]] = [{} for _ in panels]
    total = 0
    for bullet in [*pinned, *(bullet for bullet in draft.bullets if not bullet.pinned)]:
        words, (home, at) = count_words(bullet.text), places[bullet].pop(0)
        if not bullet.pinned and len(worths[home]) >= most:
            continue
        if not bullet.pinned and total + words > cap:
            if not total:
                raise PostDocError(f"{cap} words are too few: the best bullet alone has {words}")
            break
        place, highlighted = len(worths[home]), panels[home].highlight
        worths[home][at] = taste.bullet_worth(words, total / wanted, place, highlighted)
        total += words
    return worths


def _bullet_sets(
    panel: Panel, worths: Mapping[int, float], planner: Planner
) -> Iterator[BulletSet]:
    """Its best one, two, three... bullets in reading order, with its first few key numbers."""
    ranked, pinned = list(worths), sum(bullet.pinned for bullet in panel.bullets)
    number_sets = dict.fromkeys(
        tuple(number for at, number in enumerate(panel.numbers) if number.pinned or at < count)
        for count in range(MOST_IN_A_ROW + 1)
    )
    for count in range(max(pinned, min(1, len(ranked))), len(ranked) + 1):
        bullets = [panel.bullets[at] for at in sorted(ranked[:count])]
        worth = sum(worths[at] for at in ranked[:count])
        for shown in number_sets:
            yield planner.bullet_set(panel, bullets, shown, worth + taste.KEY_NUMBER * len(shown))


def _figure_sets(
    panel: Panel, worths: Mapping[str, float], planner: Planner
) -> Iterator[tuple[Exhibit, ...]]:
    """Its pinned figures with any of its best others, in reading order."""
    exhibits = [planner.exhibit(panel, each, worths.get(each.file, 0)) for each in panel.figures]
    optional = [exhibit for exhibit in exhibits if not exhibit.picture.pinned]
    room = max(_MOST_FIGURES - (len(exhibits) - len(optional)), 0)
    best = sorted(optional, key=lambda exhibit: -exhibit.worth)[:room]
    for count in range(len(best) + 1):
        for some in combinations(best, count):
            yield tuple(each for each in exhibits if each.picture.pinned or each in some)
