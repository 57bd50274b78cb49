"""Choose a counting model for a corpus: one fitted to it, or one that is shipped.

The choice may depend on the corpus in any way, because the code pays for it. It is over before a
subsample is drawn.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from nonvacuous import bounds
from nonvacuous.arrays import Integers
from nonvacuous.baselines.pairs import pair_shares
from nonvacuous.corpus import Corpus
from nonvacuous.corpus.documents import Tokens, release_pages
from nonvacuous.lab import sampling
from nonvacuous.lab.fit import shipped
from nonvacuous.lab.fit.recipe import Fitted, Job, Recipe
from nonvacuous.lab.format import counting, envelope
from nonvacuous.lab.runtime.progress import Progress, silent
from nonvacuous.lab.v1.tables import ALPHAS, DELTA
from nonvacuous.models.counting.fitting import fit_table, fit_tallies
from nonvacuous.models.counting.model import STRETCH_TOKENS, CountingModel

PRICES = (10, 20, 40)
"""The prices tried for a bit of code, in bits a token times the number of documents."""
TABLE_TOKENS, TALLY_TOKENS, TRIAL_TOKENS = 10_000_000, 150_000, 500_000
"""About how much text fits the table, fits the trust in the tallies, and judges the candidates."""
Choice = tuple[str, CountingModel]
"""Where a model came from, which is "fitted" or one of ``shipped.NAMES``, and the model."""


class CountingRecipe(Recipe):
    """The best-looking candidate, or the ``shipped`` model of that name."""

    OPTIONS = ("counting", "shipped", "claim", "subsample")
    MAKES = "a counting model"

    def __init__(self, claim: str = "document", subsample: int | None = None, **which: Any) -> None:
        envelope.inequality_for(claim, subsample)
        self.claim, self.subsample, self.choice = claim, subsample, None
        if name := which.get("shipped"):
            self.choice, self.default_tokenizer = (name, shipped.load(name)), "gpt2"

    def fit(self, corpus: Corpus, job: Job) -> Fitted:
        """It runs on the processor, and leaves no checkpoint."""
        if job.device != "cpu":
            raise ValueError(f"--device does not go with {self.MAKES}")
        origin, model = self.choice or choose(corpus, sampling.split(corpus)[0], job.progress)
        if not suits(model, corpus):
            raise ValueError("--shipped needs GPT-2's tokens; use --counting for other tokens")
        figures = {"origin": origin}
        return Fitted(counting.payload(model), self.claim, self.subsample, figures=figures)


def choose(corpus: Corpus, training: Integers, progress: Progress = silent) -> Choice:
    """The candidate whose betting bound looks lowest on some of the ``training`` documents."""
    trial = _documents(corpus, _spaced(corpus, training[::-1], TRIAL_TOKENS))
    return min(
        _candidates(corpus, training, progress),
        key=lambda choice: _estimated_bound(choice[1], trial, len(corpus)),
    )


def suits(model: CountingModel, corpus: Corpus) -> bool:
    """Whether they have the same vocabulary."""
    return (model.table.vocab_size, model.end_token) == (corpus.vocab_size, corpus.end_token)


def _candidates(corpus: Corpus, training: Integers, progress: Progress) -> Iterator[Choice]:
    for name in shipped.NAMES if corpus.vocab_size == shipped.VOCAB_SIZE else ():  # slow to decode
        if suits(model := shipped.load(name), corpus):
            yield name, model
    counted = _spaced(corpus, training, TABLE_TOKENS)
    pairs = pair_shares(corpus, counted)
    documents = _documents(corpus, _spaced(corpus, training, TALLY_TOKENS))
    for done, price in enumerate(PRICES, 1):
        bit_price = price / len(corpus)
        table = fit_table(pairs, bit_price)
        yield "fitted", fit_tallies(table, documents, corpus.end_token, bit_price)
        progress("fitting", done, len(PRICES))


def _spaced(corpus: Corpus, documents: Integers, tokens: int) -> Integers:
    """Evenly spaced ``documents`` that hold about this many tokens."""
    return documents[:: math.ceil(len(corpus.tokens) / tokens)]


def _documents(corpus: Corpus, indices: Integers) -> list[Tokens]:
    documents = [np.array(corpus.document(index)[:STRETCH_TOKENS]) for index in indices.tolist()]
    release_pages(corpus.tokens)
    return documents


def _estimated_bound(model: CountingModel, trial: list[Tokens], documents: int) -> float:
    size_bits = 8 * len(envelope.seal(counting.payload(model), "betting", ALPHAS[0]))
    return min(
        bounds.betting_bound_from_moments(
            float(np.clip(losses.mean(), interval.low, interval.high)),
            float(losses.var()),
            complexity_nats=bounds.prefix_complexity_nats(size_bits),
            documents=documents,
            delta=DELTA,
            interval=interval,
        )
        for alpha, losses in model.losses(trial, ALPHAS).items()
        for interval in [bounds.loss_interval(alpha, model.table.vocab_size)]
    )
