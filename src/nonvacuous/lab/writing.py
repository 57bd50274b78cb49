"""Let any kind of model write: draw each token with the probability that scoring gives it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nonvacuous.arrays import Floats
from nonvacuous.lab.format.hypothesis import Predictor
from nonvacuous.lab.format.windows import NOTHING


@dataclass(frozen=True, eq=False)
class Writer:
    """A ``model``, smoothed with the weight ``alpha``."""

    model: Predictor
    end_token: int
    alpha: float
    is_chat: bool = False
    """If so, a prompt brings its own opening."""

    def write(
        self, rng: np.random.Generator, most_tokens: int, prompt: Sequence[int] = ()
    ) -> tuple[list[int], bool]:
        """The ``prompt`` and up to ``most_tokens`` more, and whether the model ended there."""
        tokens = list(prompt)
        for _ in range(most_tokens):
            chances = self.chances_after(tokens)
            token = int(rng.choice(len(chances), p=chances / chances.sum()))
            if token == self.end_token:
                return tokens, True
            tokens.append(token)
        return tokens, False

    def chances_after(self, tokens: Sequence[int]) -> Floats:
        """From the window that would score the next token of a document that begins so."""
        batching = self.model.batching
        stride = batching.context - batching.overlap
        start = max(len(tokens) - batching.overlap, 0) // stride * stride
        opening = NOTHING if self.is_chat else self.end_token
        inputs = np.array([opening, *tokens][start:], dtype=np.int64)
        chances = self.model.next_probabilities(inputs).astype(np.float64)
        return (1 - self.alpha) * chances + self.alpha / len(chances)
