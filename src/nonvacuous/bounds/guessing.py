"""What uniform guessing scores. A bound that is no better than this is vacuous."""

import math

from nonvacuous import checks


def bits_per_token(vocab_size: int) -> float:
    """log2 V: the loss of giving every token the same probability."""
    checks.count("vocab_size", vocab_size, minimum=2)
    return math.log2(vocab_size)


def top_k_error(vocab_size: int, k: int = 1) -> float:
    """1 - k/V: how often k different tokens, picked at random, miss the true one."""
    checks.count("vocab_size", vocab_size, minimum=2)
    checks.count("k", k, maximum=vocab_size)
    return 1 - k / vocab_size
