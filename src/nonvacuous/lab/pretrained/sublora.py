"""From the trained vector w to a change in each adapted matrix: SubLoRA (Eq. 4) on a frozen base.

Stored certificates depend on all of this: it is frozen.
"""

import math

import torch
from torch import Tensor

from nonvacuous.lab.pretrained import loading
from nonvacuous.lab.pretrained.adapter import BIAS_UNIT_NATS, Adapter
from nonvacuous.lab.v1 import random_stream
from nonvacuous.lab.v1.parameterization import SCALE_STEPS_PER_DOUBLING
from nonvacuous.lab.v1.projector import Projector

B_UNIT, A_UNIT = 0.125, 0.5
"""At log scale 0, a w of ones changes a matrix by about the first share, and A by the second."""


class SubLora:
    """Matrix i gains B A, where B and the change to a random A are pieces of P w."""

    def __init__(self, network: loading.Network, rank: int, dimension: int, seed: int) -> None:
        matrices = [loading.matrix_of(layer) for layer in loading.adapted_layers(network).values()]
        like = matrices[0]
        self.shapes = [shape for m in matrices for shape in ((len(m), rank), (rank, m.shape[1]))]
        self.lengths = [math.prod(shape) for shape in self.shapes]
        self.projector = Projector(sum(self.lengths), dimension, seed, str(like.device), like.dtype)
        # P keeps lengths, so it shrinks the typical entry by sqrt(d / D). This undoes that.
        self.spread = math.sqrt(sum(self.lengths) / dimension)
        self.starts_of_a = [
            torch.from_numpy(random_stream.normal(seed, f"adapter/{i}:A", shape)).float().to(like)
            for i, shape in enumerate(self.shapes[1::2])
        ]
        typical = [float(m.cpu().double().square().mean().sqrt()) for m in matrices]
        units = [B_UNIT * size / math.sqrt(rank) for size in typical]
        self.units = like.new_tensor([*units, A_UNIT])

    def factors(self, w: Tensor, log_scales: Tensor) -> list[tuple[Tensor, Tensor]]:
        """B and A for each adapted matrix."""
        *b_scales, a_scale = (
            self.spread * self.units * torch.exp2(log_scales / SCALE_STEPS_PER_DOUBLING)
        )
        pieces = torch.split(self.projector(w), self.lengths)
        moves = [piece.view(shape) for piece, shape in zip(pieces, self.shapes, strict=True)]
        rows = zip(b_scales, moves[::2], self.starts_of_a, moves[1::2], strict=True)
        return [(b_scale * b, start + a_scale * a) for b_scale, b, start, a in rows]


def merge_adapter(network: loading.Network, adapter: Adapter) -> None:
    """Add the adapter to the network's weights."""
    recipe = SubLora(network, adapter.rank, len(adapter.w), adapter.seed)
    if len(adapter.log_scales) != len(recipe.units):
        raise ValueError(
            f"the adapter has {len(adapter.log_scales)} scales, "
            f"and its base needs {len(recipe.units)}"
        )
    w, log_scales = (
        recipe.units.new_tensor(numbers) for numbers in (adapter.w, adapter.log_scales)
    )
    layers = loading.adapted_layers(network).values()
    for layer, (b, a) in zip(layers, recipe.factors(w, log_scales), strict=True):
        moved = loading.matrix_of(layer) + b @ a  # a copy: the old weight may be a mapped file
        layer.weight.data = moved if isinstance(layer, torch.nn.Linear) else moved.T
    head = network.get_output_embeddings()
    if (last := max(adapter.logit_bias, default=0)) >= len(head.weight):
        raise ValueError(f"the adapter biases token {last:,}, which its base does not have")
    logit_bias = w.new_zeros(len(head.weight))
    logit_bias[list(adapter.logit_bias)] = w.new_tensor(list(adapter.logit_bias.values()))
    # No supported family has a bias of its own here.
    head.bias = torch.nn.Parameter(BIAS_UNIT_NATS * logit_bias, requires_grad=False)
