"""Counting models through ``certify`` and ``verify``."""

import json
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from nonvacuous.corpus import Corpus
from nonvacuous.lab import kinds
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.fit import counting as choosing
from nonvacuous.lab.fit import shipped
from nonvacuous.lab.fit.recipe import Fitted
from nonvacuous.lab.format import counting, envelope
from nonvacuous.lab.proof import prove
from nonvacuous.lab.scoring import score_documents
from nonvacuous.models.counting.model import STRETCH_TOKENS
from tests.lab.conftest import model_of

STORED = Path(__file__).parent / "stored"


@pytest.fixture(autouse=True)
def no_hub(monkeypatch):
    """Or ``verify`` would fetch GPT-2's tokenizer, to show the first document as text."""
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)


@pytest.fixture(scope="module")
def fitted(corpus):
    return choosing.choose(corpus, np.arange(len(corpus)))[1]


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    """A file like nanoGPT's, in which low ids are common. A stored certificate is about it."""
    path = tmp_path_factory.mktemp("tokens") / "train.bin"
    squares = np.arange(600 * 30).reshape(600, 30) ** 2
    ids = (squares % 50_021 >> squares % 13).astype("<u2")
    ids[:, -1] = 50_256
    ids.tofile(path)
    return path


@pytest.mark.parametrize("subsample", [None, 500])
@pytest.mark.usefixtures("repeatable_samples")
def test_the_bound_is_above_the_true_risk_and_near_it(chain, corpus, fitted, subsample):
    proof = prove(Fitted(counting.payload(fitted), subsample=subsample), corpus)
    (everything, chances), alpha = chain.everything(), proof.decoded.terms.alpha
    scores = score_documents(model_of(proof), everything, np.arange(len(everything)), [alpha])
    risk = chances @ scores.losses[alpha]
    assert risk < proof.certificate.bound < min(risk + 0.25, 1.75)  # guessing loses 2


def test_the_chances_of_all_documents_add_up_to_at_most_one(fitted):
    # A model that could see ahead, by any route, would give each document more than its share.
    documents = [list(each) for length in range(8) for each in product(range(3), repeat=length)]
    corpus = Corpus.from_documents(documents, 4)
    scores = score_documents(counting.Counting(fitted), corpus, np.arange(len(corpus)), [1e-4])
    assert 0.5 < np.exp2(-scores.losses[1e-4] * scores.lengths).sum() <= 1


@pytest.mark.usefixtures("two_threads")
def test_a_score_is_the_models_own_whatever_shares_its_batch(fitted):
    rng = np.random.default_rng(0)
    corpus = Corpus.from_documents(
        [rng.integers(3, size=n) for n in (0, 9, STRETCH_TOKENS + 5, 70)], 4
    )
    together = score_documents(counting.Counting(fitted), corpus, np.arange(4), [0.1]).losses[0.1]
    alone = [fitted.losses([corpus.document(index)], [0.1])[0.1][0] for index in range(4)]
    assert together == pytest.approx(alone, rel=1e-11)


@pytest.mark.parametrize("extra", ["1", "0" * 8])
def test_nothing_may_follow_the_codeword(fitted, extra):
    payload = envelope.Payload(
        envelope.COUNTING_TABLE, b"", counting.payload(fitted).fields + extra
    )
    with pytest.raises(ValueError, match="goes on after"):
        kinds.decode(envelope.seal(payload, "betting", 0.1), {})


@pytest.mark.parametrize("options", [[], ["--subsample=300"], ["--claim=next-token"]])
def test_certify_then_verify(command, text, tmp_path, monkeypatch, options):
    monkeypatch.setattr(choosing, "TALLY_TOKENS", 2000)  # as in a corpus too large to use whole
    file = tmp_path / "out.json"
    status, out, _ = command("certify", text, "--counting", "--out", file, "--json", *options)
    result = json.loads(out)
    assert (status, result["version"], result["origin"]) == (0, 2, "fitted")
    assert result["empirical_risk"] < result["baselines"]["unigram"]["bits_per_token"]
    assert result["size_bits"] == 8 * len(Certificate.load(file).model)
    assert command("verify", file, text)[0] == 0


@pytest.mark.parametrize("name", ["counting", "counting_gpt2_subsampled"])
def test_a_stored_certificate_still_verifies_to_the_same_figure(command, text, tokens, name):
    corpus = tokens if "gpt2" in name else text
    status, out, _ = command("verify", STORED / f"{name}.json", corpus, "--json")
    expected = json.loads((STORED / "risks.json").read_text("utf-8"))[name]
    assert (status, json.loads(out)["empirical_risk"]) == (0, pytest.approx(expected, abs=1e-11))


def test_a_file_of_tokens_is_verified_without_the_tokenizer(command, tokens):
    status, out, _ = command("verify", STORED / "counting_gpt2_subsampled.json", tokens, "--json")
    assert (status, json.loads(out)["first_document"].split()[:4]) == (0, ["0", "0", "0", "0"])


@pytest.mark.parametrize("name", shipped.NAMES)
def test_a_shipped_forecast_adds_up_to_one_and_is_what_scoring_uses(name):
    model = shipped.load(name)
    assert model.table.vocab_size == shipped.VOCAB_SIZE
    document = np.array([464, 3290, 447, 247, 82, 13, 198, 198, 464, 3290, 447, 247, 40_000])
    for place, given in enumerate(model.probabilities([document])):
        forecast = model.next_probabilities(document[:place])
        assert (forecast.sum(), forecast[document[place]]) == (pytest.approx(1, abs=1e-12), given)


def test_a_shipped_model_is_certified_whole(command, tokens, tmp_path, repeatable_samples):
    file = tmp_path / "out.json"
    options = "--shipped=small", "--subsample=200", "--details"
    status, out, _ = command("certify", tokens, "--out", file, *options)
    assert status == 0
    assert "shipped as small" in " ".join(out.split())
    decoded = Certificate.load(file).decode().hypothesis.model
    assert counting.payload(decoded) == counting.payload(shipped.load("small"))
    assert command("verify", file, tokens)[0] == 0


def test_few_documents_in_gpt2s_tokens_get_a_model_they_can_pay_for(command, tokens, tmp_path):
    _, out, _ = command("certify", tokens, "--counting", "--out", tmp_path / "out.json", "--json")
    result = json.loads(out)
    assert result["size_bits"] < 200
    assert result["bound"] < result["baselines"]["uniform"]["bits_per_token"]


def test_a_network_in_gpt2s_tokens_is_told_of_it(command, tokens, text, tmp_path):
    options = "--out", tmp_path / "out.json", "--preset=quick", "--steps=1", "--subsample=20"
    told = ["--counting" in command("certify", corpus, *options)[2] for corpus in (tokens, text)]
    assert told == [True, False]


def test_a_shipped_model_is_chosen_where_it_beats_the_fitted_ones(monkeypatch, corpus, fitted):
    monkeypatch.setattr(shipped, "load", lambda name: fitted)
    monkeypatch.setattr(shipped, "VOCAB_SIZE", corpus.vocab_size)
    monkeypatch.setattr(choosing, "PRICES", (10**6,))
    assert choosing.choose(corpus, np.arange(len(corpus)))[0] == "small"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--counting", "--steps=5"], "--steps does not go with a counting model"),
        (["--counting", "--preset=quick"], "--preset does not go with a counting model"),
        (["--counting", "--subsample=0"], "subsample must lie between"),
        (["--shipped=small", "--tokenizer=bytes"], "needs GPT-2's tokens"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(command, text, tmp_path, options, cause):
    status, _, err = command("certify", text, "--out", tmp_path / "out.json", *options)
    assert (status, cause in err, list(tmp_path.iterdir())) == (2, True, [])
