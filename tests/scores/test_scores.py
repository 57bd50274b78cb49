"""``bound --scores``, ``compare`` and ``bound --one-pass``, on the files that people have."""

import contextlib
import json
import math
import os
import re
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from nonvacuous import bound, bounds, compare
from nonvacuous.bounds.fallback import fallback_bound
from nonvacuous.cli import main
from nonvacuous.scores import items

A = [0] * 130 + [1] * 70 + [1] * 650 + [0] * 150
B = [1] * 130 + [0] * 70 + [1] * 650 + [0] * 150
LOSSES = np.random.default_rng(0).normal(7, 1, 500)
INTERVAL = bounds.loss_interval(0.01, 50257)


def log(name, scores, filters=("none",), metric="acc", order=list, question="{}"):
    """As lm-evaluation-harness writes with --log_samples."""
    with Path(name).open("w", encoding="utf-8") as file:
        for flipped, kind in enumerate(filters):
            for k, score in order(list(enumerate(scores))):
                row = {"doc_id": k, "doc": {"q": "a\u2028b"}, "resps": [["-1.5"]], "filter": kind}
                row |= {"metrics": [metric], "doc_hash": question.format(k)}
                print(
                    json.dumps(row | {metric: abs(score - flipped)}, ensure_ascii=False), file=file
                )


def saved(name, losses, alpha=0.01, vocab=50257):
    """As certify writes with --save-losses."""
    rows = (f"{k},{loss},{alpha},{vocab},9,{loss - 0.1}" for k, loss in enumerate(losses))
    with Path(name).open("w", encoding="utf-8") as file:
        print("id,loss,alpha,vocab_size,tokens,unsmoothed_loss", *rows, sep="\n", file=file)


@pytest.fixture(autouse=True, scope="module")
def files(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("scores")):
        log("a.jsonl", A)
        log("b.jsonl", B, order=reversed)
        log("twice.jsonl", B, ("strict", "flexible"))
        log("short.jsonl", B[:-1])
        log("other.jsonl", B, question="other {}")
        log("ppl.jsonl", LOSSES, metric="word_perplexity")
        saved("base.csv", LOSSES)
        saved("tuned.csv", LOSSES - 1, alpha=0.02)
        saved("llama.csv", LOSSES, vocab=32000)
        np.savetxt("losses.txt", LOSSES)
        np.savetxt("small.txt", LOSSES / 20)
        np.savetxt("named.txt", LOSSES / 20, header="loss")
        Path("pointer").write_text("version https://git-lfs.github.com/spec/v1\n", "utf-8")
        yield


@pytest.fixture
def keys(capsys):
    def keys(command):
        assert main([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return keys


@pytest.fixture
def run(capsys, keys):
    def run(command):
        assert main(command.split()) == 0
        text, found = capsys.readouterr().out, keys(command)
        assert all(phrase in text for phrase in found["assumptions"][1:])
        return found | {"text": text}

    return run


def test_accuracy_gets_the_clopper_pearson_limit_and_its_standard_error(run):
    found = run("bound --scores b.jsonl --column acc --held-out --baseline 0.25")
    p = found["lower_bound"]
    tail = sum(math.comb(1000, k) * p**k * (1 - p) ** (1000 - k) for k in range(780, 1001))
    assert tail == pytest.approx(0.05)
    assert found["standard_error"] == pytest.approx(math.sqrt(0.78 * 0.22 / 999))
    assert (found["column"], found["non_vacuous"]) == ("acc", True)
    assert "accuracy is at least 0.7573" in found["text"]
    assert run("bound --scores b.jsonl --held-out --baseline 0.77")["non_vacuous"] is False


def test_any_iterable_of_numbers_will_do():
    for scores in dict(enumerate(A)).values(), iter(A), tuple(A), np.array(A):
        assert bound(scores=scores, held_out=True).mean == 0.72


def test_a_filter_picks_its_own_rows(run):
    found = run("bound --scores twice.jsonl --held-out --filter flexible")
    assert (found["items"], found["mean"]) == (1000, 0.22)


@pytest.mark.parametrize(
    ("command", "key"),
    [
        ("bound --scores b.jsonl --held-out", "lower_bound"),
        ("bound --scores b.jsonl --held-out --range 0 2", "lower_bound"),
        ("bound --losses losses.txt --unit bits --alpha 0.01 --vocab 50257 --held-out", "bound"),
        ("bound --losses losses.txt --unit bits --alpha 0.01 --vocab 50257 --one-pass", "bound"),
        ("bound --risk 0.2 --documents 1000 --top-k 1 --held-out", "bound"),
        ("compare a.jsonl b.jsonl", "low"),
        ("compare base.csv tuned.csv", "high"),
    ],
)
def test_candidates_share_delta(run, keys, command, key):
    paid = run(f"{command} --candidates 10")[key]
    assert paid == pytest.approx(keys(f"{command} --delta 0.005")[key])
    assert paid != pytest.approx(keys(command)[key])


def test_other_scores_are_bet_on_within_their_range():
    stars = np.random.default_rng(0).integers(3, 6, 300)
    shortfall = bounds.betting_bound((5 - stars) / 4, complexity_nats=0)
    found = bound(scores=stars, range=(1, 5), held_out=True)
    assert (found.lower_bound, found.inequality) == (pytest.approx(5 - 4 * shortfall), "betting")


def test_letting_the_values_choose_the_inequality_is_paid_for():
    marks = np.array([1] * 80 + [0] * 19 + [0.5])
    nats = math.log(3 * 100 / 0.5)
    shortfall = bounds.betting_bound(1 - marks[1:], complexity_nats=nats)
    assert bound(scores=marks, held_out=True).lower_bound == pytest.approx(1 - shortfall)
    assert bound(losses=1 - marks, top_k=1, held_out=True).bound == pytest.approx(shortfall)
    found = compare(np.zeros(100), marks)
    side = {"complexity_nats": nats, "delta": 0.025, "interval": bounds.Interval(-1, 1)}
    assert found.low == pytest.approx(-bounds.betting_bound(-marks[1:], **side))
    assert found.high == pytest.approx(bounds.betting_bound(np.delete(marks, 80), **side))
    assert fallback_bound([0.5], complexity_nats=0) == 1


def test_on_a_subsample_each_inequality_has_half_of_delta():
    half = {"complexity_nats": 0, "documents": 9000, "delta": 0.025}
    for losses, expected in (
        ([0] * 90 + [1] * 10, bounds.two_step_binomial_bound(10, subsample=100, **half)),
        ([0.1] * 100, bounds.two_step_betting_bound([0.1] * 100, **half)),
    ):
        assert bound(losses=losses, top_k=1, documents=9000, held_out=True).bound == expected


def test_the_default_keeps_its_promise_when_partial_credit_is_rare():
    """Every sample of 12 scores, with its exact chance."""
    values = np.array([0, 0.5, 1])
    counts = [(i, j, 12 - i - j) for i in range(13) for j in range(13 - i)]
    floors = np.array(
        [bound(scores=np.repeat(values, row), held_out=True).lower_bound for row in counts]
    )
    orders = np.array([math.comb(12, i) * math.comb(12 - i, j) for i, j, _ in counts])
    failures = [
        (orders * np.power(shares, counts).prod(axis=1))[floors > values @ shares].sum()
        for half in (1 / 1024, 1 / 32, 1 / 4)
        for one in np.arange(1, 96) / 128
        for shares in [(1 - half - one, half, one)]
    ]
    assert 0.04 < max(failures) <= 0.05


def test_a_size_pays_for_a_saved_alpha_except_on_a_subsample():
    given = {"losses": "base.csv", "size_bits": 100}
    assert (bound(**given).candidates, bound(**given, documents=9000).candidates) == (1, 16)


def test_a_comma_is_a_decimal_mark_unless_the_range_allows_thousands():
    Path("marks.csv").write_text('score\n"1,250"\n"2,750"\n', "utf-8")
    assert bound(scores="marks.csv", range=(0, 10), held_out=True).mean == 2
    with pytest.raises(ValueError, match="line 2 may mark decimals or thousands"):
        bound(scores="marks.csv", range=(0, 5000), held_out=True)


def test_a_baseline_replaces_guessing_in_the_unit_of_the_losses():
    given = {"losses": LOSSES * math.log(2), "unit": "nats", "alpha": 0.01, "vocab": 50257}
    verdicts = [bound(**given, held_out=True, baseline=nats).non_vacuous for nats in (5, 5.5)]
    assert verdicts == [False, True]


@pytest.mark.parametrize("shift", np.arange(10) / 7000)
def test_every_printed_bound_is_rounded_to_the_side_that_keeps_it_true(shift):
    def printed(result, pattern):
        return map(float, re.search(pattern, repr(result), re.DOTALL).groups())

    given = {"alpha": 0.01, "vocab": 50257, "held_out": True}
    found = bound(losses=LOSSES[:50] + shift, unit="nats", **given)
    table = r"loss +(\S+)\n\+ gap +(\S+)\n= bound +(\S+)"
    words = r".*Non-vacuous: (\S+) beats guessing by (\S+)\.\n.*the bound is (\S+)\.\n"
    risk, gap, ceiling, shorter, lead, nats = printed(found, table + words)
    assert risk + gap == pytest.approx(ceiling)
    assert 0 <= ceiling - found.bound < 0.001
    assert 0 <= nats - found.bound_nats < 0.001
    assert 0 <= shorter - found.bound < 0.01
    assert 0 <= found.baseline - found.bound - lead < 0.01
    found = bound(scores=LOSSES[:50] + shift, range=(0, 20), held_out=True)
    assert 0 <= found.lower_bound - next(printed(found, r"score is at least (\S+)\.\n")) < 0.0001
    found = compare(LOSSES[:50], LOSSES[50:100] + shift, range=(0, 20))
    low, high = printed(found, r"between (\S+) and (\S+)\.\n")
    assert 0 <= found.low - low < 0.0001
    assert 0 <= high - found.high < 0.0001


def test_one_pass_says_that_it_is_not_about_the_last_checkpoint(run):
    found = run("bound --losses losses.txt --unit bits --alpha 0.01 --vocab 50257 --one-pass")
    assert found["bound"] == bounds.one_pass_bound(LOSSES, interval=INTERVAL)
    assert "not the last" in found["text"]


def test_our_saved_losses_need_no_options_and_pay_for_their_alpha(run):
    expected = bounds.betting_bound(LOSSES, complexity_nats=math.log(16), interval=INTERVAL)
    assert run("bound --losses base.csv --held-out")["bound"] == pytest.approx(expected)
    found = run("compare base.csv tuned.csv")
    assert found["low"] < -1 < found["high"] < 0
    assert found["verdict"] == "B is better than A: its loss is lower."


def test_the_count_of_alphas_is_the_labs():
    assert len(pytest.importorskip("nonvacuous.lab.v1.tables").ALPHAS) == items.SAVED_ALPHAS


def test_items_are_paired_by_id_in_any_order(run):
    found = run("compare a.jsonl b.jsonl --column acc --id doc_id")
    assert (found["low"], found["high"]) == bounds.paired_binomial_interval(130, 70, items=1000)
    assert found["standard_error"] == pytest.approx(math.sqrt((0.2 - 0.06**2) / 999))
    assert found["verdict"] == "B is better than A: its score is higher."
    back = run("compare b.jsonl a.jsonl")
    assert (-back["high"], -back["low"]) == pytest.approx((found["low"], found["high"]))
    assert compare(dict(enumerate(A)), dict(enumerate(B))).low == compare(A, B).low == found["low"]


@pytest.mark.parametrize("scale", [1, 0.5], ids=["exact", "betting"])
def test_the_forecast_of_items_is_about_what_decides(scale):
    a, b = (scale * np.array(scores[::10]) for scores in (A, B))
    found = compare(a, b)
    assert found.higher is None
    copies = found.items_needed / len(a)
    for times, higher in (math.ceil(1.2 * copies), "B"), (math.floor(0.8 * copies), None):
        assert compare(np.tile(a, times), np.tile(b, times)).higher == higher


def test_a_model_is_not_better_than_itself():
    found = compare(A, A)
    assert (found.higher, found.items_needed) == (None, None)
    assert -0.01 < found.low < 0 < found.high < 0.01


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("bound --losses a.jsonl --top-k 1 --held-out", "no column is called 'loss'"),
        ("bound --losses a.jsonl --column acc --top-k 1 --held-out", "give --scores"),
        ("bound --losses ppl.jsonl --column word_perplexity --range 0 99 --held-out", "ceiling"),
        ("bound --losses base.csv --column unsmoothed_loss --held-out", "ceiling"),
        ("bound --losses base.csv --alpha 0.5 --held-out", "saved with --alpha 0.01"),
        ("bound --losses base.csv --one-pass --documents 9000", "--documents does not go"),
        ("bound --losses base.csv --model-file pointer", "git lfs pull"),
        ("bound --scores base.csv --column loss --held-out", "give --losses"),
        ("bound --scores losses.txt --held-out", "line 1 is 7.12573, outside the range 0 to 1"),
        ("bound --scores twice.jsonl --held-out", "'strict', 'flexible'. Name one with --filter"),
        ("bound --scores a.jsonl --held-out --candidates 0", "candidates"),
        ("bound --scores a.jsonl --held-out --range 1 0", "--range must"),
        ("bound --scores a.jsonl --held-out --baseline 25", "baseline"),
        ("compare a.jsonl short.jsonl", "short.jsonl lacks 1 of the items"),
        ("compare short.jsonl a.jsonl", "short.jsonl lacks 1 of the items"),
        ("compare a.jsonl other.jsonl", "different questions"),
        ("compare a.jsonl base.csv", "A holds 'acc' and B holds 'loss'"),
        ("compare base.csv losses.txt", "has no ids"),
        ("compare named.txt small.txt", "losses need their range"),
        ("compare small.txt named.txt", "losses need their range"),
        ("compare base.csv llama.csv", "different vocabularies"),
        ("compare a.jsonl b.jsonl --delta 1", "delta"),
    ],
)
def test_a_mistake_is_named(capsys, command, cause):
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes")
def test_a_pipe_is_read_whole(keys):
    os.mkfifo(pipe := Path("pipe"))
    text = "".join(f"{score:<19}\n" for score in A * 5)  # more than a pipe holds at once
    threading.Thread(target=pipe.write_text, args=(text, "utf-8"), daemon=True).start()
    found = keys("bound --scores pipe --held-out")
    assert (found["items"], found["mean"]) == (5000, 0.72)
