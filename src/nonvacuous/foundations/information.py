"""Surprise and its averages: entropy, cross-entropy and the KL divergence."""

import math

import numpy as np
from numpy.typing import ArrayLike

from nonvacuous import checks


def bits_to_nats(bits: float) -> float:
    """One bit is ln 2 nats."""
    checks.finite("bits", bits)
    return bits * math.log(2)


def nats_to_bits(nats: float) -> float:
    """One nat is 1 / ln 2 bits."""
    checks.finite("nats", nats)
    return nats / math.log(2)


def surprise_bits(probability: float) -> float:
    """log2(1/p): what an outcome costs a forecaster who gave it this probability."""
    checks.between("probability", probability, 0, 1)
    return abs(math.log2(probability)) if probability > 0 else math.inf


def cross_entropy_bits(p: ArrayLike, q: ArrayLike) -> float:
    """The expected surprise of forecast ``q`` when outcomes follow ``p``."""
    truth, forecast = checks.distribution("p", p), checks.distribution("q", q)
    checks.same_shape("q", forecast, "p", truth)
    possible = truth > 0
    if np.any(forecast[possible] == 0):
        return math.inf
    return abs(float(np.sum(truth[possible] * np.log2(forecast[possible]))))


def entropy_bits(p: ArrayLike) -> float:
    """H(p): the expected surprise of a forecaster who knows ``p`` (``def-entropy``)."""
    return cross_entropy_bits(p, p)


def kl_bits(p: ArrayLike, q: ArrayLike) -> float:
    """KL(p ‖ q): the extra surprise of believing ``q``. Never negative (``thm-gibbs``)."""
    return cross_entropy_bits(p, q) - entropy_bits(p)
