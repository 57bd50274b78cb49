"""The evidence lower bound, for a hidden cause z with finitely many values.

``joint`` lists p(x, z) for the one x observed, so it adds up to p(x).
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from nonvacuous import checks
from nonvacuous.arrays import Floats


def log_evidence_nats(joint: ArrayLike) -> float:
    """ln p(x)."""
    return math.log(_checked(joint).sum())


def true_causes(joint: ArrayLike) -> Floats:
    """p(z | x)."""
    p = _checked(joint)
    return np.asarray(p / p.sum())


def lower_bound_nats(joint: ArrayLike, guess: ArrayLike) -> float:
    """Σ q(z) ln(p(x, z) / q(z)), where q is the ``guess`` (``prop-evidence-gap``)."""
    p, q = _checked(joint), checks.distribution("guess", guess)
    checks.same_shape("guess", q, "joint", p)
    used = q > 0
    return float(q[used] @ np.log(p[used] / q[used]))


def _checked(joint: ArrayLike) -> Floats:
    p = checks.vector("joint", joint)
    checks.positive("each entry of joint", float(p.min()))
    checks.between("the sum of joint", round(float(p.sum()), 12), 0, 1)
    return p
