"""Map files of GPT-2 tokens, nanoGPT's ``train.bin`` or llm.c's shards, without loading them."""

import struct
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nonvacuous.corpus.documents import Corpus, Tokens, chunks
from nonvacuous.corpus.files import find_files, format_of, note_mixed_splits, split_of
from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.options import ReadOptions
from nonvacuous.corpus.tokenizers import GPT2_VOCAB_SIZE
from nonvacuous.corpus.unpacking import packing

_END = GPT2_VOCAB_SIZE - 1
# From llm.c's dev/data/data_common.py: 256 int32s, led by a magic number, a version and a count.
_SHARD_HEADER_BYTES = 1024
_GPT2_SHARD, _LLAMA_SHARD = struct.pack("<2i", 20240520, 1), struct.pack("<2i", 20240801, 7)
_FULL_SHARD_TOKENS = 1_000_000
"""A shard whose size is a multiple of this was cut where it filled up."""


def holds_tokens(path: Path, options: ReadOptions) -> bool:
    """Whether ``path`` is a file of tokens, or a folder with such files and no text."""
    if options.format or not path.is_dir():
        return (options.format or format_of(path, options.reader)) == "bin"
    return not any(find_files(path, False, Notes(), options.reader)) and any(
        format_of(file) == "bin" for file in find_files(path, True, Notes())
    )


def map_token_file(path: Path) -> Corpus:
    """One file of tokens, or a folder of llm.c's shards. Two bytes a token, the low one first."""
    notes = Notes()
    notes.document_is(f"the GPT-2 tokens between two end markers ({_END:,})")
    files = _token_files(path, notes) if path.is_dir() else [path]
    if all(_is_shard(file) for file in files):
        notes.add(f"Read as llm.c's GPT-2 tokens, with {_END:,} before each document")
        tokens = _join_shards(files, notes)
    elif len(files) == 1:
        notes.add(f"Read as GPT-2 tokens, with {_END:,} after each document")
        tokens = _map_whole_documents(files[0])
    else:
        raise ValueError(f"{path} holds several files of tokens; name one, such as {files[0]}")
    return Corpus.from_tokens(tokens, GPT2_VOCAB_SIZE).with_notes(notes)


def _token_files(folder: Path, notes: Notes) -> list[Path]:
    files = []
    for file in find_files(folder, True, notes):
        if format_of(file) == "bin":
            files.append(file)
        else:
            notes.warn("Skipped as not a .bin file", str(file))
    if not files:
        raise ValueError(f"{folder} is a folder with no .bin file; name one file of tokens")
    note_mixed_splits({split_of(file, folder) for file in files}, notes)
    return files


def _is_shard(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(16)
    if packing(head) and path.suffix.lower() != ".bin":
        raise ValueError(f"{path}: a file of tokens is mapped in place, so unpack it first")
    if head.startswith(_LLAMA_SHARD):
        raise ValueError(f"{path} holds Llama 3's tokens; give the text that it was made from")
    return head.startswith(_GPT2_SHARD)


def _map_whole_documents(path: Path) -> Tokens:
    size_bytes = path.stat().st_size
    if size_bytes == 0:
        raise ValueError(f"{path} is empty")
    if size_bytes % 2:
        raise ValueError(f"{path} is cut short, or not a file of 16-bit tokens: its size is odd")
    tokens = np.memmap(path, dtype="<u2", mode="r")
    whole_tokens = _first_and_last_marker(tokens, path)[1] + 1
    if whole_tokens < len(tokens):
        raise ValueError(
            f"{path} is cut short: its last {len(tokens) - whole_tokens:,} tokens have no end "
            f"marker ({_END:,}). Its first {2 * whole_tokens} bytes are whole documents"
        )
    return tokens


def _join_shards(files: Sequence[Path], notes: Notes) -> Tokens:
    """Copy the shards' documents to a temporary file, with the marker after each."""
    with tempfile.TemporaryFile() as joined:
        for path in files:
            tokens = _map_shard(path)
            first, last = _first_and_last_marker(tokens, path)
            is_full = len(tokens) % _FULL_SHARD_TOKENS == 0
            for _ in range((first > 0) + is_full):
                notes.warn("Skipped part of a document that a shard's edge cuts", str(path))
            runs_to_end = not is_full and last < len(tokens) - 1
            for _, chunk in chunks(tokens[first + 1 : None if runs_to_end else last + 1]):
                joined.write(chunk.data)
            if runs_to_end:
                notes.add("Assumed that a shard's last document is whole", str(path))
                joined.write(_END.to_bytes(2, "little"))
        if not joined.tell():
            raise ValueError(f"{files[0]} holds no whole document")
        joined.flush()
        return np.memmap(joined, dtype="<u2", mode="r")


def _map_shard(path: Path) -> Tokens:
    with path.open("rb") as file:
        promised = int.from_bytes(file.read(12)[8:], "little")
    held = max(path.stat().st_size - _SHARD_HEADER_BYTES, 0) / 2
    if held != promised or not held:
        raise ValueError(
            f"{path} is empty, cut short or damaged: its header promises {promised:,} tokens, "
            f"and it holds {held:,.0f}"
        )
    return np.memmap(path, dtype="<u2", mode="r", offset=_SHARD_HEADER_BYTES)


def _first_and_last_marker(tokens: Tokens, path: Path) -> tuple[int, int]:
    """Their positions, once it is known that these are GPT-2's tokens."""
    markers, zeros = [], 0
    for start, chunk in chunks(tokens):
        if chunk.max() > _END:
            raise ValueError(f"{path} is not a file of GPT-2 tokens: it holds id {chunk.max():,}")
        if (ends := np.flatnonzero(chunk == _END)).size:
            markers += [start + int(ends[0]), start + int(ends[-1])]
        zeros += int(np.count_nonzero(chunk[1::2] == 0))
    if zeros == len(tokens) / 2:
        raise ValueError(f"{path} seems to hold 32-bit or wider tokens; save them as uint16")
    if not markers:
        raise ValueError(
            f"{path} has no end marker ({_END:,}), so it is not divided into documents. "
            "Give the text that it was made from instead"
        )
    return markers[0], markers[-1]
