"""The exact bounds agree with SciPy's, and fail no more often than they promise."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats

from nonvacuous import bounds


@pytest.mark.parametrize(("errors", "m"), [(0, 1), (0, 30), (29, 30), (150, 1000), (10**5, 10**7)])
@pytest.mark.parametrize("nats", [0, 3, 200])
def test_it_is_the_clopper_pearson_limit_and_beats_kl(errors, m, nats):
    found = bounds.binomial_bound(errors, documents=m, complexity_nats=nats)
    expected = stats.beta.isf(0.05 * math.exp(-nats), errors + 1, m - errors)
    assert found == pytest.approx(expected, rel=1e-7)
    assert found <= bounds.kl_bound(errors / m, documents=m, complexity_nats=nats) + 1e-9


@pytest.mark.parametrize("kind", [float, np.uint8])
def test_errors_may_be_counted_by_adding_up_any_array(kind):
    errors = np.ones(15, dtype=kind).sum()
    given = {"documents": 1e2, "complexity_nats": 0}
    assert bounds.binomial_bound(errors, **given) == pytest.approx(stats.beta.isf(0.05, 16, 85))
    expected = bounds.paired_binomial_interval(15, 15, items=100)
    assert bounds.paired_binomial_interval(errors, errors, items=100) == expected


def test_there_are_no_more_disagreements_than_items():
    with pytest.raises(ValueError, match=r"wins \+ defeats must lie between 0 and 100, not 110"):
        bounds.paired_binomial_interval(80, 30, items=100)


def test_a_chance_too_small_for_a_float():
    given = {"documents": 10**6, "complexity_nats": 10**4}
    assert 0 < bounds.kl_bound(0.1, **given) - bounds.binomial_bound(10**5, **given) < 1e-4


def test_its_failure_rate_reaches_delta_and_never_passes_it():
    counts = np.arange(31)
    limits = np.array(
        [bounds.binomial_bound(k, documents=30, complexity_nats=0) for k in range(31)]
    )
    rates = limits[:-1] + 1e-9  # the worst true rates lie just past a limit
    failures = [stats.binom.pmf(counts, 30, rate)[limits < rate].sum() for rate in rates]
    assert 0.0499 < min(failures) <= max(failures) <= 0.05


def test_two_steps_are_two_limits():
    share = 200 / 5200
    first = stats.beta.isf((1 - share) * 0.05 / 3, 21, 180)
    most = math.floor(5000 * first)
    second = stats.beta.isf(share * 0.05 * math.exp(-10), most + 1, 5000 - most)
    given = {"documents": 5000, "subsample": 200, "complexity_nats": 10, "candidates": 3}
    assert bounds.two_step_binomial_bound(20, **given) == pytest.approx(second)


def test_the_paired_interval_covers_whatever_the_truth():
    n, delta = 20, 0.2
    counts = np.array([(w, d, n - w - d) for w in range(n + 1) for d in range(n + 1 - w)])
    low, high = np.transpose(
        [bounds.paired_binomial_interval(w, d, items=n, delta=delta) for w, d, _ in counts.tolist()]
    )
    failures = []
    for rate, share in itertools.product(np.linspace(0, 1, 21), repeat=2):
        chances = stats.multinomial.pmf(counts, n, [rate * share, rate * (1 - share), 1 - rate])
        truth = rate * (2 * share - 1)
        failures.append(chances[(truth < low - 1e-12) | (truth > high + 1e-12)].sum())
    assert delta / 2 < max(failures) <= delta


def test_paired_betting_allows_for_a_disaster_that_was_not_seen():
    low, high = bounds.paired_betting_interval([0.1] * 30)
    chance = 1 - 0.025 ** (1 / 30)  # one this rare is missed in 2.5% of samples
    assert low < 0.1 - 1.1 * chance
    assert high > 0.1 + 0.9 * chance
