"""Greedy maximisation. An optimiser sees only gains and limits, never what they mean.

Every array has a leading axis of documents; a single document is a batch of one.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from postdoc_lib.select.arrays import Array, namespace, namespace_for, rows_at, stack, to_host

State = Any
"""What an objective remembers of the items chosen so far."""

ALL = slice(None)
_PROBES = 8
_GPU_BATCH = 512  # Documents
_BLOCK = 128  # Rows whose temporaries still fit in a core's cache.


class Objective(ABC):
    """A set function, described by its marginal gains."""

    @abstractmethod
    def start(self) -> State:
        """The state of the empty set."""

    @abstractmethod
    def gains(self, state: State, items: Array | slice = ALL) -> Array:
        """What each of `items` would add, as (documents, items)."""

    @abstractmethod
    def add(self, state: State, picks: Array) -> State:
        """The state after one more item in each document. It may reuse the old state's memory."""

    def ceilings(self, state: State) -> Array | None:
        """Upper bounds on all gains, if they are much cheaper than the gains themselves."""
        return None


@dataclass(frozen=True)
class Limits:
    """Each item draws its cost from one pool, such as words or figures."""

    allowed: Array
    costs: Array
    pools: Array
    capacity: Array
    """(documents, pools)."""
    rates: Array
    """Items are compared by gain times rate: 1 / cost gives gain per word."""

    @classmethod
    def count(cls, items: int, picks: int) -> "Limits":
        ones = np.ones((1, items), np.float32)
        pools = np.zeros((1, items), np.intp)
        return cls(ones > 0, ones, pools, np.array([[picks]], np.float32), ones)

    def most_picks(self) -> int:
        """No document can take more items than its cheapest ones that fit."""
        allowed, costs, pools, capacity = map(
            to_host, (self.allowed, self.costs, self.pools, self.capacity)
        )
        fitting = np.zeros(len(costs), int)
        for pool, room in enumerate(capacity.T):
            cheapest = np.sort(np.where(allowed & (pools == pool), costs, np.inf), axis=1)
            fitting += (cheapest.cumsum(axis=1) <= room[:, None]).sum(axis=1)
        return int(fitting.max())


def maximise(objectives: Sequence[Objective], limits: Sequence[Limits]) -> list[list[int]]:
    """Greedy for many submodular objectives of one document each, by the faster route."""
    # One document, however long, leaves a GPU waiting on launches.
    xp = namespace_for(sum(own.costs.size for own in limits)) if len(limits) > 1 else np
    if xp is np:
        return [lazy_greedy(*problem) for problem in zip(objectives, limits, strict=True)]
    batches = (slice(at, at + _GPU_BATCH) for at in range(0, len(limits), _GPU_BATCH))
    return [
        picks
        for batch in batches
        for picks in greedy(stack(objectives[batch], xp), stack(limits[batch], xp))
    ]


def greedy(objective: Objective, limits: Limits) -> list[list[int]]:
    """Each document's picks in order. Right for any objective, on NumPy or CuPy.

    On a GPU the loop only queues kernels: its length is fixed first, a document that is full
    records -1, and the picks come back in one transfer.
    """
    xp = namespace(limits.costs)
    rows = xp.arange(len(limits.costs))
    positions = xp.arange(limits.costs.shape[1])
    state, available = objective.start(), limits.allowed
    room = limits.capacity[rows[:, None], limits.pools]
    history = xp.full((limits.most_picks(), len(rows)), -1)
    for step in range(len(history)):
        available = available & (limits.costs <= room)
        if xp is np and not available.any():
            break
        picks = xp.where(available, objective.gains(state) * limits.rates, -xp.inf).argmax(axis=1)
        history[step] = xp.where(rows_at(available, picks), picks, -1)
        same_pool = limits.pools == rows_at(limits.pools, picks)[:, None]
        room = room - same_pool * rows_at(limits.costs, picks)[:, None]
        available = available & (positions != picks[:, None])
        state = objective.add(state, picks)
    return [picks[picks >= 0].tolist() for picks in to_host(history).T]


def lazy_greedy(objective: Objective, limits: Limits) -> list[int]:
    """The same picks for one document on NumPy, provided that the objective is submodular.

    Gains only fall, so an old gain bounds the new one (Minoux 1978). Each step scores a few
    promising items, and then only those whose bound reaches the best of these.
    """
    costs, pools, rates = limits.costs[0], limits.pools[0], limits.rates[0]
    room = limits.capacity[0].copy()
    bounds = np.where(limits.allowed[0] & (costs <= room[pools]), np.inf, -np.inf)
    dearest = costs.max(initial=0)
    state, picks = objective.start(), []
    while len(bounds) and bounds.max() > -np.inf:
        if (ceilings := objective.ceilings(state)) is not None:
            np.minimum(bounds, ceilings[0] * rates, out=bounds)
        pick = _best(objective, state, bounds, rates)
        picks.append(pick)
        state = objective.add(state, np.array([pick]))
        bounds[pick] = -np.inf
        room[pools[pick]] -= costs[pick]
        if room[pools[pick]] < dearest:
            bounds[costs > room[pools]] = -np.inf
    return picks


def _best(objective: Objective, state: State, bounds: Array, rates: Array) -> int:
    """The item with the highest score. Tightens `bounds` in place on the way."""
    probes = bounds.argpartition(-min(_PROBES, len(bounds)))[-_PROBES:]
    probes = probes[bounds[probes] > -np.inf]
    bounds[probes] = scores = objective.gains(state, probes)[0] * rates[probes]
    rivals = (bounds > scores.max()).nonzero()[0]
    for at in range(0, len(rivals), _BLOCK):
        block = rivals[at : at + _BLOCK]
        bounds[block] = objective.gains(state, block)[0] * rates[block]
    return int(bounds.argmax())
