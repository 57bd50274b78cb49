"""Refuse impossible input, with a message that names the argument.

Each test is written so that NaN fails it.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from nonvacuous.arrays import Floats


def finite(name: str, value: float) -> None:
    """Require an ordinary number: not NaN and not infinite."""
    if not -math.inf < value < math.inf:
        raise ValueError(f"{name} must be a finite number, not {value}")


def at_least(name: str, value: float, minimum: float) -> None:
    """Require a finite number no smaller than ``minimum``."""
    finite(name, value)
    if value < minimum:
        raise ValueError(f"{name} must be at least {minimum:g}, not {value}")


def positive(name: str, value: float) -> None:
    """Require a finite number above zero."""
    finite(name, value)
    if value <= 0:
        raise ValueError(f"{name} must be above 0, not {value}")


def count(name: str, value: float, minimum: int = 1, maximum: float = math.inf) -> None:
    """Require a whole number from ``minimum`` to ``maximum``."""
    at_least(name, value, minimum)
    if value != int(value):
        raise ValueError(f"{name} must be a whole number, not {value}")
    between(name, value, minimum, maximum)


def between(name: str, value: float, low: float, high: float) -> None:
    """Require ``low <= value <= high``."""
    if not low <= value <= high:
        ends = (f"{end:,}" if isinstance(end, int) else f"{end:g}" for end in (low, high))
        raise ValueError(f"{name} must lie between {' and '.join(ends)}, not {value}")


def open_unit(name: str, value: float) -> None:
    """Require ``0 < value < 1``."""
    if not 0 < value < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, not {value}")


def distribution(name: str, probabilities: ArrayLike) -> Floats:
    """Return ``probabilities`` as an array, if none is negative and they add up to 1."""
    array = np.asarray(probabilities, dtype=np.float64)
    if not np.all(array >= 0):
        raise ValueError(f"{name} must hold no negative number and no NaN")
    if not math.isclose(array.sum(), 1, abs_tol=1e-9):
        raise ValueError(f"{name} must add up to 1, not {array.sum()}")
    return array


def sample(name: str, values: ArrayLike, low: float, high: float) -> Floats:
    """Return ``values`` as an array, if it is a list of numbers from ``low`` to ``high``.

    An average of numbers at one end can pass that end by a rounding error, which is forgiven.
    """
    array = np.asarray(values, dtype=np.float64)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} must be a list of one or more numbers, not shape {array.shape}")
    if low <= array.min() and array.max() <= high:
        return array  # not a copy, since there may be a value for every document
    slack = 1e-12 * (high - low)
    inside = (array >= low - slack) & (array <= high + slack)
    if not inside.all():
        between(name, float(array[~inside][0]), low, high)
    return np.clip(array, low, high)


def vector(name: str, values: ArrayLike) -> Floats:
    """Return ``values`` as an array, if it is a list of finite numbers."""
    return _finite_array(name, values, 1, "a list")


def matrix(name: str, values: ArrayLike) -> Floats:
    """Return ``values`` as an array, if it is a table of finite numbers, given row by row."""
    return _finite_array(name, values, 2, "a table")


def same_shape(name: str, array: Floats, other_name: str, other: Floats) -> None:
    """Require one entry for each of the other array's."""
    if array.shape != other.shape:
        shapes = f"{other.shape}, not {array.shape}"
        raise ValueError(f"{name} must have the shape of {other_name}, {shapes}")


def _finite_array(name: str, values: ArrayLike, axes: int, kind: str) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    if array.ndim != axes or array.size == 0:
        raise ValueError(f"{name} must be {kind} of one or more numbers, not shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must hold only finite numbers")
    return array
