"""What 500 real OpenWebText documents say about the spread of losses and the unigram floors.

They stand in for a uniform subsample, and are not one: they are 5% of an extract of 10,000
documents. A standard error here treats them as independent draws.
"""

import math
from dataclasses import dataclass

import numpy as np

from nonvacuous import checks, paper, records
from nonvacuous.arrays import Floats, Integers
from nonvacuous.audit import counted, figure1
from nonvacuous.bounds.betting import betting_bound_from_moments
from nonvacuous.bounds.two_step_betting import two_step_betting_bound_from_moments
from nonvacuous.foundations.calculus import bisect

SIMPLE_MODELS = ("unigram", "bigram", "unigram with a cache", "bigram with a cache")
"""Each is smoothed like the paper's main model. The unigram has the whole split's counts, the
bigram adds pairs from Wikipedia, and a cache adds the document's own earlier tokens."""
MODELS = ("coded table", *SIMPLE_MODELS, "GPT-2", "smoothed GPT-2")
"""The coded table is ``unigram_bounds.fit_table``. GPT-2 small read only the first documents, and
its own training text is what OpenWebText imitates."""


@dataclass(frozen=True)
class Estimate:
    """A mean over the documents."""

    mean: float
    standard_error: float


def lengths() -> Integers:
    """Of each document, in tokens, with its end marker."""
    return np.array(records.load("owt_documents")["lengths"])


def losses(model: str) -> Floats:
    """Each document's loss under one of the :data:`MODELS`, in bits per token."""
    if model not in MODELS:
        raise ValueError(f"model must be one of {MODELS}, not {model!r}")
    if "GPT-2" in model:
        alpha = 0.25 if "smoothed" in model else paper.ALPHA_GRID[0]
        return np.array(records.load("owt_gpt2")["losses"][str(alpha)])
    return np.array(records.load("owt_documents")["models"][model]["losses"])


def risk(model: str) -> Estimate:
    """The mean of its :func:`losses`."""
    seen = losses(model)
    return Estimate(float(seen.mean()), spread(model) / math.sqrt(len(seen)))


def spread(model: str) -> float:
    """The standard deviation of its :func:`losses`."""
    return float(losses(model).std(ddof=1))


def widest_spread() -> float:
    """The largest :func:`spread` of any model scored here, the counting models included."""
    return max(*map(spread, MODELS), *(counted.model(name).spread for name in counted.NAMES))


def unigram_loss(metric: str, table: str) -> Estimate:
    """The unsmoothed loss of a unigram table, with every document counting equally.

    ``metric`` is "bpd", "top1", "top10" or "top100". The ``table`` "split" holds the whole training
    split's counts, so its expected loss is at least the floor. The table "own" is fitted to these
    very documents, so its expected loss here is at most the floor, and far below if it has many
    entries. The table "refitted" takes only its 1,000 commonest tokens' shares from them.
    """
    tables = records.load("owt_documents")["tables"]
    if table not in tables or metric not in tables[table]:
        raise ValueError(f"there is no {metric!r} for the table {table!r}")
    return Estimate(**tables[table][metric])


def floor(metric: str = "bpd") -> Estimate:
    """Our estimate of the least loss that ignores context, weighted by document as a bound is.

    It is the refitted table's, which is lower than the whole split's and so harder to pass.
    """
    return unigram_loss(metric, "refitted")


def paper_model_by_betting(spread_bits: float, subsample: int | None = None) -> float:
    """The most that betting gives the paper's main model, if its losses have this spread.

    Its real spread is unknown. Its risk and size are read off Figure 1. With no ``subsample``,
    all m documents are taken to have been scored. With one, the bound pays for choosing α on it
    (E19). It does not pay for choosing the size, since we do not know how many were tried.
    """
    checks.at_least("spread_bits", spread_bits, 0)
    inputs = figure1.headline_inputs()
    inputs["variance"] = spread_bits**2
    del inputs["subsample"]  # the paper's n
    if subsample is None:
        return betting_bound_from_moments(**inputs)
    weights = len(paper.ALPHA_GRID)
    return two_step_betting_bound_from_moments(**inputs, subsample=subsample, candidates=weights)


def largest_passing_spread(limit_bits: float, subsample: int | None = None) -> float:
    """The spread at which :func:`paper_model_by_betting` reaches ``limit_bits``."""
    ends = 0.0, 6.0
    checks.between("limit_bits", limit_bits, *(paper_model_by_betting(s, subsample) for s in ends))
    return bisect(lambda s: paper_model_by_betting(s, subsample) >= limit_bits, *ends, within=1e-4)
