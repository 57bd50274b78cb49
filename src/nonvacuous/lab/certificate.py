"""The certificate: a claim, the coded model that it is about, and the corpus's fingerprint."""

import base64
import hashlib
import json
import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

from nonvacuous.corpus import ReadOptions
from nonvacuous.lab import kinds
from nonvacuous.lab.format import envelope
from nonvacuous.lab.runtime.files import write_atomically
from nonvacuous.lab.v1.tables import DELTA

FORMAT, VERSIONS = "nonvacuous certificate", (1, 2)
MARGIN_BITS = 0.0001
"""The least that a claim allows for another machine's rounding. A model may need more."""
GROSS_BITS = 0.01
"""A larger difference from float64 is refused: such a model is another model on every machine."""
MARGIN_FACTOR = 5
"""Two machines may round in opposite directions, which takes twice the difference. The verifier
asks for it once more, and the rest is room for the luck of the two samples."""
RESCORED_ONE_IN, RESCORED_DOCUMENTS = 50, (32, 2000)
"""The check of rounding draws one document for this many that were scored, within these limits."""
CLAIM_KEYS = {"document": "bound", "next-token": "next_token_bound"}
MAX_FILE_BYTES = 2**28


def round_up(bound: float, margin_bits: float = MARGIN_BITS) -> float:
    """Four decimals, at least ``margin_bits`` above ``bound``."""
    return (math.ceil(bound * 10_000) + math.ceil(round(margin_bits * 10_000, 6))) / 10_000


def margin_bits(rounding_bits: float | None) -> float:
    """What the maker adds to the bound of a model whose losses are this far from float64's."""
    steps = math.ceil(MARGIN_FACTOR * (rounding_bits or 0) / MARGIN_BITS)
    return round(max(1, steps) * MARGIN_BITS, 4)


def allowance_bits(rounding_bits: float | None) -> float:
    """What the verifier requires of a claim, above the bound that it recomputed.

    A difference below a claim's last decimal needs nothing.
    """
    return rounding_bits if rounding_bits and rounding_bits > MARGIN_BITS else 0.0


@dataclass(frozen=True)
class Certificate:
    """The decoder reads ``model`` and ``given``. Verifying checks the rest against the corpus."""

    claim: str
    """``document`` or ``next-token``: which risk is bounded."""
    bound: float
    """In bits a token."""
    model: bytes
    fingerprint: str
    reading: ReadOptions
    """How the corpus was read: a convenience for whoever verifies."""
    given: Mapping[str, str] = field(default_factory=dict)
    """What the model's kind takes as settled before the corpus, and does not pay for."""
    better_than_base: bool = False
    """A second claim: the expected loss is below that of the model which it was tuned from."""
    gain_over_base: float | None = None
    """A third: mixing the model with that base lowers the base's expected loss by this much."""
    beta: float | None = None
    """The base's weight in that mixture."""

    @property
    def compares(self) -> bool:
        """Whether it claims anything about a base."""
        return self.better_than_base or self.gain_over_base is not None

    def decode(self) -> kinds.Decoded:
        """What the model's bytes say, if they can prove this kind of claim."""
        if self.gain_over_base is not None and self.given.get("loader", "1") == "1":
            raise ValueError("it claims a gain over a base that is not loaded as its library would")
        decoded = kinds.decode(self.model, self.given)
        if decoded.terms.claim != self.claim:
            named = decoded.terms.inequality
            raise ValueError(f"the model's bytes name {named}, which proves no {self.claim} claim")
        if self.compares and not (self.claim == "document" and decoded.hypothesis.base()):
            raise ValueError("it claims to be better than its base, and has none to compare with")
        _check_gain(self.gain_over_base, self.beta)
        return decoded

    def save(self, path: str | PathLike[str]) -> None:
        """Write versioned JSON, atomically."""
        gain = {"gain_over_base": self.gain_over_base, "beta": self.beta}
        fields = {
            "format": FORMAT,
            "version": envelope.read_terms(self.model).version,
            CLAIM_KEYS[self.claim]: self.bound,
            **({"better_than_base": True} if self.better_than_base else {}),
            **({} if self.gain_over_base is None else gain),
            "delta": DELTA,
            "corpus_fingerprint": self.fingerprint,
            "corpus_reading": self.reading.stored(),
            **({"given": dict(self.given)} if self.given else {}),
            "model_sha256": hashlib.sha256(self.model).hexdigest(),
            "model": base64.b64encode(self.model).decode("ascii"),
        }
        write_atomically(Path(path), (json.dumps(fields, indent=1) + "\n").encode("utf-8"))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a file, or say in one line what is wrong with it. This proves nothing yet."""
        content = bytearray()
        with Path(path).open("rb") as file:  # in pieces, since read(n) sets aside all n bytes
            while len(content) <= MAX_FILE_BYTES and (piece := file.read1()):
                content += piece
        if len(content) > MAX_FILE_BYTES:
            raise ValueError(
                f"{path} is longer than a certificate may be: {MAX_FILE_BYTES:,} bytes"
            )
        try:
            fields = json.loads(content, object_pairs_hook=_unique)
        except KeyError as error:
            raise ValueError(f"{path} is not a valid certificate: it holds {error} twice") from None
        except (ValueError, RecursionError):
            raise ValueError(f"{path} is not a certificate: it is not whole, valid JSON") from None
        try:
            return cls._from_fields(fields)
        except ValueError as error:
            raise ValueError(f"{path} is not a valid certificate: {error}") from None

    @classmethod
    def _from_fields(cls, fields: Any) -> Self:
        if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
            raise ValueError(f'its "format" is not "{FORMAT}"')
        if (version := _take(fields, "version", int)) not in VERSIONS:
            raise ValueError(
                f"it has version {version}, and this release reads up to {VERSIONS[-1]}"
            )
        if _take(fields, "delta", float) != DELTA:
            raise ValueError(f'its "delta" must be {DELTA}')
        claim = "next-token" if CLAIM_KEYS["next-token"] in fields else "document"
        bound = _take(fields, CLAIM_KEYS[claim], int, float)
        if not -1e300 < bound < 1e300:
            raise ValueError("its bound is not a finite number")
        text = _take(fields, "model", str)
        model = base64.b64decode(text, validate=True)
        checksum = _take(fields, "model_sha256", str)
        if (
            hashlib.sha256(model).hexdigest() != checksum
            or base64.b64encode(model).decode() != text
        ):
            raise ValueError("the model does not match its checksum, so one of them was changed")
        if (actual := envelope.read_terms(model).version) != version:
            raise ValueError(f"it says version {version}, and its model's bytes say {actual}")
        given = _take(fields, "given", dict) if version > 1 and "given" in fields else {}
        if not all(isinstance(value, str) for value in given.values()):
            raise ValueError('its "given" must hold only strings')
        compared = version > 1 and "better_than_base" in fields
        better = compared and _take(fields, "better_than_base", bool)
        gain = beta = None
        if version > 1 and "gain_over_base" in fields:
            gain, beta = _take(fields, "gain_over_base", int, float), _take(fields, "beta", float)
            _check_gain(gain, beta)
        fingerprint = _take(fields, "corpus_fingerprint", str)
        reading = _take(fields, "corpus_reading", dict)
        # An unchecked field could pass for a verified one.
        if fields:
            raise ValueError(f"it has the unknown field {next(iter(fields))!r}")
        options = ReadOptions.from_stored(reading)
        return cls(claim, float(bound), model, fingerprint, options, given, better, gain, beta)


def _check_gain(gain: float | None, beta: float | None) -> None:
    if gain is None:
        return
    if not 0 < gain < 1e300:
        raise ValueError("its gain is not a finite number above 0")
    if beta not in envelope.BETAS:  # no other is paid for
        raise ValueError(f"its beta must be one of {', '.join(map(str, envelope.BETAS))}")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of a repeated key, a person would read the first value and Python the last."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise KeyError(key)
    return dict(pairs)


def _take(fields: dict[str, Any], key: str, *types: type) -> Any:
    if type(fields.get(key)) not in types:
        raise ValueError(f'its "{key}" is missing or of the wrong type')
    return fields.pop(key)
