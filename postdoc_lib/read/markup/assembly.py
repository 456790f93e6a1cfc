"""Make a document of the items: sections of sentences, and labelled figures."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from postdoc_lib.model.document import Box, Document, Figure, Section, Sentence
from postdoc_lib.model.words import count_words
from postdoc_lib.read.body.sentences import is_sentence, sentence_bounds
from postdoc_lib.read.body.text import tidy
from postdoc_lib.read.floats.captions import LABEL, split_label
from postdoc_lib.read.floats.citations import cited_by
from postdoc_lib.read.front.abstract import ABSTRACT, KEYWORDS, unlabelled
from postdoc_lib.read.language import detect_language
from postdoc_lib.read.markup.drawing import artworks
from postdoc_lib.read.markup.folder import Folder
from postdoc_lib.read.markup.front import take_byline, take_title
from postdoc_lib.read.markup.items import (
    MATH,
    NUMBER_ONLY,
    REFERENCE,
    Floating,
    Heading,
    Item,
    Meta,
    Paragraph,
)
from postdoc_lib.read.pages.style import REFERENCES

_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}(?=\.))[.)、]?\s+")
_CAPTION = re.compile(LABEL.pattern + r"(?![a-zß-ÿ,)])")
_REFERENCE = re.compile(r"(?i)(\b[a-z]+\.? \(?|\()?" + REFERENCE.format("(.*?)", "(.*?)"))
_NAMES_ITS_KIND = re.compile(r"(?i)fig|tab|eq|abb|gl\b|ec\b|cuad")
_HEADING_WORDS = 12
_MOST_NAMED = 5


def assemble(items: list[Item], meta: Meta, folder: Folder, name: str) -> Document:
    title = take_title(items, meta)
    authors, affiliations = take_byline(items, meta)
    language = detect_language([item.text for item in items if isinstance(item, Paragraph)])
    items = _with_captions(_from_the_abstract(list(_with_headings(items))))
    floats = [item for item in items if isinstance(item, Floating)]
    labels = list(_take_labels(floats, language))
    known = {x: label for one, label in zip(floats, labels, strict=True) for x in one.names if x}
    sections, follows = _sections(items, known, language)
    citing = cited_by([sentence for section in sections for sentence in section.sentences])
    figures = []
    for one, label, after, art in zip(
        floats, labels, follows, artworks(floats, folder), strict=True
    ):
        caption, inside = (_clean(_resolved(x, known)) for x in (one.caption, one.inner_text))
        figure = Figure(one.kind, label, caption, 1, None, inside, cited_by=citing.get(label, ()))
        if art:
            box = Box(1, 0, 0, art.width, art.height)
            figure = replace(figure, box=box, artwork=art.artwork, label_size=art.label_size)
        if art or caption or one.kind != "figure":
            figures.append(replace(figure, follows=after))
    return Document(
        _clean(title) or name,
        tuple(sections),
        tuple(figures),
        tuple(map(_clean, authors)),
        tuple(map(_clean, affiliations)),
        language,
        has_pages=False,
        notes=_notes(list(dict.fromkeys(folder.left_out))),
    )


def _with_headings(items: list[Item]) -> Iterator[Item]:
    """Many people make a heading by setting a line in bold, and an abstract by its first word."""
    level, styled = 0, any(isinstance(item, Heading) and item.level for item in items)
    for item in items:
        if isinstance(item, Paragraph) and not _CAPTION.match(item.text):
            if item.bold and count_words(item.text) <= _HEADING_WORDS and item.text[-1] not in ".,":
                number = _NUMBER.match(item.text)
                own = number[1].count(".") + 1 if number else 1
                item = Heading(level + 1 if styled else own, item.text)
            elif not level and (label := ABSTRACT.match(item.text)):
                yield Heading(0, "Abstract")
                item = Paragraph(item.text[label.end() :])
        elif isinstance(item, Heading):
            level = item.level
        if not isinstance(item, Paragraph) or (item.text and not KEYWORDS.match(item.text)):
            yield item


def _from_the_abstract(items: list[Item]) -> list[Item]:
    """What stands before it, under no heading, is about the file: its version, its licence."""
    at = next((at for at, item in enumerate(items) if isinstance(item, Heading)), 0)
    if items and isinstance(first := items[at], Heading) and ABSTRACT.fullmatch(first.text):
        return [item for item in items[:at] if isinstance(item, Floating)] + items[at:]
    return items


def _with_captions(items: list[Item]) -> list[Item]:
    """A caption is often a paragraph of its own, next to its picture or table."""
    taken = set()
    for kind in ("table", "figure"):
        # Tables mostly stand under their captions, and figures above theirs.
        for step in (-1, 1) if kind == "table" else (1, -1):
            for one, beside in pairwise(items[::step]):
                free = isinstance(beside, Paragraph) and id(beside) not in taken
                if isinstance(one, Floating) and not _CAPTION.match(one.caption) and free:
                    assert isinstance(beside, Paragraph)
                    parts = _CAPTION.match(beside.text) and split_label(beside.text, "en")
                    if parts and parts[0] == kind and (one.pictures or one.kind == kind):
                        one.caption = beside.text
                        taken.add(id(beside))
    return [item for item in items if id(item) not in taken]


def _take_labels(floats: list[Floating], language: str) -> Iterator[str]:
    """Its own, or else the next of its kind. Only what has a caption is counted, as in LaTeX."""
    counts, used = Counter[str](), Counter[str]()
    for one in floats:
        counts[one.kind] += bool(one.caption) or one.kind == "equation"
        label = f"{one.kind.title()} {counts[one.kind]}"
        if not one.caption and one.kind != "equation":
            label = one.kind.title()
        elif (parts := split_label(one.caption, language)) and parts[0] != "listing":
            one.kind = "table" if parts[0] == "table" else "figure"
            _, label, one.caption = parts
        used[label] += 1
        yield label if used[label] == 1 else f"{label} ({used[label]})"


def _sections(
    items: list[Item], known: dict[str, str], language: str
) -> tuple[list[Section], list[int]]:
    """With, for each float, the position of the last sentence before it."""
    levels = sorted({item.level for item in items if isinstance(item, Heading) and item.level})
    parts: list[tuple[Section, list[Sentence]]] = [(Section("", ()), [])]
    follows, count, listing_references = [], 0, False
    for paragraph, item in enumerate(items):
        if isinstance(item, Floating):
            follows.append(max(count - 1, 0))
        elif isinstance(item, Heading):
            text = _clean(_resolved(item.text, known)).rstrip(" .:：")
            listing_references = bool(REFERENCES.match(text))
            number = _NUMBER.match(text)
            level = levels.index(item.level) + 1 if item.level else 1
            words = text[number.end() :] if number else text
            if not listing_references:
                parts.append((Section(words, (), level, number[1] if number else item.number), []))
        elif not listing_references:
            sentences = list(_sentences(_resolved(item.text, known), paragraph, language))
            in_abstract = ABSTRACT.fullmatch(parts[-1][0].heading)
            parts[-1][1].extend(map(unlabelled, sentences) if in_abstract else sentences)
            count += len(sentences)
    kept = [replace(head, sentences=tuple(found)) for head, found in parts if found or head.heading]
    return kept, follows


def _sentences(text: str, paragraph: int, language: str) -> Iterator[Sentence]:
    text = tidy(" ".join(text.split()))
    marks = [found.start() - at for at, found in enumerate(re.finditer(MATH, text))]
    text = text.replace(MATH, "")
    for start, end in sentence_bounds(text, language):
        if is_sentence(words := text[start:end].strip()):
            has_math = any(start <= at < end + (end == len(text)) for at in marks)
            yield Sentence(words, paragraph=paragraph, has_math=has_math)


def _resolved(text: str, known: dict[str, str]) -> str:
    def shown(found: re.Match[str]) -> str:
        before, label = found[1] or "", known.get(found[2].removeprefix(NUMBER_ONLY))
        if label is None:
            return before + found[3]
        is_bare = found[2].startswith(NUMBER_ONLY) or _NAMES_ITS_KIND.match(before)
        return before + (label.rpartition(" ")[2] if is_bare else label)

    return _REFERENCE.sub(shown, text) if REFERENCE[0] in text else text


def _clean(text: str) -> str:
    return tidy(" ".join(re.sub("[\ue000-\ue003]", "", text).split()))


def _notes(left_out: list[str]) -> tuple[str, ...]:
    named = ", ".join(repr(name[:80]) for name in left_out[:_MOST_NAMED])
    more = f" and {len(left_out) - _MOST_NAMED} more" if left_out[_MOST_NAMED:] else ""
    why = "Left out, as missing from the document's folder or in a format that cannot be drawn"
    return (f"{why}: {named}{more}",) if left_out else ()
