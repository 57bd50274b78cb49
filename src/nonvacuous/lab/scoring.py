"""Measure any model on documents: smoothed bits per token, and Top-k error."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from numpy.typing import ArrayLike

from nonvacuous.arrays import Floats, Integers
from nonvacuous.baselines import TOP_K
from nonvacuous.bounds import smoothing
from nonvacuous.corpus import Corpus
from nonvacuous.corpus.documents import release_pages
from nonvacuous.lab.format import threads
from nonvacuous.lab.format.hypothesis import Hypothesis, Predictor
from nonvacuous.lab.format.precision import full_float32
from nonvacuous.lab.format.windows import Piece, Windows
from nonvacuous.lab.runtime import memory, processes
from nonvacuous.lab.runtime.progress import Progress, silent

GROUP_DOCUMENTS = 4096  # windows are listed a group at a time, so memory does not grow with m


@dataclass(frozen=True, eq=False)
class Scores:
    """Each array has one entry a document."""

    losses: dict[float, Floats]
    """R(h, X) in bits a token, for each α. With α = 0 it may be infinite."""
    errors: dict[int, Floats]
    """The share of tokens that were not among the model's first k guesses, for each k. Empty for
    a model that does not rank."""
    lengths: Integers
    """The number of tokens scored."""

    def take(self, places: Integers) -> "Scores":
        """The scores of some of the documents."""
        return Scores(
            {alpha: losses[places] for alpha, losses in self.losses.items()},
            {k: errors[places] for k, errors in self.errors.items()},
            self.lengths[places],
        )


def build(hypothesis: Hypothesis, device: str = "cpu", float64: bool = False) -> Predictor:
    """The model, unless it cannot fit in memory. The estimate allows for a ``float64`` twin."""
    if not float64:
        memory.require(hypothesis.memory_bytes(), device)
    elif device.startswith("mps"):  # Apple's accelerators have no float64
        device = "cpu"
    with full_float32():
        return hypothesis.build(device, float64)


def score_documents(
    model: Predictor,
    corpus: Corpus,
    documents: ArrayLike,
    alphas: Sequence[float],
    progress: Progress = silent,
) -> Scores:
    """Predict every scored token of these ``documents`` (indices into ``corpus``) exactly once."""
    chosen, vocab_size = np.asarray(documents, dtype=np.int64), model.vocab_size
    if corpus.vocab_size != vocab_size:
        raise ValueError(
            f"the model is for {vocab_size:,} different tokens, "
            f"and the corpus for {corpus.vocab_size:,}"
        )
    batching = model.batching
    windows = Windows(corpus, batching.context, batching.overlap)
    lengths = corpus.scored.offsets[chosen + 1] - corpus.scored.offsets[chosen]
    totals = np.zeros((len(alphas) + len(TOP_K), len(chosen)))

    def sums(group: Integers, piece: Piece) -> list[ArrayLike]:
        """What one batch adds to each row of the totals."""
        batch = windows.read(group, piece)
        release_pages(corpus.tokens)  # or a subsample would come to hold most of a mapped file
        if not batch.scored.any():  # all of it is a prompt
            return [np.zeros(len(group))] * len(totals)
        probabilities, ranks = model.predict(batch)
        costs = [_token_losses_bits(probabilities, a, vocab_size) for a in alphas]
        unranked = np.full(len(probabilities), np.nan)
        costs += [unranked if ranks is None else (ranks >= k).astype(np.float64) for k in TOP_K]
        owners = piece.places[batch.scored.nonzero()[0]]
        return [np.bincount(owners, cost, len(group)) for cost in costs]

    with full_float32(), threads.side_by_side(batching.thread_per_batch) as each:
        for first in range(0, len(chosen), GROUP_DOCUMENTS):
            group = chosen[first : first + GROUP_DOCUMENTS]
            pieces = processes.shard(windows.pieces(group, batching))
            for done, added in enumerate(each(partial(sums, group), pieces), 1):
                totals[:, first : first + len(group)] += added
                if done < len(pieces):
                    progress("scoring", first + len(group) * done // len(pieces), len(chosen))
            progress("scoring", first + len(group), len(chosen))
    processes.all_reduce(torch.from_numpy(totals))
    totals /= lengths
    for alpha, means in zip(alphas, totals, strict=False):
        if alpha:  # a mean can round just past an end
            interval = smoothing.loss_interval(alpha, vocab_size)
            means.clip(interval.low, interval.high, out=means)
    losses = dict(zip(alphas, totals[: len(alphas)], strict=True))
    errors = dict(zip(TOP_K, totals[len(alphas) :], strict=True))
    return Scores(losses, {} if np.isnan(totals[-1]).any() else errors, lengths)


def _token_losses_bits(probabilities: Floats, alpha: float, vocab_size: int) -> Floats:
    if alpha:
        return smoothing.token_losses_bits(probabilities, alpha, vocab_size)
    with np.errstate(divide="ignore"):
        return -np.log2(probabilities)
