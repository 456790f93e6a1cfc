"""Forward-backward over a talk's path through a paper.

A block of slides is about one part of the paper or about none (nil). A nil state remembers the
part that the talk had reached, so that an outline slide does not lose the thread.
"""

from dataclasses import dataclass

import numpy as np

from postdoc_lib.align.terms import Array


@dataclass(frozen=True)
class Posterior:
    log_total: float
    """The log of the summed weight of all paths."""
    expected: dict[str, Array]
    """How often a path uses each entry of each score, on average."""


def infer(match: Array, nil: Array, move: Array, stay: Array, drift: Array) -> Posterior:
    """The scores are log weights, shaped as `Evidence.factors` says; minus infinity forbids."""
    peaks = np.maximum(match.max(axis=1), nil)
    on_weights, off_weights = np.exp(match - peaks[:, None]), np.exp(nil - peaks)
    moves, drifts = np.exp(move), np.exp(drift)
    extra_stays = np.expm1(stay)[:, None] * moves.diagonal()
    count, parts = match.shape

    # Row b + 1 holds the states after block b; the talk starts unaligned, at the title.
    on, off, totals = np.zeros((count + 1, parts)), np.zeros((count + 1, parts)), np.ones(count)
    off[0, 0] = 1
    for b in range(count):
        now_on = on_weights[b] * ((on[b] + off[b]) @ moves + on[b] * extra_stays[b])
        now_off = off_weights[b] * (on[b] + off[b] * drifts[b])
        totals[b] = (now_on + now_off).sum()
        on[b + 1], off[b + 1] = now_on / totals[b], now_off / totals[b]

    # The weight of entering each state at block b and going on to the end.
    into_on, into_off = on_weights / totals[:, None], np.outer(off_weights / totals, np.ones(parts))
    for b in range(count - 1, 0, -1):
        moved = moves @ into_on[b]
        into_on[b - 1] *= moved + extra_stays[b] * into_on[b] + into_off[b]
        into_off[b - 1] *= moved + drifts[b] * into_off[b]

    on, off = on[:-1], off[:-1]
    extra = on * extra_stays * into_on
    drifted = (off * into_off).sum(axis=1) * drifts
    expected = {
        "match": ((on + off) @ moves) * into_on + extra,
        "nil": (on * into_off).sum(axis=1) + drifted,
        "move": ((on + off).T @ into_on) * moves + np.diag(extra.sum(axis=0)),
        "stay": (on * moves.diagonal() * into_on + extra).sum(axis=1),
        "drift": drifted,
    }
    return Posterior(float(np.log(totals).sum() + peaks.sum()), expected)
