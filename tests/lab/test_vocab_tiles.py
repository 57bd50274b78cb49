import math

import pytest

torch = pytest.importorskip("torch")

from nonvacuous.lab.format import products, vocab_tiles  # noqa: E402


def score_targets(hidden, weight, targets, bias=None):
    return vocab_tiles.Head(weight, bias).score_targets(hidden, targets)


@pytest.fixture(autouse=True, params=["oneDNN if present", "plain"])
def product(request, monkeypatch):
    torch.manual_seed(0)
    onednn = request.param != "plain" and torch.backends.mkldnn.is_available()
    monkeypatch.setattr(products, "prefers_onednn", lambda like: onednn)


@pytest.mark.parametrize("vocab_size", [1, 2, 257, 1024, 1025, 3000])
@pytest.mark.parametrize("with_bias", [False, True])
@pytest.mark.usefixtures("two_threads")
def test_tiles_agree_with_a_full_softmax_and_a_stable_sort(vocab_size, with_bias):
    # Small whole numbers make every score exact, and make many of them tie.
    hidden = torch.randint(-2, 3, (4, 600)).float().T
    weight = torch.randint(-2, 3, (4, vocab_size)).float().T
    bias = torch.randint(-2, 3, (vocab_size, 2)).float()[:, 0] if with_bias else None
    targets = torch.randint(vocab_size, (600,))
    scores = torch.nn.functional.linear(hidden, weight, bias).double()
    # Whole numbers of one byte, which NumPy sorts stably in one pass.
    order = torch.from_numpy((-scores).char().numpy().argsort(axis=1, kind="stable"))

    log_probability, rank = score_targets(hidden, weight, targets, bias)
    expected = scores.log_softmax(1)[range(600), targets]
    torch.testing.assert_close(log_probability.double(), expected, atol=1e-5, rtol=0)
    assert rank.tolist() == (order == targets[:, None]).nonzero()[:, 1].tolist()


def test_rounding_never_lifts_a_target_above_its_equals():
    hidden, weight = torch.randn(600, 128), torch.randn(1, 128).repeat(4096, 1)
    targets = torch.randint(4096, (600,))
    log_probability, rank = score_targets(hidden, weight, targets)
    assert rank.tolist() == targets.tolist()
    assert log_probability.tolist() == pytest.approx([-math.log(4096)] * 600, abs=1e-4)


def test_a_product_with_gelu_agrees_with_torchs_in_float64():
    inputs, weight = torch.randn(64, 16) * torch.logspace(-3, 3, 64)[:, None], torch.randn(32, 16)
    plain = products.Product(weight, weight[:, 0], 64)(inputs)
    expected = torch.nn.functional.gelu(plain.double(), approximate="tanh").float()
    torch.testing.assert_close(products.Product(weight, weight[:, 0], 64, True)(inputs), expected)


def test_huge_scores_do_not_overflow():
    bias = torch.zeros(3000)
    bias[2500] = 1e20
    targets = torch.tensor([2500, 7])
    log_probability, rank = score_targets(torch.zeros(2, 1), torch.zeros(3000, 1), targets, bias)
    assert log_probability.tolist() == pytest.approx([0, -1e20])
    assert rank.tolist() == [0, 8]


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 3e38, -3e38])
@pytest.mark.parametrize("token", [0, 2999])
def test_a_non_finite_score_is_refused_on_any_token(bad, token):
    weight = torch.ones(3000, 2)
    weight[token] = bad
    with pytest.raises(ValueError, match="NaN or infinite"):
        score_targets(torch.ones(3, 2), weight, torch.tensor([0, 1, 2]))


def test_no_rows_give_no_results():
    results = score_targets(torch.ones(0, 2), torch.ones(5, 2), torch.zeros(0, dtype=torch.int64))
    assert [len(result) for result in results] == [0, 0]


@pytest.mark.parametrize("targets", [[0, 5], [-1, 0]])
def test_impossible_targets_are_refused(targets):
    with pytest.raises(ValueError, match="targets must"):
        score_targets(torch.ones(2, 3), torch.ones(5, 3), torch.tensor(targets))


def test_keeping_tiles_changes_no_bit(monkeypatch):
    generator = torch.Generator().manual_seed(0)
    hidden, head = (torch.randn(rows, 256, generator=generator) for rows in (40, 3100))
    targets = torch.tensor([5, 3099] * 20)
    kept = score_targets(hidden, head, targets)
    monkeypatch.setattr(vocab_tiles, "KEEPING_WIDTH", 257)
    assert all(map(torch.equal, kept, score_targets(hidden, head, targets)))
