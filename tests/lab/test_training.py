import shutil
from dataclasses import make_dataclass, replace
from pathlib import Path

import numpy as np
import pytest
import torch

from experiments.pretrained_start import starting_from
from nonvacuous.corpus import Corpus
from nonvacuous.lab.certify import certify
from nonvacuous.lab.fit.network import train
from nonvacuous.lab.fit.network_training import NetworkTrainer
from nonvacuous.lab.fit.recipe import Job
from nonvacuous.lab.fit.trainer import Adam, Trainer, draw_batch
from nonvacuous.lab.proof import prove
from nonvacuous.lab.runtime import checkpoint
from nonvacuous.lab.runtime.checkpoint import Checkpoint
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.settings import PRESETS
from nonvacuous.lab.verify import verify
from tests.lab.conftest import model_of


def trainer(corpus, settings):
    listed = tuple(range(corpus.vocab_size))
    blueprint = settings.blueprint(corpus.vocab_size, listed)
    return NetworkTrainer(corpus, np.arange(len(corpus)), blueprint, settings)


@pytest.mark.parametrize("stop", [10, 33, 40])
def test_a_resumed_run_ends_exactly_as_an_unbroken_one(corpus, tiny, tmp_path, stop):
    settings = replace(tiny, steps=40)
    saved = Checkpoint(tmp_path / "run", settings, corpus.fingerprint, every_seconds=0)

    def interrupt(stage, done, total):
        if done == stop:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trainer(corpus, settings).run(interrupt, saved)
    steps = []
    resumed = trainer(corpus, settings).run(lambda _, done, total: steps.append(done), saved)
    assert steps == list(range(stop + 1, 41))
    np.testing.assert_equal(vars(resumed), vars(trainer(corpus, settings).run()))


def test_a_stored_checkpoint_of_version_1_still_resumes(tiny, tmp_path):
    """The file was saved after 30 of 40 steps. Never make it again: users hold files like it."""
    corpus = Corpus.from_documents([[n % 3, n // 3 % 3, n % 2] for n in range(200)], 4)
    settings = replace(tiny, steps=40, learning_rate=0.5, rate_weight=0.0)
    stored = shutil.copy(Path(__file__).parent / "stored" / "version_1.checkpoint", tmp_path)
    saved = Checkpoint(Path(stored), settings, corpus.fingerprint)
    before, steps = saved.load(), []
    resumed = trainer(corpus, settings).run(lambda _, done, total: steps.append(done), saved)
    assert steps == list(range(31, 41))
    np.testing.assert_equal(resumed.losses[:30], before["losses"][:30])
    assert before["w"][before["fixed"]].any()
    np.testing.assert_equal(resumed.w[before["fixed"]], before["w"][before["fixed"]])


def test_a_new_setting_strands_no_checkpoint(tiny, tmp_path):
    later = make_dataclass("Later", [("dropout", float, 0.0)], bases=(type(tiny),), frozen=True)
    saved = Checkpoint(tmp_path / "run", tiny, "abc")
    saved.save({"w": np.ones(3)})
    assert replace(saved, settings=later(**vars(tiny))).load()["w"].sum() == 3
    with pytest.raises(ValueError, match=r"from a run with dropout = 0\.0;"):
        replace(saved, settings=later(**vars(tiny), dropout=0.1)).load()


def test_a_foreign_checkpoint_is_refused_and_kept(tiny, tmp_path, monkeypatch):
    saved = Checkpoint(tmp_path / "run", tiny, "abc")
    saved.save({"w": np.zeros(3)})
    content = saved.path.read_bytes()
    with pytest.raises(ValueError, match="from a run on another corpus"):
        replace(saved, fingerprint="x").load()
    with pytest.raises(ValueError, match="from a run with seed = 0;"):
        replace(saved, settings=replace(tiny, seed=1)).load()
    monkeypatch.setattr(checkpoint, "VERSION", 2)
    with pytest.raises(ValueError, match="version 1, not 2"):
        saved.load()
    assert saved.path.read_bytes() == content
    saved.path.write_bytes(content[:-30])
    with pytest.raises(ValueError, match="not a whole checkpoint"):
        saved.load()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"w": None}, "'w' is missing"),
        ({"fixed": np.zeros(2)}, "wrong size"),
        ({"steps_done": np.array(-1)}, "impossible"),
    ],
)
def test_a_checkpoint_with_a_bad_array_is_refused(corpus, tiny, tmp_path, change, cause):
    settings = replace(tiny, steps=2)
    saved = Checkpoint(tmp_path / "run", settings, corpus.fingerprint)
    trainer(corpus, settings).run(checkpoint=saved)
    saved.save(
        {name: array for name, array in (saved.load() | change).items() if array is not None}
    )
    with pytest.raises(ValueError, match=cause):
        trainer(corpus, settings).run(checkpoint=saved)


def test_micro_batches_give_the_same_gradient(corpus, tiny):
    whole, pieces = trainer(corpus, tiny), trainer(corpus, replace(tiny, micro_batch=5))
    whole.step()
    pieces.step()
    assert whole.w_adam.mean.abs().max() > 0
    torch.testing.assert_close(whole.w_adam.mean, pieces.w_adam.mean)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"layers": 2},
        {"method": "lora"},
        {"targets": ("key", "up")},
        {"targets": ("head_bias",)},
    ],
)
def test_the_chain_rule_by_hand_agrees_with_autograd(tiny, changes):
    rng, settings = np.random.default_rng(0), replace(tiny, **changes)
    corpus = Corpus.from_documents([rng.integers(6, size=n) for n in range(20)], 7)
    blueprint = settings.blueprint(7, (0, 2, 3, 6))  # some tokens are not listed
    state = NetworkTrainer(corpus, np.arange(20), blueprint, settings)
    for vector in state.w, state.log_scales:
        vector.copy_(torch.from_numpy(rng.normal(size=len(vector))))
    arguments = state.w, draw_batch(state.windows, np.arange(20), 9, rng), np.arange(1, 9)
    assert state.by_hand
    torch.testing.assert_close(
        state._summed(*arguments), Trainer._summed(state, *arguments), rtol=1e-4, atol=1e-4
    )


def test_adam_moves_as_torchs_does():
    ours, theirs = torch.zeros(5), torch.zeros(5, requires_grad=True)
    adam, optimizer = Adam(ours), torch.optim.Adam([theirs], 0.1, betas=(0.9, 0.99))
    for step, gradient in enumerate(torch.randn(20, 5, generator=torch.manual_seed(0)), 1):
        ours += adam.move(gradient, 0.1, step)
        theirs.grad = gradient
        optimizer.step()
    torch.testing.assert_close(ours, theirs.detach())


def test_training_ends_with_every_entry_on_a_level(corpus, tiny):
    state = trainer(corpus, replace(tiny, steps=60, levels=3))
    trained = state.run()
    assert state.w.tolist() == trained.w.tolist()
    assert set(trained.w) == {-1, 0, 1}
    assert state.log_scales.tolist() == list(trained.log_scales)


def test_the_price_of_bits_shrinks_the_model(corpus, tiny, run_with):
    free = certify(corpus, replace(tiny, method="full", rate_weight=0))
    assert run_with("full").evidence.size_bits < 0.8 * free.evidence.size_bits


def test_a_pretrained_start_is_used_and_no_verifier_accepts_it(chain, tiny, run):
    other, brief = chain.corpus(500, seed=1), replace(tiny, steps=1)
    with starting_from(model_of(run)):
        started = prove(train(other, brief, Job()), other)
    alpha = started.decoded.terms.alpha
    before = score_documents(model_of(run), other, range(49), [alpha]).losses[alpha]
    np.testing.assert_allclose(started.evidence.losses[:49], before, atol=1e-5)
    assert not verify(started.certificate, other).holds


def test_the_paper_preset_has_gpt2s_size_and_a_slice_of_it_learns():
    blueprint = PRESETS["paper"].blueprint(50_257, tuple(range(50_257)))
    assert (blueprint.shape.parameters, blueprint.trained) == (124_439_808, 50_000)
    corpus = Corpus.from_documents([[464, 3797, 3332, 319, 262, 2603]], 50_257)
    state = trainer(corpus, replace(PRESETS["paper"], layers=2, width=48, batch=1, learning_rate=1))
    for _ in range(3):
        state.step()
    assert state.losses[2] < state.losses[0] - 0.1
