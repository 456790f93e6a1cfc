"""Train and score our aligner, always leaving out the pair that is scored."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from postdoc_lib.align.aligner import Weights, decide, relatedness
from postdoc_lib.align.blocks import Block, find_blocks
from postdoc_lib.align.evidence import gather, kinship
from postdoc_lib.align.similarity import PaperIndex, Signals
from postdoc_lib.model.deck import Deck
from postdoc_lib.study import cache
from postdoc_lib.study.alignment.corpus import Pair
from postdoc_lib.study.alignment.training import Example, fit_chain, fit_deck, fit_passages
from postdoc_lib.study.embeddings import encoded


@dataclass(frozen=True)
class Crossing:
    """One pair's deck set against one pair's paper."""

    source: str
    paper: str
    deck: str
    kinship: Signals


def examples_of(
    pairs: Sequence[Pair], join: Callable[[Deck], list[Block]] = find_blocks
) -> list[Example]:
    return [
        Example(pair, gather(PaperIndex(pair.paper, encoded), join(pair.deck), encoded))
        for pair in pairs
    ]


def unjoined(deck: Deck) -> list[Block]:
    """For the ablation: no overlays, and no continued slides."""
    return [
        Block((slide,), "content" if block.kind == "continued" else block.kind)
        for block in find_blocks(deck)
        for slide in block.slides
    ]


def cross(pairs: Sequence[Pair]) -> list[Crossing]:
    """Every deck against every paper from the same source."""
    indexes = [PaperIndex(pair.paper, encoded) for pair in pairs]
    decks = [find_blocks(pair.deck) for pair in pairs]
    return [
        Crossing(one.source, one.name, other.name, kinship(index, blocks))
        for one, index in zip(pairs, indexes, strict=True)
        for other, blocks in zip(pairs, decks, strict=True)
        if one.source == other.source
    ]


def fit(
    examples: Sequence[Example],
    crossings: Sequence[Crossing],
    held_out: Collection[str] = (),
    without: Collection[str] = (),
) -> Weights:
    """Weights that have seen neither the papers nor the decks of the held-out pairs."""
    kept = [example for example in examples if example.pair.name not in held_out]
    key = cache.digest(
        cache.code_digest("align/aligner.py", "align/chain.py", "study/alignment/training.py"),
        sorted(without),
        *(example.digest for example in kept),
    )
    weights: Weights = cache.remember(
        "aligner", key, lambda: fit_chain(kept, without) | fit_passages(kept)
    )
    return weights | _fit_deck(crossings, held_out)


def leave_one_out(
    examples: Sequence[Example], crossings: Sequence[Crossing], without: Collection[str] = ()
) -> pd.DataFrame:
    """A row for each slide of each example."""
    names = dict.fromkeys(example.pair.name for example in examples)
    weights = {name: fit(examples, crossings, [name], without) for name in names}
    tables = []
    for example in examples:
        matches = decide(example.evidence, weights[example.pair.name]).matches
        table = marked(example.pair, [match.passage for match in matches])
        tables.append(
            table.assign(kind=[x.kind for x in matches], confidence=[x.confidence for x in matches])
        )
    return pd.concat(tables, ignore_index=True)


def judge_crossings(crossings: Sequence[Crossing]) -> pd.DataFrame:
    """How related each deck seems to each paper, by weights that have seen neither."""
    weights = {
        names: _fit_deck(crossings, names)
        for names in {frozenset((one.paper, one.deck)) for one in crossings}
    }
    return pd.DataFrame(
        {
            "source": one.source,
            "own paper": one.paper == one.deck,
            "relatedness": relatedness(one.kinship, weights[frozenset((one.paper, one.deck))]),
        }
        for one in crossings
    )


def marked(pair: Pair, passages: Sequence[int | None]) -> pd.DataFrame:
    """An answer is right when it is among the slide's gold units, or when both are nil."""
    rows = []
    golds = zip(passages, pair.gold_paragraphs, pair.gold_sections, strict=True)
    for number, (at, paragraphs, sections) in enumerate(golds, 1):
        section = paragraph = chapter = not sections
        if at is not None:
            part = pair.paper.passages[at].part
            section = pair.section_of[part] in sections
            chapter = any(
                unit in sections and other.chapter == pair.paper.parts[part].chapter
                for other, unit in zip(pair.paper.parts, pair.section_of, strict=True)
            )
            paragraph = pair.paragraph_of[at] in paragraphs
        rows.append((pair.name, number, not sections, at is None, chapter, section, paragraph))
    columns = ["pair", "slide", "is nil", "said nil", "chapter", "section", "paragraph"]
    return pd.DataFrame(rows, columns=columns).assign(source=pair.source)


def measures(marks: pd.DataFrame) -> Mapping[str, float]:
    """In percent. The interval resamples whole decks, since a deck's errors come together."""
    decks = marks.groupby("pair")["section"].agg(["sum", "count"]).to_numpy()
    draws = np.random.default_rng(0).choice(decks, (9999, len(decks))).sum(axis=1)
    low, high = np.percentile(100 * draws[:, 0] / draws[:, 1], [2.5, 97.5])
    return {
        "slides": len(marks),
        "section": 100 * marks["section"].mean(),
        "low": low,
        "high": high,
        "paragraph": 100 * marks["paragraph"].mean(),
        "nil precision": 100 * marks.loc[marks["said nil"], "is nil"].mean(),
        "nil recall": 100 * marks.loc[marks["is nil"], "said nil"].mean(),
    }


def _fit_deck(crossings: Sequence[Crossing], held_out: Collection[str]) -> Weights:
    kept = [one for one in crossings if one.paper not in held_out and one.deck not in held_out]
    return fit_deck(
        [one.kinship for one in kept if one.paper == one.deck],
        [one.kinship for one in kept if one.paper != one.deck],
    )
