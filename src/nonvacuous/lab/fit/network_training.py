"""The loss that our own network is trained on."""

import numpy as np
import torch
from torch import Tensor

from nonvacuous.arrays import Integers
from nonvacuous.corpus import Corpus
from nonvacuous.lab.fit import backpropagation
from nonvacuous.lab.fit.trainer import Trainer
from nonvacuous.lab.format.windows import Batch, Windows
from nonvacuous.lab.network.vocabulary import TYPICAL_ALPHA
from nonvacuous.lab.settings import Settings
from nonvacuous.lab.v1 import gpt
from nonvacuous.lab.v1.blueprint import Blueprint, network_rows
from nonvacuous.lab.v1.parameterization import Parameterization


class NetworkTrainer(Trainer):
    """Trains our own network."""

    def __init__(
        self,
        corpus: Corpus,
        documents: Integers,
        blueprint: Blueprint,
        settings: Settings,
        device: str = "cpu",
    ) -> None:
        self.blueprint, self.rows = blueprint, network_rows(blueprint)
        self.recipe = Parameterization(blueprint, device)
        windows = Windows(corpus, blueprint.shape.context, blueprint.overlap)
        sizes = blueprint.trained, len(self.recipe.blocks)
        super().__init__(windows, documents, settings, *sizes, device)
        self.levels, self.projected = blueprint.levels, blueprint.projected
        self.thread_per_batch = blueprint.shape.is_small
        self.by_hand = None
        if backpropagation.suits(blueprint, self.recipe):
            self.by_hand = backpropagation.Backpropagation(blueprint, self.recipe)

    def _summed(self, w: Tensor, batch: Batch, part: Integers) -> Tensor:
        if self.by_hand is None:
            return super()._summed(w, batch, part)
        inputs, targets = (
            np.maximum(self.rows[a[part]], -1) for a in (batch.inputs, batch.targets)
        )
        scored = batch.scored[part].astype(np.float32)
        arrays = inputs, targets, scored / scored.sum(1, keepdims=True)
        with torch.autocast("cpu", enabled=False):
            return self.by_hand(w, self.log_scales, *(torch.from_numpy(a.T.copy()) for a in arrays))

    def _window_losses(self, w: Tensor, log_scales: Tensor, batch: Batch, part: Integers) -> Tensor:
        weights = self.recipe.weights(w, log_scales)
        inputs, targets, scored = (
            torch.from_numpy(array[part]).to(self.w.device)
            for array in (self.rows[batch.inputs], self.rows[batch.targets], batch.scored)
        )
        predictions = gpt.logits(self.blueprint.shape, weights, inputs).softmax(-1)
        given = predictions.gather(-1, targets.clamp(min=0)[..., None])[..., 0] * (targets >= 0)
        bits = -torch.log2((1 - TYPICAL_ALPHA) * given + TYPICAL_ALPHA / len(self.rows))
        return (bits * scored).sum(1) / scored.sum(1)
