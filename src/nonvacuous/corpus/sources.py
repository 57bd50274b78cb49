"""Walk through a corpus's files, and the files inside its archives, each as a stream of bytes."""

import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from nonvacuous.corpus.files import find_files, is_hidden, is_wanted
from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.options import ReadOptions
from nonvacuous.corpus.unpacking import Allowance, Stream, damage_named, metered, unpacked

MAX_ARCHIVE_DEPTH = 4
_TAR = re.compile(rb"(?s).{257}ustar[\x00 ]{1,2}[\x000]")
_Members = Iterator[tuple[str, "Stream | None"]]


@dataclass(frozen=True)
class Source:
    """One file of a corpus, with all that the corpus's files share while they are read."""

    path: Path
    """An archive's files are named as if it were a folder."""
    stream: Stream
    """It lasts until the next source is asked for."""
    options: ReadOptions
    notes: Notes
    allowance: Allowance
    archive_depth: int = 0


def sources(path: Path, options: ReadOptions, notes: Notes) -> Iterator[Source]:
    """A folder's files in order of name, and an archive's in the order that it holds them."""
    allowance, any_name = Allowance(options.max_unpacked_gb), options.format is not None
    for file in find_files(path, any_name, notes, options.reader) if path.is_dir() else [path]:
        allowance.disk_bytes += file.stat().st_size
        with file.open("rb") as stream:
            yield from _opened(Source(file, stream, options, notes, allowance))


def _opened(source: Source) -> Iterator[Source]:
    """The file unpacked, or if it is an archive, each of its files."""
    path, notes, reader = source.path, source.notes, source.options.reader
    stream = unpacked(source.stream, path, source.allowance, reader)
    head = stream.peek(512)
    if _TAR.match(head):
        members = _tar_members(stream, path, source.allowance)
    elif head.startswith(b"PK\x03\x04") and path.suffix.lower() == ".zip":
        members = _zip_members(stream, path, source.allowance)
    else:
        yield replace(source, stream=stream)
        return
    if (depth := source.archive_depth) == MAX_ARCHIVE_DEPTH:
        raise ValueError(f"{path} lies inside {depth} other archives; unpack some of them")
    for name, member in members:
        parts = [part for part in PurePosixPath(name).parts if part not in ("/", "..")]
        inner = path.joinpath(*parts)
        any_name = source.options.format is not None or not inner.suffix
        if any(is_hidden(part, reader) for part in parts):
            notes.add("Skipped as hidden", str(inner))
        elif member is None:
            notes.warn("Skipped as not an ordinary file", str(inner))
        elif is_wanted(inner, any_name, notes, reader):
            yield from _opened(replace(source, path=inner, stream=member, archive_depth=depth + 1))


def check_unpacking(path: Path, options: ReadOptions) -> None:
    """Unpack everything and keep nothing, so that a bomb or a broken file is refused cheaply."""
    if path.is_file() or path.is_dir():  # a pipe can be read only once
        for source in sources(path, options, Notes()):
            while not source.stream.seekable() and source.stream.read(1 << 16):
                pass


@contextmanager
def seekable(stream: Stream) -> Iterator[IO[bytes]]:
    """The stream, or a copy on disk: Parquet and zip files are read from the end."""
    if stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        yield copy


class _StrictHeader(tarfile.TarInfo):
    """``tarfile`` would pass over a damaged header, and its file, without a word."""

    @classmethod
    def fromtarfile(cls, archive: Any) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ in ("EOFHeaderError", "EmptyHeaderError"):  # zeros, or the end
                raise
            raise tarfile.ReadError(error) from None


def _tar_members(stream: Stream, path: Path, allowance: Allowance) -> _Members:
    with (
        damage_named(path),
        tarfile.open(
            fileobj=stream, mode="r|", tarinfo=_StrictHeader, ignore_zeros=True, encoding="utf-8"
        ) as archive,
    ):
        end_of_files = 0
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or millions would pile up
            end_of_files = archive.offset
            if member.isfile() and (content := archive.extractfile(member)):
                yield member.name, metered(content, path, allowance if member.issparse() else None)
            elif not member.isdir():
                yield member.name, None
        if archive.offset == end_of_files:
            raise tarfile.ReadError("it lacks the zeros that end an archive")


def _zip_members(stream: Stream, path: Path, allowance: Allowance) -> _Members:
    with damage_named(path), seekable(stream) as file, zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                with archive.open(member) as content:
                    yield member.filename, metered(content, path, allowance)
