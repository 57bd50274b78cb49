"""The weather table as a network whose parameters are its logits, trained with few numbers.

The logits start at zero, which is guessing. Nothing is rounded.
"""

from collections.abc import Callable

import numpy as np

from nonvacuous import checks
from nonvacuous.arrays import Floats
from nonvacuous.models import lora, subspace
from nonvacuous.toys import weather

ROWS, COLUMNS = weather.SOURCE.shape
PARAMETERS = ROWS * COLUMNS
DEMANDS = ROWS * (COLUMNS - 1)
"""A row adds up to 1, so its last probability follows from the others."""
FLAT = 1e-7


def by_subspace(directions: int, seed: int = 0) -> Floats:
    """The best table with the logits P w (``def-subspace-training``). More directions extend P."""
    checks.count("directions", directions, maximum=PARAMETERS)
    every = subspace.random_factor(PARAMETERS, PARAMETERS, np.random.default_rng(seed))
    projector = every[:, :directions]
    return _train(
        np.zeros(directions),
        logits=lambda w: (projector @ w).reshape(ROWS, COLUMNS),
        slopes=lambda _, gradient: projector.T @ gradient.flatten(),
    )


def by_lora(rank: int, seed: int = 0) -> Floats:
    """The table that training finds with the logits B A (``def-lora``), from the usual start."""
    start = np.random.default_rng(seed).standard_normal(lora.factor_entries(ROWS, COLUMNS, rank))
    start[: ROWS * rank] = 0

    def factors(z: Floats) -> tuple[Floats, Floats]:
        return z[: ROWS * rank].reshape(ROWS, rank), z[ROWS * rank :].reshape(rank, COLUMNS)

    def slopes(z: Floats, gradient: Floats) -> Floats:
        return np.concatenate(lora.factor_gradients(gradient, *factors(z)), axis=None)

    return _train(start, logits=lambda z: np.matmul(*factors(z)), slopes=slopes)


def _train(
    start: Floats, logits: Callable[[Floats], Floats], slopes: Callable[[Floats, Floats], Floats]
) -> Floats:
    """Lower the loss on the diary. ``slopes`` carries the logits' gradient back to ``start``."""
    seen = weather.counts(weather.diary()) / weather.diary().size

    def loss_and_slopes(trained: Floats) -> tuple[float, Floats]:
        logs = _log_softmax(logits(trained))
        gradient = np.exp(logs) * seen.sum(axis=1, keepdims=True) - seen
        return float(-(seen * logs).sum()), slopes(trained, gradient)

    return np.exp(_log_softmax(logits(_descend(loss_and_slopes, start))))


def _log_softmax(logits: Floats) -> Floats:
    logs: Floats = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return logs


def _descend(loss_and_slopes: Callable[[Floats], tuple[float, Floats]], at: Floats) -> Floats:
    """Walk downhill until the ground is flat, learning its curvature on the way (BFGS)."""
    (loss, slopes), identity = loss_and_slopes(at), np.eye(len(at))
    inverse_curvature = identity
    while np.abs(slopes).max() > FLAT:
        step = -inverse_curvature @ slopes
        while (tried := loss_and_slopes(at + step))[0] > loss + step @ slopes / 10:
            step /= 2
        if tried[0] >= loss:
            break
        change = tried[1] - slopes
        if (bend := change @ step) > 0:
            turn = identity - np.outer(step, change) / bend
            inverse_curvature = turn @ inverse_curvature @ turn.T + np.outer(step, step) / bend
        at, (loss, slopes) = at + step, tried
    return at
