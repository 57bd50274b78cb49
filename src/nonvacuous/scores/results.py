"""What :func:`bound` and :func:`compare` return. Each prints as the command's report."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from nonvacuous.arrays import Floats
from nonvacuous.corpus import printable
from nonvacuous.wording import at_least, at_most


def standard_error(values: Floats) -> float | None:
    """The sample standard deviation over √n: an estimate of how the mean varies, no guarantee."""
    return float(np.std(values, ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else None


@dataclass(frozen=True, kw_only=True, repr=False)
class _Result:
    inequality: str
    delta: float
    candidates: int
    standard_error: float | None = None
    column: str | None = None
    filter: str | None = None
    assumptions: list[str]
    """All that the guarantee rests on, a phrase each."""

    def summary(self) -> dict[str, Any]:
        """The object that ``--json`` prints."""
        return asdict(self)

    def __repr__(self) -> str:
        return "\n".join(map(printable, self._lines()))

    def _lines(self) -> list[str]:
        raise NotImplementedError

    def _confidence(self) -> str:
        return f"With probability at least {100 * (1 - self.delta):.10g}%"

    def _error(self) -> str:
        return "" if self.standard_error is None else f", standard error {self.standard_error:.4f}"

    def _origin(self) -> str:
        column = f" from {self.column!r}" if self.column else ""
        return column + (f" (filter {self.filter!r})" if self.filter else "")

    def _method(self) -> str:
        choice = f", paying for the best of {self.candidates:,}" * (self.candidates > 1)
        return f"{self.inequality}{choice}"

    def _assumed(self, skip: int = 0) -> list[str]:
        return [f"It assumes that {phrase}." for phrase in self.assumptions[skip:]]


@dataclass(frozen=True, kw_only=True, repr=False)
class LossBound(_Result):
    """An upper bound on an expected loss. The fields are the keys of ``bound --json``."""

    bound: float
    about: str
    """What the bound is on, in words."""
    risk: float
    unit: str
    size_bits: float
    interval_width: float
    documents: int
    random_guess: float | None
    baseline: float | None
    non_vacuous: bool | None
    equation: int | None = None
    complexity_term: float | None = None
    subsample_term: float | None = None
    losses: int | None = None
    spread: float | None = None
    bound_nats: float | None = None

    def _lines(self) -> list[str]:
        free = "no size to pay" if self.inequality == "one pass" else "held out"
        size = f"{self.size_bits:,.0f} bits" if self.size_bits else free
        method, digits = self._method(), 5 if self.unit.startswith("Top") else 3
        rival = "guessing" if self.baseline == self.random_guess else "the baseline"
        ceiling = float(at_most(self.bound, f".{digits}f"))
        rows = {
            "  measured loss": self.risk,
            "+ complexity term": self.complexity_term,
            "+ subsample term": self.subsample_term or None,
            "+ gap": None if self.equation else ceiling - round(self.risk, digits),
            "= bound": ceiling,
            "  random guessing" if rival == "guessing" else "  baseline": self.baseline,
        }
        lines = [
            f"{method[0].upper()}{method[1:]}, {self.unit}: {size}, "
            f"loss interval {self.interval_width:.3f} wide",
            *(
                f"{name:<18}{value:9.{digits}f}"
                for name, value in rows.items()
                if value is not None
            ),
        ]
        if self.baseline is None:
            vocab = "--vocab or " * self.unit.startswith("Top")
            lines.append(f"Give {vocab}--baseline to compare it with guessing.")
        elif self.non_vacuous:
            lead = at_least(self.baseline - self.bound, ".3g")
            lines.append(f"Non-vacuous: {at_most(self.bound, '.4g')} beats {rival} by {lead}.")
        else:
            remedy = "A smaller model or more documents" if self.size_bits else "More documents"
            remedy = f" {remedy} would help." * (self.risk < self.baseline)
            lines.append(f"Vacuous: no better than {rival}.{remedy}")
        lines.append(
            f"If the documents are independent, it fails with chance at most {self.delta}."
        )
        if self.losses is not None:
            nats = self.bound_nats
            in_nats = f" In nats, the bound is {at_most(nats, '.3f')}." if nats else ""
            lines.append(f"Losses read{self._origin()}: {self.losses:,}{self._error()}.{in_nats}")
            lines.append(f"The bound is on {self.about}.")
        return lines + self._assumed(skip=1)


@dataclass(frozen=True, kw_only=True, repr=False)
class ScoreBound(_Result):
    """A lower bound on an expected score. The fields are the keys of ``bound --scores --json``."""

    lower_bound: float
    mean: float
    items: int
    range: tuple[float, float]
    size_bits: float
    baseline: float | None
    non_vacuous: bool | None

    def _lines(self) -> list[str]:
        what = "accuracy" if "binomial" in self.inequality else "expected score"
        lines = [
            f"{self._confidence()}, the {what} is at least {at_least(self.lower_bound)}.",
            f"Measured: {self.mean:.4f}{self._error()}, on {self.items:,} items{self._origin()}.",
        ]
        if self.baseline is not None:
            verdict = "Non-vacuous: it beats" if self.non_vacuous else "Vacuous: it does not beat"
            lines.append(f"{verdict} the baseline of {self.baseline:g}.")
        size = f", for a model of {self.size_bits:,.0f} bits" if self.size_bits else ""
        return [*lines, f"Method: {self._method()}{size}.", *self._assumed()]


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(_Result):
    """An interval for the expected B - A. The fields are the keys of ``compare --json``."""

    low: float
    high: float
    difference: float
    mean_a: float
    mean_b: float
    items: int
    range: tuple[float, float]
    higher: str | None
    """``"A"`` or ``"B"``, or None if the interval holds 0."""
    verdict: str
    items_needed: int | None
    """If undecided, about how many items like these would decide."""

    def _lines(self) -> list[str]:
        return [
            self.verdict,
            f"{self._confidence()}, B - A lies between {at_least(self.low, '+.4f')} and "
            f"{at_most(self.high, '+.4f')}.",
            f"Measured: A {self.mean_a:.4f}, B {self.mean_b:.4f}, "
            f"B - A {self.difference:+.4f}{self._error()}.",
            f"Method: {self._method()}, on {self.items:,} items{self._origin()}.",
            *self._assumed(),
        ]
