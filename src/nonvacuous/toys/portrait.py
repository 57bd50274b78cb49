"""A photograph of Grace Hopper as a matrix, and the thin factors that come closest to it."""

import numpy as np

from nonvacuous import checks, records
from nonvacuous.arrays import Floats


def pixels() -> Floats:
    """One number for each pixel, from 0 for black to 1 for white."""
    rows = [list(bytes.fromhex(row)) for row in records.load("portrait")["rows"]]
    return np.asarray(np.divide(rows, 255), dtype=np.float64)


def factors(rank: int) -> tuple[Floats, Floats]:
    """The B and A of this rank whose product has the least squared error.

    They come from the singular value decomposition, so a higher rank only adds columns to B and
    rows to A.

    >>> [factor.shape for factor in factors(8)]
    [(64, 8), (8, 64)]
    """
    left, sizes, right = np.linalg.svd(pixels())
    checks.count("rank", rank, maximum=len(sizes))
    # Either sign would do. Fixing it gives the same factors on every machine.
    scales = np.sqrt(sizes[:rank]) * np.copysign(1, left[:, :rank].sum(axis=0))
    return left[:, :rank] * scales, scales[:, None] * right[:rank]
