"""A corpus in memory: all the tokens in one array, and where each document starts."""

import hashlib
import mmap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nonvacuous import checks
from nonvacuous.corpus.notes import Notes

Tokens = NDArray[np.integer[Any]]

CHUNK_TOKENS = 1 << 20
"""How many tokens are copied at once, so that no step needs a second copy of the corpus."""


def token_type(vocab_size: int) -> type[np.uint16 | np.uint32]:
    """Two bytes a token if the vocabulary allows, and otherwise four."""
    return np.uint16 if vocab_size <= 1 << 16 else np.uint32


def chunks(tokens: Tokens) -> Iterator[tuple[int, Tokens]]:
    """Consecutive pieces of ``tokens``, each with the position of its start."""
    for start in range(0, len(tokens), CHUNK_TOKENS):
        yield start, tokens[start : start + CHUNK_TOKENS]
        release_pages(tokens)


def release_pages(tokens: Tokens) -> None:
    """Let go of what was read from a mapped file, which would count as memory in use."""
    read_only = isinstance(tokens, np.memmap) and tokens.mode == "r"
    if read_only and isinstance(tokens.base, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        tokens.base.madvise(mmap.MADV_DONTNEED)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents of tokens. Each ends with the end marker, and ``offsets`` says where.

    >>> corpus = Corpus.from_documents([[0, 1], [2], [0, 1]], vocab_size=4)
    >>> len(corpus), corpus.document(1).tolist(), corpus.duplicates
    (3, [2, 3], 1)
    """

    tokens: Tokens
    """Every document, one after another. Unsigned, and possibly mapped from a file."""
    offsets: NDArray[np.int64]
    """Document i is ``tokens[offsets[i]:offsets[i + 1]]``."""
    vocab_size: int
    """The number of different tokens, the end marker included."""
    notes: tuple[str, ...] = ()
    """What was skipped or assumed in reading, a sentence each."""
    end_token: int = -1
    """The id of the end marker. By default, the last of the vocabulary."""
    skipped: tuple[str, ...] = ()
    """Those of the notes that belong beside any claim: data left out, or a doubtful reading."""
    account: str = "the documents were given as tokens"
    """What was taken as one document, in one line."""
    text_bytes: int | None = None
    """The size in UTF-8 of the text that is scored, if the documents were given as text."""
    mask: NDArray[np.bool_] | None = None
    """For conversations, which of the ``tokens`` are scored. A template has then laid each one
    out: it opens with a token that is given and never scored, and may end with any token."""

    def __post_init__(self) -> None:
        if self.end_token == -1:
            object.__setattr__(self, "end_token", self.vocab_size - 1)

    @classmethod
    def from_tokens(cls, tokens: Tokens, vocab_size: int, *, end_token: int | None = None) -> Self:
        """Cut a flat array after each end marker, without copying it."""
        checks.count("vocab_size", vocab_size, minimum=2)
        end = vocab_size - 1 if end_token is None else end_token
        if len(tokens) == 0 or tokens[-1] != end:
            raise ValueError(f"tokens must finish with the end marker, {end}")
        offsets = [np.zeros(1, dtype=np.int64)]
        for start, chunk in chunks(tokens):
            for extreme in chunk.min(), chunk.max():
                checks.between("every token", int(extreme), 0, vocab_size - 1)
            offsets.append(np.flatnonzero(chunk == end) + start + 1)
        return cls(tokens, np.concatenate(offsets, dtype=np.int64), vocab_size, end_token=end)

    def with_notes(self, notes: Notes) -> Self:
        """The same documents, with the account of how they were read."""
        sentences, skipped = tuple(notes.sentences()), tuple(notes.warnings())
        return replace(self, notes=sentences, skipped=skipped, account=notes.account())

    @classmethod
    def from_documents(cls, documents: Iterable[ArrayLike], vocab_size: int) -> Self:
        """Join lists of ids below V - 1, and end each with the marker V - 1."""
        checks.count("vocab_size", vocab_size, minimum=2)
        dtype = token_type(vocab_size)
        end_marker = np.array([vocab_size - 1], dtype=dtype).tobytes()
        joined = bytearray()
        for index, document in enumerate(documents):
            ids = np.asarray(document)
            if ids.ndim != 1 or (ids.size and ids.dtype.kind not in "iu"):
                raise ValueError(f"document {index} must be a list of whole numbers")
            if ids.size and not 0 <= ids.min() <= ids.max() < vocab_size - 1:
                raise ValueError(
                    f"document {index} must hold ids from 0 to {vocab_size - 2}; "
                    f"{vocab_size - 1} is kept for the end marker"
                )
            joined += ids.astype(dtype).tobytes() + end_marker
        if not joined:
            raise ValueError("documents must hold at least one document")
        return cls.from_tokens(np.frombuffer(joined, dtype=dtype), vocab_size)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def document(self, index: int) -> Tokens:
        """The tokens of one document, with its end marker."""
        index = range(len(self))[index]
        return self.tokens[self.offsets[index] : self.offsets[index + 1]]

    @property
    def scored(self) -> "Corpus":
        """The same documents with only the tokens that are scored."""
        return self if self.mask is None else self._masked

    @cached_property
    def _masked(self) -> "Corpus":
        assert self.mask is not None
        counts = np.add.reduceat(self.mask, self.offsets[:-1], dtype=np.int64)
        if not counts.all() or self.mask[self.offsets[:-1]].any():
            raise ValueError("a mask must score part of each document, and never its first token")
        offsets = np.concatenate([[0], counts.cumsum()])
        return replace(self, tokens=self.tokens[self.mask], offsets=offsets, mask=None)

    @property
    def leaves_out_prompts(self) -> bool:
        """Whether any token is read and not scored, besides the one that opens a document."""
        return len(self.tokens) - len(self.scored.tokens) > len(self)

    @cached_property
    def fingerprint(self) -> str:
        """SHA-256 of V and then every token, each as four bytes with the lowest first.

        It depends on the documents and their order, and not on the files that held them. If a
        document holds the end marker inside it, as a chat does, the offsets are hashed too. With a
        mask they always are, and then the mask is, at a byte a token.
        """
        digest = hashlib.sha256(int(self.vocab_size).to_bytes(4, "little"))
        markers = 0
        for _, chunk in chunks(self.tokens):
            digest.update(chunk.astype("<u4").data)
            markers += int(np.count_nonzero(chunk == self.end_token))
        if markers > len(self) or self.mask is not None:
            digest.update(b"\xff" * 4 + self.offsets.astype("<u8").tobytes())  # no token is so high
        if self.mask is not None:
            digest.update(b"\xff" * 8 + self.mask.astype(np.uint8).tobytes())
        return digest.hexdigest()

    @cached_property
    def duplicates(self) -> int:
        """How many documents repeat an earlier one, judged by a 64-bit hash of each."""
        tokens = np.ascontiguousarray(self.tokens).data
        hashes, released_at = bytearray(), 0
        for start, stop in zip(self.offsets[:-1].data, self.offsets[1:].data, strict=True):
            hashes += hashlib.blake2b(tokens[start:stop], digest_size=8).digest()
            if stop > released_at + CHUNK_TOKENS:
                release_pages(self.tokens)
                released_at = stop
        ordered = np.frombuffer(hashes, dtype=np.uint64)
        ordered.sort()
        return int(np.count_nonzero(ordered[1:] == ordered[:-1]))
