"""A finished hypothesis h: all that is needed to rebuild the predictor and its bound."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nonvacuous import checks
from nonvacuous.lab.v1 import bits
from nonvacuous.lab.v1.blueprint import Blueprint
from nonvacuous.lab.v1.tables import ALPHAS

MAX_NOTCH = 45
"""The largest log scale, of either sign."""


@dataclass(frozen=True, eq=False)
class Description:
    """What a network's bytes hold. Its weights depend on the first three alone."""

    blueprint: Blueprint
    w: NDArray[np.int32]
    """The trained vector, in whole numbers."""
    log_scales: tuple[int, ...]
    """The scale of each block, in thirds of a doubling."""
    alpha: float = ALPHAS[0]
    inequality: str = "betting"
    """Which inequality certifies. Naming it here pays for the choice, so one δ covers them all."""
    version: int = 2
    """Of the opening of the bytes. The network's own part is the same in both."""

    @property
    def level_counts(self) -> list[int]:
        """How many entries of w take each level, from the lowest level up."""
        levels = self.blueprint.levels
        return [int(count) for count in np.bincount(self.w + levels // 2, minlength=levels)]


def read_log_scales(reader: bits.Reader, count: int) -> tuple[int, ...]:
    """So many signed values, none too large."""
    log_scales = tuple(reader.signed() for _ in range(count))
    checks.between("the largest log scale", max(map(abs, log_scales)), 0, MAX_NOTCH)
    return log_scales
