"""A base with its adapter merged in, ready to predict the tokens of a corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nonvacuous.arrays import Floats, Integers
from nonvacuous.lab.format.products import Product, aligned
from nonvacuous.lab.format.vocab_tiles import Head
from nonvacuous.lab.format.windows import Batch, Batching
from nonvacuous.lab.pretrained import loading, packing
from nonvacuous.lab.pretrained.adapter import Adapter
from nonvacuous.lab.pretrained.files import Base
from nonvacuous.lab.pretrained.sublora import merge_adapter

CPU_BLOCK_ROWS, CPU_BATCH_TOKENS = 256, 2048
ACCELERATOR_BATCH_TOKENS = 8192
"""There a whole batch is one block, because even a sum's rounding depends on the shape."""


class Blockwise(torch.nn.Module):
    """Runs what treats each row apart on a fixed number of rows at a time."""

    def __init__(self, inner: Callable[[Tensor], Tensor], block_rows: int) -> None:
        super().__init__()
        self.inner, self.block_rows = inner, block_rows

    def forward(self, inputs: Tensor) -> Tensor:
        """From [1, row, inputs] to [1, row, outputs]."""
        results = [self.inner(block) for block in torch.split(inputs, self.block_rows, 1)]
        return results[0] if len(results) == 1 else torch.cat(results, 1)


def blocked_linear(layer: Any, block_rows: int, gelu: bool) -> Blockwise:
    """A frozen layer, with every row starting at a like place in memory."""
    matrix = loading.matrix_of(layer)
    outputs, bias = len(matrix), None if layer.bias is None else aligned(layer.bias.data)
    product = Product(aligned(aligned(matrix.T).T), bias, block_rows, gelu)
    return Blockwise(
        lambda block: product(aligned(block[0]))[None, :, :outputs].contiguous(), block_rows
    )


@dataclass(frozen=True, eq=False)
class PackedModel:
    """p_θ, before smoothing. It is a ``Predictor``."""

    network: loading.Network
    head: Head
    start_token: int
    batching: Batching
    block_rows: int

    @property
    def vocab_size(self) -> int:
        """How many different tokens there are."""
        return int(self.network.config.vocab_size)

    @torch.no_grad()
    def predict(self, batch: Batch) -> tuple[Floats, Integers]:
        """The probability and the rank of each scored token."""
        device = self.network.device
        row = packing.pack(batch, self.start_token, self.block_rows, device)
        targets = torch.from_numpy(batch.targets[batch.scored]).to(device)
        hidden = packing.hidden_states(self.network, row)
        logs, ranks = self.head.score_targets(aligned(hidden), targets)
        return np.exp(logs.cpu().numpy().astype(np.float64).clip(max=0)), ranks.cpu().numpy()

    @torch.no_grad()
    def next_probabilities(self, inputs: Integers) -> Floats:
        """Every token's probability after one window's ``inputs``."""
        last = np.arange(len(inputs)) == len(inputs) - 1
        window = Batch(inputs[None], inputs[None], last[None])
        row = packing.pack(window, self.start_token, 1, self.network.device)
        logits = self.network.get_output_embeddings()(packing.hidden_states(self.network, row))
        return np.asarray(logits[0].cpu().double().softmax(0).numpy())


@torch.no_grad()
def build_model(
    base: Base, adapter: Adapter | None, device: str = "cpu", dtype: torch.dtype = torch.float32
) -> PackedModel:
    """Load the base, apply the adapter, and check our way of running it against transformers'."""
    network = loading.load_network(base, device, dtype)
    if adapter:
        merge_adapter(network, adapter)
    tokens = loading.probe_tokens(network)[: base.context]
    theirs = network(input_ids=tokens[None]).logits[0]
    if not theirs.isfinite().all():
        raise ValueError("the model gave a score that is NaN or infinite")
    model = packed_model(network, base.start_token, base.context)
    places = torch.arange(len(tokens), device=tokens.device)
    hidden = packing.hidden_states(network, packing.Row(tokens, places, [len(tokens)], places))
    if not loading.agree(theirs, network.get_output_embeddings()(hidden)):
        raise ValueError(
            f"{base.name} is not supported: its config asks for more than plain causal attention"
        )
    return model


def packed_model(network: loading.Network, start_token: int, context: int) -> PackedModel:
    """Take over one of transformers' networks, which can no longer be run in the usual way."""
    on_cpu = network.device.type == "cpu"
    tokens = CPU_BATCH_TOKENS if on_cpu else ACCELERATOR_BATCH_TOKENS
    block_rows = CPU_BLOCK_ROWS if on_cpu else tokens
    gelu = getattr(network.config, "activation_function", None) == "gelu_pytorch_tanh"
    fused = gelu and network.config.model_type == "gpt2"
    packing.prepare(
        network,
        lambda name, layer: blocked_linear(layer, block_rows, fused and name.endswith(".c_fc")),
        packing.attend,
    )
    for name, mlp in [pair for pair in network.named_modules() if pair[0].endswith(".mlp")]:
        if fused:
            mlp.act = torch.nn.Identity()
        network.set_submodule(name, Blockwise(mlp, block_rows))  # its wide rows stay in the cache
    layer = network.get_output_embeddings()
    head = Head(aligned(layer.weight.data), layer.bias, block_rows)
    # Each thread takes whole batches: where an operation is split among threads, rounding shifts.
    batching = Batching(context, context // 4, tokens, thread_per_batch=on_cpu, fixed_shapes=False)
    return PackedModel(network, head, start_token, batching, block_rows)
