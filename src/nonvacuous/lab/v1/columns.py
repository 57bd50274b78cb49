"""The network of ``gpt``, computed faster where it is tiny and its queries are zero.

With no queries, each head mixes the earlier tokens in proportions that the text cannot change, so
attention is one product. And a row of 30 numbers is too short for vector instructions, so here
each token is a column: arrays are [width, length × windows], with the windows side by side.
"""

import math
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional as F

from nonvacuous.lab.v1 import gpt
from nonvacuous.lab.v1.shape import Shape

MOST_TOKENS, MOST_CONTEXT = 512, 64
"""All of a batch's logits are held at once, and its windows must fill whole vectors."""
EPSILON = 1e-5  # torch's, in layer_norm


@dataclass(frozen=True)
class Normed:
    """Columns of mean 0 and variance 1, and what each was multiplied by."""

    columns: Tensor
    factors: Tensor


@dataclass(frozen=True)
class Block:
    """What one layer worked out on the way, which training needs again."""

    before_attention: Normed
    mixed: Tensor
    before_mlp: Normed
    wide: Tensor


def suits(shape: Shape, weights: gpt.Weights) -> bool:
    """Whether this module can run the network. That never depends on the text."""
    embedding = weights["embedding"]
    return (
        not shape.is_gpt2
        and shape.is_small
        and shape.vocabulary <= MOST_TOKENS
        and shape.context <= MOST_CONTEXT
        and (embedding.device.type, embedding.dtype) == ("cpu", torch.float32)
        and not any(weights[f"{layer}.query"].any() for layer in range(shape.layers))
    )


def forward(
    shape: Shape, weights: gpt.Weights, tokens: Tensor
) -> tuple[Tensor, Normed, list[Block]]:
    """From [length, windows] tokens, the logits, what the head read, and each layer's working.

    The token -1 stands for one outside the model's vocabulary, and enters as zeros.
    """
    table = F.pad(weights["embedding"].T, (1, 0)).contiguous()
    x, blocks = table.index_select(1, tokens.flatten() + 1), []
    proportions = attention(shape.heads, shape.width, len(tokens))
    for layer in range(shape.layers):
        first = _normalize(x)
        values = weights[f"{layer}.value"] @ first.columns
        mixed = torch.bmm(proportions, values.view(-1, *tokens.shape)).view_as(x)
        second = _normalize(x.addmm_(weights[f"{layer}.output"], mixed))
        wide = (weights[f"{layer}.up"] @ second.columns).relu_()
        x.addmm_(weights[f"{layer}.down"], wide)
        blocks.append(Block(first, mixed, second, wide))
    last = _normalize(x)
    return torch.addmm(weights["head_bias"][:, None], weights["head"], last.columns), last, blocks


@cache
def attention(heads: int, width: int, length: int) -> Tensor:
    """[width, query, key]: each head's proportions, once for each of its rows."""
    preference = gpt.lookback_preference(heads, length, torch.device("cpu"))[0]
    return preference.softmax(-1).repeat_interleave(width // heads, 0)


def score_targets(logits: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """ln p(target) and the target's rank in each column. It overwrites the ``logits``.

    Of two equal scores, the lower token ranks first. Where one is NaN or infinite, ln p is NaN.
    """
    own, peak = logits.gather(0, targets[None]), logits.amax(0)
    finite = (peak - logits.amin(0)).isfinite()
    # Comparing into floats and adding those is several times as fast as adding booleans.
    ahead, tied, earlier = logits.new_empty(3, *logits.shape)
    torch.gt(logits, own, out=ahead)
    torch.eq(logits, own, out=tied)
    torch.lt(torch.arange(len(logits)).to(logits)[:, None], targets.to(logits), out=earlier)
    ranks = ahead.addcmul_(tied, earlier).sum(0).long()
    total = logits.sub_(peak).mul_(1 / math.log(2)).exp2_().sum(0)
    return torch.where(finite, own[0] - peak - total.log(), math.nan), ranks


def _normalize(x: Tensor) -> Normed:
    centred = x - x.mean(0)
    factors = (centred * centred).mean(0).add_(EPSILON).rsqrt_()
    return Normed(centred.mul_(factors), factors)
