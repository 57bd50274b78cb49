"""The size of a GPT, and the name and size of each of its weights."""

import math
from dataclasses import dataclass

from nonvacuous import checks
from nonvacuous.lab.v1.tables import STYLES

LIMITS = {"vocabulary": 2**20, "layers": 64, "heads": 64, "width": 8192, "context": 2048}
MAX_PARAMETERS = 10**9
SMALL_PARAMETERS = 100_000


@dataclass(frozen=True)
class Shape:
    """An architecture. One that is too large to build is refused here, before any work."""

    vocabulary: int
    """How many different tokens the network reads and predicts."""
    layers: int
    heads: int
    width: int
    context: int
    """The most tokens that it reads at once."""
    style: str = "gpt2"
    """``gpt2`` is GPT-2 exactly. ``lookback`` is leaner: no table of positions (each attention
    head prefers a fixed distance back), ReLU, a head of its own, and no other biases or gains."""

    def __post_init__(self) -> None:
        for name, limit in LIMITS.items():
            checks.between(name, getattr(self, name), 1, limit)
            checks.count(name, getattr(self, name))
        if self.style not in STYLES:
            raise ValueError(f"style must be one of {', '.join(STYLES)}, not {self.style!r}")
        if self.width % self.heads:
            raise ValueError(f"width ({self.width}) must be a multiple of heads ({self.heads})")
        if self.parameters > MAX_PARAMETERS:
            raise ValueError(
                f"the model has {self.parameters:,} parameters; the limit is {MAX_PARAMETERS:,}"
            )

    @property
    def is_small(self) -> bool:
        """Whether its operations are too brief to share among threads."""
        return self.parameters < SMALL_PARAMETERS

    @property
    def is_gpt2(self) -> bool:
        """Otherwise its style is ``lookback``."""
        return self.style == "gpt2"

    @property
    def parameters(self) -> int:
        """D, the number of entries in θ."""
        return sum(math.prod(size) for size in self.weight_sizes().values())

    def weight_sizes(self) -> dict[str, tuple[int, ...]]:
        """Every weight, in a fixed order. A matrix is [outputs, inputs]."""
        width = self.width
        matrices = dict.fromkeys(("query", "key", "value", "output"), (width, width))
        matrices |= {"up": (4 * width, width), "down": (width, 4 * width)}
        sizes: dict[str, tuple[int, ...]] = {"embedding": (self.vocabulary, width)}
        norms = ["final_norm"]
        for layer in range(self.layers):
            norms += [f"{layer}.attention_norm", f"{layer}.mlp_norm"]
            for kind, size in matrices.items():
                sizes[f"{layer}.{kind}"] = size
                if self.is_gpt2:
                    sizes[f"{layer}.{kind}_bias"] = size[:1]
        if not self.is_gpt2:
            return sizes | {"head": (self.vocabulary, width), "head_bias": (self.vocabulary,)}
        sizes["position"] = (self.context, width)
        return sizes | {f"{norm}_{part}": (width,) for norm in norms for part in ("gain", "bias")}
