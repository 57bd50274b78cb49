"""Subspace training, θ = θ0 + P w, with the projector P = Q1 ⊗ Q2 kept as its two factors."""

from typing import Any, TypeVar

import numpy as np

from nonvacuous import checks
from nonvacuous.arrays import Floats
from nonvacuous.foundations.linear_algebra import gram_schmidt, shadow

ArrayOrTensor = TypeVar("ArrayOrTensor", bound=Any)


def random_factor(rows: int, columns: int, rng: np.random.Generator) -> Floats:
    """The Q of a matrix of normal numbers (``def-kronecker-projector``)."""
    checks.count("rows", rows)
    checks.count("columns", columns, maximum=rows)
    return gram_schmidt(rng.standard_normal((rows, columns)))[0]


def fast_product(first: ArrayOrTensor, second: ArrayOrTensor, w: ArrayOrTensor) -> ArrayOrTensor:
    """(Q1 ⊗ Q2) w, as Q1 W Q2ᵀ read row by row (``thm-kronecker-fast-product``)."""
    folded = (first.shape[1], second.shape[1])
    if len(w) != folded[0] * folded[1]:
        raise ValueError(f"w must hold {folded[0] * folded[1]} numbers, not {len(w)}")
    spread: ArrayOrTensor = (first @ w.reshape(folded) @ second.T).flatten()
    return spread


def costs(rows: int, columns: int) -> dict[str, int]:
    """What P w takes when both factors are ``rows`` by ``columns``."""
    checks.count("rows", rows)
    checks.count("columns", columns)
    return {
        "entries of P": (rows * columns) ** 2,
        "entries of the factors": 2 * rows * columns,
        "multiplications": rows * columns * (columns + rows),
    }


def unsolved_share(rows: int, columns: int, conditions: int, rng: np.random.Generator) -> float:
    """The best loss in a Kronecker subspace, as a share of the loss at its start.

    The toy task wants ``conditions`` of the ``rows``² parameters each to rise by 1, and ignores
    the rest. Its loss is the sum of the squared misses, and d is ``columns``².
    """
    checks.count("conditions", conditions, maximum=rows**2)
    first, second = random_factor(rows, columns, rng), random_factor(rows, columns, rng)
    i, j = np.divmod(rng.choice(rows**2, conditions, replace=False), rows)
    rows_of_p = (first[i, :, None] * second[j, None, :]).reshape(conditions, -1)
    wanted = np.ones(conditions)
    miss = wanted - shadow(gram_schmidt(rows_of_p)[0], wanted)
    return float(miss @ miss) / conditions
