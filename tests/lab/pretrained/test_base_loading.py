"""A base loads as transformers and PEFT load it, or is refused with the true cause."""

import json
import shutil

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, decoders, models, processors

from nonvacuous.corpus import Corpus
from nonvacuous.corpus.reading import read_texts
from nonvacuous.lab.pretrained import loading
from nonvacuous.lab.pretrained.finding import find_base
from nonvacuous.lab.pretrained.kind import Pretrained, given_for, relocate

peft = pytest.importorskip("peft")
END, START = 5, 6
TOKENS = torch.tensor([[START, 1, 4, 9, 2, 7]])


def edit(path, **changes):
    fields = json.loads(path.read_text("utf-8")) | changes
    path.write_text(json.dumps({k: v for k, v in fields.items() if v is not ...}), "utf-8")


def load(folder, **options):
    return loading.load_network(find_base(folder, **options), "cpu", torch.float32)


@torch.no_grad()
def assert_same(ours, theirs):
    expected = theirs(input_ids=TOKENS).logits
    torch.testing.assert_close(ours(input_ids=TOKENS).logits, expected, atol=1e-4, rtol=0)


def with_lora(network, under, **options):
    """As if trained, so that ignoring the adapter would show."""
    network.name_or_path = network.config._name_or_path = str(under)
    torch.manual_seed(0)
    options = {"r": 2, "target_modules": ["q_proj", "up_proj"]} | options
    tuned = peft.get_peft_model(network, peft.LoraConfig(**options)).eval()
    for weight in tuned.parameters():
        if weight.requires_grad:
            weight.data += 0.1 * torch.randn_like(weight)
    return tuned


@pytest.fixture
def lora(make_model, tmp_path):
    """Saved as ``tuned``, on a base saved as ``base``."""
    tuned = with_lora(make_model(tmp_path / "base", "llama"), tmp_path / "base")
    tuned.save_pretrained(tmp_path / "tuned")
    return tuned


@pytest.mark.parametrize("name", ["base", "tuned"])
def test_ones_own_model_is_not_free_until_it_is_called_held_out(name, lora, command, tmp_path):
    options = "no such corpus", "--base", tmp_path / name, "--steps=0", "--out", tmp_path / "c"
    status, _, error = command("certify", *options)
    assert status == 2 and "--held-out" in error and "that it started from" in error
    assert "no such corpus" in command("certify", *options, "--held-out")[2]


def test_the_assumption_names_the_adapter_and_its_base(lora, tmp_path):
    (sentence,) = Pretrained(given_for(find_base(tmp_path / "tuned")), None).assumptions()
    assert f"adapter {tmp_path / 'tuned'} and its base {tmp_path / 'base'}" in sentence


def test_an_adapters_base_may_have_moved(lora, command, few_sentences, tmp_path):
    out, moved = tmp_path / "c", (tmp_path / "base").rename(tmp_path / "moved")
    options = few_sentences, "--base", tmp_path / "tuned", "--held-out", "--steps=0", "--out", out
    assert "--adapter-base" in command("certify", *options)[2]
    assert command("certify", *options, "--adapter-base", moved)[0] == 0
    again = moved.rename(tmp_path / "again")
    assert command("verify", out, few_sentences)[0] == 2
    assert command("verify", out, few_sentences, "--adapter-base", again)[0] == 0


def test_an_adapter_beside_a_whole_model_adapts_that_one(lora, make_model, tmp_path):
    make_model(tmp_path / "tuned", "llama")
    weights = load_file(file := tmp_path / "tuned" / "model.safetensors")
    save_file({name: 2 * weight for name, weight in weights.items()}, file, {"format": "pt"})
    theirs = transformers.AutoModelForCausalLM.from_pretrained(tmp_path / "tuned")
    assert_same(load(tmp_path / "tuned"), theirs)


@pytest.mark.parametrize(
    "options", [{"init_lora_weights": "pissa"}, {"init_lora_weights": "olora"}, {"use_dora": True}]
)
def test_loras_relatives_load_as_peft_loads_them(options, make_model, tmp_path):
    tuned = with_lora(make_model(tmp_path / "base", "llama"), tmp_path / "base", **options)
    tuned.save_pretrained(tmp_path / "tuned")
    assert_same(load(tmp_path / "tuned"), tuned)
    hypothesis = Pretrained(given_for(find_base(tmp_path / "tuned")), None)
    assert hypothesis.build("cpu", float64=True).network.dtype == torch.float64


def test_an_adapter_may_add_tokens(make_model, tmp_path):
    network = make_model(tmp_path / "base", "llama")
    network.resize_token_embeddings(40, mean_resizing=False)
    tuned = with_lora(network, tmp_path / "base")
    tuned.save_pretrained(tmp_path / "tuned", save_embedding_layers=True)
    assert find_base(tmp_path / "tuned").tokenizer.vocab_size == 40
    assert_same(load(tmp_path / "tuned"), tuned)


def test_weights_that_would_go_unused_are_refused(lora, make_model, tmp_path):
    make_model(tmp_path / "deep", num_hidden_layers=4)
    edit(tmp_path / "deep" / "config.json", n_layer=2)
    with pytest.raises(ValueError, match="left unused, because its config describes a smaller"):
        load(tmp_path / "deep")

    config = make_model(tmp_path / "reward").config
    transformers.GPT2ForSequenceClassification(config).save_pretrained(tmp_path / "reward")
    with pytest.raises(ValueError, match="unused, because it is a GPT2ForSequenceClassification"):
        load(tmp_path / "reward")

    weights = load_file(file := tmp_path / "tuned" / "adapter_model.safetensors")
    save_file(weights | {"base_model.model.embed_out.lora_A.weight": torch.ones(2, 16)}, file)
    with pytest.raises(ValueError, match=r"embed_out.* would be left unused"):
        load(tmp_path / "tuned")

    edit(tmp_path / "tuned" / "adapter_config.json", task_type="SEQ_CLS")
    with pytest.raises(ValueError, match="adapter for the task SEQ_CLS"):
        load(tmp_path / "tuned")


def markers(folder):
    found = find_base(folder)
    return found.start_token, found.tokenizer.end_token


def test_markers_are_found_wherever_the_tokenizer_keeps_them(lora, tmp_path):
    base, tuned = tmp_path / "base", tmp_path / "tuned"
    (tuned / "special_tokens_map.json").write_text('{"eos_token": "<start>"}', "utf-8")
    assert markers(tuned) == (START, START)

    edit(base / "tokenizer_config.json", bos_token=..., eos_token=...)
    (base / "special_tokens_map.json").write_text('{"eos_token": "<end>"}', "utf-8")
    assert markers(base) == (END, END)

    backend = Tokenizer.from_file(str(base / "tokenizer.json"))
    backend.post_processor = processors.TemplateProcessing("<start> $A", None, [("<start>", START)])
    backend.save(str(base / "tokenizer.json"))
    assert markers(base) == (START, END)


def test_text_gets_the_tokens_that_auto_tokenizer_gives(make_model, tmp_path):
    """Special tokens are not spelled out, and dropout is off."""
    make_model(tmp_path)
    vocabulary = {"a": 0, "b": 1, "ab": 2, "<end>": 3}
    backend = Tokenizer(models.BPE(vocabulary, [("a", "b")], dropout=0.5))
    backend.decoder = decoders.Fuse()
    theirs = transformers.PreTrainedTokenizerFast(tokenizer_object=backend, eos_token="<end>")
    theirs.save_pretrained(tmp_path)
    corpus = read_texts(["ab" * 30 + "<end>a", "b"], find_base(tmp_path).tokenizer)
    assert [corpus.document(i).tolist() for i in (0, 1)] == [[2] * 30 + [3, 0, 3], [1, 3]]


def test_a_corpus_with_another_end_marker_is_refused(base):
    with pytest.raises(ValueError, match="ends a document with 36, but"):
        find_base(base).check_corpus(Corpus.from_documents([[1, 2]], vocab_size=37))


@pytest.mark.parametrize(
    ("family", "changes", "context"),
    [
        ("qwen2", {"use_sliding_window": ..., "layer_types": ...}, 48),
        ("qwen2", {"use_sliding_window": True, "max_window_layers": 0, "layer_types": ...}, 8),
        ("mistral", {"use_sliding_window": False}, 8),
    ],
)
def test_a_window_slides_only_where_the_library_slides_it(
    family, changes, context, make_model, tmp_path
):
    make_model(tmp_path, family)
    edit(tmp_path / "config.json", sliding_window=8, **changes)
    assert find_base(tmp_path).context == context


def test_a_trainers_folder_points_to_its_last_checkpoint(tmp_path):
    for step in (900, 1000):
        (tmp_path / f"checkpoint-{step}").mkdir()
    with pytest.raises(ValueError, match=r"such as .*checkpoint-1000"):
        find_base(tmp_path)


@pytest.mark.parametrize("adapted", [False, True])
def test_a_live_model_is_left_alone_and_is_the_same_as_its_saved_copy(adapted, lora, tmp_path):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path / "base")
    model = lora if adapted else transformers.LlamaForCausalLM.from_pretrained(tmp_path / "base")
    folder, before = tmp_path / ("tuned" if adapted else "base"), repr(model.train().state_dict())
    with pytest.raises(ValueError, match="held_out=True"):
        find_base(model, tokenizer=tokenizer, held_out=False)
    live = find_base(model, tokenizer=tokenizer)
    assert model.training and repr(model.state_dict()) == before
    assert_same(loading.load_network(live, "cpu", torch.float32), model.eval())

    stored = dict(given_for(live))
    with pytest.raises(ValueError, match="pass it as base="):
        Pretrained(stored, None).files  # noqa: B018
    assert Pretrained(relocate(stored, folder), None).files.name == str(folder)
    assert Pretrained(relocate(stored, model, tokenizer=tokenizer), None).files.is_live
    of_files = given_for(find_base(folder))
    assert relocate(of_files, model, tokenizer=tokenizer) == of_files

    next(model.parameters()).data[3, 3] += 1e-3
    for given in stored, of_files:
        with pytest.raises(ValueError, match="is not the certificate's base"):
            relocate(given, model, tokenizer=tokenizer)


def test_a_live_model_that_saving_would_change_is_refused(base):
    model = transformers.AutoModelForCausalLM.from_pretrained(base)
    model.lm_head.register_forward_hook(lambda layer, inputs, logits: 3 * logits)
    with pytest.raises(ValueError, match="predicts differently once it is saved"):
        find_base(model, tokenizer=transformers.AutoTokenizer.from_pretrained(base))


class Hub:
    """Stands in for the download: it serves a folder, and fails on the files in ``failures``."""

    def __init__(self, snapshot):
        self.snapshot, self.failures, self.revisions = snapshot, {}, []

    def __call__(self, name, file, revision):
        from huggingface_hub import errors

        self.revisions.append(revision)
        if file in self.failures:
            raise self.failures[file]
        if not (self.snapshot / file).exists():
            raise bare(errors.RemoteEntryNotFoundError)
        return self.snapshot / file


def bare(error_class):
    """The hub's errors want a response, which nothing here reads."""
    return error_class.__new__(error_class)


def not_cached(cause):
    from huggingface_hub.errors import LocalEntryNotFoundError

    error = LocalEntryNotFoundError("not in the cache")
    error.__cause__ = cause
    return error


@pytest.fixture
def hub(base, tmp_path, monkeypatch):
    served = Hub(shutil.copytree(base, tmp_path / ("c0ffee" * 6)))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", served)
    return served


def test_a_model_on_the_hub_is_free_and_is_pinned_to_its_commit(
    hub, command, few_sentences, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "someone" / "tiny").mkdir(parents=True)  # a namesake, which has no revisions
    options = "--base=someone/tiny", "--revision=v2", "--steps=0", "--out=c", "--json"
    assert (
        json.loads(command("certify", few_sentences, *options)[1])["base_revision"] == "c0ffee" * 6
    )
    assert command("verify", "c", few_sentences)[0] == 0
    assert hub.revisions[0] == "v2" and set(hub.revisions[1:]) == {hub.snapshot.name}


@pytest.mark.parametrize("file", ["tokenizer_config.json", "model.safetensors", "tokenizer.json"])
@pytest.mark.parametrize("offline", [False, True])
def test_a_file_that_could_not_be_fetched_is_not_taken_for_absent(file, offline, hub):
    from huggingface_hub.errors import OfflineModeIsEnabled

    hub.failures[file] = not_cached(OfflineModeIsEnabled() if offline else OSError("503"))
    with pytest.raises(ValueError, match=f"download of someone/tiny is incomplete: {file}"):
        find_base("someone/tiny")


def test_a_cached_adapter_loads_offline_and_is_not_free(hub, lora, tmp_path):
    from huggingface_hub.errors import OfflineModeIsEnabled

    hub.snapshot = tmp_path / "tuned"
    hub.failures["config.json"] = not_cached(OfflineModeIsEnabled())
    assert_same(load("someone/adapter"), lora)
    with pytest.raises(ValueError, match="an adapter, may be your own work"):
        find_base("someone/adapter", held_out=False)


def test_a_gated_model_says_to_log_in(hub):
    from huggingface_hub.errors import GatedRepoError

    hub.failures["config.json"] = bare(GatedRepoError)
    with pytest.raises(ValueError, match="hf auth login"):
        find_base("someone/gated")
