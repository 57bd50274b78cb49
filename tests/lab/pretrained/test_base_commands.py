"""``certify --base``, ``verify`` and ``sample``, as a user types them."""

import itertools
import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
import torch.distributed.run

from nonvacuous import certify
from nonvacuous.corpus import Corpus, ReadOptions, read_corpus
from nonvacuous.lab import comparison, kinds
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.fit import plan
from nonvacuous.lab.format import envelope
from nonvacuous.lab.pretrained import adapter
from nonvacuous.lab.pretrained.finding import find_base
from nonvacuous.lab.report import verdict_report
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.v1.tables import ALPHAS
from tests.lab.conftest import torchrun_arguments

BRIEF = ["--steps=12", "--batch=16", "--dimension=20"]
pytestmark = pytest.mark.usefixtures("repeatable_samples")


def own(folder):
    return f"--base={folder}", "--held-out"


@pytest.fixture(scope="module")
def tuned(fine_tune, tmp_path_factory):
    fine_tune.certificate.save(out := tmp_path_factory.mktemp("tuned") / "tuned.json")
    return out


def figures(command, *arguments, status=0):
    result = command(*arguments, "--json")
    assert result[0] == status, result[2]
    return json.loads(result[1])


def true_risk(hypothesis, alpha):
    """Over all 27 sentences, which are equally likely."""
    rows = itertools.product([1, 2, 3], [4, 7, 8], [9, 10, 11], [5])
    corpus = Corpus.from_tokens(np.ravel(list(rows)), 37, end_token=5)
    return score_documents(hypothesis.build("cpu"), corpus, range(27), [alpha]).losses[alpha].mean()


def test_a_fine_tune_is_proved_better_and_the_truth_agrees(command, tuned, sentences):
    verdict = figures(command, "verify", tuned, sentences)
    decoded = Certificate.load(tuned).decode()
    assert verdict["holds"] and verdict["better_than_base"]
    assert true_risk(decoded.hypothesis, decoded.terms.alpha) < verdict["bound"]
    best = true_risk(decoded.hypothesis.base(), verdict["base_alpha"])
    assert verdict["bound"] < verdict["base_floor"] < best < verdict["base_floor"] + 0.1
    shown = " ".join(verdict_report(verdict).split())
    assert "Proved better than the base" in shown and "Nobody can check" in shown


def test_a_model_as_it_is_costs_three_bytes(command, base, few_sentences, tmp_path):
    options = few_sentences, *own(base), "--steps=0", "--out", tmp_path / "c.json"
    _, report, notes = command("certify", *options)
    assert "without this corpus. Nobody can check" in " ".join(report.split())
    assert "Scoring all 60 documents: about" in notes
    run = figures(command, "certify", *options)
    assert (run["size_bits"], run["version"], run["better_than_base"]) == (24, 2, None)
    assert figures(command, "verify", tmp_path / "c.json", few_sentences)["holds"]


def test_the_next_token_claim_compares_nothing(command, base, few_sentences, tmp_path):
    options = *own(base), "--out", tmp_path / "c.json", "--claim=next-token", *BRIEF
    assert figures(command, "certify", few_sentences, *options)["better_than_base"] is None
    assert command("verify", tmp_path / "c.json", few_sentences)[0] == 0


def test_an_adapter_that_changes_nothing_is_not_better(command, tuned, sentences, tmp_path):
    idle = adapter.Adapter(1, 3, 0, (0,) * 5, np.zeros(4, np.int32), {})
    data = envelope.seal(adapter.payload(idle), "betting", 0.9)
    boast = replace(Certificate.load(tuned), model=data, bound=9.0, gain_over_base=None)
    boast.save(tmp_path / "c.json")
    status, report, _ = command("verify", tmp_path / "c.json", sentences)
    assert status == 1 and "claims to be better than its base" in " ".join(report.split())
    replace(boast, better_than_base=False).save(tmp_path / "c.json")
    assert command("verify", tmp_path / "c.json", sentences)[0] == 0


@pytest.mark.parametrize("file", ["model.safetensors", "tokenizer.json", "config.json"])
def test_a_copy_of_the_base_is_accepted_until_one_byte_changes(
    file, command, base, tuned, sentences, tmp_path
):
    copy = shutil.copytree(base, tmp_path / "copy")
    assert command("sample", tuned, "--base", copy, "--count=1")[0] == 0
    content = (copy / file).read_bytes()
    (copy / file).write_bytes(content + b" " if "json" in file else content[:-1] + b"x")
    status, _, error = command("verify", tuned, sentences, "--base", copy)
    assert status == 2 and "is not the certificate's base" in error


def edit_config(**changes):
    def edit(folder):
        config = json.loads((folder / "config.json").read_text("utf-8"))
        (folder / "config.json").write_text(json.dumps(config | changes), "utf-8")

    return edit


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (edit_config(model_type="t5"), "supported types are gpt2"),
        (edit_config(auto_map={"AutoModel": "mine.Model"}), "no code from a model's folder"),
        (edit_config(quantization_config={"bits": 4}), "is quantized"),
        (edit_config(n_layer=3), "its weights lack"),
        (edit_config(vocab_size=5), "has 13 tokens"),
        (edit_config(n_positions="many"), "n_positions"),
        (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "only safetensors"),
        (lambda f: (f / "model.safetensors").write_bytes(b"cut"), "not a whole safetensors"),
        (lambda f: (f / "tokenizer.json").unlink(), "has no tokenizer.json"),
        (lambda f: (f / "config.json").write_bytes(b"{"), "not a whole JSON"),
        (lambda f: (f / "config.json").unlink(), "holds no model"),
        (shutil.rmtree, "there is no folder called"),
    ],
)
def test_an_unusable_base_gets_one_line(damage, cause, command, base, sentences, tmp_path):
    damage(shutil.copytree(base, tmp_path / "m"))
    options = *own(tmp_path / "m"), "--out", tmp_path / "c"
    status, _, error = command("certify", sentences, *options)
    assert status == 2 and cause in error.splitlines()[-1] and "Traceback" not in error


@pytest.mark.parametrize(
    "stray",
    ["--layers=2", "--tokenizer=gpt2", "--preset=quick", "--counting", "--steps=0 --rank=2"],
)
def test_an_option_that_would_be_ignored_is_refused(stray, command, base, tmp_path):
    status, _, error = command("certify", *own(base), "--out", tmp_path / "c", *stray.split())
    assert status == 2 and stray.split()[-1].partition("=")[0] in error


def test_an_interrupted_run_resumes_to_the_same_bytes(
    command, base, sentences, tuned, tmp_path, monkeypatch
):
    from nonvacuous.lab.fit import adapter as recipe
    from nonvacuous.lab.fit.adapter_training import AdapterTrainer

    steps, step, make = [], AdapterTrainer.step, recipe.Checkpoint

    def interrupted(trainer):
        steps.append(trainer.steps_done)
        if len(steps) == 6:
            raise KeyboardInterrupt
        step(trainer)

    monkeypatch.setattr(recipe, "Checkpoint", lambda *fields: make(*fields, every_seconds=0))
    monkeypatch.setattr(AdapterTrainer, "step", interrupted)
    arguments = "certify", sentences, *own(base), "--out", tmp_path / "c", *BRIEF
    assert [command(*arguments)[0] == 0 for _ in range(2)] == [False, True]
    assert steps[-7:] == [*range(5, 12)] and steps.count(3) == 1
    assert Certificate.load(tmp_path / "c") == Certificate.load(tuned)


def test_two_processes_share_a_run(command, forked, base, sentences, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    line = "certify", sentences, *own(base), "--out", tmp_path / "c", "--json", *BRIEF
    arguments = torchrun_arguments(line)
    status, out, err = forked(lambda: torch.distributed.run.main(arguments))
    assert status == 0, err
    run = json.loads(out)
    verdict = figures(command, "verify", tmp_path / "c", sentences)
    assert run["better_than_base"] and verdict["base_floor"] == pytest.approx(run["base_floor"])


def test_the_subsample_follows_the_cores_and_the_model_and_no_clock(
    base, many_sentences, monkeypatch
):
    found = find_base(str(base))
    corpus = read_corpus(many_sentences, ReadOptions(), found.tokenizer)
    monkeypatch.setattr(plan, "CORE_OPERATIONS", 250 * 4 * 2 * found.parameters)
    monkeypatch.setattr(plan, "time", None)
    sizes, tunings = [], [plan.tuning_for(corpus, found, steps=steps) for steps in (0, 1)]
    for cores in (1, 2, 4, 6):
        monkeypatch.setattr(torch, "get_num_threads", lambda cores=cores: cores)
        sizes.append([plan.choose_subsample(corpus, found, each, "cpu", None) for each in tunings])
    assert sizes == [[500, 250], [500, 250], [1000, 750], [None, None]]


def test_a_fine_tune_writes_in_its_bases_tokens(command, tuned):
    written = figures(command, "sample", tuned, "--prompt=blue cat", "--max-tokens=60")["samples"]
    assert all(sample["text"].startswith("blue cat") for sample in written)
    assert any(sample["ended"] for sample in written)


def test_damaged_bytes_are_refused_or_decoded_and_never_crash(tuned):
    certificate, refused = Certificate.load(tuned), 0
    for place in range(8 * len(certificate.model)):
        data = bytearray(certificate.model)
        data[place // 8] ^= 1 << place % 8
        try:
            kinds.decode(bytes(data), certificate.given)
        except ValueError:
            refused += 1
    assert 8 < refused < 8 * len(certificate.model)


def test_a_run_that_picks_its_own_subsample_stays_within_delta(base, few_sentences):
    """The accounts of ``prop-base-run``, with the K that a run really uses."""
    run = certify(few_sentences, base=base, held_out=True, steps=0, subsample=50)
    floor, subsamples = 2**-envelope.FLOOR_BITS, (len(ALPHAS) + 1) / run.whole.candidates
    adapters = 2**-6 * (1 + len(envelope.BETAS) / 2**envelope.GAIN_BITS)
    mixtures = len(envelope.BETAS) / comparison.MAKERS_CANDIDATES
    assert adapters + floor + floor / 2 + subsamples + mixtures == 127 / 128


def test_a_run_scores_every_document_if_asked_to_draw_as_many_or_to_save_their_losses(
    base, few_sentences, tmp_path, monkeypatch
):
    monkeypatch.setattr(plan, "CORE_OPERATIONS", 1)
    monkeypatch.setattr(plan, "FEWEST_SCORED", 20)
    options = {"base": base, "held_out": True, "steps": 0}
    assert certify(few_sentences, **options).evidence.subsampled
    for asked in {"subsample": 60}, {"save_losses": tmp_path / "losses.csv"}:
        assert not certify(few_sentences, **options, **asked).evidence.subsampled
    assert len((tmp_path / "losses.csv").read_text("utf-8").splitlines()) == 61
