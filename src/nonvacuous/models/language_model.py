"""Score a language model on one document, from what it said about each true token."""

import math
import statistics
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from nonvacuous import checks
from nonvacuous.foundations.information import surprise_bits


def document_probability(probabilities: ArrayLike) -> float:
    """The product of the true tokens' probabilities (``def-language-model``).

    On a long document it is too small for a float, which is one reason to work in bits.
    """
    return float(math.prod(checks.sample("probabilities", probabilities, 0, 1)))


def bits_per_token(probabilities: ArrayLike) -> float:
    """The average surprise at the true tokens (``def-bits-per-token``)."""
    given = checks.sample("probabilities", probabilities, 0, 1)
    return statistics.fmean(surprise_bits(p) for p in given)


def place(forecast: ArrayLike, token: int) -> int:
    """Where a token stands in a forecast: 1 is the likeliest. A tie goes to the lower id."""
    p = checks.distribution("forecast", forecast)
    checks.count("token", token, minimum=0, maximum=len(p) - 1)
    return 1 + int(np.sum(p > p[token]) + np.sum(p[:token] == p[token]))


def top_k_error(places: Sequence[int], k: int = 1) -> float:
    """The share of true tokens that stood outside the first k places (``def-top-k-error``)."""
    checks.count("k", k)
    checks.count("the number of places", len(places))
    checks.count("the best place", min(places))
    return statistics.fmean(true_place > k for true_place in places)
