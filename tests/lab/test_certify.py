"""Is the bound true?"""

import math
from dataclasses import replace

import numpy as np
import pytest

from nonvacuous.bounds.betting import betting_bound
from nonvacuous.bounds.two_step_betting import two_step_betting_bound
from nonvacuous.corpus import Corpus
from nonvacuous.lab import sampling
from nonvacuous.lab.certificate import round_up
from nonvacuous.lab.certify import certify
from nonvacuous.lab.network import codec
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.v1.tables import METHODS
from nonvacuous.lab.verify import verify
from tests.lab.conftest import model_of


def true_risk(run, chain):
    everything, probabilities = chain.everything()
    alpha = run.decoded.terms.alpha
    losses = score_documents(model_of(run), everything, range(len(everything)), [alpha]).losses
    return probabilities @ losses[alpha]


@pytest.mark.parametrize("method", METHODS)
def test_every_bound_lies_above_the_exact_risk(chain, corpus, run_with, method):
    run = run_with(method)
    risk, bounds = true_risk(run, chain), run.evidence.bounds()
    assert run.evidence.risk == pytest.approx(risk, abs=0.03)
    assert risk < bounds["betting"] < bounds["kl"] < bounds["paper"]
    assert risk < bounds["bernstein"]
    assert run.certificate.bound < math.log2(4)
    assert verify(run.certificate, corpus).holds


def test_the_claim_charges_for_every_byte(run):
    nats = 8 * len(run.certificate.model) * math.log(2)
    evidence, interval = run.evidence, run.decoded.interval
    bound = betting_bound(evidence.losses, complexity_nats=nats, delta=0.05, interval=interval)
    assert len(evidence.losses) == evidence.documents == 4000
    assert bound + 0.0001 <= run.certificate.bound <= bound + 0.0002
    paper_nats = nats + 2 * math.log(8 * len(run.certificate.model))
    gap = interval.width * math.sqrt((paper_nats + math.log(20)) / (2 * 4000))
    assert evidence.bounds()["paper"] == pytest.approx(evidence.risk + gap)


@pytest.mark.parametrize("documents", [1, 30, 3000])
@pytest.mark.parametrize("claim", ["document", "next-token"])
def test_random_bytes_never_certify_below_their_entropy(tiny, documents, claim):
    noise = np.random.default_rng(0).integers(256, size=(documents, 7))
    eager = replace(tiny, method="full", vocabulary=257, rate_weight=0, steps=60, claim=claim)
    run = certify(Corpus.from_documents(noise, 257), eager)
    assert run.certificate.bound >= 8 * 7 / 8  # the end marker alone can be predicted
    if documents == 1:
        assert run.evidence.risk < 8.006


def test_held_out_documents_count_in_the_bound_and_not_in_the_model(chain, tiny, run):
    documents = list(chain.sample(4000, seed=0))
    documents[49::50] = [[2] * 30] * 80
    other = certify(Corpus.from_documents(documents, 4), tiny)
    assert other.certificate.model == run.certificate.model
    assert other.certificate.bound > run.certificate.bound
    assert other.held_out.lengths.tolist() == [31] * 80


@pytest.mark.usefixtures("repeatable_samples")
def test_a_subsample_pays_for_choosing_alpha_and_verifies(chain, corpus, tiny):
    run = certify(corpus, replace(tiny, subsample=200))
    expected = two_step_betting_bound(
        run.evidence.losses,
        complexity_nats=8 * len(run.certificate.model) * math.log(2),
        documents=4000,
        interval=run.decoded.interval,
        candidates=16,
    )
    assert run.certificate.bound == round_up(expected) > true_risk(run, chain)
    assert len(verify(run.certificate, corpus).evidence.losses) == 4000
    assert verify(run.certificate, corpus).holds
    assert verify(run.certificate, corpus, subsample=4000).holds


def test_samples_are_fresh():
    first, second = (sampling.fresh_sample(1000, 50) for _ in range(2))
    assert first.tolist() != second.tolist()


@pytest.mark.usefixtures("repeatable_samples")
def test_a_model_trained_on_its_own_subsample_is_refused(tiny):
    # Two kinds of document are equally common, and the cheat's "sample" holds only one.
    kinds = np.random.default_rng(0).integers(2, size=8000)
    corpus = Corpus.from_documents([[kind] * 7 for kind in kinds], 3)
    sample = Corpus.from_documents(
        [corpus.document(i)[:-1] for i in np.flatnonzero(kinds)[:300]], 3
    )
    cheat = certify(sample, replace(tiny, subsample=300, vocabulary=3, rate_weight=0))
    false_bound = replace(cheat.evidence, documents=7840).bounds()["two-step kl"]
    alpha = cheat.decoded.terms.alpha
    both = score_documents(model_of(cheat), corpus, [kinds.argmin(), kinds.argmax()], [alpha])
    assert false_bound < both.losses[alpha].mean()  # the claim really is false
    forged = replace(cheat.certificate, bound=round_up(false_bound), fingerprint=corpus.fingerprint)
    assert not verify(forged, corpus).holds
    assert not verify(forged, corpus, subsample=300).holds


def test_the_next_token_claim_weights_tokens_and_pays_for_their_number(chain, tiny):
    documents = [row[: 1 + i % 5] for i, row in enumerate(chain.sample(1000, seed=2))]
    corpus = Corpus.from_documents(documents, 4)
    run = certify(corpus, replace(tiny, claim="next-token"))
    lengths = np.array([len(document) + 1 for document in documents])
    tokens = lengths.sum()
    nats = 8 * len(run.certificate.model) * math.log(2) + math.log(20 * tokens * (tokens + 1))
    gap = run.decoded.interval.width * math.sqrt(nats / (2 * tokens))
    assert run.certificate.bound == round_up(lengths @ run.evidence.losses / tokens + gap)
    assert verify(run.certificate, corpus).holds
    with pytest.raises(ValueError, match="proves no document claim"):
        verify(replace(run.certificate, claim="document"), corpus)


def test_verify_scores_the_bytes_it_is_given(corpus, run):
    other = codec.encode(
        replace(codec.decode(run.certificate.model), w=codec.decode(run.certificate.model).w[::-1])
    )
    assert not verify(replace(run.certificate, model=other), corpus).holds
