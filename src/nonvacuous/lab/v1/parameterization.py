"""From the trained vector w to the network's weights θ: SubLoRA (Eq. 4) and its three rivals."""

import math

import torch
from torch import Tensor

from nonvacuous.lab.v1 import gpt, random_stream
from nonvacuous.lab.v1.blueprint import Blueprint
from nonvacuous.lab.v1.projector import Projector

SCALE_STEPS_PER_DOUBLING = 3


class Parameterization:
    """θ = θ0 + LoRA(P w). ``lora`` leaves out P, ``subspace`` LoRA, and ``full`` both.

    Each block of P w is multiplied by a scale of its own, 2^(log scale / 3) times a fixed unit.
    So w can hold small whole numbers, whatever size each block needs.
    """

    def __init__(
        self, blueprint: Blueprint, device: str = "cpu", dtype: torch.dtype = torch.float32
    ) -> None:
        seed = blueprint.seed
        start = gpt.random_weights(blueprint.shape, seed)
        self.start = {name: weight.to(device, dtype) for name, weight in start.items()}
        self.blocks = blueprint.block_sizes()
        self.lengths = [math.prod(size) for size in self.blocks.values()]
        # LoRA's B starts at zero and its A at random: with both at zero, neither could learn.
        self.start_of_a = {
            name: torch.from_numpy(random_stream.normal(seed, name, size) / math.sqrt(size[1]))
            .float()
            .to(device, dtype)
            for name, size in self.blocks.items()
            if name.endswith(":A")
        }
        self.projector = None
        if blueprint.projected:
            self.projector = Projector(blueprint.adjustable, blueprint.trained, seed, device, dtype)
        # P keeps lengths, so it shrinks the typical entry by sqrt(d / D). The unit undoes that.
        spread = math.sqrt(blueprint.adjustable / blueprint.trained)
        units = [spread * _unit(blueprint, size) for size in self.blocks.values()]
        self.units = torch.tensor(units).to(device, dtype)

    def weights(self, w: Tensor, log_scales: Tensor) -> gpt.Weights:
        """θ, from the d entries of ``w`` and one log scale a block."""
        scales = self.units * torch.exp2(log_scales / SCALE_STEPS_PER_DOUBLING)
        pieces = torch.split(self.projector(w) if self.projector else w, self.lengths)
        moves = {
            name: scale * piece.view(size)
            for (name, size), scale, piece in zip(self.blocks.items(), scales, pieces, strict=True)
        }
        weights = dict(self.start)
        for block, move in moves.items():
            name, _, factor = block.partition(":")
            if factor == "":
                weights[name] = weights[name] + move
            elif factor == "B":
                a = self.start_of_a[f"{name}:A"] + moves[f"{name}:A"]
                weights[name] = torch.addmm(weights.get(name, weights["embedding"]), move, a)
        return weights


def _unit(blueprint: Blueprint, size: tuple[int, ...]) -> float:
    """How far an entry of an array of this size typically moves when w holds numbers of size 1."""
    if blueprint.shape.is_gpt2:
        return 0.01
    return 0.5 if len(size) == 1 else 0.8 / math.sqrt(size[1])
