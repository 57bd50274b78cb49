"""What the lab needs from a kind of model."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

from nonvacuous.arrays import Floats, Integers
from nonvacuous.corpus.tokenizers import Tokenizer
from nonvacuous.lab.format.windows import Batch, Batching


class Predictor(Protocol):
    """All that scoring and writing know of a model."""

    @property
    def vocab_size(self) -> int:
        """How many different tokens there are."""

    @property
    def batching(self) -> Batching:
        """How it wants documents cut and grouped."""

    def predict(self, batch: Batch) -> tuple[Floats, Integers | None]:
        """For ``batch.targets[batch.scored]``: each one's probability before smoothing, and its
        rank from 0, or None for a model that does not rank.

        A probability may depend only on the inputs of its own row, up to its own column.
        """

    def next_probabilities(self, inputs: Integers) -> Floats:
        """Every token's probability, before smoothing, after one window's ``inputs``."""


class Hypothesis(ABC):
    """A model as its bytes describe it, before anything large is built."""

    always_float64 = False
    """If so, there is no finer precision to check its rounding against."""

    @property
    @abstractmethod
    def vocab_size(self) -> int:
        """How many different tokens there are."""

    @abstractmethod
    def memory_bytes(self) -> int:
        """About the most that building and scoring it will need, in either precision."""

    @abstractmethod
    def build(self, device: str, float64: bool = False) -> Predictor:
        """The model that the claim is about, or the same in ``float64`` to check its rounding."""

    @abstractmethod
    def describe(self) -> str:
        """What it is, in a few words for the report."""

    def figures(self) -> dict[str, Any]:
        """The kind's own keys of the JSON report."""
        return {}

    def assumptions(self) -> list[str]:
        """What a claim about it assumes that nobody can check, a sentence each."""
        return []

    def caveats(self) -> list[str]:
        """Whatever else about it weakens a claim, a sentence each."""
        return []

    def base(self) -> "Hypothesis | None":
        """The model that this one was tuned from, if what is given settles it alone."""
        return None

    def tokenizer(self) -> Tokenizer | None:
        """Its own, if the options for reading the corpus do not choose one."""
        return None
