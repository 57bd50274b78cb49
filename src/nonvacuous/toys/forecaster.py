"""A stand-in for the paper's model, for the chapter on smoothing.

It has the size, vocabulary and corpus of the paper's best model. Its forecasts are the counting
model's, on the two fables.
"""

import numpy as np

from nonvacuous import fables, paper
from nonvacuous.audit import figure1
from nonvacuous.bounds import smoothing
from nonvacuous.bounds.finite_hypothesis import finite_hypothesis_bound
from nonvacuous.bounds.risk import Bound

PROBABILITIES = tuple(
    float(p) for fable in fables.TEXTS for p in fables.probabilities("the counting model", fable)
)
"""What it gave each true token."""


def risk(alpha: float) -> float:
    """Its average smoothed loss, in bits per token."""
    return float(np.mean(smoothing.token_losses_bits(PROBABILITIES, alpha, paper.VOCAB_SIZE)))


def bound(alpha: float) -> Bound:
    """Eq. 1 for its smoothed version."""
    return finite_hypothesis_bound(
        risk(alpha),
        complexity_nats=figure1.headline_inputs()["complexity_nats"],
        documents=paper.DOCUMENTS,
        delta=paper.DELTA,
        interval=smoothing.loss_interval(alpha, paper.VOCAB_SIZE),
    )
