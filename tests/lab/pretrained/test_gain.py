"""The gain over a base: what ``certify`` claims, and every way we found to overstate it."""

import csv
import itertools
import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from nonvacuous import certify, verify
from nonvacuous.bounds import paired_bet_gain, prefix_complexity_nats
from nonvacuous.bounds.paired_bet import mixture_differences_bits
from nonvacuous.corpus import Corpus
from nonvacuous.corpus.reading import read_texts
from nonvacuous.lab import comparison
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.format import envelope
from nonvacuous.lab.pretrained import adapter
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.v1.tables import ALPHAS
from tests.lab.pretrained.conftest import BRIEF

pytestmark = pytest.mark.usefixtures("repeatable_samples")


@pytest.fixture(scope="module")
def run(fine_tune):
    return fine_tune


def check(run, subsample=None, **changes):
    certificate = replace(run.certificate, **changes)
    return verify(certificate, run.corpus, subsample=subsample, progress=False)


def test_the_claim_is_below_the_true_gain_however_the_base_is_smoothed(run):
    """The source is 27 equally likely sentences."""
    rows = itertools.product([1, 2, 3], [4, 7, 8], [9, 10, 11], [5])
    source = Corpus.from_tokens(np.ravel(list(rows)), 37, end_token=5)
    tuned = run.decoded.hypothesis
    own = score_documents(tuned.build("cpu"), source, range(27), [0.0])
    plain = score_documents(tuned.base().build("cpu"), source, range(27), [0.0, *ALPHAS])
    truth = min(
        -mixture_differences_bits(own.losses[0.0], each, own.lengths, run.certificate.beta).mean()
        for each in plain.losses.values()
    )
    figures = run.summary
    assert truth / 2 < figures["gain_over_base"] < truth
    assert figures["gain_over_base"] == run.certificate.gain_over_base
    assert "The gain is the mixture's" in " ".join(str(run).split())


def test_the_gain_pays_for_the_adapter_and_for_beta(run):
    nats = prefix_complexity_nats(8 * len(run.certificate.model) + 4)
    columns = (
        (run.scores.losses[0.0], losses, run.evidence.lengths)
        for losses in run.base.scores.losses.values()
    )
    beta = run.certificate.beta
    lowest = min(paired_bet_gain(*each, beta=beta, complexity_nats=nats) for each in columns)
    assert lowest - 3e-4 < run.certificate.gain_over_base < lowest


def test_models_floor_and_gains_share_one_prior():
    models = Fraction(1, 2)
    gains = models * len(envelope.BETAS) / 2**envelope.GAIN_BITS
    assert models + Fraction(1, 2**envelope.FLOOR_BITS) + gains == 1


def test_verify_accepts_the_gain_and_nothing_more(run, command, sentences, tmp_path):
    run.certificate.save(file := tmp_path / "c.json")
    status, report, _ = command("verify", file, sentences)
    assert status == 0 and "The gain is the mixture's" in " ".join(report.split())
    fields = json.loads(file.read_text("utf-8"))
    file.write_text(
        json.dumps(fields | {"gain_over_base": fields["gain_over_base"] + 1e-3}), "utf-8"
    )
    status, report, _ = command("verify", file, sentences, "--json")
    verdict = json.loads(report)
    assert status == 1 and "claims a gain" in verdict["reason"] and not verdict["gain_statement"]


def test_a_gain_cannot_be_moved_to_another_beta(run):
    assert not check(run, beta=envelope.BETAS[-1]).holds


@pytest.mark.parametrize(
    "changes",
    [
        {"beta": 0.3},
        {"beta": 1.0},
        {"beta": ...},
        {"gain_over_base": ...},
        {"gain_over_base": float("nan")},
        {"gain_over_base": "1"},
        {"gain_over_base": True},
    ],
)
def test_a_beta_that_was_not_paid_for_or_a_gain_that_is_no_number_is_refused(
    changes, run, tmp_path
):
    run.certificate.save(file := tmp_path / "c.json")
    fields = json.loads(file.read_text("utf-8")) | changes
    file.write_text(json.dumps({k: v for k, v in fields.items() if v is not ...}), "utf-8")
    with pytest.raises(ValueError, match=r"beta|gain"):
        Certificate.load(file)


@pytest.mark.parametrize("alpha", [ALPHAS[0], ALPHAS[-1]])
def test_an_idle_adapter_gains_nothing_even_where_smoothing_helps(alpha, run):
    idle = adapter.Adapter(1, 3, 0, (0,) * 5, np.zeros(4, np.int32), {})
    model = envelope.seal(adapter.payload(idle), "betting", alpha)
    verdict = check(run, model=model, bound=99, better_than_base=False, gain_over_base=1e-4)
    assert verdict.base.risk < verdict.base.scores.losses[0.0].mean() - 0.1
    assert not verdict.holds and verdict.base.gain.bits < 0


def test_a_gain_needs_an_adapter_a_claim_on_documents_and_todays_loader(run):
    given = {key: value for key, value in run.certificate.given.items() if key != "loader"}
    payload = adapter.payload(run.decoded.hypothesis.adapter)
    for changes in (
        {"model": envelope.seal(adapter.payload(None), "betting", 0.1)},
        {"model": envelope.seal(payload, "azuma", 0.1), "claim": "next-token"},
        {"given": given},
    ):
        with pytest.raises(ValueError, match="it claims"):
            check(run, better_than_base=False, **changes)


def test_many_draws_from_a_few_documents_do_not_pay_for_an_adapter(run, sentences):
    few = read_texts(
        sentences.read_text("utf-8").splitlines()[:12], run.decoded.hypothesis.tokenizer()
    )
    payload = adapter.payload(run.decoded.hypothesis.adapter)
    model = envelope.seal(payload, "two-step betting", run.decoded.terms.alpha)
    claims = {"bound": 99, "better_than_base": False, "gain_over_base": 0.01}
    boast = replace(run.certificate, model=model, fingerprint=few.fingerprint, **claims)
    verdict = verify(boast, few, subsample=1000, progress=False)
    assert verdict.summary["empirical_gain"] > 0.5 and not verdict.holds


def test_a_gain_that_was_not_proved_is_not_claimed(base, sentences):
    run = certify(sentences.read_text("utf-8").splitlines()[:12], base=base, **BRIEF)
    assert run.summary["gain_over_base"] < 0 and run.certificate.gain_over_base is None
    assert "Not proved better than the base" in str(run)


def test_a_subsample_pays_for_the_makers_choices_and_may_leave_a_verifier_undecided(
    base, sentences
):
    run = certify(sentences, base=base, subsample=300, **BRIEF)
    paid = replace(run.evidence, losses=run.scores.losses[0.0], candidates=128)
    assert run.base.gain.bits == comparison.gain_of(paid, run.base.scores, run.base.gain.beta).bits
    figures = run.summary
    assert (figures["inequality"], figures["better_than_base"]) == ("two-step betting", True)
    assert figures["bound"] < figures["base_floor"] < figures["base_risk"]
    for verdict in check(run), check(run, 1400):
        assert verdict.holds and verdict.summary["better_than_base"]
    assert check(run, 3).undecided
    boast = check(run, 1400, gain_over_base=run.summary["empirical_gain"] + 1)
    assert not (boast.holds or boast.undecided) and "claims a gain" in boast.reason


def test_saved_losses_are_those_of_the_bound(run, command, sentences, tmp_path):
    run.certificate.save(file := tmp_path / "c.json")
    assert command("verify", file, sentences, "--save-losses", tmp_path / "l.csv")[0] == 0
    rows = list(csv.DictReader((tmp_path / "l.csv").read_text("utf-8").splitlines()))
    assert [int(row["id"]) for row in rows] == [*range(1000)]
    assert [float(row["loss"]) for row in rows] == pytest.approx(run.evidence.losses)
    for _ in range(2):  # our own file may be replaced
        run.save_losses(tmp_path / "l.jsonl")
    first = json.loads((tmp_path / "l.jsonl").read_text("utf-8").splitlines()[0])
    assert first == pytest.approx({key: float(value) for key, value in rows[0].items()})
    for name in "l.csv", "l.jsonl":
        assert command("bound", "--losses", tmp_path / name, "--held-out")[0] == 0
    same = json.loads(command("compare", tmp_path / "l.csv", tmp_path / "l.jsonl", "--json")[1])
    assert same["low"] < 0 < same["high"]
    for precious in file, sentences:
        assert command("verify", file, sentences, "--save-losses", precious)[0] == 2
