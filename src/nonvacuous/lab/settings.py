"""What a user may choose about a run, and the presets."""

from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING

from nonvacuous import checks
from nonvacuous.lab.format import envelope
from nonvacuous.lab.v1.blueprint import Blueprint
from nonvacuous.lab.v1.shape import Shape
from nonvacuous.lab.v1.tables import TARGETS

if TYPE_CHECKING:
    from nonvacuous.lab.fit.plan import Tuning

MAX_SUBSAMPLE = envelope.MAX_SUBSAMPLE
MAX_STEPS = 10**8
MAX_BATCH = 10**5


@dataclass(frozen=True)
class Settings:
    """One run. See ``Shape`` and ``Blueprint`` for the fields that they share.

    A new field's default must do what was done without it, so that stored checkpoints resume.
    """

    method: str = "sublora"
    style: str = "lookback"
    layers: int = 1
    heads: int = 3
    width: int = 30
    context: int = 16
    overlap: int | None = None
    """By default, a quarter of the context."""
    vocabulary: int | None = None
    """How many of the commonest tokens the network knows. By default, those worth their bits."""
    rank: int = 8
    targets: tuple[str, ...] = ("embedding", "value", "output", "up", "down", "head", "head_bias")
    dimension: int = 1400
    levels: int = 7
    steps: int = 12_000
    batch: int = 48
    """Windows a step."""
    micro_batch: int = 64
    """The most windows in memory at once."""
    learning_rate: float = 0.08
    """Adam's, in units of the distance between two levels."""
    rate_weight: float = 1.0
    """1 trains on the bound, loss and size together. 0 trains on the loss alone."""
    seed: int = 0
    subsample: int | None = None
    """How many documents to draw. By default every one is scored."""
    claim: str = "document"
    """``document`` certifies the risk on a new document, ``next-token`` the token-level risk."""

    def __post_init__(self) -> None:
        checks.between("steps", self.steps, 1, MAX_STEPS)
        check_training(self)
        if self.vocabulary is not None:
            checks.count("vocabulary", self.vocabulary)
        envelope.inequality_for(self.claim, self.subsample)
        self.blueprint(vocab_size=2, listed=(0,))  # checks the other fields before any work

    def blueprint(self, vocab_size: int, listed: tuple[int, ...]) -> Blueprint:
        """The fields that the decoder needs, once the vocabulary is known."""
        return Blueprint(
            shape=Shape(len(listed), self.layers, self.heads, self.width, self.context, self.style),
            vocab_size=vocab_size,
            listed=listed,
            overlap=self.context // 4 if self.overlap is None else self.overlap,
            method=self.method,
            rank=self.rank,
            targets=self.targets,
            dimension=self.dimension,
            levels=self.levels,
            seed=self.seed,
        )


def check_training(settings: "Settings | Tuning") -> None:
    """Refuse what no trainer can do, with a network or with an adapter."""
    checks.between("steps", settings.steps, 0, MAX_STEPS)
    checks.between("batch", settings.batch, 1, MAX_BATCH)
    checks.count("micro_batch", settings.micro_batch)
    checks.positive("learning_rate", settings.learning_rate)
    checks.at_least("rate_weight", settings.rate_weight, 0)
    for name in "steps", "batch", "seed", "rank", "dimension", "levels":
        if not isinstance(value := getattr(settings, name), Integral):
            raise ValueError(f"{name} must be an integer, not {value!r}")


PRESETS = {
    "quick": Settings(heads=2, width=16, overlap=2, dimension=800, steps=300, learning_rate=0.15),
    "default": Settings(),
    "thorough": Settings(targets=TARGETS, steps=100_000),
    # The shape, d, r, levels, batch, window and LoRA targets of the authors' shipped configuration.
    # The steps and the learning rate are ours, and this preset has never been run to its end.
    "paper": Settings(
        style="gpt2",
        layers=12,
        heads=12,
        width=768,
        context=1024,
        overlap=924,
        vocabulary=50_257,
        rank=4,
        targets=("query", "value", "head"),
        dimension=50_000,
        levels=11,
        steps=10_000,
        batch=320,
        micro_batch=4,
        learning_rate=0.05,
        rate_weight=0.0,
        subsample=10_000,
    ),
}
