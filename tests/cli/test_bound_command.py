"""``nonvacuous bound``."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from nonvacuous import bounds
from nonvacuous.cli import main

DATA = "--documents 8009762 --subsample 10000 --vocab 50257"
HEADLINE = f"bound --risk 10.59 --size-kb 16.53 --alpha 0.25 {DATA}"
SMOOTHING, INTERVAL = "--alpha 0.01 --vocab 50257", bounds.loss_interval(0.01, 50257)
OWN = f"bound --losses bits.txt --unit bits --size-bits 400 {SMOOTHING}"


def result(capsys, command):
    assert main([*command.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_headline(capsys):
    found = result(capsys, HEADLINE)
    assert (round(found["bound"], 2), found["non_vacuous"]) == (12.12, True)
    in_bits = HEADLINE.replace("--size-kb 16.53", "--size-bits 135413.76")
    assert result(capsys, in_bits)["bound"] == pytest.approx(found["bound"])
    assert result(capsys, f"{HEADLINE} --delta 0.01")["bound"] == pytest.approx(12.168, abs=1e-3)


def test_without_a_subsample_it_is_eq_1(capsys):
    found = result(capsys, HEADLINE.replace("--subsample 10000", ""))
    assert (found["equation"], round(found["bound"], 2)) == (1, 11.91)


def test_an_error_rate(capsys):
    found = result(capsys, f"bound --risk 0.9147 --size-bits 31710 --top-k 1 {DATA}")
    assert found["bound"] == pytest.approx(0.9640, abs=1e-4)


def test_a_vacuous_bound_is_called_so(capsys):
    assert main(HEADLINE.replace("16.53", "9999").split()) == 0
    assert "Vacuous" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [("10.59", "nan", "risk"), ("10.59", "18", "risk"), ("0.25", "1", "alpha"),
     ("8009762", "0", "documents"), ("16.53", "-1", "size_kb")],
)  # fmt: skip
def test_impossible_input_gets_one_line(capsys, right, wrong, cause):
    assert main(HEADLINE.replace(right, wrong).split()) == 2
    assert capsys.readouterr().err.startswith(f"nonvacuous bound: {cause} must")


@pytest.fixture
def losses(tmp_path, monkeypatch):
    """Saved in the working folder, in each unit."""
    monkeypatch.chdir(tmp_path)
    bits = np.random.default_rng(0).normal(7, 1, 2000)
    np.savetxt("bits.txt", bits)
    np.savetxt("nats.csv", bits * np.log(2), header="loss_nats", comments="")
    np.save("errors.npy", bits > 7)
    (tmp_path / "model.bin").write_bytes(bytes(50))
    (tmp_path / "empty.bin").touch()
    return bits


def test_losses_get_the_betting_bound_in_bits_whatever_their_unit(capsys, losses):
    nats = bounds.complexity_nats(400)
    expected = bounds.betting_bound(losses, complexity_nats=nats, interval=INTERVAL)
    for command in (
        OWN,
        OWN.replace("bits.txt --unit bits", "nats.csv --unit nats"),
        OWN.replace("--size-bits 400", "--model-file model.bin"),
    ):
        found = result(capsys, command)
        assert found["bound"] == pytest.approx(expected)
        assert (found["size_bits"], found["losses"]) == (400, 2000)
    by_mean = f"bound --risk {losses.mean()} --documents 2000 --size-bits 400 {SMOOTHING}"
    assert losses.mean() < expected < result(capsys, by_mean)["bound"] - 2


def test_a_held_out_model_costs_nothing_and_the_assumption_is_printed(capsys, losses):
    command = OWN.replace("--size-bits 400", "--held-out") + " --delta 0.01"
    expected = bounds.betting_bound(losses, complexity_nats=0, delta=0.01, interval=INTERVAL)
    assert result(capsys, command)["bound"] == pytest.approx(expected)
    assert main(command.split()) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("Betting") and "chosen without these documents" in printed


def test_with_documents_the_losses_are_a_subsample(capsys, losses):
    expected = bounds.two_step_betting_bound(
        losses, complexity_nats=bounds.complexity_nats(400), documents=10**6, interval=INTERVAL
    )
    found = result(capsys, f"{OWN} --documents 1000000")
    assert (found["bound"], found["inequality"]) == (pytest.approx(expected), "two-step betting")


@pytest.mark.parametrize("extra", ["", "--vocab 100", "--unit nats"])
def test_error_rates_have_no_unit_and_need_no_vocabulary(capsys, losses, extra):
    command = f"bound --losses errors.npy --top-k 1 --held-out {extra}"
    found = result(capsys, command)
    exact = bounds.binomial_bound(int(sum(losses > 7)), documents=2000, complexity_nats=0)
    assert (found["bound"], found["inequality"]) == (exact, "exact binomial")
    assert found["random_guess"] == (0.99 if "vocab" in extra else None)
    assert main(command.split()) == 0


def test_a_loss_rounded_past_the_ceiling_is_forgiven(capsys, losses):
    np.savetxt("bits.txt", [*losses, np.nextafter(np.float32(INTERVAL.high), np.float32(99))])
    assert result(capsys, OWN)["losses"] == 2001


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("--unit bits", "", "needs --unit"),
        ("--vocab 50257", "", "needs --vocab"),
        ("50257", "10", "Smooth each token's probability p to (1 - 0.01) * p + 0.01 / 10,"),
        ("bits.txt", "errors.npy", "is 0, outside the range"),
        ("--alpha 0.01", "--top-k 1", "outside the range 0 to 1"),
        ("bits.txt", "nats.csv", "called 'loss_nats', but --unit is bits"),
        ("bits.txt", "absent.txt", "absent.txt"),
        ("--size-bits 400", "--model-file .", "is a folder"),
        ("--size-bits 400", "--model-file empty.bin", "is empty"),
        ("400", "400 --subsample 2000", "give --documents alone"),
        ("400", "400 --encoding nonsense", "encoding"),
        ("--losses bits.txt", "--risk 7", "needs --documents"),
        ("--losses bits.txt --unit bits", "--risk 7 --documents 9 --unit nats", "is in bits"),
    ],
)
def test_a_mistake_about_losses_is_named(capsys, losses, right, wrong, cause):
    assert main(OWN.replace(right, wrong).split()) == 2
    assert cause in capsys.readouterr().err


def test_it_runs_on_a_narrow_console_without_the_slow_libraries(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "nonvacuous", *HEADLINE.split()]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    run = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, check=True)
    assert b"12.12" in run.stdout
    assert not any(name in run.stderr for name in (b"torch", b"sphinx", b"scipy"))
