"""Files that a release wrote open whole. Never make them again: they stand for users' files."""

import json
import shutil
from pathlib import Path

import pytest

from nonvacuous import Certificate, records
from nonvacuous.lab import sampling
from nonvacuous.lab.scoring import score_documents
from tests.lab.conftest import TINY

STORED = Path(__file__).parent / "stored"
RISKS = json.loads((STORED / "risks.json").read_text("utf-8"))
NETWORKS = ["sublora", "subspace_gpt2_next_token", "lora_gpt2_subsampled", "full"]


@pytest.mark.parametrize("name", [*NETWORKS, "network_version_2", "counting_next_token"])
def test_a_certificate_verifies_to_the_same_figure(command, text, name):
    status, out, _ = command("verify", STORED / f"{name}.json", text, "--json")
    assert (status, json.loads(out)["empirical_risk"]) == (0, pytest.approx(RISKS[name], abs=2e-5))


@pytest.mark.parametrize(
    ("file", "recorded"),
    [
        (records.DATA / "certificates" / "thorough.json", records.load("thorough_run")["summary"]),
        (STORED / "thorough_version_1.json", {"bound": 3.5323, "held_out_risk": 3.290008}),
    ],
)
def test_a_shipped_certificate_is_the_recorded_model_of_the_glosses(file, recorded, glosses):
    certificate = Certificate.load(file)
    decoded, corpus = certificate.decode(), glosses
    alpha = decoded.terms.alpha
    assert (certificate.fingerprint, certificate.bound) == (corpus.fingerprint, recorded["bound"])
    model, held_out = decoded.hypothesis.build("cpu"), sampling.split(corpus)[1]
    losses = score_documents(model, corpus, held_out, [alpha]).losses[alpha]
    assert losses.mean() == pytest.approx(recorded["held_out_risk"], abs=2e-5)


def test_the_commands_checkpoint_resumes(command, text, tmp_path):
    shutil.copy(STORED / "command.json.checkpoint", tmp_path)
    status, _, err = command("certify", text, "--out", tmp_path / "command.json", *TINY)
    assert status == 0
    assert "41/60" in err  # the first step that the file lacks
