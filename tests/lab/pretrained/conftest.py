"""Tiny models of each family, built here, so that no test needs the hub."""

import numpy as np
import pytest

transformers = pytest.importorskip("transformers", reason="install the pretrained extra")

import tokenizers  # noqa: E402
import torch  # noqa: E402

from nonvacuous import certify  # noqa: E402

WORDS = ["red", "green", "blue", "cat", "dog", "bird", "runs", "sleeps", "sings", "and"]
TOKENS = ["<unk>", *WORDS[:4], "<end>", "<start>", *WORDS[4:]]
"""The end marker is neither first nor last, and the model has more outputs than this."""
VOCAB_SIZE, CONTEXT = 37, 48
BRIEF = {"held_out": True, "steps": 12, "batch": 16, "dimension": 20, "progress": False}


def save_model(folder, family="gpt2", **changes):
    """Its weights come from NumPy, and so are the same with any version of the libraries."""
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    sizes |= {"vocab_size": VOCAB_SIZE, "max_position_embeddings": CONTEXT}
    if family != "gpt2":
        sizes |= {"intermediate_size": 24, "num_key_value_heads": 1, "head_dim": 8}
    markers = {"bos_token_id": 1, "eos_token_id": 2}  # wrong, as a config's defaults often are
    config = transformers.AutoConfig.for_model(family, **sizes | markers | changes)
    network, rng = transformers.AutoModelForCausalLM.from_config(config), np.random.RandomState(0)
    for _, weight in sorted(network.named_parameters()):
        if weight.ndim == 2:
            weight.data.copy_(torch.from_numpy(rng.normal(0, 0.3, weight.shape)))
    network.save_pretrained(folder)
    vocabulary = {token: number for number, token in enumerate(TOKENS)}
    backend = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<unk>"))
    backend.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    named = {"eos_token": "<end>"} | ({} if family == "gpt2" else {"bos_token": "<start>"})
    transformers.PreTrainedTokenizerFast(tokenizer_object=backend, **named).save_pretrained(folder)
    return network.eval()


@pytest.fixture(scope="session")
def make_model():
    return save_model


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    save_model(folder)
    return folder


def save_sentences(folder, count):
    """Each is a colour, an animal and a verb."""
    path = folder / "sentences.txt"
    draws = np.random.RandomState(0).randint(3, size=(count, 3)) + np.array([0, 3, 6])
    path.write_text("".join(" ".join(WORDS[i] for i in row) + "\n" for row in draws), "utf-8")
    return path


@pytest.fixture(scope="session")
def sentences(tmp_path_factory):
    """Enough to pay for an adapter."""
    return save_sentences(tmp_path_factory.mktemp("corpus"), 1000)


@pytest.fixture(scope="session")
def many_sentences(tmp_path_factory):
    """The stored certificates are about these."""
    return save_sentences(tmp_path_factory.mktemp("corpus"), 1500)


@pytest.fixture(scope="session")
def few_sentences(tmp_path_factory):
    return save_sentences(tmp_path_factory.mktemp("corpus"), 60)


@pytest.fixture(scope="session")
def fine_tune(base, sentences):
    return certify(sentences, base=base, **BRIEF)


@pytest.fixture(autouse=True)
def no_hub(monkeypatch):
    def refuse(*arguments, **options):
        raise ConnectionError("the tests are offline")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
