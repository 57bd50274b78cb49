"""Our own network, as a kind of model."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nonvacuous.lab.format.hypothesis import Hypothesis
from nonvacuous.lab.v1 import bits
from nonvacuous.lab.v1.blueprint import Blueprint
from nonvacuous.lab.v1.codec import Packed

if TYPE_CHECKING:
    from nonvacuous.lab.v1.model import Model

GIVEN = ()
FEW_TOKENS, SMALL_SHARE = 16, 0.01
MOST_BATCH_TOKENS = 16_384
ALLOCATOR_BYTES = 100 * 10**6
"""What malloc sets aside for threads, or cannot reuse. It varies from run to run."""


@dataclass(frozen=True, eq=False)
class Network(Hypothesis):
    """A GPT that its seed and its vector w describe."""

    packed: Packed

    @property
    def vocab_size(self) -> int:
        """How many different tokens there are."""
        return self.packed.blueprint.vocab_size

    def memory_bytes(self) -> int:
        """See :func:`scoring_bytes`."""
        return scoring_bytes(self.packed.blueprint)

    def build(self, device: str, float64: bool = False) -> "Model":
        """From w to the softmax, in one precision."""
        import torch

        from nonvacuous.lab.v1.model import build_model

        dtype = torch.float64 if float64 else torch.float32
        return build_model(self.packed.unpack(), device, dtype)

    def describe(self) -> str:
        """Its size, and how many numbers were trained."""
        blueprint = self.packed.blueprint
        return (
            f"{blueprint.shape.parameters:,} parameters, moved by {blueprint.trained:,} trained "
            f"numbers ({blueprint.method})"
        )

    def figures(self) -> dict[str, Any]:
        """Its counts of tokens and parameters."""
        blueprint = self.packed.blueprint
        return {
            "listed_tokens": len(blueprint.listed),
            "parameters": blueprint.shape.parameters,
            "adjustable_parameters": blueprint.adjustable,
            "trained_parameters": blueprint.trained,
        }

    def caveats(self) -> list[str]:
        """A vocabulary cut to a few tokens."""
        listed = len(self.packed.blueprint.listed)
        if listed >= min(max(FEW_TOKENS, SMALL_SHARE * self.vocab_size), self.vocab_size):
            return []
        return [
            f"The network knows {listed:,} of the {self.vocab_size:,} tokens, and guesses the rest."
        ]


def decode(reader: bits.Reader, given: Mapping[str, str]) -> Network:
    """Read the network's fields. The vector w is decoded only when it is built."""
    return Network(Packed.read(reader))


def scoring_bytes(blueprint: Blueprint) -> int:
    """θ in float32, θ0 and θ in float64, what w moves, and one batch."""
    shape = blueprint.shape
    largest = max(math.prod(size) for size in shape.weight_sizes().values())
    moved = (40 if blueprint.projected else 16) * blueprint.adjustable + 4 * blueprint.trained
    batch = 8 * (MOST_BATCH_TOKENS * 4 * shape.width + 2 * shape.heads * shape.context**2)
    return 20 * shape.parameters + 16 * largest + moved + batch + ALLOCATOR_BYTES
