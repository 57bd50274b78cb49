"""A counting model, as a kind of model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from nonvacuous.arrays import Floats, Integers
from nonvacuous.lab.format import envelope
from nonvacuous.lab.format.hypothesis import Hypothesis
from nonvacuous.lab.format.windows import Batch, Batching
from nonvacuous.lab.v1 import bits
from nonvacuous.models.counting import code
from nonvacuous.models.counting.model import STRETCH_TOKENS, CountingModel

GIVEN = ()
_BYTES_A_TOKEN = 500
"""Of a stretch while it is scored, or of the vocabulary while text is written."""


@dataclass(frozen=True, eq=False)
class Counting(Hypothesis):
    """The model is its own predictor: there is nothing large to build."""

    model: CountingModel
    always_float64 = True
    # Each token's arithmetic is its own, and the tallies are whole numbers, so shapes are free.
    batching = Batching(
        STRETCH_TOKENS, overlap=0, tokens=1 << 14, thread_per_batch=True, fixed_shapes=False
    )

    @property
    def vocab_size(self) -> int:
        """How many different tokens there are."""
        return self.model.table.vocab_size

    def memory_bytes(self) -> int:
        """It does not grow with the corpus."""
        return _BYTES_A_TOKEN * (STRETCH_TOKENS + self.vocab_size)

    def build(self, device: str, float64: bool = False) -> Self:
        """It runs on the processor, whatever the ``device``."""
        return self

    def predict(self, batch: Batch) -> tuple[Floats, None]:
        """Each row is one stretch. It gives no ranks, which would need a forecast of every id."""
        rows = [row[scored] for row, scored in zip(batch.targets, batch.scored, strict=True)]
        return self.model.probabilities(rows), None

    def next_probabilities(self, inputs: Integers) -> Floats:
        """The unsmoothed probability of each id after a window, whose first input is not read."""
        return self.model.next_probabilities(inputs[1:])

    def describe(self) -> str:
        """What its table lists."""
        listed = "tokens {listed_tokens:,}, classes {classes:,}, pairs {listed_pairs:,}"
        return f"a counting model ({listed.format(**self.figures())})"

    def figures(self) -> dict[str, Any]:
        """Its counts of tokens, classes and pairs."""
        table = self.model.table
        return {
            "listed_tokens": len(table.tokens),
            "classes": len(table.class_half_levels),
            "listed_pairs": len(table.pairs),
        }


def payload(model: CountingModel) -> envelope.Payload:
    """The model's part of a certificate's bytes."""
    return envelope.Payload(envelope.COUNTING_TABLE, b"", code.encode(model))


def decode(reader: bits.Reader, given: Mapping[str, str]) -> Counting:
    """Read the codeword. Only the zeros that fill its last byte may follow it."""
    rest = "".join(f"{byte:08b}" for byte in reader.data)[reader.position :]
    model, length = code.decode(rest)
    if len(rest) - length >= 8 or "1" in rest[length:]:
        raise ValueError("it goes on after the counting model's code")
    return Counting(model)
