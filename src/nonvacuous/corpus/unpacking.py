"""Unpack compressed files as they are read, within a limit."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import IO, Any, TypeAlias

from nonvacuous.corpus.options import OLD_READERS, READERS

Stream: TypeAlias = "io.BufferedReader[Any]"

UNPACKED_RATIO = 100
"""Packed files may unpack to this many times their size on disk. Text needs 3 to 10."""
UNPACKED_FLOOR_BYTES = 200_000_000
"""They may always unpack to this much."""

_CHUNK_BYTES = 1 << 16
ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_MAGIC = {
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P\x90)",  # text may start with its first three letters
    "lzma": rb"\xfd7zXZ\x00",
    ZSTD: rb"(?s)\(\xb5/\xfd|[P-_]\*M\x18...\x00",  # pzstd starts with a frame to be skipped
}
_DECOMPRESSORS = {"bz2": "BZ2Decompressor", "lzma": "LZMADecompressor", ZSTD: "ZstdDecompressor"}


@dataclass
class Allowance:
    """How much a corpus has unpacked to so far, and how much it may."""

    max_gb: float | None = None
    disk_bytes: int = 0
    unpacked_bytes: int = 0

    @property
    def limit_bytes(self) -> float:
        """``max_gb`` if it was given, and otherwise the limit for this size on disk."""
        if self.max_gb is not None:
            return self.max_gb * 1e9
        return max(UNPACKED_FLOOR_BYTES, UNPACKED_RATIO * self.disk_bytes)

    def spend(self, size_bytes: int, path: Path) -> None:
        """Count bytes that came out of ``path``, and refuse it if they pass the limit."""
        self.unpacked_bytes += size_bytes
        if self.unpacked_bytes > self.limit_bytes:
            raise ValueError(
                f"{path} takes the corpus past the limit of {self.limit_bytes / 1e9:.3g} GB "
                f"unpacked, from {self.disk_bytes:,} bytes on disk. If you trust it, raise the "
                "limit with --max-unpacked GB"
            )


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    """Put a library's complaint about a file into one line. Each has exceptions of its own."""
    try:
        yield
    except Exception as error:
        from_system = isinstance(error, OSError) and error.errno is not None
        if from_system or isinstance(error, MemoryError) or type(error) is ValueError:
            raise
        raise ValueError(f"{path} is cut short or damaged ({error}); copy it again") from None


class _Chunks(io.RawIOBase):
    """A file that is read from ``chunks``, counted against an allowance."""

    def __init__(self, chunks: Iterator[bytes], path: Path, allowance: Allowance | None) -> None:
        self._chunks, self._path, self._allowance = chunks, path, allowance
        self._held = bytearray()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with damage_named(self._path):  # filled whole, so that a peek sees as much as it asks for
            while len(self._held) < len(buffer) and (chunk := next(self._chunks, None)) is not None:
                self._held += chunk
        size = min(len(buffer), len(self._held))
        buffer[:size] = self._held[:size]
        del self._held[:size]
        if self._allowance:
            self._allowance.spend(size, self._path)
        return size


def metered(inner: IO[bytes], path: Path, allowance: Allowance | None) -> Stream:
    """The same bytes, counted against ``allowance``, with damage reported as ``path``'s."""
    chunks = iter(lambda: inner.read(_CHUNK_BYTES), b"")
    return io.BufferedReader(_Chunks(chunks, path, allowance), _CHUNK_BYTES)


def packing(head: bytes) -> str | None:
    """The module that unpacks a file that starts with these bytes, if it is compressed."""
    return next((module for module, magic in _MAGIC.items() if re.match(magic, head)), None)


def unpacked(stream: Stream, path: Path, allowance: Allowance, reader: str = READERS[-1]) -> Stream:
    """What a file or a pipe holds once unpacked. Its name plays no part, being often wrong."""
    if not stream.seekable():
        stream = metered(stream, path, None)  # a pipe may have delivered only a few bytes so far
    module = packing(stream.peek(16)[:16])
    if module is None:
        return stream
    if module == "gzip" or (reader in OLD_READERS and module != ZSTD):
        return metered(import_module(module).open(stream), path, allowance)
    decompressor = getattr(import_module(module), _DECOMPRESSORS[module])
    return io.BufferedReader(_Chunks(_streams(stream, decompressor), path, allowance), _CHUNK_BYTES)


def _streams(file: IO[bytes], decompressor: Callable[[], Any]) -> Iterator[bytes]:
    """Every stream of a file, past any zeros that pad them.

    ``bz2.open`` and ``lzma.open`` take a later stream that they cannot start for the file's end.
    """
    data = b""
    while data := data or file.read(_CHUNK_BYTES):
        if data := data.lstrip(b"\0"):
            stream = decompressor()
            while not stream.eof:
                if stream.needs_input and not (data := data or file.read(_CHUNK_BYTES)):
                    raise EOFError("it ends inside a compressed stream")
                yield stream.decompress(data, _CHUNK_BYTES)
                data = b""
            data = stream.unused_data
