"""Score the PDF reader against a publisher's JATS XML of the same article."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import sentencex
from lxml import etree

from postdoc_lib.model.document import Document

_FLOATS = ("fig", "table-wrap", "supplementary-material", "fn", "ref-list")
_FORMULAS = ("inline-formula", "disp-formula")
_FORMULA, _BREAK = "\ue000", "\ue001"
_CITATION = re.compile(r"\[[\d\s,;–−-]*\]")
_SHORTEST_SENTENCE = 5


@dataclass(frozen=True)
class Article:
    title: str
    surnames: tuple[str, ...]
    floats: tuple[str, ...]
    """Labels, such as "Figure 2"."""
    headings: tuple[str, ...]
    """Of the body's top-level sections."""
    sentences: tuple[str, ...]
    """Of the body; those with formula markup have no plain form and are left out."""


def read_jats(path: Path) -> Article:
    root = etree.parse(path, etree.XMLParser(resolve_entities=False, remove_pis=True))
    floats = (
        f"{'Figure' if element.tag == 'fig' else 'Table'} {number[0]}"
        for element in root.xpath("//fig[caption] | //table-wrap[caption]")
        if (number := re.search(r"\d+", element.findtext("label") or ""))
    )
    outside_floats = " or ".join(f"ancestor::{tag}" for tag in (*_FLOATS, "p"))
    paragraphs = root.xpath(f"//body//p[not({outside_floats})]")
    return Article(
        _text(root.find(".//article-meta//article-title")),
        tuple(root.xpath("//article-meta//contrib[@contrib-type='author']//surname/text()")),
        tuple(dict.fromkeys(floats)),
        tuple(filter(None, map(_text, root.xpath("//body/sec/title")))),
        tuple(sentence for paragraph in paragraphs for sentence in _sentences(_text(paragraph))),
    )


def _text(element: etree._Element) -> str:
    raised_citation = element.tag == "sup" and element.find("xref[@ref-type='bibr']") is not None
    if element.tag in _FLOATS or element.tag == "label" or raised_citation:
        return ""
    if element.tag in _FORMULAS:
        return _FORMULA
    text = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    return f"{_BREAK}{text}{_BREAK}" if element.tag == "list-item" else text


def _sentences(paragraph: str) -> Iterator[str]:
    for item in paragraph.split(_BREAK):
        for sentence in sentencex.segment("en", " ".join(item.split())):
            if _FORMULA not in sentence and len(sentence.split()) >= _SHORTEST_SENTENCE:
                yield sentence.strip()


def words(text: str) -> str:
    """Lower-case words, spaced. A wrong hyphen or space inside a word still counts as wrong."""
    plain = unicodedata.normalize("NFKC", _CITATION.sub(" ", text)).lower()
    return " " + " ".join(re.findall(r"[^\W_]+", re.sub("[_^]", "", plain))) + " "


def compare(document: Document, article: Article) -> dict[str, list[tuple[str, bool]]]:
    """For each measure, every item of the article and whether the reader has it.

    A sentence is intact when all its words stand in order, with nothing between them, inside one
    sentence that the reader found.
    """
    labels = {figure.label for figure in document.figures if figure.caption}
    headings = {words(section.heading) for section in document.sections if section.level == 1}
    names = "|".join(map(words, document.authors))
    sentences = "|".join(words(sentence.text) for sentence in document.sentences)
    return {
        "titles": [(article.title, words(article.title) == words(document.title))],
        "authors": [(surname, words(surname) in names) for surname in article.surnames],
        "figures and tables": [(label, label in labels) for label in article.floats],
        "top-level headings": [(text, words(text) in headings) for text in article.headings],
        "body sentences": [(text, words(text) in sentences) for text in article.sentences],
    }
