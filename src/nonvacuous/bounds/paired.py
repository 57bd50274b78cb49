"""Intervals for the difference between two models' expected scores, from the same items."""

import math

from numpy.typing import ArrayLike

from nonvacuous import checks
from nonvacuous.bounds.betting import betting_bound
from nonvacuous.bounds.binomial import binomial_bound
from nonvacuous.bounds.risk import Interval

WINNER_SHARE = 0.9
"""The share of δ that is spent on who wins a disagreement. The rest is on how often they occur."""


def paired_binomial_interval(
    wins: int, defeats: int, *, items: int, delta: float = 0.05, candidates: int = 1
) -> tuple[float, float]:
    """The ends of an interval for B's accuracy minus A's (``thm-paired-binomial``).

    Only B was right on ``wins`` of the ``items``, and only A on ``defeats`` of them. The pair
    was picked from ``candidates`` pairs.

    >>> [round(end, 3) for end in paired_binomial_interval(130, 70, items=1000)]
    [0.026, 0.103]
    """
    checks.count("wins", wins, minimum=0)
    checks.count("defeats", defeats, minimum=0)
    checks.count("items", items)
    checks.between("wins + defeats", wins + defeats, 0, items)
    checks.count("candidates", candidates)
    checks.open_unit("delta", delta)
    delta /= candidates
    rates = _both_limits(wins + defeats, items, (1 - WINNER_SHARE) * delta)
    shares = _both_limits(wins, wins + defeats, WINNER_SHARE * delta) if wins + defeats else (0, 1)
    corners = [rate * (2 * share - 1) for rate in rates for share in shares]
    return min(corners), max(corners)


def paired_betting_interval(
    differences: ArrayLike, *, width: float = 1.0, delta: float = 0.05, candidates: int = 1
) -> tuple[float, float]:
    """The ends of an interval for the expected difference (``cor-paired-betting``).

    Both models' scores lie in one range of this ``width``.

    >>> [round(end, 3) for end in paired_betting_interval([0.0, 0.2] * 500)]
    [0.087, 0.113]
    """
    seen = checks.sample("differences", differences, -width, width)
    checks.count("candidates", candidates)
    checks.open_unit("delta", delta)
    below, above = (
        betting_bound(
            sign * seen,
            complexity_nats=math.log(candidates),
            delta=delta / 2,
            interval=Interval(-width, width),
        )
        for sign in (-1, 1)
    )
    return -below, above


def _both_limits(count: int, trials: int, delta: float) -> tuple[float, float]:
    others, ours = (
        binomial_bound(k, documents=trials, complexity_nats=0, delta=delta / 2)
        for k in (trials - count, count)
    )
    return 1 - others, ours
