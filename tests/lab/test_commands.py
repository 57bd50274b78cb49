import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from nonvacuous.lab import inputs
from tests.lab.conftest import TINY, torchrun_arguments

STORED = Path(__file__).parent / "stored"


def test_certify_then_verify(command, text, tmp_path):
    file = tmp_path / "out.json"
    status, out, err = command("certify", text, "--out", file, "--json", *TINY)
    result = json.loads(out)
    assert (status, result["documents"]) == (0, 3000)
    assert result["empirical_risk"] < result["bound"] < result["paper_bound"]
    assert result["held_out_risk"] == pytest.approx(result["empirical_risk"], abs=0.2)
    assert "training" in err
    assert list(tmp_path.iterdir()) == [file]
    status, out, _ = command("verify", file, text)
    assert status == 0
    assert f"{result['size_bits']:,} bits" in out
    assert "delta = 0.05" in out
    assert f"{result['bound']:.4f}" in out


def test_the_gpt2_tokenizer(command, tmp_path):
    text = tmp_path / "known.txt"
    text.write_text("".join(f"{n % 50} and {n % 7}\n" for n in range(1000)), "utf-8")
    tokenizers = pytest.importorskip("tokenizers")
    words = {str(n): n for n in range(50_255)} | {"and": 50_255, "<|endoftext|>": 50_256}
    stand_in = tokenizers.Tokenizer(tokenizers.models.WordLevel(words, unk_token="0"))
    stand_in.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    stand_in.save(str(tmp_path / "tokenizer.json"))
    folder, file = f"--tokenizer-folder={tmp_path}", tmp_path / "out"
    out = command("certify", text, "--out", file, "--tokenizer=gpt2", folder, "--json", *TINY)[1]
    assert json.loads(out)["vocab_size"] == 50_257
    assert json.loads(out)["bound"] < 15.6
    assert str(tmp_path) not in file.read_text("utf-8")
    assert command("verify", file, text, folder)[0] == 0


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        (lambda f: {"bound": f["bound"] - 0.0003}, 1, "Refused: the claim is lower"),
        (lambda f: {"model": f["model"][:40] + f["model"][40:].swapcase()}, 2, "checksum"),
        (lambda f: {"model": "!"}, 2, "not a valid certificate"),
        (lambda f: {"bound": float("nan")}, 2, "finite"),
        (lambda f: {"bound": 10**400}, 2, "finite"),
        (lambda f: {"bound": "9"}, 2, '"bound"'),
        (lambda f: {"delta": 1e-9}, 2, "delta"),
        (lambda f: {"version": 2}, 2, "version 2"),
        (lambda f: {"paper_bound": 0.1}, 2, "unknown field"),
        (lambda f: {"corpus_reading": {"split": 3}}, 2, "split"),
        (lambda f: {"corpus_reading": {"colour": "red"}}, 2, "unknown field"),
        (lambda f: {"corpus_fingerprint": "0" * 64}, 2, "not the certificate's corpus"),
    ],
)
def test_a_changed_certificate_is_refused(command, text, tmp_path, change, status, cause):
    fields = json.loads((STORED / "sublora.json").read_text("utf-8"))
    (tmp_path / "file").write_text(json.dumps(fields | change(fields)), "utf-8")
    result, out, err = command("verify", tmp_path / "file", text)
    assert result == status
    assert cause in out + err
    assert "Verified" not in out
    assert status == 1 or err.count("\n") == 1


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00\x81", b'{"format": "nonv', b"[]", b"[" * 10**5], ids=range(5)
)
def test_a_file_that_is_no_certificate_gets_one_line(command, tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    status, _, err = command("verify", tmp_path / "file")
    assert (status, err.count("\n")) == (2, 1)
    assert "certificate" in err


def test_an_overlong_file_is_refused_with_the_limit(command, monkeypatch):
    monkeypatch.setattr("nonvacuous.lab.certificate.MAX_FILE_BYTES", 100)
    status, _, err = command("verify", STORED / "sublora.json")
    assert status == 2
    assert "longer than a certificate may be: 100 bytes" in err


def test_another_corpus_is_refused(command, text, tmp_path):
    (tmp_path / "other.txt").write_bytes(text.read_bytes().replace(b"49 and", b"49 or", 1))
    status, _, err = command("verify", STORED / "sublora.json", tmp_path / "other.txt")
    assert status == 2
    assert "not the certificate's corpus" in err


def test_verify_says_when_the_corpus_was_left_out(command, glosses, monkeypatch):
    monkeypatch.setattr(inputs, "read_corpus", lambda path, *_: {None: glosses}[path])
    status, _, err = command("verify", STORED / "sublora.json")
    assert status == 2
    assert "no corpus was named" in err


def test_certify_replaces_a_certificate_and_no_other_file(command, text, tmp_path):
    out = tmp_path / "mine.txt"
    out.write_bytes(b"my only copy\n")
    status, _, err = command("certify", "--out", out, *TINY)  # the corpus, given as --out
    assert (status, out.read_bytes()) == (2, b"my only copy\n")
    assert "not a certificate" in err
    old = (STORED / "sublora.json").read_bytes()
    out.write_bytes(old)
    assert command("certify", text, "--out", out, *TINY, "--steps=1", "--subsample=9")[0] == 0
    assert out.read_bytes() != old


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--levels=4", "odd"),
        ("--steps=0", "steps"),
        ("--seed=-1", "seed must lie between 0 and 4,294,967,295"),
        ("--width=99999", "width"),
        ("--overlap=8", "overlap"),
        ("--targets=nose", "targets"),
        ("--learning-rate=nan", "learning_rate"),
        ("--subsample=99999999999", "subsample"),
        ("--device=abacus", "device"),
        ("--out={folder}/missing/file", "folder"),
        ("--out={folder}", "ordinary file"),
        ("--out={text}", "change the corpus"),
        ("--save-losses={text}", "change the corpus"),
        ("--save-losses={folder}", "ordinary file"),
        ("--save-losses={folder}/out", "a file of their own"),
    ],
)
def test_a_bad_option_gets_one_line_before_training(command, text, tmp_path, option, cause):
    option = option.format(folder=tmp_path, text=text)
    status, _, err = command("certify", text, "--out", tmp_path / "out", *TINY, option)
    assert (status, err.count("\n")) == (2, 1)
    assert cause in err
    assert not list(tmp_path.iterdir())


def test_without_torch_the_commands_say_what_to_install(command, tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "find_spec", lambda name: None)
    for arguments in ("certify", "--out", tmp_path / "out"), ("verify", STORED / "sublora.json"):
        status, _, err = command(*arguments)
        assert status == 2
        assert "make lab, or pip install '.[lab]'" in err


def test_two_processes_agree_with_one(command, text, tmp_path):
    # Adding two halves of a batch rounds the same way in one process as across two.
    certify = ["certify", str(text), "--json", *TINY, "--micro-batch=8", "--out"]
    file = str(tmp_path / "two")
    arguments = torchrun_arguments([*certify, file], ["verify", file, text, "--json"])
    finished = subprocess.run(
        [sys.executable, "-m", "torch.distributed.run", *arguments],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=240,
        check=False,
    )
    assert finished.returncode == 0, finished.stderr
    two, verdict = map(json.loads, finished.stdout.splitlines())
    one = json.loads(command(*certify, tmp_path / "one")[1])
    assert (tmp_path / "two").read_bytes() == (tmp_path / "one").read_bytes()
    assert verdict["holds"]
    for figures in two, verdict:
        assert figures["empirical_risk"] == pytest.approx(one["empirical_risk"])
