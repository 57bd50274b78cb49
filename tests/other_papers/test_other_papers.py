"""Each statement about another paper, checked against a second route to the same number."""

import itertools
import math

import numpy as np
import pytest

from nonvacuous.bounds import smoothing
from nonvacuous.foundations.information import bits_to_nats, kl_bits, surprise_bits
from nonvacuous.models import attention
from nonvacuous.other_papers import (
    adversarial,
    denoising,
    evidence,
    retrieval,
    rewards,
    rotary,
    transformer_variants,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def kl_nats(p, q):
    return bits_to_nats(kl_bits(p, q))


def test_attention_is_a_kernel_average_with_a_bonus_for_long_keys(rng):
    queries, keys = rng.normal(size=(2, 5, 9))
    shares = transformer_variants.kernel_weights(queries[-1], keys) * np.exp(
        (keys**2).sum(axis=1) / 6
    )
    assert shares / shares.sum() == pytest.approx(attention.weights(queries, keys)[-1])


def test_a_rotary_score_depends_on_the_offset_alone(rng):
    q, k = rng.normal(size=(2, 8))
    scores = [rotary.turn(q, start + 7) @ rotary.turn(k, start) for start in (0, 3, 1000)]
    assert scores == pytest.approx([scores[0]] * 3)
    assert scores[0] != pytest.approx(q @ k)


def test_matched_scores_are_dot_products_of_turned_vectors():
    q = np.ones(8)
    expected = [rotary.turn(q, offset) @ q / 8 for offset in (0, 1, 50)]
    assert rotary.matched_scores(8, [0, 1, 50]) == pytest.approx(expected)
    assert rotary.speeds(8) == pytest.approx([1, 0.1, 0.01, 0.001])


def test_every_rotary_score_nearly_repeats_when_every_pair_nearly_completes_its_turns(rng):
    q, k = rng.normal(size=(2, 8))
    period = 6283
    misses = np.abs((period * rotary.speeds(8) + math.pi) % (2 * math.pi) - math.pi)
    lengths = np.hypot(q[0::2], q[1::2]) * np.hypot(k[0::2], k[1::2])
    changes = [abs((rotary.turn(q, t + period) - rotary.turn(q, t)) @ k) for t in range(200)]
    assert max(changes) <= lengths @ misses < 0.2 * lengths.sum()


def test_masked_scores_can_add_up_to_more_or_less_than_one():
    assert sum(transformer_variants.masked_text_scores(0.9, 0.9).values()) == pytest.approx(1.64)
    assert sum(transformer_variants.masked_text_scores(0.9, 0.1).values()) == pytest.approx(0.36)
    assert sum(transformer_variants.masked_text_scores(0.5, 0.9).values()) == pytest.approx(
        1
    )  # the chain rule


def test_the_evidence_gap_is_a_kl_divergence(rng):
    joint = 0.3 * rng.dirichlet(np.ones(4))
    causes = evidence.true_causes(joint)
    for guess in (*rng.dirichlet(np.ones(4), size=5), causes, [0, 1, 0, 0]):
        gap = evidence.log_evidence_nats(joint) - evidence.lower_bound_nats(joint, guess)
        assert gap == pytest.approx(kl_nats(guess, causes), abs=1e-12)


def test_the_best_discriminator_beats_its_neighbours_and_gives_both_divergences(rng):
    p, q = rng.dirichlet(np.full(5, 5.0), size=2)
    best = adversarial.best_verdicts(p, q)
    value = adversarial.objective_nats(p, q, best)
    for nudge in rng.uniform(-0.01, 0.01, size=(20, 5)):
        assert adversarial.objective_nats(p, q, best + nudge) < value
    middle = (p + q) / 2
    assert value == pytest.approx(kl_nats(p, middle) + kl_nats(q, middle) - math.log(4))
    assert p @ np.log(best / (1 - best)) == pytest.approx(kl_nats(p, q))


@pytest.mark.parametrize("noisy", [-3, 1, 2, 500])
def test_the_best_guess_follows_the_slope_of_the_log_height(noisy):
    source, step = ([0, 1, 5], [0.2, 0.5, 0.3], 1.5), 1e-4
    above, below = (denoising.log_height(noisy + nudge, *source) for nudge in (step, -step))
    expected = noisy + 1.5**2 * (above - below) / (2 * step)
    assert denoising.best_guess(noisy, *source) == pytest.approx(expected, abs=1e-5)


def test_the_best_guess_is_the_mean_of_simulated_clean_values(rng):
    noises = np.arange(-20, 21)
    bell = np.exp(-(noises**2) / 8)
    clean = rng.choice([0, 4], size=100_000, p=[0.7, 0.3])
    noisy = clean + rng.choice(noises, size=clean.size, p=bell / bell.sum())
    guess = denoising.best_guess(1, [0, 4], [0.7, 0.3], 2)
    assert clean[noisy == 1].mean() == pytest.approx(guess, abs=0.04)


def test_an_adapter_bends():
    assert [transformer_variants.adapt([y], [[1]], [[1]]).item() for y in (-1, 0, 1)] == [-1, 0, 2]
    assert transformer_variants.adapt([1, 2], [[1], [-1]], [[1, 1]]).tolist() == [4, -1]


def test_mixing_per_token_sums_over_one_passage_a_token(rng):
    w, p = rng.dirichlet(np.ones(3)), rng.uniform(size=(3, 4))
    total = sum(
        math.prod(w[z] * p[z, i] for i, z in enumerate(passages))
        for passages in itertools.product(range(3), repeat=4)
    )
    assert retrieval.per_token(w, p) == pytest.approx(total)
    assert retrieval.per_token(w, p[:, :1]) == pytest.approx(retrieval.per_sequence(w, p[:, :1]))
    assert retrieval.per_sequence([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]]) == pytest.approx(0.09)


def test_smoothing_is_mixing_per_token(rng):
    p = rng.uniform(size=4)
    mixed = retrieval.per_token([0.75, 0.25], [p, np.full(4, 1 / 50)])
    assert surprise_bits(mixed) == pytest.approx(sum(smoothing.token_losses_bits(p, 0.25, 50)))


def test_a_preference_is_smoothed_and_ignores_a_shift():
    assert rewards.preference(1, 0) == pytest.approx(0.05 + 0.9 / (1 + math.exp(-1)))
    assert rewards.preference(1001, 1000) == pytest.approx(rewards.preference(1, 0))
    worst, best = (surprise_bits(rewards.preference(lead, 0)) for lead in (-1000, 1000))
    assert worst - best == pytest.approx(math.log2(19))


def test_the_tilt_has_the_most_penalized_reward(rng):
    start, r, beta = rng.dirichlet(np.ones(4)), rng.normal(size=4), 0.7

    def penalized_reward(model):
        return model @ r - beta * kl_nats(model, start)

    best = penalized_reward(rewards.tilt(start, r, beta))
    assert best == pytest.approx(beta * math.log(start @ np.exp(r / beta)))
    for model in rng.dirichlet(np.ones(4), size=50):
        assert penalized_reward(model) < best


def test_no_reward_brings_back_a_reply_that_was_ruled_out():
    assert rewards.tilt([1, 0], [0, 1000], 1).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (transformer_variants.kernel_weights, ([1, 2], [[1]]), "keys must have 2 columns"),
        (rotary.speeds, (7,), "key_width must be even"),
        (transformer_variants.masked_text_scores, (1.5, 0.5), "first_copies must lie between"),
        (evidence.log_evidence_nats, ([0.9, 0.9],), "the sum of joint"),
        (evidence.lower_bound_nats, ([0.1, 0.2], [1]), "guess must have the shape"),
        (adversarial.best_verdicts, ([1, 0], [0.5, 0.5]), "each probability must be above 0"),
        (adversarial.objective_nats, ([1], [1], [1]), "each verdict"),
        (denoising.best_guess, (0, [1], [1], 0), "spread must be above 0"),
        (transformer_variants.adapt, ([1, 2], [[1]], [[1, 1]]), "b must have 2 rows"),
        (retrieval.per_token, ([1], [[2]]), "probabilities must lie between"),
        (rewards.tilt, ([1], [1], 0), "beta must be above 0"),
    ],
)
def test_impossible_input_is_refused_by_name(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
