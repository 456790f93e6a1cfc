"""MSMO (Zhu et al. 2018): news articles with highlights and, in the full set, chosen images."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

from postdoc_lib.errors import PostDocError
from postdoc_lib.model.document import Document, Figure, Section
from postdoc_lib.study.corpora import prose
from postdoc_lib.study.corpora.pair import Pair, Split
from postdoc_lib.study.registry import fetch, listing

WORDS = 60
SPLIT_SIZES: dict[Split, int] = {"train": 9000, "val": 261, "test": 1000}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


@cache
def load() -> tuple[Pair, ...]:
    """The public 200-article sample. It has no image choices, so it tests text only."""
    parts = ("article", "img", "caption")
    return _pairs(*([fetch(name) for name in listing(f"msmo/{part}")] for part in parts))


def load_full(folder: Path) -> dict[Split, tuple[Pair, ...]]:
    """The annotated part of the full set: article/, img/, image_annotation.txt, maybe caption/.

    PostDoc's authors give their split's sizes but not its members, so a fixed shuffle draws them.
    """
    annotation = folder / "image_annotation.txt"
    articles = sorted(folder.glob("article/*.txt"))
    if not (articles and annotation.is_file()):
        raise PostDocError(f"{folder}: needs MSMO's article/*.txt and {annotation.name}")
    chosen = set(re.findall(r"(\w+_\d+)\.\w+", _text(annotation)))
    found = _pairs(articles, folder.glob("img/*"), folder.glob("caption/*"))
    pairs = [replace(pair, gold_figures=_gold(pair, chosen)) for pair in found]
    random.Random(0).shuffle(pairs)
    scale = len(pairs) / sum(SPLIT_SIZES.values())
    val = round(scale * SPLIT_SIZES["train"])
    test = round(scale * (SPLIT_SIZES["train"] + SPLIT_SIZES["val"]))
    shares = [
        len(pair.gold_figures) / len(pair.images) for pair in pairs[:val] if pair.gold_figures
    ]
    if not shares:
        raise PostDocError(f"{annotation}: names no training image that is in {folder / 'img'}")
    share = fmean(shares)
    sized = tuple(replace(pair, figure_share=share) for pair in pairs)
    return {"train": sized[:val], "val": sized[val:test], "test": sized[test:]}


def _gold(pair: Pair, chosen: set[str]) -> frozenset[int] | None:
    return frozenset(at for at, image in enumerate(pair.images) if image.stem in chosen) or None


def _pairs(
    articles: Iterable[Path], images: Iterable[Path], captions: Iterable[Path]
) -> tuple[Pair, ...]:
    caption_of = {path.stem: " ".join(_text(path).split()) for path in captions}
    numbered: defaultdict[str, dict[int, Path]] = defaultdict(dict)
    for image in images:
        if match := re.fullmatch(r"(\w+)_(\d+)", image.stem):
            numbered[match[1]][int(match[2])] = image
    return tuple(_pair(path, sorted(numbered[path.stem].items()), caption_of) for path in articles)


def _pair(article: Path, images: list[tuple[int, Path]], caption_of: dict[str, str]) -> Pair:
    fields: defaultdict[str, list[str]] = defaultdict(list)
    parts = re.split(r"^@(title|body|summary)\s*$", _text(article), flags=re.MULTILINE)
    for field, text in zip(parts[1::2], parts[2::2], strict=True):
        fields[field] += [_untokenise(line) for line in text.splitlines() if line.strip()]
    if not (fields["body"] and fields["summary"]):
        raise PostDocError(f"{article}: has no @body or no @summary")
    body = (prose.sentences(prose.split(line), at) for at, line in enumerate(fields["body"]))
    document = Document(
        " ".join(fields["title"]),
        (Section("", tuple(sentence for paragraph in body for sentence in paragraph)),),
        tuple(Figure("figure", f"Figure {n}", caption_of.get(path.stem, "")) for n, path in images),
    )
    files = tuple(path for _, path in images)
    return Pair(article.stem, document, "\n".join(fields["summary"]), WORDS, images=files)


def _untokenise(line: str) -> str:
    """Undo Penn Treebank spacing, or commas would count against the word budget."""
    line = " ".join(_BRACKETS.get(token, token) for token in line.split())
    line = re.sub(r" (?=[.,;:!?%)\]}](?!\d)|n't\b|'(?:s|re|ve|ll|d|m)?(?: |$))", "", line)
    return re.sub(r"(?<=[(\[{`$£]) ", "", line).replace("`", "'")


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
