"""Describe a candidate to the judge: its wording, its place, and how central its terms are."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from postdoc_lib.model.document import Document
from postdoc_lib.model.roles import Role
from postdoc_lib.model.selection import Embedded
from postdoc_lib.model.terms import terms_of
from postdoc_lib.model.words import count_words
from postdoc_lib.write.merit import cues
from postdoc_lib.write.sentences.candidates import Candidate

Features = dict[str, float]

_WORD_WEIGHT = 0.35  # Single words are weak evidence beside the other features.
_OPENING_SENTENCES = 10


def describe(candidates: Sequence[Candidate], embedded: Embedded) -> list[Features]:
    document = embedded.document
    named_cues, fillers = cues.cues_of(document.language), cues.function_words(document.language)
    places = list(_places(document, named_cues["own work"]))
    roles = [document.roles[section] for section in document.section_of]
    abstract = [at for at, role in enumerate(roles) if role is Role.ABSTRACT][:30]
    abstract = abstract or list(range(min(_OPENING_SENTENCES, len(roles))))
    stems = partial(_stems, fillers=fillers)
    known = set(stems(" ".join([document.title, *(document.sentences[x].text for x in abstract)])))
    mentions = Counter(stem for one in document.sentences for stem in set(stems(one.text)))
    centre = embedded.sentences.mean(axis=0)
    centre /= np.linalg.norm(centre)

    def one(candidate: Candidate) -> Features:
        at, vector = candidate.position, embedded.sentences[candidate.position]
        original = document.sentences[at].text
        others = embedded.sentences[[other for other in abstract if other != at]] @ vector
        found = {name: min(2.0, len(x.findall(candidate.text))) for name, x in named_cues.items()}
        return {
            **places[at],
            **found,
            **{f"{name} in {roles[at]}": 0.5 for name, count in found.items() if count},
            **_wording(candidate.text),
            **_terms(candidate.text, known, mentions, stems),
            f"was opened by {original.split()[0].lower()}": 0.5,
            "cites": float(bool(re.search(r"\[\d|\b(?:19|20)\d\d[a-z]?[);]", original))),
            "like the title": 3 * float(vector @ embedded.title),
            "like the abstract": 3 * float(others.max(initial=0)),
            "like the paper": 3 * float(vector @ centre),
        }

    return [one(candidate) for candidate in candidates]


def _places(document: Document, own_work: re.Pattern[str]) -> Iterator[Features]:
    """Where each sentence stands, and whose work its paragraph has been describing."""
    position = 0
    for section, role in zip(document.sections, document.roles, strict=True):
        paragraph, ours, theirs, turned = None, False, False, False
        for offset, sentence in enumerate(section.sentences):
            opens = sentence.paragraph != paragraph
            own = bool(own_work.search(sentence.text))
            ours = own or (ours and not opens)
            theirs = not own and (
                bool(cues.OTHERS_WORK.search(sentence.text)) or (theirs and not opens)
            )
            paragraph, turned = sentence.paragraph, turned or own
            yield {
                str(role): 1.0,
                f"way through {role}": offset / len(section.sentences),
                f"ours in {role}": float(ours),
                f"after the turn in {role}": float(turned),
                "theirs": float(theirs),
                "first of a paragraph": float(opens),
                "first of a section": float(offset == 0),
                "way through": position / len(document.sentences),
                "after maths": float(offset > 0 and section.sentences[offset - 1].has_math),
            }
            position += 1


def _wording(text: str) -> Features:
    words = re.findall(r"[a-z]+|0|[(:;?“\"%]", re.sub(r"\d[\d.,]*", "0", text.lower()))
    grams = {*words, *map(" ".join, pairwise(words))}
    length = count_words(text)
    return {
        **{f"says {gram}": _WORD_WEIGHT for gram in grams},
        **{f"opens {' '.join(words[:count])}": 0.5 for count in (1, 2)},
        "length": math.log(length),
        "short": max(0, 13 - length) / 4,
    }


def _terms(
    text: str, known: set[str], mentions: Counter[str], stems_of: Callable[[str], list[str]]
) -> Features:
    """A viewer knows the terms of the title and abstract, and no others."""
    stems = stems_of(text) or [""]
    names = stems_of(" ".join(re.findall(r"(?<=[ (])[A-Z][\w-]*|^\w+[A-Z]\w*", text)))
    definite = re.findall(r"\b[Tt]he ([\w-]+(?: [\w-]+)?)", text)
    return {
        "known terms": 2 * sum(stem in known for stem in stems) / len(stems),
        "known subject": sum(stem in known for stem in stems[:3]) / 3,
        "frequent terms": sum(math.log1p(mentions[stem]) for stem in stems) / len(stems),
        "unknown names": min(3, sum(name not in known for name in names)) / 2,
        "unknown things": min(3, sum(not known.issuperset(stems_of(x)) for x in definite)) / 2,
        "articles": min(4, len(definite)) / 2,
    }


def _stems(text: str, fillers: frozenset[str]) -> list[str]:
    if count_words(text) > 2 * len(text.split()):
        return [term for term in terms_of(text) if fillers.isdisjoint(term)]
    words = re.findall(r"[^\W\d]\w+", text.lower())
    return [word.removesuffix("s")[:6] for word in words if word not in fillers]
