"""Compare a fine-tune with its base, on the same documents.

The paired bet bounds the gain of their mixture (``thm-paired-bet``), in which the base does
smoothing's job, so the fine-tune goes in unsmoothed. A floor under the base's loss compares the
fine-tune alone, and usually proves less (``thm-better-than-base``).

It would be cheap to beat a base that was smoothed badly, so each claim is the weakest over every
α of the format, and none. Only the truly hardest has to be covered, and the source decides which
that is, so trying them all is free.
"""

import math
from dataclasses import dataclass, replace

from nonvacuous.arrays import Floats
from nonvacuous.bounds import prior, smoothing
from nonvacuous.bounds.paired_bet import mixture_differences_bits, paired_bet_gain
from nonvacuous.lab import rounding
from nonvacuous.lab.certificate import allowance_bits, margin_bits, round_up
from nonvacuous.lab.evidence import Evidence
from nonvacuous.lab.fit.recipe import Job
from nonvacuous.lab.format.envelope import BETAS, FLOOR_BITS, GAIN_BITS
from nonvacuous.lab.result import Result
from nonvacuous.lab.scoring import Scores, build, score_documents
from nonvacuous.lab.summary import UNSMOOTHED
from nonvacuous.lab.v1.tables import ALPHAS, DELTA

MAKERS_CANDIDATES = 16 * len(BETAS)
"""A maker picks β on the subsample, and has a sixteenth of δ for it (``prop-base-run``)."""


@dataclass(frozen=True, eq=False)
class Gain:
    """What the paired bet shows about one mixture, before any margin for rounding."""

    beta: float
    bits: float
    """The mixture's expected loss is lower than the base's by at least this, in bits a token."""
    differences: Floats
    """Each document's loss under the mixture less the base's, at the base's hardest α."""
    rounding_bits: float = 0.0
    """The most that the two models' rounding moves a difference, on average."""

    @property
    def claim(self) -> float:
        """What a new certificate says."""
        return -round_up(-self.bits, margin_bits(self.rounding_bits))

    @property
    def supported(self) -> float:
        """The highest claim that would be accepted."""
        return self.bits - allowance_bits(self.rounding_bits)


@dataclass(frozen=True, eq=False)
class Comparison:
    """What the scored documents show about the base."""

    scores: Scores
    alpha: float
    """The smoothing weight with its lowest loss."""
    floor: float
    """Its expected loss is at least this, with any α of the format or with no smoothing."""
    gain: Gain | None = None

    @property
    def risk(self) -> float:
        """Its mean loss, at that α."""
        return float(self.scores.losses[self.alpha].mean())


def measure_base(found: Result, job: Job) -> Comparison:
    """Score the base on the documents that the fine-tune was scored on."""
    base, corpus, evidence = found.decoded.hypothesis.base(), found.corpus, found.evidence
    assert base is not None
    model, alphas = build(base, job.device), [UNSMOOTHED, *ALPHAS]
    scores = score_documents(
        model, corpus, found.scored, alphas, lambda _, *at: job.progress("base", *at)
    )
    sample = evidence.subsampled, evidence.candidates
    floor = floor_of(scores, corpus.vocab_size, len(corpus), *sample)
    return Comparison(scores, min(ALPHAS, key=lambda alpha: scores.losses[alpha].mean()), floor)


def with_gain(
    found: Result, base: Comparison, job: Job, beta: float | None, candidates: int
) -> Comparison:
    """Add the paired bet, for this ``beta`` or else for the one that looks best."""
    unsmoothed = found.scores.losses[UNSMOOTHED]
    evidence = replace(found.evidence, losses=unsmoothed, candidates=candidates)
    if beta is None:
        beta = max(BETAS, key=lambda each: _gain(evidence, base.scores.losses[base.alpha], each))
    decoded, alpha = found.decoded, min(ALPHAS)
    untuned = decoded.hypothesis.base()
    assert untuned is not None
    plain = replace(decoded, hypothesis=untuned, terms=replace(decoded.terms, alpha=alpha))
    losses = base.scores.losses[alpha]
    own_bits = rounding.check_rounding(plain, found.corpus, found.scored, losses, job.device)
    # Smoothing damps the fine-tune's own figure, and it shares its base's arithmetic.
    rounding_bits = (own_bits or 0) + max(own_bits or 0, found.rounding_bits or 0)
    return replace(
        base, gain=replace(gain_of(evidence, base.scores, beta), rounding_bits=rounding_bits)
    )


def gain_of(tuned: Evidence, base: Scores, beta: float) -> Gain:
    """The lowest of the gains for each smoothing of the base."""
    bits, alpha = min((_gain(tuned, losses, beta), alpha) for alpha, losses in base.losses.items())
    differences = mixture_differences_bits(tuned.losses, base.losses[alpha], tuned.lengths, beta)
    return Gain(beta, bits, differences)


def _gain(tuned: Evidence, base_losses: Floats, beta: float) -> float:
    return paired_bet_gain(
        tuned.losses,
        base_losses,
        tuned.lengths,
        beta=beta,
        complexity_nats=prior.prefix_complexity_nats(tuned.size_bits + GAIN_BITS),
        delta=DELTA,
        documents=tuned.documents if tuned.subsampled else None,
        candidates=tuned.candidates if tuned.subsampled else 1,
    )


def floor_of(
    scores: Scores, vocab_size: int, documents: int, subsampled: bool = False, candidates: int = 1
) -> float:
    """The lowest of the floors for each α. A floor is a bound on the loss's mirror image."""
    sizes = FLOOR_BITS, documents, subsampled, candidates

    def floor(alpha: float) -> float:
        interval = smoothing.loss_interval(alpha, vocab_size)
        ends = interval.low + interval.high
        mirrored = (ends - scores.losses[alpha]).clip(interval.low, interval.high)
        evidence = Evidence(mirrored, scores.lengths, interval, *sizes)
        return ends - evidence.bound("two-step betting" if subsampled else "betting")

    # Smoothing keeps at least 1 - α of each probability, so going without gains no more than this.
    lowest = min(map(floor, ALPHAS)) + math.log2(1 - min(ALPHAS))
    return max(0.0, -round_up(-lowest))
