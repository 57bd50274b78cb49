"""Decide what kind of file each source is, and hand it to the code that finds its documents."""

import re
from collections.abc import Iterator
from pathlib import Path

from nonvacuous.corpus.columnar import columnar_documents
from nonvacuous.corpus.decoding import decoded_lines
from nonvacuous.corpus.files import format_of, note_mixed_splits, split_of
from nonvacuous.corpus.json_files import json_documents
from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.options import OLD_READERS, ReadOptions
from nonvacuous.corpus.plain_text import text_documents
from nonvacuous.corpus.sources import Source, check_unpacking, sources
from nonvacuous.corpus.tables import table_documents

_PARQUET = re.compile(rb"PAR1[\x00-\x1f]")
_NOT_TEXT = {
    rb"PK\x03\x04": "a Word file, Excel workbook or zip archive; save it as text, or name it .zip",
    rb"%PDF-": "a PDF; save its text as .txt",
}
# These can be read as text, and reader 1 did so.
_NOT_DATA = {
    rb'(?s)\s*\{.{0,200}"format":\s*"nonvacuous certificate"': (
        "a certificate, not a corpus; to check it, run nonvacuous verify FILE CORPUS"
    ),
    rb"version https://git-lfs": "a pointer to the data, which git lfs pull would fetch",
}


def read_documents(path: Path, options: ReadOptions, notes: Notes) -> Iterator[str]:
    """The text of each document in a file, a folder or an archive."""
    check_unpacking(path, options)
    splits, files_cut = set(), 0
    for source in sources(path, options, notes):
        kind, count = _kind(source), 0
        if source.path == path and options.reader not in OLD_READERS:
            _refuse_unused_options(kind, path, options)
        for count, text in enumerate(_documents(source, kind), 1):
            if text[0] == " " or text[-1] == " ":
                where = f"{source.path}, document {count}"
                notes.add("Kept the spaces at a document's start or end", where)
            yield text
        if count == 0 and source.path != path:
            notes.add("Found no text in a file", str(source.path))
        files_cut += kind == "text" and count > 1
        splits.add(split_of(source.path, path))
    if files_cut > 1 and options.split == "auto":
        notes.warn("Cut each text file into documents (--split files makes each file one)")
    note_mixed_splits(splits, notes)


def _kind(source: Source) -> str:
    options, head = source.options, source.stream.peek(256)[:256]
    doubted = options.reader != "1" and options.format is None
    for magic, cause in (_NOT_TEXT | _NOT_DATA if doubted else _NOT_TEXT).items():
        if re.match(magic, head):
            raise ValueError(f"{source.path} is {cause}")
    if _PARQUET.match(head):
        return "parquet"
    kind = options.format or format_of(source.path, options.reader) or "text"
    if kind == "archive" and source.path.suffix.lower() in (".tar", ".tgz", ".zip"):
        raise ValueError(f"{source.path} is empty, damaged or not an archive; copy it again")
    return "text" if kind == "archive" else kind


def _refuse_unused_options(kind: str, path: Path, options: ReadOptions) -> None:
    if kind == "text" and options.columns is not None:
        raise ValueError(f"{path} is plain text, which has no --column; --format csv reads a table")
    by_row = ("auto", "lines", "wikitext" if kind in ("parquet", "arrow") else None)
    if kind != "text" and options.split not in by_row:
        raise ValueError(f"{path} has a document in each record, so leave out --split")


def _documents(source: Source, kind: str) -> Iterator[str]:
    if kind in ("parquet", "arrow"):
        return columnar_documents(source, kind)
    encoding = source.options.encoding
    if encoding is None and source.options.reader in OLD_READERS:
        encoding = _unmarked_encoding(source.stream.peek(4096)[:4096])
    lines = decoded_lines(source.stream, source.path, encoding, is_json=kind == "jsonl")
    if kind == "jsonl":
        return json_documents(lines, source)
    if kind == "text":
        return text_documents(lines, source)
    return table_documents(lines, source, kind)


def _unmarked_encoding(head: bytes) -> str | None:
    """The old readers' guess: UTF-16, if every other byte at the file's start is mostly zero."""
    for encoding, zeros, letters in ("utf-16-le", 1, 0), ("utf-16-be", 0, 1):
        is_text = re.fullmatch(rb"[^\x00-\x08\x0e-\x12]+", head[letters::2])
        if is_text and head[zeros::2].count(0) > len(head) / 4:
            return encoding
    return None
