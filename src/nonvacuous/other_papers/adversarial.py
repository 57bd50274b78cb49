"""The discriminator of a generative adversarial network, on finitely many items."""

import numpy as np
from numpy.typing import ArrayLike

from nonvacuous import checks
from nonvacuous.arrays import Floats


def objective_nats(real: ArrayLike, fake: ArrayLike, verdicts: ArrayLike) -> float:
    """Σ p ln g + Σ q ln(1 - g), where g(x) is the probability given to "x is real"."""
    p, q = _checked(real, fake)
    g = checks.vector("verdicts", verdicts)
    checks.same_shape("verdicts", g, "real", p)
    for verdict in g:
        checks.open_unit("each verdict", verdict)
    return float(p @ np.log(g) + q @ np.log(1 - g))


def best_verdicts(real: ArrayLike, fake: ArrayLike) -> Floats:
    """p / (p + q), which makes the objective largest (``prop-discriminator-logit``)."""
    p, q = _checked(real, fake)
    return p / (p + q)


def _checked(real: ArrayLike, fake: ArrayLike) -> tuple[Floats, Floats]:
    p, q = checks.distribution("real", real), checks.distribution("fake", fake)
    checks.same_shape("fake", q, "real", p)
    checks.positive("each probability", float(min(p.min(), q.min())))
    return p, q
