"""Files that a release wrote open whole. Never make them again: they stand for users' files."""

import json
import shutil
from pathlib import Path

import pytest

from nonvacuous import certify

STORED = Path(__file__).parent / "stored"
FIGURES = json.loads((STORED / "figures.json").read_text("utf-8"))


@pytest.mark.parametrize("name", FIGURES)
def test_a_certificate_keeps_its_figures(name, command, many_sentences, monkeypatch):
    moved = ["--base", STORED / name] if name == "gpt2" else []
    if not moved:
        monkeypatch.chdir(STORED)  # where each certificate looks for its base
    status, out, err = command("verify", STORED / f"{name}.json", many_sentences, *moved, "--json")
    assert status == 0, err
    verdict = json.loads(out)
    assert {key: verdict[key] for key in FIGURES[name]} == pytest.approx(FIGURES[name], abs=1e-5)


def test_an_adapters_checkpoint_resumes_at_its_tenth_step(many_sentences, tmp_path):
    shutil.copy(STORED / "adapter.json.checkpoint", tmp_path)
    reached, options = [], {"held_out": True, "steps": 12, "batch": 16, "dimension": 20}
    run = certify(
        many_sentences,
        base=STORED / "gpt2",
        out=tmp_path / "adapter.json",
        progress=lambda stage, done, total: reached.append((stage, done)),
        **options,
    )
    assert [done for stage, done in reached if stage == "training"] == [10, 11, 12]
    assert run.certificate.better_than_base
