"""A trained vector as bits: how often it uses each level, and then a range coder's words."""

import math
from dataclasses import dataclass
from typing import Any, Self

import constriction
import numpy as np
from numpy.typing import NDArray

from nonvacuous.lab.v1 import bits

CODER_TOTAL = 2**24  # the range coder works with probabilities in units of 1 / 2^24
CHUNK_SYMBOLS = 2**16  # the coder aborts Python if it cannot get memory, so it is asked for little


@dataclass(frozen=True)
class CodedVector:
    """Whole numbers centred on zero, which may be far too many to decode on a stranger's word."""

    length: int
    roots: list[int]
    """The square root of each level's count: finer detail would cost more than it saves."""
    words: bytes
    """The range coder's, highest byte first."""

    @classmethod
    def encode(cls, w: NDArray[np.int32], levels: int) -> Self:
        """Code ``w``, each of whose entries is one of so many ``levels``."""
        symbols = (w + levels // 2).astype(np.int32)
        roots = [math.isqrt(count) for count in np.bincount(symbols, minlength=levels)]
        encoder = constriction.stream.queue.RangeEncoder()
        encoder.encode(symbols, _level_model(roots))
        return cls(len(w), roots, encoder.get_compressed().astype(">u4").tobytes())

    @property
    def header(self) -> str:
        """The bits that come before the ``words``."""
        return bits.numbers(root + 1 for root in self.roots)

    @classmethod
    def read(cls, reader: bits.Reader, length: int, levels: int) -> Self:
        """Read the :attr:`header`, and take all that follows as the ``words``."""
        roots = [reader.number() - 1 for _ in range(levels)]
        if len(reader.rest()) % 4:
            raise ValueError("the coded vector is not a whole number of 32-bit words")
        if not 0 < sum(r**2 for r in roots) <= length < sum((r + 1) ** 2 for r in roots):
            raise ValueError(f"the levels' counts do not add up to d = {length:,}")
        return cls(length, roots, reader.rest())

    def decode(self) -> NDArray[np.int32]:
        """The inverse of :meth:`encode`."""
        words = np.frombuffer(self.words, ">u4").astype(np.uint32)
        decoder, model = constriction.stream.queue.RangeDecoder(words), _level_model(self.roots)
        w = np.empty(self.length, dtype=np.int32)
        try:
            for start in range(0, len(w), CHUNK_SYMBOLS):
                chunk = w[start : start + CHUNK_SYMBOLS]
                chunk[:] = decoder.decode(model, len(chunk)) - len(self.roots) // 2
        except AssertionError:  # how constriction reports words that no encoder writes
            raise ValueError("the model's coded vector is damaged") from None
        return w


def _level_model(roots: list[int]) -> Any:
    """Probabilities that the coder holds exactly, so that no version of it rounds differently."""
    weights = [root * (root + 1) for root in roots]  # the middle of the counts with this root
    shares = [1 + weight * (CODER_TOTAL - len(roots)) // sum(weights) for weight in weights]
    shares[shares.index(max(shares))] += CODER_TOTAL - sum(shares)
    return constriction.stream.model.Categorical(np.array(shares) / CODER_TOTAL, perfect=True)
