"""A pretrained model, as a kind. The base is given and free, and the adapter is paid for."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from nonvacuous.corpus.tokenizers import Tokenizer
from nonvacuous.lab.format.hypothesis import Hypothesis
from nonvacuous.lab.pretrained.adapter import Adapter, read_adapter
from nonvacuous.lab.pretrained.files import LIVE_PREFIX, LOADERS, Base
from nonvacuous.lab.pretrained.finding import find_base
from nonvacuous.lab.v1 import bits

if TYPE_CHECKING:
    from nonvacuous.lab.pretrained.predictor import PackedModel

GIVEN = ("base", "revision", "sha256")
OPTIONAL = ("adapter_base", "loader", "hashed")
"""By default an adapter says where its base is, the loader is 1, and the hash is of files."""
BYTES_A_PARAMETER = 14
"""The weights in float32 and in float64, and part of a third copy while they load."""


class _LiveGiven(dict[str, str]):
    """A ``given`` that holds its live model, which no string could lead back to."""

    base: Base


@dataclass(frozen=True, eq=False)
class Pretrained(Hypothesis):
    """The base that ``given`` names, moved by an ``adapter`` if there is one."""

    given: Mapping[str, str]
    adapter: Adapter | None
    found: Base | None = None
    """The base, if it has already been found and its hash checked."""

    @cached_property
    def files(self) -> Base:
        """The base, unless it is not the one that was certified."""
        given = self.given
        if self.found:
            return self.found
        if isinstance(given, _LiveGiven):
            return given.base
        by_contents = given.get("hashed") == "contents"
        if by_contents and given["base"].startswith(LIVE_PREFIX):
            raise ValueError(
                f"the certificate is about {given['base']}: pass it as base=, with tokenizer=, or "
                "name with --base a folder where both were saved"
            )
        found = find_base(
            given["base"],
            given["revision"],
            adapter_base=given.get("adapter_base"),
            loader=given.get("loader", "1"),
        )
        digest = found.contents_sha256 if by_contents else found.sha256
        _require_same(found.name, digest, given["sha256"])
        return found

    @property
    def vocab_size(self) -> int:
        """How many different tokens there are."""
        return self.files.tokenizer.vocab_size

    def memory_bytes(self) -> int:
        """The base, and a generous allowance for each unit of the adapter's rank."""
        share = self.adapter.rank / 32 if self.adapter else 0
        return round((BYTES_A_PARAMETER + share) * self.files.parameters)

    def build(self, device: str, float64: bool = False) -> "PackedModel":
        """Whatever precision the files have. Transformers keeps a few steps in float32."""
        import torch

        from nonvacuous.lab.pretrained.predictor import build_model

        dtype = torch.float64 if float64 else torch.float32
        return build_model(self.files, self.adapter, device, dtype)

    def describe(self) -> str:
        """The base, and what was done to it."""
        base = f"{self.files.title} ({self.files.parameters:,} parameters)"
        if self.adapter is None:
            return f"{base}, as it is"
        return (
            f"{base}, frozen, with an adapter of {len(self.adapter.w):,} trained numbers and "
            f"{len(self.adapter.logit_bias):,} nudged tokens"
        )

    def figures(self) -> dict[str, Any]:
        """Which base, and its counts of parameters."""
        return {
            "base": self.given["base"],
            "adapter_base": self.files.adapter_base or None,
            "base_revision": self.given["revision"] or None,
            "base_sha256": self.given["sha256"],
            "context": self.files.context,
            "parameters": self.files.parameters,
            "trained_parameters": len(self.adapter.w) if self.adapter else 0,
            "nudged_tokens": len(self.adapter.logit_bias) if self.adapter else 0,
        }

    def assumptions(self) -> list[str]:
        """What makes the base free (``thm-frozen-base``)."""
        base, digest = self.files, f"(hash {self.given['sha256'][:12]})"
        subject, it = f"The base, {base.name} {digest}, was", "it"
        if base.adapter_base:
            subject = f"The adapter {base.name} and its base {base.adapter_base} {digest} were both"
            it = "either"
        return [
            f"{subject} made and chosen without this corpus. Nobody can check that. If {it} was "
            "trained or fine-tuned on these documents, the bound does not apply."
        ]

    def base(self) -> "Pretrained | None":
        """The same with no adapter."""
        return Pretrained(self.given, None, self.files) if self.adapter else None

    def tokenizer(self) -> Tokenizer:
        """The base's own."""
        return self.files.tokenizer


def given_for(base: Base) -> dict[str, str]:
    """How a certificate names this base."""
    given = {"base": base.name, "revision": base.revision, "sha256": base.sha256}
    if base.is_live:
        live = _LiveGiven(given, loader=base.loader, hashed="contents")
        live.base = base
        return live
    moved = {"adapter_base": base.adapter_base} if base.adapter_base not in ("", base.name) else {}
    return given | moved | {"loader": base.loader}


def relocate(
    given: Mapping[str, str],
    base: Any = None,
    *,
    adapter_base: str | os.PathLike[str] | None = None,
    tokenizer: Any = None,
) -> Mapping[str, str]:
    """``given``, looking for its base in another place or in a live model. The hash must match."""
    if "base" not in given:
        raise ValueError("this certificate's model has no base: leave out --base")
    if isinstance(base, str | os.PathLike | None):
        if tokenizer is not None:
            raise ValueError("a tokenizer goes only with a live model, passed as base=")
        own, _, under = given["revision"].partition("+")
        moved = dict(given)
        if base is not None and os.fspath(base) != given["base"]:
            moved["base"], own = os.fspath(base), ""
        if adapter_base is not None and os.fspath(adapter_base) != given.get("adapter_base"):
            moved["adapter_base"], under = os.fspath(adapter_base), ""
        return moved | {"revision": f"{own}+{under}".rstrip("+")}
    live = find_base(base, adapter_base=adapter_base, tokenizer=tokenizer)
    if given.get("hashed") != "contents":  # it knows only files, so compare with those
        _require_same(live.name, live.sha256, Pretrained(given, None).files.contents_sha256)
        return given
    _require_same(live.name, live.sha256, given["sha256"])
    return given_for(live)


def _require_same(name: str, found: str, certified: str) -> None:
    if found != certified:
        raise ValueError(
            f"{name} is not the certificate's base: the hash of its weights, config and tokenizer "
            f"begins {found[:12]}, and the certificate's {certified[:12]}. If you have the right "
            "one, name it with --base"
        )


def decode(reader: bits.Reader, given: Mapping[str, str]) -> Pretrained:
    """Read the adapter. The base is looked for only when it is needed."""
    adapter = read_adapter(reader)
    if not re.fullmatch("[0-9a-f]{64}", given["sha256"]):
        raise ValueError("its base's sha256 is not 64 hexadecimal digits")
    if given.get("loader", "1") not in LOADERS or given.get("hashed", "contents") != "contents":
        raise ValueError("it loads or hashes its base in a way that this release does not know")
    return Pretrained(given, adapter)
