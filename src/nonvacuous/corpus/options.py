"""The choices that a file cannot make for its reader."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from nonvacuous.corpus.columns import Pair

TOKENIZERS = ("bytes", "gpt2")
SPLITS = ("auto", "lines", "paragraphs", "files", "endoftext", "wikitext")
FORMATS = ("text", "jsonl", "csv", "tsv", "plain-tsv", "parquet", "arrow", "bin")
READERS = ("1", "2", "3")
OLD_READERS = ("1", "2")
"""Stored certificates name these, so whatever they do and later readers do not is frozen."""
SCORES = ("assistant", "all")
_CHOICES = {
    "reader": READERS,
    "tokenizer": TOKENIZERS,
    "split": SPLITS,
    "format": FORMATS,
    "score": SCORES,
}
_STORED_IF_GIVEN = ("prompt_column", "response_column", "score")
_STORED = ("tokenizer", "column", "split", "encoding", "format", "reader")


@dataclass(frozen=True)
class ReadOptions:
    """How to read a corpus. The whole fits in JSON."""

    tokenizer: str = "bytes"
    """``bytes`` (UTF-8, V = 257) or ``gpt2`` (V = 50,257). The last id ends a document."""
    column: str | None = None
    """The column or JSON field that holds the text. By default, ``text``."""
    split: str = "auto"
    """What makes a document in a text file: one of ``SPLITS``. By default its layout decides."""
    encoding: str | None = None
    """By default UTF-8, and a byte-order mark overrides it."""
    format: str | None = None
    """One of ``FORMATS``. By default the file's name decides."""
    tokenizer_folder: str | None = None
    """A folder with GPT-2's ``tokenizer.json``. By default it comes from the Hugging Face hub."""
    max_unpacked_gb: float | None = None
    """The most that packed files may unpack to. By default it grows with their size on disk."""
    reader: str = READERS[-1]
    """Whose rules apply. A change to the documents of a file that could already be read needs a
    new reader, since a certificate holds their fingerprint."""
    prompt_column: str | None = None
    response_column: str | None = None
    """With ``prompt_column``, the two halves of a document, in place of ``column``."""
    score: str | None = None
    """Which of a chat's or a pair's tokens count: one of ``SCORES``. By default a pretrained
    model is scored on the assistant's, and any other on all of a chat's."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name != "max_unpacked_gb" and not isinstance(value, str | None):
                raise ValueError(f"{name} must be a string, not {value!r}")
            if name in _CHOICES and value not in (*_CHOICES[name], getattr(ReadOptions, name)):
                listed = ", ".join(_CHOICES[name])
                raise ValueError(f"{name} must be one of {listed}, not {value!r}")
        if self.max_unpacked_gb is not None and not self.max_unpacked_gb > 0:
            raise ValueError(f"--max-unpacked must be above 0 GB, not {self.max_unpacked_gb}")
        if (self.reader, self.split) == ("1", "auto"):
            object.__setattr__(self, "split", "lines")
        if (self.prompt_column is None) != (self.response_column is None):
            raise ValueError("--prompt-column and --response-column go together: give both")
        if self.prompt_column is not None and self.column is not None:
            raise ValueError("--prompt-column and --response-column replace --column")
        if self.tokenizer_folder is not None and self.tokenizer != "gpt2":
            raise ValueError("--tokenizer-folder needs --tokenizer gpt2")
        if self.encoding is not None:
            try:
                io.TextIOWrapper(io.BytesIO(), encoding=self.encoding)
            except (LookupError, ValueError):
                raise ValueError(
                    f"encoding must be a name such as utf-8 or cp1252, not {self.encoding!r}"
                ) from None

    @property
    def columns(self) -> str | Pair | None:
        """Where a record keeps its text."""
        if self.prompt_column is None or self.response_column is None:
            return self.column
        return Pair(self.prompt_column, self.response_column)

    def stored(self) -> dict[str, str | None]:
        """What a certificate keeps. Paths and limits are left to whoever verifies it."""
        given = (name for name in _STORED_IF_GIVEN if getattr(self, name) is not None)
        return {name: getattr(self, name) for name in (*_STORED, *given)}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """The options that a certificate kept. One that names no reader has reader 1."""
        if unknown := sorted(stored.keys() - {*_STORED, *_STORED_IF_GIVEN, "tokenizer_folder"}):
            raise ValueError(f"it has the unknown field {unknown[0]!r}")
        return cls(**{"reader": "1", **stored, "tokenizer_folder": None})
