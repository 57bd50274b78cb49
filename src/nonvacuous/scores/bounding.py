"""Bound an expected loss from above, or an expected score from below."""

import math
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nonvacuous import bounds, checks
from nonvacuous.bounds import Interval, guessing
from nonvacuous.scores.items import (
    ERROR_NAMES,
    LOSS_NAMES,
    PICKED_ALPHA,
    SAVED_ALPHAS,
    SCORE_NAMES,
    Items,
    Numbers,
    read_items,
)
from nonvacuous.scores.results import LossBound, ScoreBound, standard_error
from nonvacuous.scores.terms import Terms, file_bits


def bound(
    *,
    losses: Numbers | None = None,
    scores: Numbers | None = None,
    risk: float | None = None,
    held_out: bool = False,
    one_pass: bool = False,
    size_bits: float | None = None,
    size_kb: float | None = None,
    model_file: str | os.PathLike[str] | None = None,
    candidates: int = 1,
    documents: int | None = None,
    subsample: int | None = None,
    alpha: float | None = None,
    top_k: int | None = None,
    vocab: int | None = None,
    unit: str | None = None,
    range: Sequence[float] | None = None,
    baseline: float | None = None,
    delta: float = 0.05,
    column: str | None = None,
    id: str | None = None,
    filter: str | None = None,
    encoding: str | None = None,
) -> LossBound | ScoreBound:
    """``nonvacuous bound``, with its options as keywords.

    Give one of ``losses``, ``scores`` and ``risk``; and ``held_out``, ``one_pass`` or a size.
    Losses and scores may be a file's name, a list, or a mapping from ids to numbers.

    >>> round(bound(scores=[1] * 850 + [0] * 150, held_out=True).lower_bound, 3)
    0.83
    """
    _exactly_one(losses=losses, scores=scores, risk=risk)
    sizes = {"size_bits": size_bits, "size_kb": size_kb, "model_file": model_file}
    _exactly_one(held_out=held_out or None, one_pass=one_pass or None, **sizes)
    checks.count("candidates", candidates)
    if baseline is not None:
        checks.finite("baseline", baseline)
    if one_pass:
        _unused("--one-pass, which needs --losses", scores=scores, risk=risk, documents=documents)
    if size_bits is not None:
        checks.at_least("size_bits", size_bits, 2)
    elif size_kb is not None:
        size_bits = bounds.kb_to_bits(size_kb)
    elif model_file is not None:
        size_bits = file_bits(model_file)
    terms = Terms(size_bits or 0, one_pass, candidates, documents, delta)
    reading: dict[str, Any] = {"column": column, "id": id, "filter": filter, "encoding": encoding}
    if risk is None:
        _unused("a file; give --documents alone, as the file is the subsample", subsample=subsample)
        reading["may_repeat"] = documents is not None
    if scores is not None:
        _unused("--scores", alpha=alpha, top_k=top_k, vocab=vocab, unit=unit)
        return _from_scores(read_items(scores, SCORE_NAMES, **reading), range, baseline, terms)

    names = ERROR_NAMES if alpha is None else LOSS_NAMES
    items = None if losses is None else read_items(losses, names, **reading)
    if items and items.smoothing:
        alpha, vocab, unit = _as_saved(items, alpha, vocab, unit)
        if not size_bits or documents is not None:  # a size pays for α, but not on a subsample
            terms = replace(terms, candidates=candidates * SAVED_ALPHAS)
    _exactly_one(alpha=alpha, top_k=top_k, range=range)
    name, interval, guess = _loss(alpha, top_k, vocab, range)
    if risk is not None:
        _unused("--risk, which is in bits", unit=None if unit == "bits" else unit, **reading)
        found = _from_risk(risk, subsample, interval, terms)
    else:
        assert items is not None
        if alpha is not None and unit not in ("bits", "nats"):
            raise ValueError("--losses needs --unit bits or --unit nats; PyTorch's are in nats")
        found = _from_losses(items, alpha, vocab, unit, interval, top_k is not None, terms)
        if terms.candidates > candidates:
            found["assumptions"].append(PICKED_ALPHA)
    whose = "smoothed " * (alpha is not None)
    about = f"the {whose}model's expected loss"
    if one_pass:
        about = f"the {whose}checkpoints' mean expected loss, and not the last one's"
    if baseline is None:
        baseline = guess
    elif alpha is not None and unit == "nats":
        baseline /= math.log(2)
    return LossBound(
        **found,
        about=f"{about}; documents count equally",
        unit=name,
        size_bits=terms.size_bits,
        interval_width=interval.width,
        random_guess=guess,
        baseline=baseline,
        non_vacuous=None if baseline is None else found["bound"] < baseline,
        delta=delta,
        candidates=terms.candidates,
    )


def score_range(ends: Sequence[float] | None) -> Interval:
    """The interval that ``--range`` names, which is 0 to 1 if it is not given."""
    if ends is not None and not (len(ends) == 2 and -math.inf < ends[0] < ends[1] < math.inf):
        raise ValueError(f"--range must be a lowest and a higher, highest value, not {ends}")
    return bounds.ERROR_RATE if ends is None else Interval(float(ends[0]), float(ends[1]))


def range_assumption(noun: str, interval: Interval) -> str:
    """What must be true of the values that were not seen, as well as of those that were."""
    return f"a {noun} can only lie between {interval.low:g} and {interval.high:g}"


def _from_scores(
    items: Items, ends: Sequence[float] | None, baseline: float | None, terms: Terms
) -> ScoreBound:
    if items.kind == "loss":
        raise ValueError(f"the column {items.column!r} holds no score; for a loss, give --losses")
    interval = score_range(ends)
    scores = items.within(interval, "Give the lowest and highest possible scores with --range")
    if baseline is not None:
        checks.between("baseline", baseline, interval.low, interval.high)
    shortfalls = Interval(0, interval.width)
    inequality, shortfall = terms.upper(interval.high - scores, shortfalls, ends is None)
    lower_bound = max(interval.low, interval.high - shortfall)
    return ScoreBound(
        lower_bound=lower_bound,
        mean=float(scores.mean()),
        standard_error=standard_error(scores),
        items=len(scores),
        range=(interval.low, interval.high),
        baseline=baseline,
        non_vacuous=None if baseline is None else lower_bound > baseline,
        inequality=inequality,
        size_bits=terms.size_bits,
        delta=terms.delta,
        candidates=terms.candidates,
        column=items.column,
        filter=items.filter,
        assumptions=[
            *terms.assumptions("items", terms.documents is not None),
            range_assumption("score", interval),
        ],
    )


def _from_losses(
    items: Items,
    alpha: float | None,
    vocab: int | None,
    unit: str | None,
    interval: Interval,
    may_be_exact: bool,
    terms: Terms,
) -> dict[str, Any]:
    if items.kind == "score":
        raise ValueError(f"the column {items.column!r} holds a score, not a loss; give --scores")
    in_nats = alpha is not None and unit == "nats"
    if alpha is None:
        losses = items.within(interval, "An error rate is a share; other losses need --range")
        assumed = range_assumption("loss", interval)
    else:
        if ("bits" if in_nats else "nats") in (items.column or "").casefold():
            raise ValueError(f"the column is called {items.column!r}, but --unit is {unit}")
        per_bit = math.log(2) if in_nats else 1
        advice = (
            f"Smooth each token's probability p to (1 - {alpha:g}) * p + {alpha:g} / {vocab}, "
            "take minus its logarithm, and then average over the document's tokens"
        )
        given = items.within(Interval(interval.low * per_bit, interval.high * per_bit), advice)
        losses, assumed = given / per_bit, f"every probability was smoothed by {alpha:g}"
    inequality, upper = terms.upper(losses, interval, may_be_exact)
    return {
        "bound": upper,
        "bound_nats": upper * math.log(2) if in_nats else None,
        "risk": float(losses.mean()),
        "inequality": inequality,
        "losses": len(losses),
        "documents": terms.documents or len(losses),
        "spread": float(losses.std()),
        "standard_error": standard_error(losses),
        "column": items.column,
        "filter": items.filter,
        "assumptions": [*terms.assumptions("documents", terms.documents is not None), assumed],
    }


def _as_saved(
    items: Items, alpha: float | None, vocab: int | None, unit: str | None
) -> tuple[float, int, str]:
    """Our own files say how they were smoothed. An option may repeat that, but not deny it."""
    assert items.smoothing is not None
    saved = (*items.smoothing, "bits")
    for name, given, value in zip(
        ("alpha", "vocab", "unit"), (alpha, vocab, unit), saved, strict=True
    ):
        if given not in (None, value):
            raise ValueError(f"{items.source} was saved with --{name} {value}, not {given}")
    return saved


def _from_risk(
    risk: float, subsample: int | None, interval: Interval, terms: Terms
) -> dict[str, Any]:
    if terms.documents is None:
        raise ValueError("--risk needs --documents, the number of training documents")
    price: dict[str, Any] = {"complexity_nats": terms.complexity_nats, "delta": terms.delta}
    price |= {"documents": terms.documents, "interval": interval}
    if subsample is None:
        equation, found = 1, bounds.finite_hypothesis_bound(risk, **price)
    else:
        price |= {"subsample": subsample, "candidates": terms.candidates}
        equation, found = 3, bounds.subsampled_bound(risk, **price)
    return {
        "bound": found.total,
        "risk": found.risk,
        "inequality": f"Eq. {equation}",
        "equation": equation,
        "complexity_term": found.complexity_term,
        "subsample_term": found.subsample_term,
        "documents": terms.documents,
        "assumptions": terms.assumptions("documents", subsample is not None),
    }


def _loss(
    alpha: float | None, top_k: int | None, vocab: int | None, ends: Sequence[float] | None
) -> tuple[str, Interval, float | None]:
    """The loss in words, its range, and what uniform guessing scores."""
    if ends is not None:
        return "your own loss", score_range(ends), None
    if top_k is not None:
        checks.count("k", top_k)
        guess = None if vocab is None else guessing.top_k_error(vocab, top_k)
        return f"Top-{top_k} error rate", bounds.ERROR_RATE, guess
    if alpha is None or vocab is None:
        raise ValueError("--alpha needs --vocab, the number of different tokens")
    return "bits per token", bounds.loss_interval(alpha, vocab), guessing.bits_per_token(vocab)


def _exactly_one(**options: Any) -> None:
    if sum(value is not None for value in options.values()) != 1:
        raise ValueError(f"give exactly one of {', '.join(map(_flag, options))}")


def _unused(context: str, **options: Any) -> None:
    for name, value in options.items():
        if value is not None:
            raise ValueError(f"{_flag(name)} does not go with {context}")


def _flag(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")
