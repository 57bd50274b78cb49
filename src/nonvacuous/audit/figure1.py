"""Our readings of the paper's Figure 1, and the bounds that Eq. 3 gives from them.

The right panel was read by fitting lines to the pixels of an image of it, with the axes
calibrated on its grid. The left panels were read at the centres of their markers.
No reading was adjusted to improve a match.
"""

from dataclasses import dataclass, replace
from typing import Any

from nonvacuous import paper, records
from nonvacuous.audit import equation3
from nonvacuous.bounds import prior, smoothing
from nonvacuous.bounds.risk import Bound
from nonvacuous.bounds.subsampling import subsampled_bound

RISK_UNCERTAINTY_BITS = 0.01
CORNER_UNCERTAINTY_BITS = 0.03
"""Where the plotted line turns sharply."""
SIZE_UNCERTAINTY_SHARE = 0.01
SCATTER_UNCERTAINTY = {"bpd": 0.02, "top1": 0.0005}
"""For an isolated marker; twice this where markers overlap."""


@dataclass(frozen=True)
class CurvePoint:
    """One model in the right panel. Losses are in bits per token."""

    size_kb: float
    risk: float
    plotted_bound: float


@dataclass(frozen=True)
class ScatterPoint:
    """One model in a left panel. ``metric`` is "bpd", or "top1" for an error from 0 to 1."""

    metric: str
    method: str
    complexity: float
    risk: float
    overlapping: bool

    @property
    def bound(self) -> float:
        """The sum of the two coordinates."""
        return self.complexity + self.risk


def curve() -> list[CurvePoint]:
    """The points of the right panel, smallest model first."""
    return [CurvePoint(*map(float, row.values())) for row in records.table("figure1_size")]


def best_point() -> CurvePoint:
    """The point at which the plotted bound is lowest."""
    return min(curve(), key=lambda point: point.plotted_bound)


def scatter(metric: str, method: str | None = None) -> list[ScatterPoint]:
    """The markers of one left panel that can be told apart, for one method or for all."""
    points = [
        ScatterPoint(
            row["metric"],
            row["method"],
            float(row["complexity"]),
            float(row["empirical_risk"]),
            row["marker"] == "overlapping",
        )
        for row in records.table("figure1_scatter")
        if row["metric"] == metric and method in (None, row["method"])
    ]
    if not points:
        raise ValueError(f"Figure 1 has no points for metric {metric!r} and method {method!r}")
    return points


def rebuilt_bound(point: CurvePoint, alpha: float) -> Bound:
    """Eq. 3 at this point, with the paper's m, n, δ and V."""
    return subsampled_bound(**_inputs(point, alpha))


def _inputs(point: CurvePoint, alpha: float) -> dict[str, Any]:
    interval = smoothing.loss_interval(alpha, paper.VOCAB_SIZE)
    return equation3.inputs(point.risk, prior.kb_to_bits(point.size_kb), interval)


def inferred_alpha(point: CurvePoint) -> float:
    """The α of the code's grid that comes closest to the plotted bound. The paper prints none."""
    return min(
        paper.ALPHA_GRID,
        key=lambda alpha: abs(rebuilt_bound(point, alpha).total - point.plotted_bound),
    )


def headline_inputs() -> dict[str, Any]:
    """The arguments of ``subsampled_bound`` for the best point, at its inferred α."""
    point = best_point()
    return _inputs(point, inferred_alpha(point))


def headline() -> Bound:
    """The paper's best bound on bits per token, rebuilt from the readings."""
    return subsampled_bound(**headline_inputs())


def reading_range(
    point: CurvePoint, alpha: float, risk_uncertainty_bits: float = RISK_UNCERTAINTY_BITS
) -> tuple[float, float]:
    """The lowest and highest bound that the uncertainty of this reading allows."""
    low, high = (
        replace(
            point,
            risk=point.risk + sign * risk_uncertainty_bits,
            size_kb=point.size_kb * (1 + sign * SIZE_UNCERTAINTY_SHARE),
        )
        for sign in (-1, 1)
    )
    return rebuilt_bound(low, alpha).total, rebuilt_bound(high, alpha).total


def headline_with(**changes: Any) -> Bound:
    """:func:`headline` with some arguments of ``subsampled_bound`` changed, and no others."""
    return subsampled_bound(**headline_inputs() | changes)
