"""Status 1 means that a claim fails, and nothing else does."""

import bz2
import errno
import json
import os
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import psutil
import pytest

from nonvacuous.cli import main
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.format.network import scoring_bytes
from nonvacuous.lab.format.windows import Batching
from nonvacuous.lab.network import codec
from nonvacuous.lab.runtime import memory
from nonvacuous.lab.settings import Settings
from nonvacuous.lab.v1.description import Description
from nonvacuous.lab.v1.model import Model
from nonvacuous.lab.v1.range_code import CodedVector
from tests.lab.conftest import TINY

STORED = Path(__file__).parent / "stored"
LIMITED = """
import resource, sys, psutil
from nonvacuous.cli import main
{first}
limit = psutil.Process().memory_info().vms + {room_bytes}
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
status = main(sys.argv[1:])
{last}
sys.exit(status)
"""
LOAD_TORCH = "import nonvacuous.lab.proof, nonvacuous.lab.v1.model, tqdm"
NO_ESTIMATE = f"{LOAD_TORCH}; nonvacuous.lab.runtime.memory.require = lambda *needed: None"
WITHOUT_TORCH = "assert 'torch' not in sys.modules"


def limited(room_bytes, *arguments, first="", last=""):
    """The status and the errors of a command whose memory the system really limits."""
    if sys.platform != "linux":
        pytest.skip("other systems do not enforce RLIMIT_AS")
    program = LIMITED.format(first=first, room_bytes=room_bytes, last=last)
    finished = subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)],
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=240,
        check=False,
    )
    return finished.returncode, finished.stderr


def naming_a_large_model(path, **options):
    """A few hundred bytes, about the corpus ``text``."""
    blueprint = Settings(**options).blueprint(257, (32, 256))
    w, log_scales = np.zeros(blueprint.trained, np.int32), (0,) * len(blueprint.block_sizes())
    model = codec.encode(Description(blueprint, w, log_scales, 0.5, "two-step betting"))
    replace(Certificate.load(STORED / "sublora.json"), model=model, bound=10).save(path)
    return blueprint


def test_a_model_that_cannot_fit_is_refused_before_torch_is_loaded(text, tmp_path):
    naming_a_large_model(tmp_path / "file", layers=16, heads=1, width=2048, dimension=1)
    status, err = limited(3 * 10**9, "verify", tmp_path / "file", text, last=WITHOUT_TORCH)
    assert (status, err.count("\n")) == (2, 1)
    assert "MB for the model" in err


def test_too_little_room_for_torch(text):
    status, err = limited(500 * 10**6, "verify", STORED / "sublora.json", text, last=WITHOUT_TORCH)
    assert (status, err.count("\n")) == (2, 1)
    assert "to load torch" in err


@pytest.fixture
def runs_out(forked, text, monkeypatch):
    """Checks what ``verify`` says if it trusts a model to fit, and has far too little room."""
    monkeypatch.setattr(memory, "require", lambda *needed: None)

    def verify(file, room_bytes):
        limit = psutil.Process().memory_info().vms + room_bytes
        psutil.Process().rlimit(psutil.RLIMIT_AS, (limit, limit))
        return main(["verify", str(file), str(text)])

    def check(file, room_bytes):
        status, _, err = forked(lambda: verify(file, room_bytes))
        assert (status, err) == (2, "nonvacuous verify: this needs more memory than is free\n")

    return check


def test_torch_running_out_in_spite_of_the_estimate(runs_out, tmp_path, monkeypatch):
    naming_a_large_model(tmp_path / "file", heads=1, width=512, dimension=1)
    monkeypatch.setattr(Model, "batching", Batching(16, 4, 2**20))
    runs_out(tmp_path / "file", 300 * 10**6)


def test_the_coder_running_out_in_spite_of_the_estimate(runs_out, tmp_path, monkeypatch):
    # A vector of zeros takes almost no bits, however long it is.
    monkeypatch.setattr(CodedVector, "encode", lambda w, levels: zeros)
    options = {"method": "full", "levels": 3, "layers": 8, "heads": 1, "width": 1024}
    trained = Settings(**options).blueprint(257, (32, 256)).trained
    zeros = CodedVector(trained, [0, int(trained**0.5), 0], bytes(4))
    naming_a_large_model(tmp_path / "file", **options)
    runs_out(tmp_path / "file", 200 * 10**6)


def test_a_short_file_takes_little_memory_to_load():
    tracemalloc.start()
    Certificate.load(STORED / "sublora.json")
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 10**6


def test_the_estimate_is_enough(text, tmp_path):
    blueprint = naming_a_large_model(tmp_path / "file", heads=1, width=512, dimension=1)
    verify = "verify", tmp_path / "file", text, "--subsample=20"
    status, err = limited(scoring_bytes(blueprint), *verify, first=NO_ESTIMATE)
    assert status == 0, err


def test_certify_refuses_before_training_what_it_could_not_score(
    command, text, tmp_path, monkeypatch
):
    monkeypatch.setattr("nonvacuous.lab.runtime.memory.free_bytes", lambda: 10**6)
    status, _, err = command("certify", text, "--out", tmp_path / "out", *TINY)
    assert (status, err.count("\n")) == (2, 1)
    assert "1 MB are free" in err


def test_a_fault_of_our_own_is_not_a_false_claim(command, text, monkeypatch):
    monkeypatch.setattr("nonvacuous.lab.v1.model.build_model", Mock(side_effect=KeyError("w")))
    status, out, err = command("verify", STORED / "sublora.json", text)
    assert (status, out) == (2, "")
    assert "KeyError" in err


@pytest.mark.usefixtures("repeatable_samples")
def test_an_unlucky_sample_leaves_a_true_claim_undecided(command, text, tmp_path):
    file = STORED / "lora_gpt2_subsampled.json"
    status, out, _ = command("verify", file, text, "--subsample=5")
    assert status == 2
    assert "Undecided" in out
    replace(Certificate.load(file), bound=1.0).save(tmp_path / "boast")
    status, out, _ = command("verify", tmp_path / "boast", text, "--subsample=500")
    assert status == 1
    assert "Refused: this sample shows" in out


def test_a_repeated_key_is_refused(command, text, tmp_path):
    content = (STORED / "sublora.json").read_text("utf-8")
    (tmp_path / "file").write_text(content.replace("{", '{"b\\u006fund": 0.1,', 1), "utf-8")
    status, _, err = command("verify", tmp_path / "file", text)
    assert status == 2
    assert "holds 'bound' twice" in err


def test_the_limit_on_unpacking_can_be_raised(command, text, tmp_path):
    (tmp_path / "numbers.txt.bz2").write_bytes(bz2.compress(text.read_bytes()))
    verify = "verify", STORED / "sublora.json", tmp_path / "numbers.txt.bz2"
    status, _, err = command(*verify, "--max-unpacked=0.00001")
    assert (status, err.count("\n")) == (2, 1)
    assert "--max-unpacked" in err
    assert json.loads(command(*verify, "--max-unpacked=1", "--json")[1])["holds"]


def test_a_full_disk_names_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(OSError, match=r"No space left.*mine\.json"):
        Certificate.load(STORED / "sublora.json").save(tmp_path / "mine.json")
    assert not list(tmp_path.iterdir())


def test_a_number_too_large_for_a_float_gets_one_line(command):
    figures = "--risk=1", "--size-bits=10", "--alpha=0.1", "--vocab=10"
    status, _, err = command("bound", *figures, f"--documents={10**400}")
    assert (status, err.count("\n")) == (2, 1)
