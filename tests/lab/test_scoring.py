import math
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch

from nonvacuous import paper
from nonvacuous.corpus import Corpus
from nonvacuous.lab import scoring
from nonvacuous.lab.fit.trainer import draw_batch
from nonvacuous.lab.format.windows import Windows
from nonvacuous.lab.scoring import score_documents
from nonvacuous.lab.v1 import gpt
from nonvacuous.lab.v1.model import Model

V = 30


@pytest.fixture(scope="module")
def uneven():
    rng = np.random.default_rng(0)
    return Corpus.from_documents([rng.integers(V - 1, size=n) for n in (*range(20), 47)], V)


@pytest.fixture(params=[0.5, 0], ids=["by rows", "by columns"])
def random_model(request):
    """With no queries, a tiny network is scored by columns."""
    return partial(model_with_queries, request.param)


def model_with_queries(spread, settings, listed):
    blueprint, generator = settings.blueprint(V, listed), torch.Generator().manual_seed(0)
    sizes = blueprint.shape.weight_sizes()
    weights = {
        k: torch.randn(s, generator=generator) * (spread if "query" in k else 0.5)
        for k, s in sizes.items()
    }
    return Model(blueprint, weights)


def score_slowly(model, document, alpha):
    """A token at a time, showing the model nothing that comes after it."""
    blueprint, listed = model.blueprint, list(model.blueprint.listed)
    rows = [listed.index(t) if t in listed else -1 for t in [V - 1, *document]]
    start, losses, ranks = 0, [], []
    for position, token in enumerate(document):
        if position - start == blueprint.shape.context:
            start = position - blueprint.overlap
        seen = torch.tensor([rows[start : position + 1]])
        p = np.zeros(V)
        p[listed] = gpt.logits(blueprint.shape, model.weights, seen)[0, -1].double().softmax(0)
        losses.append(-math.log2((1 - alpha) * p[token] + alpha / V))
        ranks.append(np.argsort(-p, kind="stable").tolist().index(token))
    return np.mean(losses), np.array(ranks)


@pytest.mark.parametrize(
    ("style", "overlap", "listed"),
    [("lookback", 3, (1, 4, 5, 20, 29)), ("gpt2", 7, tuple(range(V))), ("lookback", 0, (2,))],
)
def test_scores_agree_with_a_token_at_a_time(
    random_model, uneven, tiny, monkeypatch, style, overlap, listed
):
    monkeypatch.setattr(scoring, "GROUP_DOCUMENTS", 8)
    model = random_model(replace(tiny, style=style, overlap=overlap), listed)
    monkeypatch.setattr(Model, "batching", replace(model.batching, tokens=40))
    documents = [20, *range(20), 3]
    scores = score_documents(model, uneven, documents, [0.1])
    for place, index in enumerate(documents):
        loss, ranks = score_slowly(model, uneven.document(index).tolist(), 0.1)
        assert scores.losses[0.1][place] == pytest.approx(loss, abs=1e-4)
        for k in paper.TOP_K:
            assert scores.errors[k][place] == pytest.approx(np.mean(ranks >= k))


def test_ties_go_by_token_id(random_model, tiny):
    model = random_model(tiny, tuple(range(V)))
    model.weights["head"].zero_()
    model.weights["head_bias"].zero_()
    scores = score_documents(model, Corpus.from_documents([[0, 9, 10]], V), [0], [0.5])
    assert [scores.errors[k][0] for k in (1, 10, 100)] == [3 / 4, 2 / 4, 0]
    assert scores.losses[0.5][0] == pytest.approx(math.log2(V))


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_a_score_that_is_not_finite_is_refused(random_model, uneven, tiny, bad):
    model = random_model(tiny, (0, 1))
    model.weights["head_bias"][1] = bad
    with pytest.raises(ValueError, match="NaN or infinite"):
        score_documents(model, uneven, [5], [0.1])


def test_another_vocabulary_is_refused(random_model, corpus, tiny):
    with pytest.raises(ValueError, match="30 different tokens"):
        score_documents(random_model(tiny, (0, 1)), corpus, [0], [0.1])


def test_training_batches_weight_documents_equally():
    corpus = Corpus.from_documents([[1], [0] * 20 + [1] * 4], 3)
    batch = draw_batch(Windows(corpus, 8, 3), np.arange(2), 40_000, np.random.default_rng(0))
    share_of_ones = ((batch.targets == 1) & batch.scored).sum(1) / batch.scored.sum(1)
    assert share_of_ones.mean() == pytest.approx((1 / 2 + 4 / 25) / 2, abs=0.005)
