"""Measure how much a model's scores owe to rounding, so that its claim can pay for it.

Fixed shapes keep rounding from telling a model anything, so a bound holds for the model as this
machine computes it. The margin is about the next machine: the losses that the bound used are
compared with float64, in other batches, on a sample that nobody could foresee. A sample can miss
a difference that is rare, which is why no bound rests on it.
"""

from dataclasses import replace

import numpy as np

from nonvacuous.arrays import Floats, Integers
from nonvacuous.corpus import Corpus
from nonvacuous.lab import sampling
from nonvacuous.lab.certificate import GROSS_BITS, RESCORED_DOCUMENTS, RESCORED_ONE_IN
from nonvacuous.lab.format.hypothesis import Hypothesis, Predictor
from nonvacuous.lab.kinds import Decoded
from nonvacuous.lab.scoring import build, score_documents

PROBE_DOCUMENTS, PROBE_TOKENS, PROBE_ALPHA = 16, 64, 0.01


def build_probed(hypothesis: Hypothesis, corpus: Corpus, device: str) -> Predictor:
    """The model, unless the openings of a few documents show a gross difference already."""
    model = build(hypothesis, device)
    if hypothesis.always_float64:
        return model
    drawn = sampling.fresh_sample(len(corpus), PROBE_DOCUMENTS)
    openings = [corpus.document(index)[:PROBE_TOKENS] for index in drawn]
    offsets = np.cumsum([0, *map(len, openings)], dtype=np.int64)
    probe = replace(corpus, tokens=np.concatenate(openings), offsets=offsets, mask=None)
    coarse, fine = (
        score_documents(each, probe, np.arange(len(probe)), [PROBE_ALPHA]).losses[PROBE_ALPHA]
        for each in (model, build(hypothesis, device, float64=True))
    )
    _refuse_gross(float(np.abs(fine - coarse).mean()), PROBE_DOCUMENTS)
    return model


def check_rounding(
    decoded: Decoded, corpus: Corpus, documents: Integers, losses: Floats, device: str
) -> float | None:
    """How far the ``losses`` of these ``documents`` are from float64's, on average, in bits.

    A gross difference raises a ValueError. None means that the model has no finer precision.
    """
    if decoded.hypothesis.always_float64:
        return None
    size = int(np.clip(len(documents) // RESCORED_ONE_IN, *RESCORED_DOCUMENTS))
    alpha = decoded.terms.alpha
    # The next-token claim weights a document by its length.
    weights = np.diff(corpus.offsets)[documents] if decoded.terms.claim == "next-token" else None
    drawn = sampling.fresh_sample(len(documents), size, weights)
    places, times = np.unique(drawn, return_counts=True)
    reference = build(decoded.hypothesis, device, float64=True)
    finer = score_documents(reference, corpus, documents[places], [alpha]).losses[alpha]
    difference_bits = float(np.average(np.abs(finer - losses[places]), weights=times))
    _refuse_gross(difference_bits, size)
    return difference_bits


def _refuse_gross(difference_bits: float, documents: int) -> None:
    if not difference_bits <= GROSS_BITS:
        raise ValueError(
            f"the model's scores depend on rounding: on {documents:,} documents drawn at random, "
            f"its losses in float32 and in float64 differ by {difference_bits:.2g} bits a token. "
            f"Above {GROSS_BITS}, another machine could not be expected to reproduce them"
        )
