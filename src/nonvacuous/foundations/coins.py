"""Exact probabilities for tossed coins: the truth against which each inequality is measured."""

import math
from collections.abc import Sequence

import numpy as np

from nonvacuous import checks
from nonvacuous.arrays import Floats


def exactly(heads: int, tosses: int, bias: float = 0.5) -> float:
    """The chance of this many heads, when each toss is a head with probability ``bias``."""
    _check_tosses(heads, tosses, bias)
    return _rounded(_chances(tosses, bias)[heads])


def at_most(heads: int, tosses: int, bias: float = 0.5) -> float:
    """The chance of this many heads or fewer."""
    _check_tosses(heads, tosses, bias)
    return _rounded(_chances(tosses, bias)[: heads + 1].sum())


def _chances(tosses: int, bias: float) -> Floats:
    """Of each number of heads: its ways times the chance of one way, worked in logarithms."""
    heads = np.arange(tosses + 1)
    # Each further head multiplies the ways by (tails before) / (heads after).
    log_ways = np.append(0, np.log((tosses - heads[:-1]) / heads[1:]).cumsum())
    chances: Floats = np.exp(
        log_ways + heads * math.log(bias) + (tosses - heads) * math.log1p(-bias)
    )
    return chances / float(chances.sum())


def _rounded(chance: float) -> float:
    """The logarithms blur the last digits, and one half should be 0.5."""
    return float(f"{chance:.12g}")


def variance(bias: float = 0.5) -> float:
    """The variance of one toss, counted as 1 for a head and 0 for a tail."""
    checks.between("bias", bias, 0, 1)
    return bias * (1 - bias)


def ever_below(limits: Sequence[float]) -> float:
    """The chance that a fair coin's running count of heads is ever below its limit.

    ``limits`` holds one limit for the count after each toss.
    """
    unstopped = np.ones(1)  # the chance of each count, on the paths that have not been below yet
    for limit in limits:
        checks.finite("each limit", limit)
        unstopped = np.convolve(unstopped, [0.5, 0.5])
        unstopped[: max(0, math.ceil(limit))] = 0
    return 1 - math.fsum(unstopped)


def any_at_most(heads: int, tosses: int, players: int) -> float:
    """The chance that at least one of several players with fair coins gets this few heads."""
    checks.count("players", players)
    one_player = at_most(heads, tosses)
    return 1.0 if one_player == 1 else -math.expm1(players * math.log1p(-one_player))


def fewest_heads(tosses: int, players: int, chance: float = 0.5) -> int:
    """The lowest score that the luckiest player reaches with at least this ``chance``."""
    checks.open_unit("chance", chance)
    return next(h for h in range(tosses + 1) if any_at_most(h, tosses, players) >= chance)


def _check_tosses(heads: int, tosses: int, bias: float) -> None:
    checks.count("tosses", tosses)
    checks.count("heads", heads, minimum=0, maximum=tosses)
    checks.open_unit("bias", bias)
