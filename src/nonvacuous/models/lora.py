"""LoRA: a matrix changes only by a product of two thin factors, W = W0 + s B A."""

from numpy.typing import ArrayLike

from nonvacuous import checks
from nonvacuous.arrays import Floats
from nonvacuous.foundations.linear_algebra import product


def factor_entries(rows: int, columns: int, rank: int) -> int:
    """r (a + b): the numbers in B and A together (``def-lora``)."""
    checks.count("rows", rows)
    checks.count("columns", columns)
    checks.count("rank", rank, maximum=min(rows, columns))
    return rank * (rows + columns)


def free_dimensions(rows: int, columns: int, rank: int) -> int:
    """r (a + b) - r²: the numbers that the product B A needs (``thm-lora-dimensions``)."""
    return factor_entries(rows, columns, rank) - rank**2


def factor_gradients(
    gradient: Floats, b: Floats, a: Floats, scale: float = 1
) -> tuple[Floats, Floats]:
    """s G Aᵀ and s Bᵀ G, from the gradient G with respect to W (``thm-lora-stationary``)."""
    return scale * product(gradient, a.T), scale * product(b.T, gradient)


def squared_miss(target: ArrayLike, b: ArrayLike, a: ArrayLike) -> float:
    """A toy loss: the sum of the squared entries of B A - ``target``."""
    return float((_miss(target, b, a) ** 2).sum())


def descend(
    target: ArrayLike, b: ArrayLike, a: ArrayLike, *, steps: int, learning_rate: float
) -> list[tuple[Floats, Floats]]:
    """B and A at the start, and after each step of gradient descent on :func:`squared_miss`."""
    checks.count("steps", steps)
    checks.positive("learning_rate", learning_rate)
    path = [(checks.matrix("b", b), checks.matrix("a", a))]
    for _ in range(steps):
        left, right = path[-1]
        for_b, for_a = factor_gradients(2 * _miss(target, left, right), left, right)
        path.append((left - learning_rate * for_b, right - learning_rate * for_a))
    return path


def _miss(target: ArrayLike, b: ArrayLike, a: ArrayLike) -> Floats:
    update, wanted = product(b, a), checks.matrix("target", target)
    checks.same_shape("target", wanted, "B A", update)
    return update - wanted
