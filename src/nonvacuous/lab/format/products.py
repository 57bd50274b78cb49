"""Matrix products with a weight that never changes, by the fastest routine for the machine."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

GELU_SLOPE, GELU_CUBE = -2 * math.sqrt(2 / math.pi) / math.log(2), 0.044715
ALIGNED_FLOATS = 16
"""A small matrix product rounds by where its rows start in memory. With lengths that are multiples
of this, all windows start alike, so a window's place in its batch tells the model nothing."""


def aligned(array: Tensor) -> Tensor:
    """With columns of zeros added."""
    spare = -array.shape[-1] % ALIGNED_FLOATS
    return F.pad(array, (0, spare)) if spare else array


def prefers_onednn(like: Tensor) -> bool:
    """With AVX-512 it can be far faster than torch's default. With only AVX2 it is not."""
    return bool(
        like.device.type == "cpu"
        and like.dtype == torch.float32
        and torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
        and torch.backends.cpu.get_cpu_capability() == "AVX512"
    )


class Product:
    """``inputs @ weight.T + bias`` for blocks of so many ``rows``, then GPT-2's GELU if asked."""

    def __init__(self, weight: Tensor, bias: Tensor | None, rows: int, gelu: bool = False) -> None:
        self.weight, self.gelu, self.onednn = weight, gelu, prefers_onednn(weight)
        self.bias = None if bias is None else bias.contiguous()
        if self.onednn:
            self.weight = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), rows)

    def __call__(self, inputs: Tensor) -> Tensor:
        """From [rows, inputs] to [rows, outputs]."""
        if self.onednn:  # torch's public route would copy the inputs and the result
            after, formula = ("gelu", "tanh") if self.gelu else ("none", "")
            result: Tensor = torch.ops.mkldnn._linear_pointwise(
                inputs, self.weight, self.bias, after, [], formula
            )
            return result
        result = F.linear(inputs, self.weight, self.bias)
        return _gelu(result) if self.gelu else result


def _gelu(x: Tensor) -> Tensor:
    """x (1 + tanh u) / 2 is x / (1 + exp(-2u)), and on a CPU exp2 is far faster than tanh."""
    if x.device.type != "cpu":
        return F.gelu(x, approximate="tanh")
    power = torch.addcmul(x.new_tensor(GELU_SLOPE), x, x, value=GELU_SLOPE * GELU_CUBE).mul_(x)
    return x.div_(power.exp2_().add_(1))
