"""A network with its weights, ready to predict the tokens of a corpus."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch

from nonvacuous.arrays import Floats, Integers
from nonvacuous.lab.format.products import aligned
from nonvacuous.lab.format.vocab_tiles import Head
from nonvacuous.lab.format.windows import Batch, Batching
from nonvacuous.lab.v1 import columns, gpt
from nonvacuous.lab.v1.blueprint import Blueprint, network_rows
from nonvacuous.lab.v1.description import Description
from nonvacuous.lab.v1.parameterization import Parameterization


@dataclass(frozen=True, eq=False)
class Model:
    """p_θ, before smoothing. It is a ``Predictor``."""

    blueprint: Blueprint
    weights: gpt.Weights

    @property
    def vocab_size(self) -> int:
        """How many different tokens there are."""
        return self.blueprint.vocab_size

    @property
    def batching(self) -> Batching:
        """How it wants documents cut and grouped."""
        shape = self.blueprint.shape
        if shape.is_small:  # with fewer tokens, its threads mostly wait for each other
            many_logits = self._in_columns and shape.vocabulary > 128  # it holds them all at once
            tokens = 2048 if many_logits else 8192
            return Batching(shape.context, self.blueprint.overlap, tokens, thread_per_batch=True)
        return Batching(shape.context, self.blueprint.overlap)

    @torch.no_grad()
    def predict(self, batch: Batch) -> tuple[Floats, Integers]:
        """The probability and the rank of each scored token. Ties in rank go by id.

        A score that is NaN or infinite raises a ValueError.
        """
        shape, targets = self.blueprint.shape, self._rows[batch.targets[batch.scored]]
        score = self._by_columns if self._in_columns else self._by_rows
        log_probabilities, ranks = score(batch)
        probabilities = np.exp(log_probabilities.astype(np.float64).clip(max=0))
        # A token that is not listed has probability 0, and ranks after all those that are.
        return (
            np.where(targets >= 0, probabilities, 0),
            np.where(targets >= 0, ranks, shape.vocabulary - 1 - targets),
        )

    def next_probabilities(self, inputs: Integers) -> Floats:
        """Every token's probability after one window's ``inputs``. One that is not listed has 0."""
        window = torch.from_numpy(self._rows[inputs][None]).to(self.weights["embedding"].device)
        chances = gpt.logits(self.blueprint.shape, self.weights, window)[0, -1].softmax(0)
        return np.where(self._rows >= 0, chances.cpu().numpy()[self._rows.clip(min=0)], 0)

    def _by_rows(self, batch: Batch) -> tuple[Floats, Integers]:
        shape, (matrix, bias) = self.blueprint.shape, gpt.head(self.weights)
        targets = self._rows[batch.targets[batch.scored]]
        inputs, scored, known = (
            torch.from_numpy(array).to(matrix.device)
            for array in (self._rows[batch.inputs], batch.scored, targets.clip(min=0))
        )
        weights = dict(self.weights)
        if shape.is_gpt2:
            weights["position"] = aligned(weights["position"].T).T
        hidden = gpt.hidden_states(shape, weights, aligned(inputs))[aligned(scored)]
        log_probabilities, ranks = Head(aligned(matrix), bias).score_targets(aligned(hidden), known)
        return log_probabilities.cpu().numpy(), ranks.cpu().numpy()

    def _by_columns(self, batch: Batch) -> tuple[Floats, Integers]:
        inputs, targets = (
            torch.from_numpy(np.maximum(self._rows[array].T, least, order="C"))
            for array, least in ((batch.inputs, -1), (batch.targets, 0))
        )
        logits = columns.forward(self.blueprint.shape, self.weights, inputs)[0]
        log_probabilities, ranks = (
            result.numpy().reshape(inputs.shape).T[batch.scored]
            for result in columns.score_targets(logits, targets.flatten())
        )
        if np.isnan(log_probabilities).any():
            raise ValueError("the model gave a score that is NaN or infinite")
        return log_probabilities, ranks

    @cached_property
    def _in_columns(self) -> bool:
        return columns.suits(self.blueprint.shape, self.weights)

    @cached_property
    def _rows(self) -> Integers:
        return network_rows(self.blueprint)


def build_model(
    description: Description, device: str = "cpu", dtype: torch.dtype = torch.float32
) -> Model:
    """Rebuild θ0 and P from the seed, and apply w."""
    blueprint = description.blueprint
    w = torch.from_numpy(np.ascontiguousarray(description.w)).to(device, dtype)
    log_scales = torch.tensor(description.log_scales, dtype=dtype, device=device)
    return Model(blueprint, Parameterization(blueprint, device, dtype).weights(w, log_scales))
