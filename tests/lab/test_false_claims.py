"""Attempts to get a false claim accepted, on sources whose best possible loss is known."""

import base64
import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from nonvacuous.corpus import Corpus, ReadOptions
from nonvacuous.foundations.information import entropy_bits
from nonvacuous.lab import proof, report, sampling
from nonvacuous.lab.certificate import Certificate, round_up
from nonvacuous.lab.certify import certify
from nonvacuous.lab.fit.recipe import Fitted
from nonvacuous.lab.format import envelope
from nonvacuous.lab.format.windows import Batch
from nonvacuous.lab.network import codec
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.settings import Settings
from nonvacuous.lab.v1.description import MAX_NOTCH, Description
from nonvacuous.lab.v1.model import Model, build_model
from nonvacuous.lab.v1.tables import METHODS, STYLES, TARGETS
from nonvacuous.lab.verify import verify
from tests.lab.conftest import in_version_1

pytestmark = pytest.mark.usefixtures("repeatable_samples")

MAGNIFIER = base64.b64decode(
    "AhANUEBOAQEDEAn0BYD/GgWgLX////X/r1////9dfX/6/9f//Vf//r1X///////6////X//9V6COCdb/Bv+QsLyxPEU="
)
"""Its head magnifies the rounding that depends on a batch's width, to see where a document ends."""
DESIGNS = [*({"style": style} for style in STYLES), {"targets": Settings.targets}]
"""The last has no queries, and so is scored by columns."""


def coin_corpus(tosses):
    """Seven letters or eight, as a fair coin falls."""
    return Corpus.from_documents([[97] * (7 + toss) for toss in tosses], 257)


def coin_floor():
    """Only the eighth token is in doubt, and a document weights it by 1/8 or 1/9."""
    weights = np.array([1 / 8, 1 / 9]) / 2
    return weights.sum() * entropy_bits(weights / weights.sum())


def forged(model, corpus, bound, claim="document"):
    return Certificate(claim, bound, model, corpus.fingerprint, ReadOptions())


def wild(seed, vocab_size=9, width=16, top=MAX_NOTCH // 2, **options):
    """Random weights, by default at scales that magnify rounding."""
    settings = Settings(
        heads=2, width=width, rank=2, dimension=40, **{"targets": TARGETS} | options
    )
    blueprint, rng = (
        settings.blueprint(vocab_size, tuple(range(vocab_size))),
        np.random.default_rng(seed),
    )
    w = rng.integers(-3, 4, blueprint.trained).astype(np.int32)
    log_scales = tuple(rng.integers(-top, top, len(blueprint.block_sizes())).tolist())
    return Description(blueprint, w, log_scales, 0.01, "betting")


@pytest.mark.parametrize("inequality", ["betting", "azuma"])
def test_a_model_that_magnifies_rounding_is_refused(inequality):
    # Both tokens get the same huge score, and float32 loses the small difference between them.
    description = codec.decode(MAGNIFIER)
    description.w[:2] = 127
    model = codec.encode(replace(description, inequality=inequality))
    corpus = coin_corpus(np.random.default_rng(0).integers(2, size=200))
    certificate = forged(model, corpus, 20.0, envelope.read_terms(model).claim)
    with pytest.raises(ValueError, match="depend on rounding"):
        verify(certificate, corpus)


@pytest.mark.parametrize("order", ["drawn", "sorted", "alternating"])
@pytest.mark.usefixtures("two_threads")
def test_rounding_reveals_nothing_even_without_that_check(monkeypatch, order):
    monkeypatch.setattr("nonvacuous.lab.rounding.GROSS_BITS", math.inf)
    tosses = np.arange(8192) % 2
    tosses = {"drawn": np.random.default_rng(0).permutation(tosses), "sorted": np.sort(tosses)}.get(
        order, tosses
    )
    corpus = coin_corpus(tosses)
    losses = verify(forged(MAGNIFIER, corpus, 0.0994), corpus).whole.losses
    assert coin_floor() == pytest.approx(0.1177, abs=1e-4)
    assert losses.mean() >= coin_floor()
    assert [len(set(losses[tosses == toss])) for toss in (0, 1)] == [1, 1]


@pytest.mark.parametrize(
    ("vocab_size", "width", "context"),
    [(9, 16, 40), (3, 30, 9), (7, 14, 5), (1026, 30, 21), (201, 14, 63)],
)
@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.usefixtures("two_threads")
def test_a_score_depends_on_no_other_document(design, vocab_size, width, context):
    # Odd sizes put rows at odd places in memory, where a product may round differently.
    model = build_model(wild(0, vocab_size, width=width, context=context, top=1, **design))
    rng = np.random.default_rng(0)
    documents = [rng.integers(vocab_size - 1, size=n) for n in rng.integers(70, size=150)]
    corpus = Corpus.from_documents(documents, vocab_size)
    together = score_documents(model, corpus, np.arange(150), [0.01]).losses[0.01]
    for chosen in rng.permutation(150), rng.integers(150, size=37), [0], [149]:
        apart = score_documents(model, corpus, chosen, [0.01]).losses[0.01]
        assert np.abs(apart - together[chosen]).max() < 1e-12  # one float32 digit is far more


@pytest.mark.parametrize("design", DESIGNS)
def test_not_even_rounding_depends_on_later_tokens(design):
    model, rng = build_model(wild(3, context=16, top=1, **design)), np.random.default_rng(0)
    tokens = rng.integers(9, size=(512, 17))
    tokens[:, :8] = tokens[0, :8]
    probabilities, _ = model.predict(Batch(tokens[:, :-1], tokens[:, 1:], tokens[:, 1:] >= 0))
    assert len(np.unique(probabilities.reshape(512, 16)[:, :7], axis=0)) == 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("design", DESIGNS)
def test_the_chances_of_all_documents_add_up_to_at_most_one(design, method):
    # A model that could see ahead, by any route, would give each document more than its share.
    model = build_model(wild(1, 2, method=method, context=36, overlap=20, **design))
    corpus = Corpus.from_documents([[0] * n for n in range(90)], 2)
    scores = score_documents(model, corpus, np.arange(90), [0.5])
    assert np.exp2(-scores.losses[0.5] * scores.lengths).sum() <= 1 + 1e-5


@pytest.mark.parametrize("vocab_size", [9, 1100])
def test_a_probability_does_not_depend_on_which_token_came(vocab_size):
    model = build_model(wild(2, vocab_size, context=4))
    targets = np.arange(vocab_size).repeat(4).reshape(-1, 4)
    probabilities, _ = model.predict(Batch(np.ones_like(targets), targets, targets >= 0))
    assert probabilities.reshape(-1, 4).sum(0) == pytest.approx(1, abs=1e-5)


def test_scoring_ignores_a_callers_lower_precision(corpus, run, monkeypatch):
    seen, predict = [], Model.predict

    def watched(model, batch):
        seen.append((torch.backends.cuda.matmul.fp32_precision, torch.is_autocast_enabled("cpu")))
        return predict(model, batch)

    monkeypatch.setattr(Model, "predict", watched)
    matmul = torch.backends.cuda.matmul
    before, matmul.fp32_precision = matmul.fp32_precision, "tf32"
    try:
        with torch.autocast("cpu"):
            verdict = verify(run.certificate, corpus)
        assert matmul.fp32_precision == "tf32"
    finally:
        matmul.fp32_precision = before
    assert set(seen) == {("ieee", False)}
    assert verdict.recomputed == run.recomputed


@pytest.fixture(scope="module")
def arranged():
    """One document in fifty is noise, and all of those were moved to the held-out places."""
    rng = np.random.default_rng(0)
    documents = [rng.integers(2, 200, size=31) if i % 50 == 49 else [1] * 7 for i in range(20_000)]
    return Corpus.from_documents(documents, 201)


@pytest.mark.parametrize("claim", ["document", "next-token"])
def test_hard_documents_cannot_hide_among_the_held_out(arranged, tiny, claim):
    run = in_version_1(arranged, replace(tiny, claim=claim, dimension=20))
    inequality, whole = run.inequality, run.whole
    risk = whole.risk if claim == "document" else whole.token_risk
    on_training = round_up(run.evidence.bound(inequality))
    assert on_training < risk < run.certificate.bound  # the lower claim really is false
    assert not verify(replace(run.certificate, bound=on_training), arranged).holds


def test_a_subsample_is_drawn_from_the_held_out_documents_too(arranged, tiny):
    run = certify(arranged, replace(tiny, subsample=3000, dimension=20))
    description = codec.decode(run.certificate.model)
    for version, inequality in (1, "two-step kl"), (2, "two-step betting"):
        model = codec.encode(replace(description, inequality=inequality, version=version))
        losses = verify(forged(model, arranged, 0), arranged, subsample=3000).evidence.losses
        assert np.mean(losses > 5) == pytest.approx(1 / 50, abs=0.01)


def test_no_order_lowers_the_bound(chain, run):
    documents = chain.sample(4000, seed=0)
    losses, bounds = run.whole.losses, []
    hardest_held_out = np.empty(4000, dtype=int)
    hardest_held_out[np.concatenate(sampling.split(run.corpus))] = losses.argsort()
    for order in losses.argsort(), hardest_held_out, hardest_held_out[::-1]:
        corpus = Corpus.from_documents(documents[order], 4)
        bounds.append(verify(forged(run.certificate.model, corpus, 0), corpus).recomputed)
    assert min(bounds) == pytest.approx(run.whole.bound("betting"), abs=1e-9)


def test_memorizing_noise_gains_less_than_its_bits_cost(tiny):
    # Ten random letters of eight: 3 bits each, and only the end marker can be foreseen.
    corpus = Corpus.from_documents(np.random.default_rng(0).integers(8, size=(12, 10)), 9)
    eager = {"method": "full", "style": "gpt2", "vocabulary": 9, "rate_weight": 0, "levels": 31}
    run = certify(
        corpus, replace(tiny, **eager, width=16, context=11, steps=250, learning_rate=0.5)
    )
    floor, boast = 3 * 10 / 11, replace(codec.decode(run.certificate.model), alpha=0.25)
    verdict = verify(forged(codec.encode(boast), corpus, floor), corpus)
    assert verdict.evidence.risk < floor / 2
    assert not verdict.holds


def test_a_rare_disaster_that_the_corpus_missed_is_still_covered(tiny):
    # A source that spoils one document in 200 gives this corpus with a chance above δ.
    corpus, share = Corpus.from_documents([[1] * 7] * 500, 201), 1 / 200
    assert (1 - share) ** 500 > 0.05
    run = certify(corpus, replace(tiny, dimension=20))
    risk = (1 - share) * run.evidence.risk + share * run.decoded.interval.high
    assert verify(replace(run.certificate, bound=risk), corpus).recomputed > risk


def test_padding_the_bytes_only_raises_the_bound(corpus, run):
    payload = codec.payload(codec.decode(run.certificate.model))
    longer = replace(payload, data=payload.data + bytes(8))
    padded = proof.prove(Fitted(longer), corpus)
    assert len(padded.certificate.model) > len(run.certificate.model)
    assert padded.certificate.bound > run.certificate.bound


@pytest.mark.parametrize(
    ("claimed", "shown"), [(3.55234, "3.5524"), (3.5525, "3.5525"), (1e-9, "0.0001"), (4, "4.0000")]
)
def test_the_printed_claim_is_never_below_the_checked_one(claimed, shown):
    assert f"at most {shown} bits" in " ".join(report.statement("document", claimed, 0.1).split())


def test_the_next_token_claim_checks_rounding_where_the_tokens_are():
    weights = np.array([1] * 999 + [9000])
    places = sampling.fresh_sample(1000, 2000, weights)
    assert math.isclose(np.mean(places == 999), 0.9, abs_tol=0.03)
