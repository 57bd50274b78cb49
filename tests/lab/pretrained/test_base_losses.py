"""Our way of running a base gives transformers' own losses, and tells the model nothing more."""

import numpy as np
import pytest
import torch

from nonvacuous.bounds import smoothing
from nonvacuous.corpus import Corpus
from nonvacuous.lab.fit import adapter_training, sampled_softmax
from nonvacuous.lab.fit.adapter_training import TRAINING_ALPHA, AdapterTrainer
from nonvacuous.lab.fit.logit_bias import fit_logit_bias
from nonvacuous.lab.fit.plan import tuning_for
from nonvacuous.lab.format import products
from nonvacuous.lab.format.windows import Windows
from nonvacuous.lab.pretrained import loading
from nonvacuous.lab.pretrained.adapter import Adapter
from nonvacuous.lab.pretrained.files import FAMILIES
from nonvacuous.lab.pretrained.finding import find_base
from nonvacuous.lab.pretrained.predictor import build_model
from nonvacuous.lab.scoring import score_documents

ALPHA, END = 0.01, 5


def random_corpus(lengths, seed=0):
    rng = np.random.default_rng(seed)
    tokens = np.concatenate([[*rng.integers(7, 13, size=n), END] for n in lengths])
    return Corpus.from_tokens(tokens, 37, end_token=END)


@torch.no_grad()
def their_losses(network, corpus, start, context):
    """One token at a time, from the window that the format gives it."""
    overlap, losses = context // 4, []
    for document in map(corpus.document, range(len(corpus))):
        chances = []
        for place, token in enumerate(document.tolist()):
            first = max(place - overlap, 0) // (context - overlap) * (context - overlap)
            inputs = torch.tensor([[start, *document[first:place].tolist()]])
            chances.append(network(input_ids=inputs).logits[0, -1].softmax(0)[token].item())
        losses.append(smoothing.token_losses_bits(np.array(chances), ALPHA, 37).mean())
    return losses


def assert_agrees(folder, network, start):
    found = find_base(str(folder))
    corpus = random_corpus([1, 3, 2 * found.context + 3 if found.context < 20 else 50])
    ours = score_documents(build_model(found, None), corpus, range(3), [ALPHA]).losses[ALPHA]
    assert (found.tokenizer.end_token, found.start_token) == (END, start)
    assert ours == pytest.approx(their_losses(network, corpus, start, found.context), abs=1e-5)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_has_transformers_losses_on_short_and_long_documents(
    family, make_model, tmp_path
):
    assert_agrees(tmp_path, make_model(tmp_path, family), END if family == "gpt2" else 6)


def test_a_sliding_window_shortens_the_context(make_model, tmp_path):
    assert_agrees(tmp_path, make_model(tmp_path, "mistral", sliding_window=8), 6)
    assert find_base(str(tmp_path)).context == 8


def test_weights_may_be_in_shards_and_in_bfloat16(make_model, tmp_path):
    network = make_model(tmp_path, "llama", tie_word_embeddings=True)
    (tmp_path / "model.safetensors").unlink()
    for weight in network.parameters():
        weight.data = weight.data.bfloat16()
    network.save_pretrained(tmp_path, max_shard_size=2000)
    assert len(find_base(str(tmp_path)).shards) > 1
    assert_agrees(tmp_path, network.float(), 6)


@pytest.mark.parametrize("merged", [False, True])
def test_a_users_own_fine_tune_is_scored_as_peft_scores_it(merged, make_model, tmp_path):
    peft = pytest.importorskip("peft")
    network = make_model(tmp_path / "base", "llama")
    network.name_or_path = network.config._name_or_path = str(tmp_path / "base")
    torch.manual_seed(0)
    config = peft.LoraConfig(r=2, target_modules=["q_proj", "up_proj"], init_lora_weights=False)
    tuned = peft.get_peft_model(network, config).eval()
    before = find_base(str(tmp_path / "base")).sha256
    folder = tmp_path / ("base" if merged else "tuned")
    tuned = tuned.merge_and_unload() if merged else tuned
    tuned.save_pretrained(folder)
    assert_agrees(folder, tuned, 6)
    assert find_base(str(folder)).sha256 != before


@pytest.mark.parametrize("onednn", [False, True])
@pytest.mark.parametrize("family", ["gpt2", "llama"])
def test_not_even_rounding_depends_on_what_follows_or_on_other_documents(
    family, onednn, make_model, tmp_path, monkeypatch
):
    if onednn and not torch.backends.mkldnn.is_available():
        pytest.skip("this torch has no oneDNN")
    monkeypatch.setattr(products, "prefers_onednn", lambda like: onednn)
    make_model(tmp_path, family, hidden_size=22 if family == "gpt2" else 64)
    model, opening = build_model(find_base(str(tmp_path)), None), [7, 8, 9, 10, 11, 12, 7]
    seen = set()
    for more, others in [(0, []), (1, [3]), (24, [1]), (30, [5, 9]), (40, [47] * 7 + [2])]:
        before = random_corpus([*others, 1], seed=more).tokens
        corpus = Corpus.from_tokens(
            np.array([*before, *opening, *[8] * more, END]), 37, end_token=END
        )
        places = np.arange(len(corpus))
        batch = Windows(corpus, 48, 12).batch(places, 0 * places)
        seen.add(model.predict(batch)[0][len(before) :][: len(opening)].tobytes())
    assert len(seen) == 1


def test_training_sees_the_loss_and_the_slope_of_the_model_that_is_certified(base, monkeypatch):
    monkeypatch.setattr(adapter_training, "training_precision", lambda device: torch.float32)
    found, corpus = find_base(str(base)), random_corpus([4, 1, 9, 2] * 125)
    trainer = AdapterTrainer(corpus, np.arange(500), found, tuning_for(corpus, found, dimension=8))
    biases = {token: round(bias) for token, bias in enumerate(trainer.logit_bias.tolist()) if bias}
    places, w = np.arange(6), np.array([1, -2, 0, 1, 3, -1, 0, 2.0])

    def certified(w):
        model = build_model(found, Adapter(4, 9, 0, (0,) * 5, w, biases), dtype=torch.float64)
        scores = score_documents(model, corpus, places, [TRAINING_ALPHA])
        return scores.losses[TRAINING_ALPHA].mean()

    vector = torch.tensor(w, dtype=torch.float32, requires_grad=True)
    batch = trainer.windows.batch(places, 0 * places)
    loss = trainer._window_losses(vector, trainer.log_scales, batch, places).mean()
    loss.backward()
    step = 0.01 * vector.grad.numpy() / vector.grad.norm().item()
    assert biases
    assert loss.item() == pytest.approx(certified(w), abs=1e-4)
    slope = (certified(w + step) - certified(w - step)) / 0.02
    assert vector.grad.norm().item() == pytest.approx(slope, rel=0.01)


def test_a_bias_corrects_the_odds_of_the_token_that_pays_for_itself():
    """Among 100 equal tokens, one should have odds 16 times as high: 8 half-doublings."""
    shares = torch.ones(100).index_fill(0, torch.tensor(7), 16) / 115
    blank = torch.zeros(1, 4), torch.ones(1), torch.zeros(100, 4), shares
    bias, expected = fit_logit_bias(*blank, price=1e-4)
    assert bias.tolist() == [8 * (token == 7) for token in range(100)]
    assert expected.tolist() == pytest.approx([0.01] * 100)
    assert not fit_logit_bias(*blank, price=1)[0].any()


def test_a_sample_of_the_vocabulary_holds_the_targets_and_has_the_right_total(monkeypatch):
    monkeypatch.setattr(sampled_softmax, "SAMPLED_TOKENS", 100)
    rng, targets = np.random.default_rng(0), np.array([[3, 999], [500, 3]])
    chances, odds = sampled_softmax.inclusion_chances(1 / np.arange(1, 1001)), rng.random(1000)
    assert (chances.sum(), chances[0]) == (pytest.approx(100), 1)
    totals = []
    for _ in range(1000):
        tokens, logs = sampled_softmax.draw_tokens(chances, targets, rng)
        places = tokens.searchsorted(targets)
        assert (tokens[places] == targets).all()
        assert not logs[places].any()
        totals.append(odds[tokens] @ np.exp(logs))
    assert np.mean(totals) == pytest.approx(odds.sum(), rel=0.02)


def test_a_config_cannot_choose_the_code_that_runs(make_model, tmp_path):
    make_model(tmp_path)
    found = find_base(str(tmp_path))
    found.config.update(attn_implementation="someone/kernel", _attn_implementation="someone/kernel")
    assert loading.load_network(found, "cpu", torch.float32).config._attn_implementation == "sdpa"
