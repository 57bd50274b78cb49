"""A source whose true risk can be computed, and one small run on it that many tests share."""

import gc
import multiprocessing
import random
import secrets
import socket
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch", reason="install the lab extra")
pytest.importorskip("constriction", reason="install the lab extra")

import torch

from nonvacuous.cli import main
from nonvacuous.corpus import Corpus, read_corpus
from nonvacuous.lab.certify import certify
from nonvacuous.lab.fit.network import train
from nonvacuous.lab.fit.recipe import Job
from nonvacuous.lab.proof import prove
from nonvacuous.lab.settings import Settings

TINY = ["--width=8", "--heads=2", "--context=8", "-r4", "-d80", "--steps=60", "--batch=16"]


def in_version_1(corpus, settings):
    """A network's certificate as version 1 holds it, which ``verify`` must go on judging."""
    fitted = train(corpus, settings, Job())
    return prove(replace(fitted, payload=replace(fitted.payload, version=1)), corpus)


def model_of(result):
    return result.decoded.hypothesis.build("cpu")


def torchrun_arguments(*commands):
    """To run each command in two processes. They are forked, which spares each the imports."""
    if sys.platform != "linux":
        pytest.skip("names Linux's loopback interface")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = "--master-addr=127.0.0.1", f"--master-port={probe.getsockname()[1]}"
    script = "--start-method=fork", "--run-path", Path(__file__).with_name("two_processes.py")
    words = [word for command in commands for word in (*command, ";")]
    return [str(word) for word in ("--nproc-per-node=2", *address, *script, "--", *words)]


@pytest.fixture
def forked(tmp_path_factory):
    """Like ``command``, for a function that runs in a copy of this process, with its imports."""
    if sys.platform != "linux":
        pytest.skip("only Linux forks safely")
    files = [tmp_path_factory.mktemp(name) / name for name in ("out", "err")]

    def child(work):
        sys.stdout, sys.stderr = (file.open("a", 1, "utf-8") for file in files)
        sys.exit(work())

    def call(work):
        process = multiprocessing.get_context("fork").Process(target=child, args=[work])
        process.start()
        process.join(240)
        process.terminate()
        return process.exitcode, *(file.read_text("utf-8") for file in files)

    return call


class Chain:
    """Documents of five letters out of three, each usually the next one round a circle."""

    letters, length = 3, 5

    def sample(self, documents, seed):
        rng = np.random.default_rng(seed)
        moves = rng.choice(3, size=(documents, self.length), p=[0.1, 0.8, 0.1])
        return moves.cumsum(axis=1) % self.letters

    def corpus(self, documents, seed):
        return Corpus.from_documents(self.sample(documents, seed), self.letters + 1)

    def everything(self):
        """Every possible document, and its probability."""
        moves = np.indices([3] * self.length).reshape(self.length, -1).T
        corpus = Corpus.from_documents(moves.cumsum(axis=1) % self.letters, self.letters + 1)
        return corpus, np.array([0.1, 0.8, 0.1])[moves].prod(axis=1)


@pytest.fixture(scope="session")
def chain():
    return Chain()


@pytest.fixture(scope="session")
def corpus(chain):
    return chain.corpus(4000, seed=0)


@pytest.fixture(scope="session")
def tiny():
    return Settings(heads=2, width=8, context=8, rank=4, dimension=60, steps=120, batch=16)


@pytest.fixture(scope="session")
def run_with(corpus, tiny):
    return cache(lambda method: certify(corpus, tiny, method=method))


@pytest.fixture(scope="session")
def run(run_with):
    return run_with("sublora")


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """These models are too small to gain from more, and parallel workers would fight for cores."""
    torch.set_num_threads(1)


@pytest.fixture(scope="session", autouse=True)
def libraries_stay():
    """Or each full collection of garbage would look through all of torch and transformers."""
    gc.freeze()


@pytest.fixture
def two_threads():
    """For tests of how work is shared."""
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(1)


@pytest.fixture
def repeatable_samples(monkeypatch):
    """Seed the subsamples that the lab would draw unforeseeably, so that luck fails no test."""
    monkeypatch.setattr(secrets, "randbits", random.Random(0).getrandbits)


@pytest.fixture
def command(capsys):
    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call


@pytest.fixture(scope="session")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "numbers.txt"
    path.write_text("".join(f"{n} and {n * n}\n" for n in range(3000)), "utf-8", newline="\n")
    return path


@pytest.fixture(scope="session")
def short_text(text):
    path = text.with_name("few numbers.txt")
    path.write_bytes(b"".join(text.read_bytes().splitlines(keepends=True)[:300]))
    return path


@pytest.fixture(scope="session")
def glosses():
    return read_corpus()
