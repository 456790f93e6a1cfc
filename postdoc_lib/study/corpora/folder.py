"""Any folder of documents with reference summaries.

NAME.pdf, NAME.md or NAME.txt   the document
NAME.reference.txt              its poster, slides or summary as plain text
NAME.figures.txt                optional: the figures reused, a label such as "Table 2" a line
"""

import re
from dataclasses import replace
from pathlib import Path

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Document, Section
from postdoc_lib.read import read_pdf
from postdoc_lib.study.corpora import prose
from postdoc_lib.study.corpora.pair import Pair

_REFERENCE, _FIGURES = ".reference.txt", ".figures.txt"
_DOCUMENTS = (".pdf", ".md", ".txt")
_HEADING = re.compile(r"(#+) +(.*)")
_CAPTION = re.compile(r"((?:Figure|Table) \d+):")


def load(folder: Path, words: int = 400) -> tuple[Pair, ...]:
    files = sorted(path for path in folder.glob("*") if not path.name.startswith("."))
    names = {_name(path) for path in files if path.suffix.lower() in _DOCUMENTS}
    if not names:
        raise PostDocError(f"{folder}: holds no pair of NAME.pdf and NAME{_REFERENCE}")
    return tuple(_pair(folder, name, files, words) for name in sorted(names))


def parse_text(text: str, title: str) -> Document:
    """Paragraphs between blank lines, with "# Title", "## Heading" and "Figure 1: Caption"."""
    sections = [Section("", ())]
    captions: list[tuple[str, str]] = []
    blocks = re.split(r"\n\s*\n|^(#+ .*)$", text, flags=re.MULTILINE)
    for at, block in enumerate(" ".join(block.split()) for block in blocks if block):
        heading, caption = _HEADING.fullmatch(block), _CAPTION.match(block)
        if heading and at == 0 and heading[1] == "#":
            title = heading[2]
        elif heading:
            sections.append(Section(heading[2], (), max(len(heading[1]) - 1, 1)))
        elif caption:
            captions.append((caption[1], block))
        else:
            found = sections[-1].sentences + prose.sentences(prose.split(block), at)
            sections[-1] = replace(sections[-1], sentences=found)
    kept = tuple(section for section in sections if section.heading or section.sentences)
    return Document(title, kept, tuple(prose.figure(*caption, kept) for caption in captions))


def _name(path: Path) -> str:
    ends = (_REFERENCE, _FIGURES, path.suffix)
    return next(path.name.removesuffix(end) for end in ends if path.name.endswith(end))


def _pair(folder: Path, name: str, files: list[Path], words: int) -> Pair:
    sources = [path for path in files if path.stem == name and path.suffix.lower() in _DOCUMENTS]
    if len(sources) != 1:
        raise PostDocError(f"{folder / name}: needs one .pdf, .md or .txt, has {len(sources)}")
    reference = _text(folder / f"{name}{_REFERENCE}")
    document = _document(sources[0])
    gold = _gold(folder / f"{name}{_FIGURES}", document)
    pdf = sources[0] if sources[0].suffix.lower() == ".pdf" else None
    return Pair(name, document, reference, words, gold, pdf=pdf)


def _document(path: Path) -> Document:
    if path.suffix.lower() == ".pdf":
        return read_pdf(path)
    document = parse_text(_text(path), path.stem)
    if not document.sentences:
        raise PostDocError(f"{path}: holds no sentences")
    return document


def _gold(path: Path, document: Document) -> frozenset[int] | None:
    if not path.exists():
        return None
    position = {figure.label: at for at, figure in enumerate(document.figures)}
    labels = [line.strip() for line in _text(path).splitlines() if line.strip()]
    if unknown := [label for label in labels if label not in position]:
        raise PostDocError(f"{path}: the document has no {unknown[0]!r}")
    return frozenset(position[label] for label in labels)


def _text(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise PostDocError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise PostDocError(f"{path}: is not UTF-8 text") from error
    if not text:
        raise PostDocError(f"{path}: is empty")
    return text
