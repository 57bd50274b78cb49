"""The paper's own results, put through the two-step kl bound in place of Eq. 3.

Every input is the paper's, and so is the split of δ.
"""

from nonvacuous import checks, paper
from nonvacuous.audit import equation3, figure1
from nonvacuous.bounds.kl import two_step_kl_bound
from nonvacuous.bounds.subsampling import delta_share

SHARE = delta_share(paper.DOCUMENTS, paper.SUBSAMPLE)
SPLITS = 60
"""How finely :func:`error_bound_at_worst` divides the possible gaps."""


def headline(candidates: int = 1) -> float:
    """In bits per token, from the size and risk of the best point in Figure 1."""
    return two_step_kl_bound(**figure1.headline_inputs(), candidates=candidates, share=SHARE)


def error_bound(risk: float, gap: float, candidates: int = 1) -> float:
    """An error bound, from the two coordinates of a point in Figure 1's Top-1 panel."""
    nats = equation3.implied_complexity_nats(gap)
    return two_step_kl_bound(
        risk, complexity_nats=nats, candidates=candidates, share=SHARE, **equation3.SETTINGS
    )


def error_bound_at_worst(published: float, candidates: int = 1) -> float:
    """The most that the bound could be, when only the total of Eq. 3 was published.

    The possible gaps are cut into pieces. Each piece is charged both its largest gap and its
    largest risk, so no split of the total is missed. The pieces are finest near the least gap.
    """
    least = equation3.COSTLESS.gap
    checks.between("published", published, least, 1)
    gaps = [least + (published - least) * (k / SPLITS) ** 2 for k in range(SPLITS + 1)]
    return max(error_bound(published - gaps[k], gaps[k + 1], candidates) for k in range(SPLITS))
