"""Compare two models on the same items, item by item."""

import bisect
import math
from collections.abc import Sequence

import numpy as np

from nonvacuous import bounds, checks
from nonvacuous.arrays import Floats
from nonvacuous.bounds import Interval, betting
from nonvacuous.bounds.fallback import fallback_bound, fallback_share
from nonvacuous.corpus import printable
from nonvacuous.corpus.columns import plain_name, shorten
from nonvacuous.scores.bounding import range_assumption, score_range
from nonvacuous.scores.items import (
    ERROR_NAMES,
    PICKED_ALPHA,
    SAVED_ALPHAS,
    SCORE_NAMES,
    Items,
    Numbers,
    read_items,
)
from nonvacuous.scores.results import Comparison, standard_error

MAX_ITEMS_NEEDED = 10**9
"""A forecast of more items than this is not worth giving."""


def compare(
    a: Numbers,
    b: Numbers,
    *,
    column: str | None = None,
    id: str | None = None,
    filter: str | None = None,
    encoding: str | None = None,
    range: Sequence[float] | None = None,
    alpha: float | None = None,
    vocab: int | None = None,
    candidates: int = 1,
    delta: float = 0.05,
) -> Comparison:
    """``nonvacuous compare``, with its options as keywords: an interval for B minus A.

    Each of ``a`` and ``b`` is a file's name, a mapping from ids to numbers, or a list. Items are
    paired by id, and two plain lists by position.

    >>> compare([0] * 30 + [1] * 70, [0] * 10 + [1] * 90).higher
    'B'
    """
    if (alpha is None) != (vocab is None) or (alpha is not None and range is not None):
        raise ValueError("give --range, or for smoothed losses both --alpha and --vocab")
    names = (*SCORE_NAMES, *ERROR_NAMES)
    first, second = (
        read_items(source, names, column=column, id=id, filter=filter, encoding=encoding)
        for source in (a, b)
    )
    order = _pairing(first, second)
    column, kind = first.column or second.column, first.kind or second.kind
    smoothings = [items.smoothing for items in (first, second) if items.smoothing]
    if len({vocab_size for _, vocab_size in smoothings}) > 1:
        raise ValueError("A and B have different vocabularies, so their tokens cannot be compared")
    checks.count("candidates", candidates)
    candidates *= SAVED_ALPHAS ** len(smoothings)
    if alpha is not None and vocab is not None:
        smoothings.append((alpha, vocab))
    if smoothings and range is None:  # this range holds them in bits or in nats
        range = 0, max(bounds.loss_interval(*smoothing).high for smoothing in smoothings)
    interval = score_range(range)
    is_binary = np.isin([first.values, second.values], (0, 1)).all()
    if range is None and plain_name(column or "").startswith("loss") and not is_binary:
        raise ValueError("losses need their range: give --alpha and --vocab, or --range")
    advice = "Give the lowest and highest possible values with --range"
    of_a, of_b = first.within(interval, advice), second.within(interval, advice)[order]
    differences = of_b - of_a
    # With no range the values choose the inequality, which prop-exact-or-bet allows.
    share = fallback_share(differences) if range is None else 1
    if is_exact := not share:
        low, high = _binomial_interval(differences, len(differences), delta, candidates)
    elif range is None:
        low, high = _fallback_interval(differences, delta, candidates)
    else:
        low, high = bounds.paired_betting_interval(
            differences, width=interval.width, delta=delta, candidates=candidates
        )
    higher, needed = "B" if low > 0 else "A" if high < 0 else None, None
    if higher is None:
        needed = _items_needed(differences, interval, is_exact, delta * (share or 1), candidates)
    is_score = kind == "score" or plain_name(column or "") in SCORE_NAMES
    models = "both models were made and chosen"
    if candidates > 1:
        models = f"all {candidates:,} candidate pairs were made"
    return Comparison(
        low=low,
        high=high,
        difference=float(differences.mean()),
        standard_error=standard_error(differences),
        mean_a=float(of_a.mean()),
        mean_b=float(of_b.mean()),
        items=len(differences),
        range=(interval.low, interval.high),
        higher=higher,
        verdict=_verdict(higher, needed, "score" if is_score else kind),
        items_needed=needed,
        inequality="paired exact binomial" if is_exact else "paired betting",
        delta=delta,
        candidates=candidates,
        column=column,
        filter=filter,
        assumptions=[
            "the items are independent draws from one source",
            f"{models} without these items",
            range_assumption("value", interval),
            *[PICKED_ALPHA] * bool(first.smoothing or second.smoothing),
            *["both lists hold the same items in the same order"] * (first.ids is None),
        ],
    )


def _pairing(a: Items, b: Items) -> list[int]:
    """For each of A's items, its place among B's."""
    if a.column and b.column and plain_name(a.column) != plain_name(b.column):
        raise ValueError(f"A holds {a.column!r} and B holds {b.column!r}; name one with --column")
    if a.ids is None or b.ids is None:
        if not (a.is_plain_list and b.is_plain_list):
            source = (a if a.ids is None else b).source
            raise ValueError(f"{source} has no ids to pair items by; name their column with --id")
        if len(a.values) != len(b.values):
            raise ValueError(f"A has {len(a.values):,} items and B has {len(b.values):,}")
        return list(range(len(a.values)))
    for one, ids, other, other_ids in (a, a.ids, b, set(b.ids)), (b, b.ids, a, set(a.ids)):
        if alone := [name for name in ids if name not in other_ids]:
            raise ValueError(
                printable(
                    f"{other.source} lacks {len(alone):,} of the items in {one.source}, such as "
                    f"{shorten(alone[0])!r}. Score both models on the same items"
                )
            )
    place = {name: k for k, name in enumerate(b.ids)}
    order = [place[name] for name in a.ids]
    if a.hashes and b.hashes:
        for name, expected, k in zip(a.ids, a.hashes, order, strict=True):
            if b.hashes[k] != expected:
                raise ValueError(
                    f"item {shorten(name)!r} has another doc_hash in each file, so they hold "
                    "different questions"
                )
    return order


def _binomial_interval(
    differences: Floats, items: int, delta: float, candidates: int
) -> tuple[float, float]:
    """For this many ``items``, with the same shares of wins and defeats."""
    wins, defeats = (int((differences == d).sum()) * items // len(differences) for d in (1, -1))
    return bounds.paired_binomial_interval(
        wins, defeats, items=items, delta=delta, candidates=candidates
    )


def _fallback_interval(differences: Floats, delta: float, candidates: int) -> tuple[float, float]:
    checks.open_unit("delta", delta)
    nats, sides = math.log(2 * candidates), Interval(-1, 1)
    below, above = (
        fallback_bound(sign * differences, complexity_nats=nats, delta=delta, interval=sides)
        for sign in (-1, 1)
    )
    return -below, above


def _items_needed(
    differences: Floats, interval: Interval, is_exact: bool, delta: float, candidates: int
) -> int | None:
    """How many items would leave 0 outside the interval, if they looked just like these."""
    count, toward_zero = len(differences), -np.sign(differences.mean()) * differences

    def decides(items: int) -> bool:
        return _binomial_interval(toward_zero, items, delta, candidates)[1] < 0

    if not toward_zero.any():
        return None
    if is_exact:
        enough = 2 * count
        while enough < MAX_ITEMS_NEEDED and not decides(enough):
            enough *= 2
        needed: float = bisect.bisect_left(range(enough), True, lo=enough // 2, key=decides)
    else:
        sides = Interval(-interval.width, interval.width)
        gained = max(betting.log_wealth_nats(toward_zero, 0, bet, sides) for bet in betting.BETS)
        goal = math.log(2 * len(betting.BETS) * candidates / delta)
        needed = count * goal / gained if gained > 0 else math.inf
    if needed >= MAX_ITEMS_NEEDED - 1:
        return None
    step = 10 ** max(len(str(int(needed))) - 2, 0)
    return int(math.ceil(max(needed, count + 1) / step) * step)


def _verdict(higher: str | None, needed: int | None, kind: str | None) -> str:
    if higher is None and needed is None:
        return "Undecided: these items show no difference to speak of."
    if higher is None:
        return f"Undecided. If the gap is as measured, about {needed:,} fresh items would decide."
    lower = "A" if higher == "B" else "B"
    if kind is None:
        return f"{higher} is higher than {lower}."
    if kind == "score":
        return f"{higher} is better than {lower}: its score is higher."
    return f"{lower} is better than {higher}: its {kind} is lower."
