"""Version 1 is frozen, and the two versions form one prefix code."""

import base64
import json
from dataclasses import replace
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from nonvacuous.bounds.betting import BETS
from nonvacuous.bounds.two_step_betting import STAKES
from nonvacuous.compression.codes import is_prefix_code
from nonvacuous.lab import kinds
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.fit.recipe import Fitted
from nonvacuous.lab.format import envelope
from nonvacuous.lab.format.windows import Batching
from nonvacuous.lab.network import codec
from nonvacuous.lab.proof import prove
from nonvacuous.lab.summary import summarize
from nonvacuous.lab.v1 import tables
from nonvacuous.lab.verify import verify

STORED = Path(__file__).parent / "stored"


def test_the_tables_of_the_format_never_change():
    fields = tables.INEQUALITY, tables.ALPHA, tables.STYLE, tables.METHOD
    assert [(field.digits, " ".join(map(str, field.options))) for field in fields] == [
        (2, "betting two-step kl azuma"),
        (4, "0.0001 0.001 0.005 0.01 0.02 0.03 0.04 0.05 0.07 0.1 0.15 0.25 0.35 0.5 0.7 0.9"),
        (1, "lookback gpt2"),
        (2, "sublora lora subspace full"),
    ]
    assert " ".join(tables.TARGETS) == "embedding query key value output up down head head_bias"
    assert (tables.DELTA, tables.HELD_OUT_EVERY) == (0.05, 50)
    assert [bet / (1 - bet) for bet in BETS] == pytest.approx(2 ** (np.arange(-32, 32) / 2))
    assert [bet / (1 - bet) for bet in STAKES] == pytest.approx(2.0 ** np.arange(-7, 9))
    assert envelope.seal(envelope.Payload(2, b"!"), "two-step betting", 0.9) == b"\x60\xda\xf0!"


@pytest.mark.parametrize(
    "name", ["sublora", "subspace_gpt2_next_token", "lora_gpt2_subsampled", "full"]
)
def test_a_stored_model_is_written_again_bit_for_bit(name):
    data = base64.b64decode(json.loads((STORED / f"{name}.json").read_text("utf-8"))["model"])
    assert codec.encode(codec.decode(data)) == data


def test_both_versions_form_one_prefix_code():
    terms = [*product([1], [0], tables.INEQUALITIES)]
    terms += product([2], range(3), envelope.INEQUALITY_NUMBERS)
    words, versions = [], set()
    for (version, kind, inequality), alpha, size in product(
        terms, tables.ALPHAS[::5], (0, 1, 2, 20)
    ):
        data = envelope.seal(envelope.Payload(kind, bytes(size), "", version), inequality, alpha)
        read = envelope.read_terms(data)
        assert read == envelope.Terms(version, kind, inequality, alpha)
        with pytest.raises(ValueError, match="length"):
            envelope.read_terms(data + b"\0")
        words.append("".join(f"{byte:08b}" for byte in data))
        versions.add(read.version)
    assert versions == {1, 2}
    assert is_prefix_code(words)


class NextLetter(kinds.Hypothesis):
    """A whole kind of model: one byte says how likely the next letter round the circle is."""

    vocab_size, batching = 4, Batching(context=10**9, overlap=0, fixed_shapes=False)
    always_float64 = True

    def __init__(self, reader, given):
        self.share = reader.rest()[0] / 256

    def predict(self, batch):
        hit = (batch.targets == (batch.inputs + 1) % 3)[batch.scored]
        return np.where(hit, self.share, (1 - self.share) / 3), None

    def memory_bytes(self):
        return 0

    def build(self, device, float64=False):
        return self

    def describe(self):
        return "the next letter"


@pytest.mark.parametrize("subsample", [None, 300])
@pytest.mark.usefixtures("repeatable_samples")
def test_a_new_kind_only_registers_itself(corpus, monkeypatch, tmp_path, subsample):
    payload, given = envelope.Payload(9, bytes([160])), {"circle": "three letters"}
    with pytest.raises(ValueError, match="kind 9, which this release does not know"):
        prove(Fitted(payload), corpus)
    module = SimpleNamespace(GIVEN=("circle",), decode=NextLetter)
    monkeypatch.setitem(kinds.MODULES, 9, "next_letter")
    monkeypatch.setattr(kinds, "import_module", {"next_letter": module}.get)
    proof = prove(Fitted(payload, given=given, subsample=subsample), corpus)
    proof.certificate.save(tmp_path / "file")
    assert verify(Certificate.load(tmp_path / "file"), corpus).holds
    summary = summarize(proof)
    assert (summary["version"], summary["documents"], summary["top_k"]) == (2, 4000, {})
    assert summary["empirical_risk"] < summary["bound"] < 2
    with pytest.raises(ValueError, match="must be given"):
        verify(replace(proof.certificate, given=given | {"hint": "unpaid"}), corpus)
