"""Turn intervals into words, so that no sentence can outlive the numbers behind it."""

import math
from collections.abc import Iterable
from enum import StrEnum
from typing import Protocol


class Interval(Protocol):
    @property
    def low(self) -> float: ...

    @property
    def high(self) -> float: ...


class Gap(Interval, Protocol):
    """One system minus another: a `stats.Paired`, or a row of `stats.against`."""

    @property
    def difference(self) -> float: ...


class Verdict(StrEnum):
    HELD = "Held"
    IN_PART = "Held in part"
    UNCONFIRMED = "Not confirmed"
    FAILED = "Did not hold"
    UNTESTED = "Not tested"


def verdict(findings: Iterable[Verdict]) -> Verdict:
    """On a claim of several parts. Those that were not tested do not count."""
    tested = set(findings) - {Verdict.UNTESTED}
    if len(tested) <= 1:
        return next(iter(tested), Verdict.UNTESTED)
    return Verdict.IN_PART if tested & {Verdict.HELD, Verdict.IN_PART} else Verdict.FAILED


def ahead(gap: Interval) -> Verdict:
    """On the claim that a difference is positive."""
    if math.isnan(gap.low):
        return Verdict.UNTESTED
    if gap.low > 0:
        return Verdict.HELD
    return Verdict.FAILED if gap.high < 0 else Verdict.UNCONFIRMED


def reaches(high: float, figure: float) -> Verdict:
    """On a published score, given the top of our interval on the same data."""
    if math.isnan(high):
        return Verdict.UNTESTED
    return Verdict.HELD if high >= figure else Verdict.FAILED


def standing(gap: Interval) -> str:
    """The verb in "A ... B"."""
    return {
        Verdict.HELD: "beats",
        Verdict.FAILED: "trails",
        Verdict.UNCONFIRMED: "cannot be told from",
        Verdict.UNTESTED: "was not tested against",
    }[ahead(gap)]


def signed(gap: Gap, digits: int = 1) -> str:
    """A difference and its interval, as in "+2.5 [+1.6, +3.4]"."""
    if math.isnan(gap.low):
        return "n/a"
    shown = (
        f"{value:+.{digits}f}".replace("-", "−") for value in (gap.difference, gap.low, gap.high)
    )
    return "{} [{}, {}]".format(*shown)


def goal(value: float, target: float) -> str:
    return f"{target:g}: {'met' if value >= target else 'missed'}"
