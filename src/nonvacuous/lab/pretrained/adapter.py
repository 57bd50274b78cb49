"""An adapter as a certificate's bytes. Stored certificates depend on all of this: it is frozen."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nonvacuous import checks
from nonvacuous.lab.format import envelope
from nonvacuous.lab.v1 import bits
from nonvacuous.lab.v1.blueprint import check_rank_and_levels
from nonvacuous.lab.v1.description import read_log_scales
from nonvacuous.lab.v1.range_code import CodedVector

AS_IT_IS, SUBLORA = 1, 2
"""The first field. It is in the gamma code, so other recipes can be added."""
BIAS_UNIT_NATS = math.log(2) / 2
"""A bias of k multiplies its token's odds by 2^(k / 2)."""
MAX_DIMENSION, MAX_SCALES, MAX_BIAS, MAX_BIASED_TOKENS = 10**6, 1000, 60, 10**5


@dataclass(frozen=True, eq=False)
class Adapter:
    """All that moves the base: see :class:`nonvacuous.lab.pretrained.sublora.SubLora`."""

    rank: int
    levels: int
    seed: int
    log_scales: tuple[int, ...]
    """A scale for each matrix's B, and last, one for every A."""
    w: NDArray[np.int32]
    logit_bias: Mapping[int, int]
    """A few tokens whose odds go up or down in every context, and each one's bias."""


def check_sizes(rank: int, dimension: int, levels: int, seed: int) -> None:
    """Refuse what the bytes cannot hold."""
    check_rank_and_levels(rank, levels)
    checks.between("dimension", dimension, 1, MAX_DIMENSION)
    checks.between("seed", seed, 0, 2**32)


def payload(adapter: Adapter | None) -> envelope.Payload:
    """All but the inequality and α. With no adapter, that is one bit."""
    if adapter is None:
        return envelope.Payload(envelope.PRETRAINED, b"", bits.number(AS_IT_IS))
    w, tokens = CodedVector.encode(adapter.w, adapter.levels), sorted(adapter.logit_bias)
    fields = [
        bits.numbers([SUBLORA, adapter.rank, w.length, adapter.levels, adapter.seed + 1]),
        bits.number(len(adapter.log_scales)),
        *map(bits.signed, adapter.log_scales),
        bits.number(len(tokens) + 1),
        bits.rising(tokens),
        *(bits.signed(adapter.logit_bias[token]) for token in tokens),
        w.header,
    ]
    return envelope.Payload(envelope.PRETRAINED, w.words, "".join(fields))


def read_adapter(reader: bits.Reader) -> Adapter | None:
    """The inverse of :func:`payload`."""
    if (recipe := reader.number()) == AS_IT_IS:
        return None
    if recipe != SUBLORA:
        raise ValueError(f"its adapter is of type {recipe}, which this release does not know")
    rank, dimension, levels, seed, scales = (reader.number() for _ in range(5))
    check_sizes(rank, dimension, levels, seed - 1)
    checks.between("the number of scales", scales, 1, MAX_SCALES)
    log_scales = read_log_scales(reader, scales)
    biased = reader.number() - 1
    checks.between("the number of tokens with a bias", biased, 0, MAX_BIASED_TOKENS)
    logit_bias = {token: reader.signed() for token in reader.rising(biased)}
    checks.between("the largest bias", max(map(abs, logit_bias.values()), default=0), 0, MAX_BIAS)
    w = CodedVector.read(reader, dimension, levels).decode()
    return Adapter(rank, levels, seed - 1, log_scales, w, logit_bias)
