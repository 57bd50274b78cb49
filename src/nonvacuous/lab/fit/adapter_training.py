"""Train an adapter on a frozen base, with the loop that trains our own network."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from nonvacuous.arrays import Integers
from nonvacuous.corpus import Corpus
from nonvacuous.lab.fit import sampled_softmax
from nonvacuous.lab.fit.logit_bias import fit_logit_bias
from nonvacuous.lab.fit.plan import BIAS_BATCHES, Tuning, training_precision, training_windows
from nonvacuous.lab.fit.trainer import Trained, Trainer, draw_batch
from nonvacuous.lab.format.windows import Batch
from nonvacuous.lab.network import vocabulary
from nonvacuous.lab.pretrained import loading, packing
from nonvacuous.lab.pretrained.adapter import BIAS_UNIT_NATS, Adapter
from nonvacuous.lab.pretrained.files import Base
from nonvacuous.lab.pretrained.sublora import SubLora
from nonvacuous.lab.runtime import processes

TRAINING_ALPHA = 0.01
ROW_MULTIPLE = 32  # torch compiles, and keeps, a routine for each shape that it meets


class LoraLinear(torch.nn.Module):
    """A frozen layer whose product is in the training precision, with LoRA beside it."""

    def __init__(self, layer: Any, precision: torch.dtype) -> None:
        super().__init__()
        self.matrix = loading.matrix_of(layer).to(precision).contiguous()
        self.offset = None if layer.bias is None else layer.bias.data.to(precision)
        self.factors: tuple[Tensor, Tensor] | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        """x Wᵀ + x Aᵀ Bᵀ, in float32."""
        outputs = F.linear(inputs.to(self.matrix.dtype), self.matrix, self.offset).float()
        if self.factors is None:
            return outputs
        b, a = self.factors
        return outputs + F.linear(F.linear(inputs, a), b)


class AdapterTrainer(Trainer):
    """Biases a few tokens, then trains w and its scales. No weight of the base changes."""

    warm_up_steps, scale_learning_rate = 10, 0.06

    def __init__(
        self, corpus: Corpus, documents: Integers, base: Base, tuning: Tuning, device: str = "cpu"
    ) -> None:
        self.network, self.base = loading.load_network(base, device, torch.float32), base
        self.recipe = SubLora(self.network, tuning.rank, tuning.dimension, tuning.seed)
        precision = training_precision(device)
        names = list(loading.adapted_layers(self.network))
        packing.prepare(self.network, lambda _, layer: LoraLinear(layer, precision), _attend)
        self.adapted = [self.network.get_submodule(name) for name in names]
        # GPT-2's logits share a large offset, which would use up the digits of a bfloat16.
        head = self.network.get_output_embeddings().weight.data
        self.head = (head - head.mean(0)).to(precision)
        sizes = tuning.dimension, len(self.recipe.units)
        super().__init__(training_windows(corpus, base), documents, tuning, *sizes, device)
        self.logit_bias, likely = self._fit_logit_bias()
        self.token_chances = sampled_softmax.inclusion_chances(likely.cpu().numpy().astype(float))

    def adapter(self, trained: Trained) -> Adapter:
        """What :meth:`run` gave, with the biases."""
        logit_bias = {
            token: round(bias) for token, bias in enumerate(self.logit_bias.tolist()) if bias
        }
        rank, seed = self.settings.rank, self.settings.seed
        return Adapter(rank, self.levels, seed, trained.log_scales, trained.w, logit_bias)

    @torch.no_grad()
    def _fit_logit_bias(self) -> Tensor:
        """The biases, and under them each token's share in the corpus plus that under the base."""
        rng, hidden, counts = np.random.default_rng(self.settings.seed), [], []
        for _ in range(min(BIAS_BATCHES, self.settings.steps)):
            batch = draw_batch(self.windows, self.documents, self.settings.batch, rng)
            row = packing.pack(batch, self.base.start_token, ROW_MULTIPLE, self.w.device)
            hidden.append(packing.hidden_states(self.network, row))
            counts += batch.scored.sum(1).tolist()
        weights = self.w.new_tensor(np.repeat(1 / np.array(counts), counts) / len(counts))
        corpus = self.windows.corpus.scored
        shares = self.w.new_tensor(vocabulary.token_shares(corpus, self.documents))
        price = self._price(math.log2(len(shares)))
        bias, expected = fit_logit_bias(
            torch.cat(hidden), weights, self.head.float(), shares, price
        )
        found = torch.stack([bias, shares + expected])
        return processes.all_reduce(found * processes.is_main())  # so that all agree

    def _window_losses(self, w: Tensor, log_scales: Tensor, batch: Batch, part: Integers) -> Tensor:
        for layer, factors in zip(self.adapted, self.recipe.factors(w, log_scales), strict=True):
            layer.factors = factors
        rng = np.random.default_rng([self.settings.seed, self.steps_done, 1])
        drawn, logs = sampled_softmax.draw_tokens(self.token_chances, batch.targets, rng)
        batch = Batch(batch.inputs[part], batch.targets[part], batch.scored[part])
        row = packing.pack(batch, self.base.start_token, ROW_MULTIPLE, w.device)
        hidden = packing.hidden_states(self.network, row)
        tokens, targets = (
            torch.from_numpy(array).to(w.device)
            for array in (drawn, drawn.searchsorted(batch.targets[batch.scored]))
        )
        bias = BIAS_UNIT_NATS * self.logit_bias[tokens] + w.new_tensor(logs)
        given = _target_logs(hidden, self.head.index_select(0, tokens), bias, targets).exp()
        bits = -torch.log2((1 - TRAINING_ALPHA) * given + TRAINING_ALPHA / len(self.head))
        windows = torch.split(bits, batch.scored.sum(1).tolist())
        return torch.stack([window.mean() for window in windows])


def _attend(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, **options: Any
) -> tuple[Tensor, None]:
    """All the windows in one call, padded to the longest. Training may round as it likes."""
    lengths = torch.tensor(options["window_lengths"], device=query.device)[:, None]
    columns = torch.arange(max(options["window_lengths"]), device=query.device)
    places = (lengths.cumsum(0) - lengths + columns.minimum(lengths - 1)).flatten()
    sizes = len(lengths), len(columns)
    q, k, v = (
        # [1, heads, row, head width] -> [windows, heads, longest, head width]
        part[0]
        .transpose(0, 1)
        .index_select(0, places)
        .view(*sizes, part.shape[1], -1)
        .transpose(1, 2)
        for part in (query, key, value)
    )
    mixed = F.scaled_dot_product_attention(
        q, k, v, is_causal=True, scale=options["scaling"], enable_gqa=q.shape[1] != k.shape[1]
    )
    live = (columns < lengths).flatten().nonzero()[:, 0]
    row = mixed.transpose(1, 2).flatten(0, 1).index_select(0, live)
    return F.pad(row, (0, 0, 0, 0, 0, query.shape[2] - len(row)))[None], None


def _target_logs(hidden: Tensor, head: Tensor, bias: Tensor, targets: Tensor) -> Tensor:
    """ln p(target). Its slope is worked out here, so that autograd holds no array of logits."""
    with torch.no_grad():
        padded = F.pad(hidden, (0, 0, 0, -len(hidden) % ROW_MULTIPLE)).to(head.dtype)
        chances = F.linear(padded, head, bias.to(head.dtype)).softmax(1)
        logs = chances.gather(1, targets[:, None])[:, 0].float().clamp(min=1e-30).log()
        slopes = head[targets].float() - (chances @ head)[: len(hidden)].float()
    return logs + ((hidden - hidden.detach()) * slopes).sum(1)
