"""The exact bound for losses of 0 and 1: the highest error rate that could give so few errors."""

import math

import numpy as np

from nonvacuous import checks
from nonvacuous.bounds.inversion import smallest_refuted
from nonvacuous.bounds.subsampling import delta_share


def binomial_bound(
    errors: int, *, documents: int, complexity_nats: float, delta: float = 0.05
) -> float:
    """The rate at which so few ``errors`` have a chance of δ P (``thm-binomial``).

    Every loss is 0 or 1, and the ``documents`` are independent draws. With a complexity of 0
    this is the one-sided Clopper-Pearson limit.

    >>> round(binomial_bound(150, documents=1000, complexity_nats=0), 4)
    0.1698
    """
    checks.count("documents", documents)
    checks.count("errors", errors, minimum=0, maximum=documents)
    checks.at_least("complexity_nats", complexity_nats, 0)
    checks.open_unit("delta", delta)
    errors, documents = int(errors), int(documents)  # a sum of losses may be a float, or unsigned
    needed_nats, measured = complexity_nats - math.log(delta), errors / documents
    if errors == documents or _surprise_nats(errors, documents, measured) >= needed_nats:
        return measured
    return smallest_refuted(
        lambda rate: _surprise_nats(errors, documents, rate), needed_nats, measured, 1.0
    )


def two_step_binomial_bound(
    errors: int,
    *,
    documents: int,
    subsample: int,
    complexity_nats: float,
    delta: float = 0.05,
    candidates: int = 1,
) -> float:
    """The exact bound twice: from the subsample to R̂, then to R (``cor-two-step-binomial``).

    ``errors`` were counted on ``subsample`` documents, drawn with replacement after the
    ``candidates`` were fixed. δ is shared between the steps as in Eq. 3.
    """
    checks.count("candidates", candidates)
    checks.open_unit("delta", delta)
    share = delta_share(documents, subsample)
    on_all_documents = binomial_bound(
        errors, documents=subsample, complexity_nats=math.log(candidates), delta=(1 - share) * delta
    )
    return binomial_bound(
        math.floor(documents * on_all_documents),
        documents=documents,
        complexity_nats=complexity_nats,
        delta=share * delta,
    )


def _surprise_nats(k: int, m: int, rate: float) -> float:
    """-ln Pr[at most k errors in m], for a rate of k / m or more.

    The chance itself may be too small for a float, so each term is taken relative to the last.
    """
    if k == 0:
        return -m * math.log1p(-rate)
    ways = math.lgamma(m + 1) - math.lgamma(k + 1) - math.lgamma(m - k + 1)
    last = ways + k * math.log(rate) + (m - k) * math.log1p(-rate)
    # The term t places before the last is at most exp(-t (t - 1) / 2k) of it, so few count.
    i = np.arange(k, max(0, k - 12 * math.isqrt(k) - 24), -1)
    earlier = np.cumprod(i / (m - i + 1) * (1 - rate) / rate)
    return -last - math.log1p(float(earlier.sum()))
