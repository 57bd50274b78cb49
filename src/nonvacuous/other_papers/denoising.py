"""Tweedie's formula, for a clean value with finitely many possibilities and bell-shaped noise."""

import numpy as np
from numpy.typing import ArrayLike

from nonvacuous import checks
from nonvacuous.arrays import Floats


def log_height(noisy: float, values: ArrayLike, probabilities: ArrayLike, spread: float) -> float:
    """ln f(y), where f(y) = Σ p(x) exp(-(y - x)² / 2τ²) and τ is the ``spread``."""
    return float(np.logaddexp.reduce(_log_terms(noisy, values, probabilities, spread)))


def best_guess(noisy: float, values: ArrayLike, probabilities: ArrayLike, spread: float) -> float:
    """E[X | Y = y]. It equals y + τ² (ln f)'(y) (``prop-tweedie``)."""
    terms = _log_terms(noisy, values, probabilities, spread)
    return float(np.exp(terms - np.logaddexp.reduce(terms)) @ checks.vector("values", values))


def _log_terms(noisy: float, values: ArrayLike, probabilities: ArrayLike, spread: float) -> Floats:
    checks.finite("noisy", noisy)
    checks.positive("spread", spread)
    x, p = checks.vector("values", values), checks.distribution("probabilities", probabilities)
    checks.same_shape("probabilities", p, "values", x)
    checks.positive("each probability", float(p.min()))
    return np.asarray(np.log(p) - (noisy - x) ** 2 / (2 * spread**2))
