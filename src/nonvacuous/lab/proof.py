"""From any kind of model's bytes to a bound: the part that ``certify`` and ``verify`` share."""

from dataclasses import replace

import numpy as np

from nonvacuous.arrays import Integers
from nonvacuous.bounds import smoothing
from nonvacuous.corpus import Corpus, ReadOptions
from nonvacuous.lab import comparison, kinds, rounding, sampling
from nonvacuous.lab.certificate import Certificate, allowance_bits, margin_bits, round_up
from nonvacuous.lab.evidence import Evidence
from nonvacuous.lab.fit.recipe import Fitted, Job
from nonvacuous.lab.format import envelope
from nonvacuous.lab.kinds import Decoded
from nonvacuous.lab.result import Result
from nonvacuous.lab.scoring import Scores, score_documents
from nonvacuous.lab.summary import UNSMOOTHED
from nonvacuous.lab.v1.tables import ALPHAS

ALPHA_DOCUMENTS = 8000
"""When every document will be scored, α is chosen on about this many of them."""


def prove(
    fitted: Fitted, corpus: Corpus, job: Job | None = None, reading: ReadOptions | None = None
) -> Result:
    """Decode a finished model, choose its α, score it, and certify it.

    A subsample pays for that choice. A model that was tuned from a base is compared with it.
    """
    job, subsample = job or Job(), fitted.subsample
    inequality = envelope.inequality_for(fitted.claim, subsample)
    # α takes the same four bits whatever its value, and does not change the weights.
    draft = kinds.decode(envelope.seal(fitted.payload, inequality, ALPHAS[0]), fitted.given)
    model = rounding.build_probed(draft.hypothesis, corpus, job.device)

    (training, held_out), scored = sampling.split(corpus), sampling.to_score(corpus, subsample)
    stride, scores = len(training) // ALPHA_DOCUMENTS, None
    if subsample is None and stride > 1:
        trial = score_documents(model, corpus, training[::stride], ALPHAS)
    else:
        scores = score_documents(model, corpus, scored, [*ALPHAS, UNSMOOTHED], job.progress)
        trial = scores if subsample else scores.take(training)
    alpha = _tightest_alpha(trial, draft, len(corpus) if subsample else len(training))
    best_alpha = min(ALPHAS, key=lambda each: trial.losses[each].mean())
    shown = sorted({alpha, best_alpha, UNSMOOTHED})
    scores = scores or score_documents(model, corpus, scored, shown, job.progress)
    side_sample_size, aside = subsample and (fitted.side_sample_size or subsample), None
    if subsample:
        aside = score_documents(model, corpus, sampling.spread(held_out, side_sample_size), shown)
    del model  # its memory is needed for the next one

    data = envelope.seal(fitted.payload, inequality, alpha)
    decoded = replace(draft, terms=envelope.read_terms(data))
    unclaimed = Certificate(
        fitted.claim, np.inf, data, corpus.fingerprint, reading or ReadOptions(), fitted.given
    )
    sample = bool(subsample), fitted.candidates
    found = evaluate(unclaimed, decoded, corpus, job, scored, scores, *sample)
    certificate = replace(unclaimed, bound=round_up(found.recomputed, found.margin_bits))
    base = None
    if fitted.claim == "document" and decoded.hypothesis.base():
        base = comparison.measure_base(found, job)
        base = comparison.with_gain(found, base, job, None, comparison.MAKERS_CANDIDATES)
        certificate = replace(certificate, better_than_base=certificate.bound < base.floor)
        if base.gain and base.gain.claim > 0:
            certificate = replace(certificate, gain_over_base=base.gain.claim, beta=base.gain.beta)
    return replace(
        found,
        certificate=certificate,
        held_out=aside or found.held_out,
        best_alpha=best_alpha,
        base=base,
        fitted=fitted,
    )


def recompute(
    certificate: Certificate, decoded: Decoded, corpus: Corpus, job: Job, subsample: int | None
) -> Result:
    """Measure all that a finished certificate claims, on every document or on a fresh sample."""
    scored, alphas = sampling.to_score(corpus, subsample), [decoded.terms.alpha, UNSMOOTHED]
    model = rounding.build_probed(decoded.hypothesis, corpus, job.device)
    scores = score_documents(model, corpus, scored, alphas, job.progress)
    del model  # its memory is needed for the next one
    claims_gain = certificate.gain_over_base is not None
    candidates = 1 + certificate.compares + claims_gain  # the bound, the floor and the gain
    found = evaluate(certificate, decoded, corpus, job, scored, scores, bool(subsample), candidates)
    if not certificate.compares:
        return found
    base = comparison.measure_base(found, job)
    if claims_gain:
        base = comparison.with_gain(found, base, job, certificate.beta, candidates)
    return replace(found, base=base)


def evaluate(
    certificate: Certificate,
    decoded: Decoded,
    corpus: Corpus,
    job: Job,
    scored: Integers,
    scores: Scores,
    subsampled: bool,
    candidates: int,
) -> Result:
    """Check the ``scores`` of the ``scored`` documents for rounding, and bound them.

    They are the whole corpus in order, or a fresh sample on which ``candidates`` were compared.
    """
    terms, losses = decoded.terms, scores.losses[decoded.terms.alpha]
    rounding_bits = rounding.check_rounding(decoded, corpus, scored, losses, job.device)
    sizes = decoded.size_bits, len(corpus), subsampled, candidates
    evidence = whole = Evidence(losses, scores.lengths, decoded.interval, *sizes)
    inequality, held_out, whole_scores = terms.inequality, None, scores
    if not subsampled:
        inequality = envelope.ON_EVERY_DOCUMENT.get(inequality, inequality)
        training, others = sampling.split(corpus)
        held_out = scores.take(others)
        if terms.version == 1:  # its claim must hold on the training documents too
            scores = scores.take(training)
            evidence = replace(
                whole, losses=losses[training], lengths=scores.lengths, documents=len(training)
            )
    return Result(
        certificate=certificate,
        corpus=corpus,
        decoded=decoded,
        inequality=inequality,
        recomputed=max(each.bound(inequality) for each in {whole, evidence}),
        scores=scores,
        evidence=evidence,
        whole=whole,
        scored=scored,
        whole_scores=whole_scores,
        held_out=held_out,
        rounding_bits=rounding_bits,
        margin_bits=margin_bits(rounding_bits),
        allowance_bits=allowance_bits(rounding_bits),
        best_alpha=terms.alpha,
    )


def _tightest_alpha(trial: Scores, draft: Decoded, total: int) -> float:
    """The α whose bound on ``total`` documents looks lowest. Any is valid: α is in the bytes."""
    inequality, size_bits, lengths = draft.terms.inequality, draft.size_bits, trial.lengths

    def estimated_bound(alpha: float) -> float:
        losses = trial.losses[alpha]
        interval = smoothing.loss_interval(alpha, draft.hypothesis.vocab_size)
        if inequality in envelope.ON_EVERY_DOCUMENT:
            evidence = Evidence(losses, lengths, interval, size_bits, total, subsampled=True)
        else:  # these few documents bear their share of the bits
            share_bits = max(2, size_bits * len(losses) // total)
            evidence = Evidence(losses, lengths, interval, share_bits, len(losses))
        return evidence.estimated_bound(inequality)

    return min(ALPHAS, key=estimated_bound)
