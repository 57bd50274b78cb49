"""The list of the kinds of model.

A kind is a module with ``decode(reader, given) -> Hypothesis`` and ``GIVEN``, the names of the
certificate's ``given`` fields that it reads, and perhaps ``OPTIONAL`` for those that may be
absent. Those are not paid for in bits, so each must be
covered by one of :meth:`Hypothesis.assumptions`. ``decode`` is quick and does not import torch.
To have ``certify`` make one, add a :class:`nonvacuous.lab.fit.recipe.Recipe` to its list.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module

from nonvacuous.bounds import smoothing
from nonvacuous.bounds.risk import Interval
from nonvacuous.lab.format import envelope
from nonvacuous.lab.format.hypothesis import Hypothesis

MODULES = {
    envelope.NETWORK: "nonvacuous.lab.format.network",
    envelope.PRETRAINED: "nonvacuous.lab.pretrained.kind",
    envelope.COUNTING_TABLE: "nonvacuous.lab.format.counting",
}
"""The module of each kind. It is imported only when a certificate names it."""


@dataclass(frozen=True, eq=False)
class Decoded:
    """All that a model's bytes say."""

    terms: envelope.Terms
    hypothesis: Hypothesis
    size_bits: int

    @property
    def interval(self) -> Interval:
        """Where the smoothed loss must lie."""
        return smoothing.loss_interval(self.terms.alpha, self.hypothesis.vocab_size)


def decode(data: bytes, given: Mapping[str, str]) -> Decoded:
    """Read a model's bytes of either version, or raise a ValueError."""
    with envelope.opened(data) as (terms, reader):
        if terms.kind not in MODULES:
            raise ValueError(f"it is of kind {terms.kind}, which this release does not know")
        kind = import_module(MODULES[terms.kind])
        if set(given) - set(getattr(kind, "OPTIONAL", ())) != set(kind.GIVEN):
            raise ValueError(f"its kind must be given {sorted(kind.GIVEN)}, not {sorted(given)}")
        return Decoded(terms, kind.decode(reader, given), 8 * len(data))
