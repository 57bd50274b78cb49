"""``nonvacuous sample`` draws from the very distribution that a certificate is about."""

import json
from pathlib import Path

import numpy as np
import pytest

from nonvacuous import records
from nonvacuous.corpus import Corpus
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.writing import Writer

STORED = Path(__file__).parent / "stored"
THOROUGH = records.DATA / "certificates" / "thorough.json"


@pytest.fixture(scope="module")
def writer():
    decoded = Certificate.load(THOROUGH).decode()
    return Writer(decoded.hypothesis.build("cpu"), 256, decoded.terms.alpha)


def test_writing_a_long_document_has_the_probability_that_scoring_gives_it(writer):
    text = list(b"a document that needs several windows, and has a rare \x07 in it")
    chances = [writer.chances_after(text[:i])[token] for i, token in enumerate([*text, 256])]
    corpus = Corpus.from_documents([np.array(text)], 257)
    scores = score_documents(writer.model, corpus, [0], [writer.alpha])
    assert len(text) > 2 * writer.model.batching.context
    assert -np.log2(chances).mean() == pytest.approx(scores.losses[writer.alpha][0], abs=1e-5)


def test_tokens_are_drawn_as_often_as_they_should_be(writer):
    rng, prompt = np.random.default_rng(0), list(b"of t")
    drawn = [writer.write(rng, 1, prompt)[0][-1] for _ in range(400)]
    assert drawn.count(ord("h")) / 400 == pytest.approx(writer.chances_after(prompt)[104], abs=0.06)


def test_a_seed_names_the_text_and_control_codes_are_spelled_out(command):
    options = "sample", THOROUGH, "--prompt=é\x1b[2J", "--max-tokens=20", "--count=2"
    first, again, other = (command(*options, f"--seed={seed}")[1] for seed in (1, 1, 2))
    assert first == again != other
    assert [line[:8] for line in first.splitlines()] == ["é\\x1b[2J"] * 2


@pytest.mark.parametrize("name", ["full", "sublora", "lora_gpt2_subsampled"])
def test_a_version_1_certificate_writes(name, command):
    status, printed, error = command("sample", STORED / f"{name}.json", "--max-tokens=9", "--json")
    assert status == 0, error
    assert all(s["ended"] == (s["tokens"] < 9) for s in json.loads(printed)["samples"])


@pytest.mark.parametrize("option", ["--count=0", "--seed=-1", "--max-tokens=0", "--base=x"])
def test_a_bad_option_is_named(option, command):
    status, _, error = command("sample", THOROUGH, option)
    assert status == 2 and option.partition("=")[0] in error


def test_a_counting_model_writes(command):
    printed = command("sample", STORED / "counting.json", "--unsmoothed", "--prompt=12 a")[1]
    assert [line[:6] for line in printed.splitlines()] == ["12 and"] * 5
