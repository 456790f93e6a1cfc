"""Fit the aligner's weights."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from sklearn.linear_model import LogisticRegression

from postdoc_lib.align.aligner import CHAIN, Weights, for_chain, log_shares
from postdoc_lib.align.chain import infer
from postdoc_lib.align.evidence import Evidence
from postdoc_lib.align.similarity import Signals
from postdoc_lib.align.terms import Array
from postdoc_lib.study.alignment.corpus import Pair
from postdoc_lib.study.cache import digest

Objective = Callable[[Array], tuple[float, Array]]

_PENALTY = 1.0
"""On the weights of signals scaled to unit spread. Set beforehand, never searched."""
_SLIPS = 0.1
"""How often the key is taken to be wrong, so that its slips do not flatten the weights."""


@dataclass(frozen=True)
class Example:
    pair: Pair
    evidence: Evidence

    @cached_property
    def digest(self) -> str:
        """Of all that training sees."""
        pair, factors = self.pair, self.evidence.factors
        arrays = (x.round(5).tobytes() for signals in factors.values() for x in signals.values())
        golds = [sorted(gold) for gold in (*pair.gold_paragraphs, *pair.gold_sections)]
        names = [list(signals) for signals in factors.values()]
        kinds = [block.kind for block in self.evidence.blocks]
        return digest(*arrays, names, kinds, self.lasts, golds, pair.paragraph_of, pair.section_of)

    @property
    def lasts(self) -> list[int]:
        """The last slide of each block, whose key stands for the block's."""
        return [end - 1 for end in accumulate(len(block.slides) for block in self.evidence.blocks)]

    def right(self, units: Sequence[int], gold: Sequence[frozenset[int]]) -> NDArray[np.bool_]:
        """For each block, which of the units are right."""
        return np.array([np.isin(units, list(gold[at])) for at in self.lasts])

    def stacked(self, factor: str, names: Sequence[str]) -> Array:
        signals = self.evidence.factors[factor]
        shape = next(iter(signals.values())).shape
        return np.array([signals[name] for name in names]).reshape(len(names), *shape)


def fit_chain(examples: Sequence[Example], without: Collection[str] = ()) -> Weights:
    """Maximise the probability of the paths that the key allows; `without` lists "factor: name"."""
    factors = examples[0].evidence.factors
    names = {f: [x for x in factors[f] if f"{f}: {x}" not in without] for f in CHAIN}
    signals = [{f: example.stacked(f, names[f]) for f in CHAIN} for example in examples]
    barriers = [_barriers(example) for example in examples]
    cuts = np.cumsum([len(names[f]) for f in CHAIN])[:-1]

    def objective(flat: Array) -> tuple[float, Array]:
        weights = dict(zip(CHAIN, np.split(flat, cuts), strict=True))
        loss, gradient = 0.0, np.zeros_like(flat)
        for example, stack, (match, nil) in zip(examples, signals, barriers, strict=True):
            scores = {f: np.einsum("k,k...", weights[f], stack[f]) for f in CHAIN}
            shares, scores = log_shares(scores["match"]), for_chain(scores, example.evidence.blocks)
            free = infer(**scores)
            keyed = infer(**scores | {"match": scores["match"] + match, "nil": scores["nil"] + nil})
            loss += free.log_total - keyed.log_total
            gaps = {f: free.expected[f] - keyed.expected[f] for f in CHAIN}
            gaps["match"] *= np.exp(shares - scores["match"])  # back through the floor and softmax
            gaps["match"] -= np.exp(shares) * gaps["match"].sum(axis=1, keepdims=True)
            gradient += np.concatenate([_rows(stack[f]) @ gaps[f].ravel() for f in CHAIN])
        return loss, gradient

    spreads = np.concatenate([_spreads([stack[f] for stack in signals]) for f in CHAIN])
    # Likeness may not count against a match: with so few pairs, such weights would be chance.
    floors = np.array([0 if f in ("match", "stay") else -np.inf for f in CHAIN for _ in names[f]])
    fitted = np.split(_minimise(objective, spreads, floors), cuts)
    return {f: _named(names[f], some) for f, some in zip(CHAIN, fitted, strict=True)}


def fit_passages(examples: Sequence[Example]) -> Weights:
    """A softmax over the passages of each block's right sections."""
    names = list(examples[0].evidence.factors["passage"])
    choices = []
    for example in examples:
        pair, signals = example.pair, example.stacked("passage", names)
        offered = example.right(pair.section_of, pair.gold_sections)[:, example.evidence.part_of]
        right = example.right(pair.paragraph_of, pair.gold_paragraphs) & offered
        choices += [
            (signals[:, b, offered[b]], right[b, offered[b]]) for b in np.flatnonzero(right.any(1))
        ]
    stack, right = (np.concatenate(each, axis=-1) for each in zip(*choices, strict=True))
    group = np.repeat(np.arange(len(choices)), [len(some) for _, some in choices])

    def objective(weights: Array) -> tuple[float, Array]:
        odds = np.exp(weights @ stack - (weights @ stack).max())
        every, keyed = np.bincount(group, odds), np.bincount(group, odds * right)
        gaps = odds / every[group] - odds * right / keyed[group]
        return float(np.log(every / keyed).sum()), stack @ gaps

    return {"passage": _named(names, _minimise(objective, _spreads([stack]), np.zeros(len(names))))}


def fit_deck(true: Sequence[Signals], mismatched: Sequence[Signals]) -> Weights:
    """Logistic regression, taking a wrong deck to be as likely as the right one."""
    names = [name for name in true[0] if name != "always"]
    rows = np.array([[one[x][0] for x in names] for one in [*true, *mismatched]])
    spread = rows.std(axis=0) + 1e-9
    model = LogisticRegression(C=1 / _PENALTY, class_weight="balanced")
    model.fit(rows / spread, np.arange(len(rows)) < len(true))
    return {"deck": _named([*names, "always"], np.r_[model.coef_[0] / spread, model.intercept_])}


def _barriers(example: Example) -> tuple[Array, Array]:
    """Scores that all but forbid what the key does not allow."""
    pair = example.pair
    right = example.right(pair.section_of, pair.gold_sections)
    aligned = np.array([bool(pair.gold_sections[at]) for at in example.lasts])
    right[aligned & ~right.any(axis=1)] = True  # The reader lost the section: any will do.
    slip = np.log(_SLIPS / len(pair.paper.parts))
    return np.where(right, 0, slip), np.where(aligned, slip, 0)


def _rows(stack: Array) -> Array:
    return stack.reshape(len(stack), int(np.prod(stack.shape[1:])))


def _spreads(stacks: Sequence[Array]) -> Array:
    """Each signal's standard deviation, or 1 for a constant."""
    spreads = np.concatenate([_rows(stack) for stack in stacks], axis=1).std(axis=1)
    return np.where(spreads < 1e-6, 1, spreads)


def _minimise(objective: Objective, spreads: Array, floors: Array) -> Array:
    def penalised(scaled: Array) -> tuple[float, Array]:
        loss, gradient = objective(scaled / spreads)
        return loss + _PENALTY * float(scaled @ scaled) / 2, gradient / spreads + _PENALTY * scaled

    start, options = np.zeros(len(spreads)), {"ftol": 1e-5, "maxcor": 30}
    found = minimize(
        penalised, start, jac=True, method="L-BFGS-B", bounds=Bounds(floors), options=options
    )
    weights: Array = found.x / spreads
    return weights


def _named(names: Sequence[str], weights: Array) -> dict[str, float]:
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
