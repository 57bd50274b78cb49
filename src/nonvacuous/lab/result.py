"""What ``certify`` and ``verify`` return, for every kind of model."""

import html
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nonvacuous.arrays import Floats, Integers
from nonvacuous.bounds.betting import betting_bound
from nonvacuous.bounds.paired_bet import difference_interval
from nonvacuous.bounds.risk import Interval
from nonvacuous.corpus import Corpus
from nonvacuous.lab import report, saved_losses, summary
from nonvacuous.lab.certificate import Certificate
from nonvacuous.lab.evidence import Evidence
from nonvacuous.lab.fit.recipe import Fitted
from nonvacuous.lab.kinds import Decoded
from nonvacuous.lab.v1.tables import HELD_OUT_EVERY

if TYPE_CHECKING:
    from nonvacuous.lab.comparison import Comparison
    from nonvacuous.lab.scoring import Scores

REFUTATION_DELTA = 1e-6
"""The most chance that a subsample refutes a claim which the whole corpus supports."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    """A certificate, and what the corpus shows about its model. Print it for the report."""

    certificate: Certificate
    corpus: Corpus
    decoded: Decoded
    inequality: str
    recomputed: float
    """The bound that ``inequality`` gives, before any margin for rounding."""
    scores: "Scores"
    """Each scored document's loss and Top-k errors."""
    evidence: Evidence
    """The same documents' losses at the certificate's α, with all that a bound needs."""
    whole: Evidence
    """That again, except in version 1, whose ``evidence`` leaves out the held-out documents."""
    scored: Integers
    """The places in the corpus of the documents of ``whole``. A subsample may repeat one."""
    whole_scores: "Scores"
    held_out: "Scores | None"
    rounding_bits: float | None
    """How far a document's loss was from float64's, on average."""
    margin_bits: float
    """What a new claim adds to ``recomputed``, for another machine's rounding."""
    allowance_bits: float
    """The part of that margin which a verifier requires."""
    best_alpha: float
    """Of those that were tried, the smoothing weight with the lowest loss."""
    base: "Comparison | None" = None
    """The base's figures, if the model was compared with it."""
    fitted: Fitted | None = None
    """How the model was found, which a verifier never knows."""
    details: bool = False
    """Whether the report holds every other bound."""

    @property
    def bound(self) -> float:
        """The certificate's claim, in bits a token."""
        return self.certificate.bound

    @cached_property
    def summary(self) -> dict[str, Any]:
        """Every figure as plain data: what the command prints with ``--json``."""
        figures = summary.summarize(self)
        baselines = summary.summarize_baselines(self.corpus, figures["subsample"])
        return figures | {"baselines": baselines}

    def save_losses(self, path: str | PathLike[str]) -> None:
        """Write each scored document's ``id`` and ``loss``, as ``--save-losses`` does."""
        saved_losses.check_place(Path(path))
        saved_losses.save(self, Path(path))

    def __str__(self) -> str:
        return report.report(self.summary, self.summary["baselines"], details=self.details)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f'<pre style="overflow-x: auto">{html.escape(str(self))}</pre>'


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Verdict(Result):
    """A verifier's result. Its ``bound`` is only what was claimed, unless it ``holds``."""

    other_reading: str | None = None
    """A sentence, if the corpus's file would be read as other documents by default."""

    @property
    def supported(self) -> float:
        """The lowest claim that would be accepted."""
        return self.recomputed + self.allowance_bits

    @property
    def holds(self) -> bool:
        """Whether all that is claimed follows from what was recomputed."""
        return self.supported <= self.bound and self._false_comparison is None

    @property
    def _false_comparison(self) -> str | None:
        """What it claims about its base that does not follow."""
        certificate, base = self.certificate, self.base
        if base and base.gain and not (certificate.gain_over_base or 0) <= base.gain.supported:
            return (
                f"it claims a gain of {certificate.gain_over_base} bits over its base, and this "
                f"corpus supports only {base.gain.claim:.4f}."
            )
        if base and certificate.better_than_base and not self.supported < base.floor:
            return (
                "it claims to be better than its base, whose expected loss may be as low as "
                f"{base.floor:.4f}."
            )
        return None

    @property
    def undecided(self) -> bool:
        """Whether a subsample neither supports the claims, nor shows the corpus to refute one."""
        if self.holds or not self.evidence.subsampled:
            return False
        if self.base and (gain := self.base.gain):
            most_bits = -_least_mean(gain.differences, difference_interval(gain.beta))
            if (self.certificate.gain_over_base or 0) > most_bits:
                return False
        return self._may_hold

    @property
    def _may_hold(self) -> bool:
        """Whether a subsample leaves open that the corpus's loss is below the bound."""
        evidence = self.evidence
        return evidence.subsampled and self.bound >= _least_mean(evidence.losses, evidence.interval)

    @property
    def reason(self) -> str | None:
        """Why it does not hold."""
        if self.holds:
            return None
        if self.undecided:
            return "this sample does not support the claim. Leave out --subsample to settle it."
        if self._false_comparison and (self.supported <= self.bound or self._may_hold):
            return self._false_comparison
        if self.evidence.subsampled:
            return "this sample shows that the loss on the corpus is above the claim."
        if self.recomputed <= self.bound:
            return (
                f"the claim leaves no room for rounding, which moves this model's losses by "
                f"{self.allowance_bits:.2g} bits."
            )
        reason = "the claim is lower than the bound that this corpus supports."
        if self.evidence.bound(self.inequality) <= self.bound:
            reason += (
                f" It would pass if every {HELD_OUT_EVERY}th document were left out, but those "
                "count too, since anyone could move the hardest documents to their places."
            )
        return reason

    @cached_property
    def summary(self) -> dict[str, Any]:
        """Every figure as plain data: what the command prints with ``--json``."""
        return summary.summarize_verdict(self)

    def __bool__(self) -> bool:
        return self.holds  # or `if verify(...)` would pass a false claim

    def __str__(self) -> str:
        return report.verdict_report(self.summary)


def _least_mean(sample: Floats, interval: Interval) -> float:
    """A floor under the corpus's mean, from a bound on the sample's mirror image."""
    ends = interval.low + interval.high
    mirrored = (ends - sample).clip(interval.low, interval.high)
    top = betting_bound(mirrored, complexity_nats=0, delta=REFUTATION_DELTA, interval=interval)
    return ends - top
