"""A GPT, written as a function of its weights, so that any recipe can supply them."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

from nonvacuous.lab.v1 import random_stream
from nonvacuous.lab.v1.shape import Shape

Weights = dict[str, Tensor]
"""θ, under the names of :meth:`nonvacuous.lab.v1.shape.Shape.weight_sizes`."""
START_GAINS = {"query": 0, "key": 0.5, "value": 0.7, "output": 1, "up": 1.5, "down": 0.5, "head": 0}
"""How much each matrix of the ``lookback`` style stretches a vector before training."""


def random_weights(shape: Shape, seed: int) -> Weights:
    """θ0: the untrained network that ``seed`` names."""
    weights = {}
    for name, size in shape.weight_sizes().items():
        if name.endswith("gain"):
            weights[name] = torch.ones(size)
        elif name.endswith("bias"):
            weights[name] = torch.zeros(size)
        else:
            spread = _start_spread(shape, name.rpartition(".")[2], size[1])
            values = random_stream.normal(seed, name, size) * spread
            weights[name] = torch.from_numpy(values).float()
    return weights


def _start_spread(shape: Shape, role: str, inputs: int) -> float:
    """The standard deviation of a matrix's starting entries."""
    if shape.is_gpt2:
        return 0.02 / math.sqrt(2 * shape.layers) if role in ("output", "down") else 0.02
    return 1.0 if role == "embedding" else START_GAINS[role] / math.sqrt(inputs)


def hidden_states(shape: Shape, weights: Weights, tokens: Tensor) -> Tensor:
    """What the head reads: [batch, length] tokens become [batch, length, width] vectors.

    A negative token stands for one outside the model's vocabulary, and enters as zeros.
    There is no dropout, so the same input always gives the same output.
    """
    length = tokens.shape[1]
    x = F.embedding(tokens.clamp(min=0), weights["embedding"]) * (tokens >= 0).unsqueeze(-1)
    if shape.is_gpt2:
        x, preference = x + weights["position"][:length], None
    else:
        preference = lookback_preference(shape.heads, length, x.device).to(x.dtype)
    for layer in range(shape.layers):
        normed = _normalize(weights, f"{layer}.attention_norm", x)
        x = x + _attend(weights, layer, normed, shape.heads, preference)
        normed = _normalize(weights, f"{layer}.mlp_norm", x)
        wide = _linear(weights, f"{layer}.up", normed)  # [batch, length, 4 width]
        wide = F.gelu(wide, approximate="tanh") if shape.is_gpt2 else wide.relu_()
        x = x + _linear(weights, f"{layer}.down", wide)
    return _normalize(weights, "final_norm", x)


def head(weights: Weights) -> tuple[Tensor, Tensor | None]:
    """The matrix and the bias that turn a hidden state into one logit a token."""
    return weights.get("head", weights["embedding"]), weights.get("head_bias")


def logits(shape: Shape, weights: Weights, tokens: Tensor) -> Tensor:
    """[batch, length, vocabulary] scores, whose softmax is p_θ for the next token."""
    return F.linear(hidden_states(shape, weights, tokens), *head(weights))


def lookback_preference(heads: int, length: int, device: torch.device) -> Tensor:
    """Added to the attention scores: head h prefers the token h + 1 places back."""
    places = torch.arange(length, device=device)
    back = places[:, None] - places[None, :]  # [query, key]
    favourite = torch.arange(1, heads + 1, device=device)[:, None, None]
    preference = -3 * (back - favourite).abs() / favourite**2  # later heads are less particular
    # Below -30 the weights no longer matter, and their exponentials are slow to compute with.
    return preference.clamp(min=-30).masked_fill(back < 0, -math.inf)[None]


def _attend(
    weights: Weights, layer: int, x: Tensor, heads: int, preference: Tensor | None
) -> Tensor:
    query, key, value = (
        # [batch, length, width] -> [batch, heads, length, width / heads]
        _linear(weights, f"{layer}.{role}", x).view(*x.shape[:2], heads, -1).transpose(1, 2)
        for role in ("query", "key", "value")
    )
    mixed = F.scaled_dot_product_attention(
        query, key, value, attn_mask=preference, is_causal=preference is None
    )
    return _linear(weights, f"{layer}.output", mixed.transpose(1, 2).flatten(2))


def _linear(weights: Weights, name: str, x: Tensor) -> Tensor:
    return F.linear(x, weights[name], weights.get(f"{name}_bias"))


def _normalize(weights: Weights, name: str, x: Tensor) -> Tensor:
    gain, bias = weights.get(f"{name}_gain"), weights.get(f"{name}_bias")
    return F.layer_norm(x, x.shape[-1:], gain, bias)
