"""Which documents are trained on, which are held out, and which are drawn for a subsample."""

import secrets

import numpy as np

from nonvacuous import checks
from nonvacuous.arrays import Integers
from nonvacuous.corpus import Corpus
from nonvacuous.lab.settings import MAX_SUBSAMPLE
from nonvacuous.lab.v1.tables import HELD_OUT_EVERY


def split(corpus: Corpus) -> tuple[Integers, Integers]:
    """The training documents, and the held-out ones: every 50th, whatever it holds.

    Whoever orders the corpus chooses these, so no bound may leave them out.
    """
    held_out = np.arange(len(corpus)) % HELD_OUT_EVERY == HELD_OUT_EVERY - 1
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def spread(documents: Integers, size: int | None) -> Integers:
    """At most ``size`` of them, evenly spaced: the first few of a sorted corpus would mislead."""
    if size is None or size >= len(documents):
        return documents
    return documents[np.arange(size) * len(documents) // size]


def to_score(corpus: Corpus, subsample: int | None) -> Integers:
    """Every document, or a fresh sample of this size."""
    return np.arange(len(corpus)) if subsample is None else fresh_sample(len(corpus), subsample)


def fresh_sample(documents: int, size: int, weights: Integers | None = None) -> Integers:
    """σ(1), …, σ(n): draws with replacement, which nobody could foresee during training.

    Each of so many ``documents`` has the same chance, or one in proportion to its weight.
    """
    import torch

    from nonvacuous.lab.runtime import processes

    checks.between("subsample", size, 1, MAX_SUBSAMPLE)
    seed = int(processes.all_reduce(torch.tensor(secrets.randbits(48))))  # one for all processes
    chances = None if weights is None else weights / weights.sum()
    return np.random.default_rng(seed).choice(documents, size, p=chances)
