"""Everything that is settled before training, and that a decoder must be told."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nonvacuous import checks
from nonvacuous.lab.v1.shape import LIMITS, MAX_PARAMETERS, Shape
from nonvacuous.lab.v1.tables import METHODS, TARGETS

MAX_LEVELS = 255
MAX_RANK = 256
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Blueprint:
    """How a vector w becomes a language model."""

    shape: Shape
    vocab_size: int
    """V, the number of different tokens that a document may hold."""
    listed: tuple[int, ...]
    """The ids that the network knows, in rising order. It gives every other id probability 0,
    and smoothing lifts that to α/V."""
    overlap: int
    """How many tokens a window of a long document shares with the window before it."""
    method: str
    rank: int
    """The rank of LoRA's factors. Used by ``sublora`` and ``lora``."""
    targets: tuple[str, ...]
    """Which of ``TARGETS`` are trained. Used by ``sublora`` and ``lora``."""
    dimension: int
    """The most that d may be. Used by ``sublora`` and ``subspace``."""
    levels: int
    """How many values an entry of w may take: that many whole numbers, centred on zero."""
    seed: int

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ValueError(f"method must be one of {', '.join(METHODS)}, not {self.method!r}")
        if not set(self.targets) <= set(TARGETS) or not self.block_sizes():
            raise ValueError(f"targets must name weights of the model: {', '.join(TARGETS)}")
        checks.between("overlap", self.overlap, 0, self.shape.context - 1)
        check_rank_and_levels(self.rank, self.levels)
        checks.between("dimension", self.dimension, 1, MAX_PARAMETERS)
        checks.between("the number of adjustable weights", self.adjustable, 1, MAX_PARAMETERS)
        checks.between("vocab_size", self.vocab_size, 2, LIMITS["vocabulary"])
        checks.between("seed", self.seed, 0, MAX_SEED)
        if len(self.listed) != self.shape.vocabulary or self.listed[-1] >= self.vocab_size:
            raise ValueError("the listed tokens do not fit the vocabulary")

    @property
    def low_rank(self) -> bool:
        """Whether matrices change by a product B A."""
        return self.method in ("sublora", "lora")

    @property
    def projected(self) -> bool:
        """Whether w passes through the projector P."""
        return self.method in ("sublora", "subspace")

    @property
    def adjustable(self) -> int:
        """How many numbers w moves: LoRA's factors, or else all of θ."""
        return sum(math.prod(size) for size in self.block_sizes().values())

    @property
    def trained(self) -> int:
        """d, the length of w."""
        return min(self.dimension, self.adjustable) if self.projected else self.adjustable

    def block_sizes(self) -> dict[str, tuple[int, ...]]:
        """The arrays that w moves, in order. LoRA's factors are ``NAME:B`` and ``NAME:A``."""
        sizes = self.shape.weight_sizes()
        if not self.low_rank:
            return sizes
        sizes.setdefault("head", sizes["embedding"])  # GPT-2's head starts as its embedding
        blocks: dict[str, tuple[int, ...]] = {}
        for name, size in sizes.items():
            if name.rpartition(".")[2] not in self.targets:
                continue
            if len(size) == 1:
                blocks[name] = size
            else:
                blocks |= {f"{name}:B": (size[0], self.rank), f"{name}:A": (self.rank, size[1])}
        return blocks


def check_rank_and_levels(rank: int, levels: int) -> None:
    """Refuse what the bytes of neither a network nor an adapter can hold."""
    checks.between("rank", rank, 1, MAX_RANK)
    checks.between("levels", levels, 3, MAX_LEVELS)
    if levels % 2 == 0:
        raise ValueError(f"levels must be odd, so that zero is one of them, not {levels}")


def network_rows(blueprint: Blueprint) -> NDArray[np.int64]:
    """For each id, its row in the network. The ids not listed get -1, -2, … in rising order."""
    listed = np.zeros(blueprint.vocab_size, dtype=np.bool_)
    listed[list(blueprint.listed)] = True
    return np.where(listed, np.cumsum(listed) - 1, -np.cumsum(~listed, dtype=np.int64))
