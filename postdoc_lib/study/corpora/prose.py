"""Turn a data set's plain text into the sentences and figures that the PDF reader would give."""

import re
from collections.abc import Iterable, Sequence

from sentencex import segment

from postdoc_lib.model.document import Figure, FigureKind, Section, Sentence

_FALSE_END = re.compile(r"\b(et al|[Ee]qn?s?|[Ff]igs?|[Ss]ec|[Tt]ab|e\.g|i\.e|cf|vs|resp)\.$")
_MATH = re.compile(r"[=Ͱ-Ͽ←-⋿]")
_LABEL = re.compile(r"\s*(Fig(?:ure|\.)?|Table)\s*(\d+)\s*[:.]?\s*", re.IGNORECASE)
_MENTION = re.compile(
    r"\b(Fig|Tab)(?:ures?|les?|s?\.?)\s*(\d+(?:[a-z]?\s*(?:, and|,|and|&)\s*\d+)*)", re.IGNORECASE
)


def split(text: str) -> list[str]:
    return rejoin(segment("en", " ".join(text.split())))


def rejoin(pieces: Iterable[str]) -> list[str]:
    """Undo the breaks that splitters make after "et al." and its kind."""
    texts: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        if texts and _FALSE_END.search(texts[-1]):
            texts[-1] += f" {piece}"
        else:
            texts.append(piece)
    return texts


def sentences(texts: Iterable[str], paragraph: int) -> tuple[Sentence, ...]:
    return tuple(
        Sentence(text, paragraph=paragraph, has_math=bool(_MATH.search(text))) for text in texts
    )


def figure(label: str, caption: str, sections: Sequence[Section], page: int = 1) -> Figure:
    """A figure labelled like "Table 2", linked to the sentences that name it."""
    kind: FigureKind = "table" if label.startswith("Table") else "figure"
    texts = (sentence.text for section in sections for sentence in section.sentences)
    cited_by = tuple(at for at, text in enumerate(texts) if label in _mentions(text))
    opening = _LABEL.match(caption)
    return Figure(kind, label, caption[opening.end() if opening else 0 :], page, cited_by=cited_by)


def _mentions(text: str) -> set[str]:
    return {
        f"{'Table' if word.lower() == 'tab' else 'Figure'} {number}"
        for word, numbers in _MENTION.findall(text)
        for number in re.findall(r"\d+", numbers)
    }
