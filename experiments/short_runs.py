"""Runs short enough to compare methods and sizes, each with a learning rate of its own.

They follow the paper more closely than ``certify`` does. Queries and keys are trained, training
lowers the loss alone, and α is the best for Eq. 1. To save time, every run is scored on the same
few training documents, so its loss and its bound are estimates and certify nothing.
"""

import sys
import time
from dataclasses import asdict, replace

import numpy as np

from experiments.lab_runs import SEEDS, cached
from nonvacuous.bounds import prior, smoothing
from nonvacuous.bounds.finite_hypothesis import finite_hypothesis_bound
from nonvacuous.lab import sampling
from nonvacuous.lab.fit.network_training import NetworkTrainer
from nonvacuous.lab.network import codec, vocabulary
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.settings import Settings
from nonvacuous.lab.v1.description import Description
from nonvacuous.lab.v1.model import build_model
from nonvacuous.lab.v1.tables import ALPHAS, TARGETS

SHORT = Settings(
    width=48,
    vocabulary=32,
    rank=4,
    targets=TARGETS,
    dimension=450,
    steps=1000,
    batch=32,
    learning_rate=0.2,
    rate_weight=0.0,
)
DIMENSIONS = (50, 150, 450, 1350)
SCORED_DOCUMENTS = 2000
LIGHT_ALPHA = 0.01
"""Barely smoothed: the weight at which losses are compared."""
MOST_DOUBLINGS = 5


def over_seeds(corpus, settings):
    """A run for each seed."""
    return [cached(estimate, corpus, replace(settings, seed=seed)) for seed in SEEDS]


def tune(corpus, settings, figure="paper_bound"):
    """Halve and double the learning rate until the best has a worse one on each side.

    Returns the settings at the best rate, and the runs tried. All have the first seed.
    """

    def at(doublings):
        return replace(settings, learning_rate=settings.learning_rate * 2**doublings)

    tried, best = {}, 0
    while new := {best - 1, best, best + 1} - set(tried):
        if abs(best) == MOST_DOUBLINGS:
            break
        tried |= {k: cached(estimate, corpus, at(k)) for k in sorted(new)}
        best = min(tried, key=lambda k: tried[k][figure])
    return at(best), [tried[k] for k in sorted(tried)]


def estimate(corpus, settings):
    """Train, encode, decode and score one model."""
    began = time.process_time()
    training, _ = sampling.split(corpus)
    shares = vocabulary.token_shares(corpus, training)
    listed = vocabulary.list_tokens(shares, len(training), settings.vocabulary)
    blueprint = settings.blueprint(corpus.vocab_size, listed)
    trained = NetworkTrainer(corpus, training, blueprint, settings).run()
    # Every α takes the same number of bits, so any will do here.
    draft = Description(blueprint, trained.w, trained.log_scales, version=1)
    data = codec.encode(draft)
    model, size_bits = build_model(codec.decode(data)), 8 * len(data)

    scored = training[:SCORED_DOCUMENTS]  # the glosses are shipped in a random order
    scores = score_documents(model, corpus, scored, ALPHAS)
    bounds = {
        alpha: finite_hypothesis_bound(
            float(losses.mean()),
            complexity_nats=prior.complexity_nats(size_bits),
            documents=len(training),
            interval=smoothing.loss_interval(alpha, corpus.vocab_size),
        )
        for alpha, losses in scores.losses.items()
    }
    alpha, light = min(bounds, key=lambda a: bounds[a].total), scores.losses[LIGHT_ALPHA]
    blind = score_documents(_without_queries(model), corpus, scored, [LIGHT_ALPHA])
    figures = {
        "paper_bound": bounds[alpha].total,
        "empirical_risk": bounds[alpha].risk,
        "alpha": alpha,
        "size_bits": size_bits,
        "light_alpha": LIGHT_ALPHA,
        "light_risk": float(light.mean()),
        "light_risk_error": float(light.std(ddof=1) / np.sqrt(len(light))),
        "light_token_risk": float(np.average(light, weights=scores.lengths)),
        "light_risk_without_queries": float(blind.losses[LIGHT_ALPHA].mean()),
        "top_1_error": float(scores.errors[1].mean()),
        "documents": len(training),
        "tokens": int(np.diff(corpus.offsets)[training].sum()),
        "scored_documents": len(scored),
        "parameters": blueprint.shape.parameters,
        "adjustable_parameters": blueprint.adjustable,
        "trained_parameters": blueprint.trained,
        "settings": asdict(settings),
        "cpu_seconds": time.process_time() - began,
    }
    print(f"{bounds[alpha].total:.4f} {figures['cpu_seconds']:.0f} s {settings}", file=sys.stderr)
    return figures


def _without_queries(model):
    """With its queries at zero, a head looks in the same places whatever the text says."""
    zeros = {name: 0 * weight for name, weight in model.weights.items() if name.endswith("query")}
    return replace(model, weights=model.weights | zeros)
