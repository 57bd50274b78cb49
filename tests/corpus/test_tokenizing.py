"""A tokenizer gives the same tokens every time, and they spell the whole text."""

import pytest

from nonvacuous.corpus import tokenizing
from nonvacuous.corpus.chats import ChatTokenizer
from nonvacuous.corpus.reading import read_texts
from nonvacuous.corpus.tokenizers import HuggingFaceTokenizer

tokenizers = pytest.importorskip("tokenizers")

IDS = {token: i for i, token in enumerate(["<end>", "<unk>", "a", "b", " ", "é", "ab"])}


def letters(normalizer=None, special_tokens=False, **options):
    backend = tokenizers.Tokenizer(tokenizers.models.BPE(IDS, [("a", "b")], **options))
    backend.add_special_tokens(["<end>"])
    backend.decoder = tokenizers.decoders.Fuse()
    if normalizer:
        backend.normalizer = normalizer
    if special_tokens:
        return ChatTokenizer(backend, 0, len(IDS), 0, None)
    return HuggingFaceTokenizer(backend, 0)


@pytest.fixture(autouse=True)
def a_batch_for_each_document(monkeypatch):
    monkeypatch.setattr(tokenizing, "_BATCH_CHARACTERS", 1)


def read(tokenizer, *documents):
    return read_texts(documents, tokenizer)


@pytest.mark.parametrize(
    "tokenizer",
    [letters(), letters(unk_token="<unk>"), letters(tokenizers.normalizers.Lowercase())],
    ids=["drops", "replaces", "folds"],
)
def test_a_tokenizer_that_loses_text_is_refused_with_the_share(tokenizer):
    with pytest.raises(ValueError, match=r"loses 95\.0% .* 19 of 20 characters, such as 'A', 'n'"):
        read(tokenizer, "a" + "A" * 10, "n" * 9)


def test_a_stray_control_code_is_reported_beside_the_claim():
    corpus = read(letters(), "ab " * 500 + "\x04b")
    assert r"1 of 1,502 characters, such as '\x04'" in corpus.skipped[0]


def test_composing_an_accent_loses_nothing():
    assert read(letters(tokenizers.normalizers.NFC()), "ae\u0301").notes == ()


def test_dropout_is_switched_off():
    assert read(letters(dropout=0.9), "ab" * 50).tokens.tolist() == [IDS["ab"]] * 50 + [0]


def test_a_document_may_hold_the_end_marker_and_the_fingerprint_knows_where_it_stops():
    tokenizer = letters(special_tokens=True)
    corpora = [
        read(tokenizer, *documents)
        for documents in (["a<end>b", "a"], ["a", "b<end>a"], ["a", "b", "a"])
    ]
    assert all(corpus.tokens.tolist() == [2, 0, 3, 0, 2, 0] for corpus in corpora)
    assert [corpus.offsets.tolist() for corpus in corpora] == [[0, 4, 6], [0, 2, 6], [0, 2, 4, 6]]
    assert len({corpus.fingerprint for corpus in corpora}) == 3
    assert corpora[2].fingerprint == read(letters(), "a", "b", "a").fingerprint
