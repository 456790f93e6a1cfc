"""Find the title, authors and institutions, in the metadata or at the top of the text."""

import re
from itertools import takewhile

from postdoc_lib.model.roles import heading_role
from postdoc_lib.model.words import count_words
from postdoc_lib.read.front.abstract import ABSTRACT
from postdoc_lib.read.front.byline import looks_like_byline, names_among
from postdoc_lib.read.front.institutions import distinct, institutions_in, rank
from postdoc_lib.read.markup.items import Floating, Heading, Item, Meta, Paragraph

_AUTHORS = ("citation_author", "author", "authors", "author-meta")
_PLACES = ("citation_author_institution", "institute", "address", "affiliation", "affiliations")
_LIST_OF_AUTHORS = re.compile(r"(?i)(authors?|autor(en|es)?|affiliations?)\W*")
_LONGEST_TITLE = 35


def take_title(items: list[Item], meta: Meta) -> str:
    stated = next(iter(meta.get("citation_title") or meta.get("title") or []), "").strip()
    first = next((item for item in items if not isinstance(item, Floating)), None)
    headings = [item for item in items if isinstance(item, Heading) and item.level]
    # A web page's own title often adds the name of its site.
    if stated:
        if twin := next((x for x in headings[:2] if len(x.text) > 9 and x.text in stated), None):
            items.remove(twin)
        return twin.text if twin else stated
    if headings and all(other.level > headings[0].level for other in headings[1:]):
        first = headings[0]
    elif isinstance(first, Heading) and (first.number or re.match(r"\d", first.text)):
        return ""
    if first is None or count_words(first.text) > _LONGEST_TITLE or first.text.endswith("."):
        return ""
    if heading_role(first.text) and count_words(first.text) < 4:
        return ""
    items.remove(first)
    return first.text


def take_byline(items: list[Item], meta: Meta) -> tuple[list[str], list[str]]:
    """Authors and institutions."""
    stated = next((meta[key] for key in _AUTHORS if key in meta), [])
    lines = [line for entry in stated for line in entry.split("\n") if line.strip()]
    written = [item.text for item in _take_credits(items, whole=not stated)]
    credits = [line for line in lines or written if not rank(line) and "@" not in line[:12]]
    firsts = [entry.strip().partition("\n")[0] for entry in stated]
    names = [
        name
        for line in credits
        if line.strip() in firsts or not stated
        for name in names_among(re.sub(r"(?<=[a-z])[\d*†,]+(?=,|$)", "", line))
        or _alone(line, stated)
    ]
    places = [line for key in _PLACES for line in meta.get(key, [])] + lines + written
    addresses = (part for line in places if rank(line) for part in line.split("\t"))
    found = [name for one in addresses for name in institutions_in(one.replace("\n", ", "), False)]
    return list(dict.fromkeys(names)), distinct(found)


def _alone(line: str, stated: list[str]) -> list[str]:
    """What the metadata calls an author is one, however the name is made."""
    return [line.strip()] if stated and len(line.split()) < 6 and line[0] != "\t" else []


def _take_credits(items: list[Item], whole: bool) -> list[Paragraph]:
    """The paragraphs under "Authors" and, if `whole`, those that open the text like a byline."""
    taken: list[Item] = list(takewhile(_is_credit, items)) if whole else []
    for at, item in enumerate(items[:10]):
        if isinstance(item, Heading) and _LIST_OF_AUTHORS.fullmatch(item.text):
            taken += [item, *takewhile(lambda x: not isinstance(x, Heading), items[at + 1 :])]
    gone = set(map(id, taken))
    items[:] = [item for item in items if id(item) not in gone]
    return [item for item in taken if isinstance(item, Paragraph)]


def _is_credit(item: Item) -> bool:
    if not isinstance(item, Paragraph) or ABSTRACT.match(item.text) or heading_role(item.text):
        return False
    return looks_like_byline(item.text) and not re.match(r"\d+\.? \w+$", item.text)
