"""``nonvacuous.certify`` and ``nonvacuous.verify``, as Python's users call them."""

import argparse
import inspect
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import nonvacuous as nv
from nonvacuous import cli
from nonvacuous.corpus import ReadOptions, read_corpus
from nonvacuous.lab import inputs
from nonvacuous.lab.certify import RECIPES, certify
from nonvacuous.lab.fit import shipped
from nonvacuous.lab.report import report
from nonvacuous.lab.settings import PRESETS
from nonvacuous.lab.summary import summarize, summarize_baselines
from nonvacuous.lab.verify import verify

TEXTS = [f"{n} <b>and</b> {n * n}" for n in range(300)]
BRIEF = {"preset": "quick", "steps": 5}


@pytest.fixture(scope="module")
def result():
    return nv.certify(TEXTS, counting=True)


def test_strings_a_file_and_a_corpus_give_one_certificate(result, tmp_path):
    path = tmp_path / "texts.txt"
    path.write_text("\n".join(TEXTS), "utf-8")
    corpora = TEXTS, iter(TEXTS), path, str(path), read_corpus(path)
    first, *others = (nv.certify(corpus, **BRIEF).certificate for corpus in corpora)
    assert others == [first] * 4
    result.certificate.save(str(tmp_path / "mine.json"))
    assert nv.verify(tmp_path / "mine.json", path).holds
    assert nv.verify(result.certificate, np.array(TEXTS)).bound == result.bound


def test_a_false_claim_is_a_false_verdict(result):
    verdict = nv.verify(replace(result.certificate, bound=1.0), TEXTS)
    assert not verdict
    assert verdict.summary["statement"] is None
    assert "Proved" not in str(verdict)


def test_a_result_shows_its_report_in_a_console_and_in_a_notebook(tmp_path):
    (tmp_path / "t.csv").write_text("<i>\n" + "\n".join(TEXTS), "utf-8")
    result = nv.certify(tmp_path / "t.csv", column="<i>", **BRIEF)
    assert repr(result) == str(result)
    assert "<i>" in str(result) and "&lt;i&gt;" in result._repr_html_()


def test_every_option_of_the_command_is_a_keyword():
    subparsers = argparse.ArgumentParser().add_subparsers()
    cli.certify.add_parser(subparsers)
    options = vars(subparsers.choices["certify"].parse_args(["--out=x"])).keys() - {"run", "json"}
    keywords = {name for recipe in RECIPES.values() for name in recipe.OPTIONS}
    assert (
        keywords <= options <= {*keywords, *inputs.READING, *inspect.signature(certify).parameters}
    )


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"stepz": 1}, TypeError, "no option called 'stepz'"),
        ({"steps": 1e3}, ValueError, "steps must be an integer"),
        ({"preset": "slow"}, ValueError, "preset must be one of"),
        ({"split": "paragraphs"}, ValueError, "split is for files"),
        ({"tokenizer": object()}, ValueError, "needs its model as base"),
        ({"held_out": True}, ValueError, "needs --base"),
        ({"settings": PRESETS["quick"], "counting": True}, ValueError, "give keywords"),
    ],
)
def test_a_keyword_that_would_be_ignored_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        nv.certify(TEXTS, **options)


def test_settings_and_a_read_corpus_may_be_passed_in_place_of_keywords(tmp_path):
    (tmp_path / "notes.csv").write_text("note\n" + "\n".join(TEXTS), "utf-8")
    reading = ReadOptions(column="note")
    corpus = read_corpus(tmp_path / "notes.csv", reading)
    run = certify(corpus, replace(PRESETS["quick"], steps=5), reading=reading)
    keywords = {"preset": "quick", "steps": 5, "column": "note"}
    assert run.certificate == nv.certify(tmp_path / "notes.csv", **keywords).certificate
    assert report(summarize(run), summarize_baselines(corpus)) == str(run)
    assert verify(run.certificate, corpus).recomputed < summarize(run)["bound"]


def test_without_the_lab_the_door_says_what_to_install():
    program = (
        "import sys; sys.modules.update(torch=None, constriction=None, psutil=None, tqdm=None,"
        "filelock=None); import nonvacuous; nonvacuous.verify; nonvacuous.certify(['a'])"
    )
    errors = subprocess.run([sys.executable, "-c", program], capture_output=True).stderr
    assert b"ValueError: this needs torch" in errors


def test_the_claim_names_the_smoothed_model_and_the_measured_loss_is_the_models_own():
    # Many short easy documents and a few long hard ones: the two ways to average differ widely.
    rng = np.random.default_rng(0)
    texts = ["a" * 9] * 380 + ["".join(rng.choice(list("bcdéf"), 400)) for _ in range(20)]
    made = nv.certify(texts, counting=True)
    corpus, model = made.corpus, made.decoded.hypothesis.model
    chances = model.probabilities([corpus.document(index) for index in range(len(corpus))])
    total_bits = -np.log2(chances).sum()
    for result in made, nv.verify(made.certificate, texts):
        summary, shown = result.summary, " ".join(str(result).split())
        assert summary["statement"] in shown
        assert f"the smoothed model (alpha = {summary['alpha']}," in summary["statement"]
        assert "documents count equally" in summary["statement"]
        measured = summary["measured"]
        assert measured["bits_per_token"] == pytest.approx(total_bits / len(chances))
        assert measured["bits_per_token"] > summary["empirical_risk"] + 0.5
        assert measured["bits_per_byte"] == pytest.approx(total_bits / len("".join(texts).encode()))
        assert math.log2(measured["perplexity"]) == pytest.approx(measured["bits_per_token"])
        assert f"unsmoothed and by token, it scores {measured['bits_per_token']:.3f}" in shown


def test_a_vacuous_bounds_alpha_does_not_hide_how_good_the_model_is():
    documents = [[464, 3290, 13, 198] * 20] * 20
    result = nv.certify(nv.Corpus.from_documents(documents, 50_257), shipped="large")
    summary, document = result.summary, result.corpus.document(0)
    own = shipped.load("large").losses([document], [summary["best_alpha"]])[summary["best_alpha"]]
    assert summary["alpha"] == 0.9 > summary["best_alpha"]
    assert f"{own[0]:8.3f}  this model at its best alpha" in str(result)


def test_nothing_is_ranked_on_a_handful_of_held_out_documents(result):
    assert result.summary["held_out_documents"] == 6
    assert "held-out document" not in str(result)
    losses = result.scores.losses[result.best_alpha]
    assert result.summary["best_alpha_risk"] == pytest.approx(losses.mean())


def test_a_run_that_trains_nothing_leaves_another_runs_checkpoint(tmp_path):
    (tmp_path / "out.checkpoint").write_bytes(b"hours of work")
    nv.certify(TEXTS[:9], counting=True, out=tmp_path / "out")
    assert (tmp_path / "out.checkpoint").read_bytes() == b"hours of work"


def test_a_second_run_with_the_same_out_is_refused(tmp_path):
    refusals = []

    def meanwhile(stage, done, total):
        with pytest.raises(ValueError, match="another run is writing") as refusal:
            nv.certify(TEXTS[:9], counting=True, out=tmp_path / "out")
        refusals.append(refusal)

    first = nv.certify(TEXTS, **BRIEF, out=tmp_path / "out", progress=meanwhile)
    assert refusals and nv.Certificate.load(tmp_path / "out") == first.certificate
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.skipif(sys.platform == "win32", reason="its names hold no control codes")
def test_control_codes_in_out_are_spelled_out(command, short_text, tmp_path):
    status, out, _ = command("certify", short_text, "--out", tmp_path / "a\x1b[2J", "--steps=1")
    assert (status, "\x1b" in out, r"a\x1b[2J" in out) == (0, False, True)
