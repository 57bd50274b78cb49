"""A start pretrained on other documents against a random one (§7).

The pretrained weights owe nothing to the documents that the bound counts, so they belong to the
prior and cost no bits. ``untouched`` is that start with w = 0.
"""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from experiments.lab_runs import (
    REDUCED,
    REDUCED_DOCUMENTS,
    SEEDS,
    glosses,
    measure,
    network_run,
    over_seeds,
)
from experiments.recording import save_record
from nonvacuous.lab.network import vocabulary
from nonvacuous.lab.summary import summarize
from nonvacuous.lab.v1 import gpt

DIMENSIONS = (50, 500)
PRETRAINING = replace(REDUCED, method="full", rate_weight=0.0, levels=255, steps=4000)


@contextmanager
def starting_from(model):
    """Meanwhile a network of this shape has this model's tokens, and its weights as θ0.

    A certificate can name only a seed, so no verifier would rebuild such a network.
    """
    weights = {model.blueprint.shape: model.weights}
    with (
        patch.object(gpt, "random_weights", lambda shape, seed: weights[shape]),
        patch.object(vocabulary, "list_tokens", return_value=model.blueprint.listed),
    ):
        yield


def main():
    corpus, other = glosses(), glosses(REDUCED_DOCUMENTS, 2 * REDUCED_DOCUMENTS)
    runs = {"random": [run for d in DIMENSIONS for run in over_seeds(corpus, dimension=d)]}
    runs |= {"pretrained": [], "untouched": [], "pretraining": []}
    for seed in SEEDS:
        pretraining = network_run(other, replace(PRETRAINING, seed=seed))
        runs["pretraining"].append(summarize(pretraining))
        settings = replace(REDUCED, seed=seed)
        with starting_from(pretraining.decoded.hypothesis.build("cpu")):
            runs["untouched"].append(measure(corpus, replace(settings, dimension=1, steps=1)))
            for d in DIMENSIONS:
                runs["pretrained"].append(measure(corpus, replace(settings, dimension=d)))
    save_record("pretrained_start", {"runs": runs}, seeds=SEEDS)


if __name__ == "__main__":
    main()
