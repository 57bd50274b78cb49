"""Turn text into tokens and back: UTF-8 bytes, GPT-2's byte pairs, or any model's own."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol
from unicodedata import normalize

import numpy as np

from nonvacuous import checks
from nonvacuous.corpus.documents import Tokens, token_type

GPT2_VOCAB_SIZE = 50_257
GPT2_NAME = "openai-community/gpt2"
GPT2_REVISION = "607a30d783dfa663caf39e06633721c8d4cfcd7e"
GPT2_TOKENIZER_SHA256 = "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6"


class Tokenizer(Protocol):
    """A fixed vocabulary, with one id that ends a document."""

    vocab_size: int
    end_token: int

    def encode(self, documents: Sequence[str]) -> Tokens:
        """The tokens of all the documents, each followed by the end marker."""

    def decode(self, tokens: Tokens) -> str:
        """The text of one document's tokens, which must not include the end marker."""


class ByteTokenizer:
    """One token for each byte of UTF-8, and 256 for the end of a document."""

    vocab_size = 257
    end_token = 256

    def encode(self, documents: Sequence[str]) -> Tokens:
        """The bytes of all the documents, each followed by 256."""
        # UTF-8 never uses the byte 255, so it can stand in for the marker.
        joined = b"".join(document.encode("utf-8") + b"\xff" for document in documents)
        tokens = np.frombuffer(joined, dtype=np.uint8).astype(np.uint16)
        tokens[tokens == 255] = 256
        return tokens

    def decode(self, tokens: Tokens) -> str:
        """The text that these bytes spell."""
        return tokens.astype(np.uint8).tobytes().decode("utf-8", errors="replace")


class HuggingFaceTokenizer:
    """Any ``tokenizers.Tokenizer``, such as a transformers tokenizer's ``backend_tokenizer``.

    Give ``vocab_size`` if the model has more rows than the tokenizer has tokens.
    """

    special_tokens = False
    """Whether a special token in the text, such as a chat's ``<|im_end|>``, becomes its id, even
    if that is the end marker's. Otherwise it is spelled out as ordinary text."""

    def __init__(self, backend: Any, end_token: int, vocab_size: int | None = None) -> None:
        self.vocab_size: int = vocab_size or backend.get_vocab_size()
        self.end_token = end_token
        checks.between("end_token", end_token, 0, self.vocab_size - 1)
        self._tokenizer = type(backend).from_str(backend.to_str())  # the caller's stays as it is
        self._tokenizer.encode_special_tokens = not self.special_tokens
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        if getattr(self._tokenizer.model, "dropout", None):  # or no two readings would agree
            self._tokenizer.model.dropout = None

    def encode(self, documents: Sequence[str]) -> Tokens:
        """The tokens of all the documents, each followed by the end marker."""
        return self.join(self.encode_each(documents))

    def encode_each(self, documents: Sequence[str]) -> list[list[int]]:
        """The ids of each document, with no marker added."""
        encodings = self._tokenizer.encode_batch_fast(documents, add_special_tokens=False)
        return [encoding.ids for encoding in encodings]

    def join(self, documents: Iterable[list[int]]) -> Tokens:
        """Their ids in one array, each document followed by the end marker."""
        tokens: list[int] = []
        for ids in documents:
            tokens += ids
            tokens.append(self.end_token)
        return np.array(tokens, dtype=token_type(self.vocab_size))

    def decode(self, tokens: Tokens) -> str:
        """The text that these tokens spell."""
        hidden = not self.special_tokens
        return str(self._tokenizer.decode(tokens.tolist(), skip_special_tokens=hidden))

    def lost_characters(self, documents: Sequence[str], ids: list[list[int]]) -> Counter[str]:
        """The characters of the ``documents`` that their ``ids`` do not give back.

        Composing an accent loses nothing, and nor does the space that a decoder adds or strips
        at a document's ends.
        """
        lost: Counter[str] = Counter()
        decoded = self._tokenizer.decode_batch(ids, skip_special_tokens=False)
        for pair in zip(documents, decoded, strict=True):
            if pair[0] != pair[1]:
                before, after = (
                    Counter(normalize("NFC", text.strip().replace(self._unknown, "")))
                    for text in pair
                )
                lost += before - after
        return lost

    @cached_property
    def _unknown(self) -> str:
        """The token that stands for any text that the vocabulary lacks."""
        model = json.loads(self._tokenizer.to_str())["model"]
        if model.get("unk_id") is not None:
            return str(self._tokenizer.id_to_token(model["unk_id"]))
        return model.get("unk_token") or ""


class Gpt2Tokenizer(HuggingFaceTokenizer):
    """GPT-2's tokenizer, from the Hugging Face hub or from a folder with ``tokenizer.json``."""

    vocab_size = GPT2_VOCAB_SIZE

    def __init__(self, folder: str | None = None) -> None:
        backend, end = _load_gpt2(folder), GPT2_VOCAB_SIZE - 1
        if (backend.get_vocab_size(), backend.token_to_id("<|endoftext|>")) != (end + 1, end):
            raise ValueError(f"{folder or GPT2_NAME} holds a tokenizer, but not GPT-2's")
        super().__init__(backend, end)
        self._is_pinned = folder is None

    def lost_characters(self, documents: Sequence[str], ids: list[list[int]]) -> Counter[str]:
        """None in the hub's copy, which has a token for every byte."""
        return Counter() if self._is_pinned else super().lost_characters(documents, ids)


def load_tokenizer(name: str, folder: str | None = None) -> Tokenizer:
    """The tokenizer called ``bytes`` or ``gpt2``."""
    return ByteTokenizer() if name == "bytes" else Gpt2Tokenizer(folder)


def _load_gpt2(folder: str | None) -> Any:
    try:
        import huggingface_hub
        import tokenizers
    except ImportError:
        raise ValueError(
            "the GPT-2 tokenizer needs an extra: in the project's folder, pip install '.[gpt2]'"
        ) from None
    try:
        if folder is not None:
            return tokenizers.Tokenizer.from_file(str(Path(folder) / "tokenizer.json"))
        file = huggingface_hub.hf_hub_download(GPT2_NAME, "tokenizer.json", revision=GPT2_REVISION)
        content = Path(file).read_bytes()
        if hashlib.sha256(content).hexdigest() != GPT2_TOKENIZER_SHA256:
            raise ValueError(f"{file} has the wrong hash; delete it")
        return tokenizers.Tokenizer.from_buffer(content)
    except Exception as error:  # the library raises nothing narrower
        cause = str(error).partition("\n")[0]
        raise ValueError(
            f"could not load the GPT-2 tokenizer from {folder or 'the Hugging Face hub'} "
            f"({cause}). Put tokenizer.json from {GPT2_NAME} in a folder, and name that "
            "folder with --tokenizer-folder"
        ) from None
