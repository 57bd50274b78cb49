"""Find the few tokens that the base expects far too often or too seldom, and correct their odds.

A random subspace is a costly way to say "documents end sooner here". Naming the token is cheap.
"""

import math

import torch
from torch import Tensor

from nonvacuous.lab.pretrained.adapter import BIAS_UNIT_NATS, MAX_BIAS

MOST_TOKENS = 256
DESCRIPTION_BITS = 20
"""About what it takes to name a token and its bias."""
LEAST_GAIN_BITS = 0.0005
"""A smaller gain may be the luck of the sample."""
ROUNDS, BLOCK_ROWS = 50, 256


@torch.no_grad()
def fit_logit_bias(
    hidden: Tensor, weights: Tensor, head: Tensor, shares: Tensor, price: float
) -> tuple[Tensor, Tensor]:
    """A whole number for each token, mostly zero, that brings its expected share to ``shares``,
    and the shares that were expected without it.

    ``hidden`` is what the ``head`` sees in a sample of contexts, whose ``weights`` add up to 1.
    A token gets a bias if that gains more than its description costs, at this ``price`` a bit.
    """
    expected, log_totals = torch.zeros_like(shares), []
    room = hidden.new_empty(BLOCK_ROWS, len(head))  # fresh memory costs page faults
    blocks = torch.split(hidden, BLOCK_ROWS), torch.split(weights, BLOCK_ROWS)
    for block, own in zip(*blocks, strict=True):
        logits = torch.mm(block, head.T, out=room[: len(block)])
        peaks = logits.amax(1)
        odds = logits.sub_(peaks[:, None]).mul_(1 / math.log(2)).exp2_()
        totals = odds.sum(1)
        log_totals.append(peaks + totals.log())
        expected += (own / totals) @ odds
    expected.clamp_(min=1e-12)
    gain_bits = (torch.xlogy(shares, shares / expected) - shares + expected) / math.log(2)
    best, tokens = gain_bits.topk(min(MOST_TOKENS, len(shares) // 2))
    tokens = tokens[best > max(LEAST_GAIN_BITS, DESCRIPTION_BITS * price)]

    chances = (hidden @ head[tokens].T - torch.cat(log_totals)[:, None]).exp()  # [contexts, tokens]
    others = (1 - chances.sum(1, keepdim=True)).clamp(min=1e-6)
    # No count proves that a token never comes, so none is pushed far below what matters.
    wanted = shares[tokens].clamp(min=LEAST_GAIN_BITS / 10)
    shift_nats, limit_nats = torch.zeros_like(wanted), MAX_BIAS * BIAS_UNIT_NATS
    for _ in range(ROUNDS):  # iterative scaling, damped
        odds = chances * shift_nats.exp()
        reached = weights @ (odds / (others + odds.sum(1, keepdim=True)))
        shift_nats = (shift_nats + (wanted / reached).log() / 2).clamp(-limit_nats, limit_nats)
    units = (shift_nats / BIAS_UNIT_NATS).round()
    return torch.zeros_like(shares).index_put_((tokens,), units), expected
