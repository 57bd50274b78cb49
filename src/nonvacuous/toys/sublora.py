"""SubLoRA against its two parts, on a toy task (``thm-sublora-toy``)."""

import numpy as np

from nonvacuous import checks
from nonvacuous.arrays import Floats
from nonvacuous.foundations.linear_algebra import gram_schmidt, shadow
from nonvacuous.models.subspace import random_factor

TASKS = 100
"""How many random targets the toy's losses are averaged over."""


def toy_losses(size: int, hidden: int, rng: np.random.Generator) -> dict[str, list[float]]:
    """For each method, the share of the starting loss that is left at d = 0, 1, 2, ...

    The task is Uᵀ W U = x yᵀ, where W is ``size`` by ``size`` and U has ``hidden`` columns.
    The projectors are tables of normal numbers. Each list ends where its loss reaches zero.
    """
    checks.count("hidden", hidden, maximum=size)
    u = random_factor(size, hidden, rng)
    factors = rng.standard_normal((2 * hidden, TASKS))  # each column is an x above a y
    targets = _products(factors)

    # What the task sees of each column of P: as a whole matrix, and as B above Aᵀ.
    seen_whole = u.T @ rng.standard_normal((hidden**2, size, size)) @ u
    seen_factors = rng.standard_normal((2 * hidden, 2, size)) @ u
    q_whole, _ = gram_schmidt(seen_whole.reshape(hidden**2, -1).T)
    q_factors, _ = gram_schmidt(seen_factors.reshape(2 * hidden, -1).T)

    fits = {
        "Subspace": [shadow(q_whole[:, :d], targets) for d in range(hidden**2 + 1)],
        # The nearest factors, which need not give the nearest product: SubLoRA may do better.
        "SubLoRA": [_products(shadow(q_factors[:, :d], factors)) for d in range(2 * hidden + 1)],
    }
    start = (targets**2).sum()
    return {
        method: [float(((fit - targets) ** 2).sum() / start) for fit in by_dimension]
        for method, by_dimension in fits.items()
    }


def _products(factors: Floats) -> Floats:
    """For each column, x above y, the entries of x yᵀ."""
    x, y = np.split(factors, 2)
    return (x[:, None] * y[None, :]).reshape(len(x) ** 2, -1)
