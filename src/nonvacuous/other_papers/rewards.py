"""Rewards: how they predict a person's choice, and which model they then favour."""

import numpy as np
from numpy.typing import ArrayLike

from nonvacuous import checks
from nonvacuous.arrays import Floats
from nonvacuous.bounds.smoothing import smoothed_probability
from nonvacuous.models.network import softmax
from nonvacuous.other_papers import quoted


def preference(first_reward: float, second_reward: float) -> float:
    """The probability that the first of two clips is chosen (``prop-preference-smoothed``)."""
    first, _ = softmax(checks.vector("the rewards", [first_reward, second_reward]))
    return smoothed_probability(float(first), quoted.RANDOM_ANSWER_CHANCE, 2)


def tilt(start: ArrayLike, rewards: ArrayLike, beta: float) -> Floats:
    """P exp(r / β), rescaled: the model with the most mean reward less β KL(model ‖ start).

    That is ``cor-reward-tilt``, with the divergence in nats.
    """
    checks.positive("beta", beta)
    p, r = checks.distribution("start", start), checks.vector("rewards", rewards)
    checks.same_shape("rewards", r, "start", p)
    with np.errstate(divide="ignore"):  # a reply that is ruled out stays so
        return softmax(np.log(p) + r / beta)
