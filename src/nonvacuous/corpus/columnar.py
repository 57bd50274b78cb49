"""Find the documents in one column of a Parquet or Arrow file, a batch of rows at a time."""

import itertools
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import IO, Any

from nonvacuous.corpus.columns import Pair
from nonvacuous.corpus.options import OLD_READERS
from nonvacuous.corpus.plain_text import WIKITEXT_TITLE, split_lines
from nonvacuous.corpus.records import record_documents, text_field
from nonvacuous.corpus.sources import Source, seekable
from nonvacuous.corpus.unpacking import damage_named

BATCH_ROWS = 1024
_Batches = Callable[[list[str]], Iterator[Any]]
"""Reads a file's batches of rows, with at least the fields that it is given."""


def columnar_documents(source: Source, kind: str) -> Iterator[str]:
    """A document a row, except in WikiText, which is published with a line in each row."""
    path, options, notes = source.path, source.options, source.notes
    module, opener = ("parquet", _open_parquet) if kind == "parquet" else ("ipc", _open_arrow)
    try:
        library = import_module(f"pyarrow.{module}")
    except ImportError:
        raise ValueError(
            f"{path} needs an extra: in the project's folder, pip install '.[parquet]'"
        ) from None
    with seekable(source.stream) as file:
        with damage_named(path):
            schema, batches = opener(library, file, source)
        if isinstance(pair := options.columns, Pair):
            fields = [schema.names[place] for place in pair.places(schema.names, str(path))]
            yield from record_documents(_records(batches, fields, source), pair, notes)
            return
        examples = {column.name: _example(str(column.type), options.reader) for column in schema}
        field = text_field(examples, options.column, str(path), notes)
        records = _records(batches, [field], source)
        top = list(itertools.islice(records, 2))
        records, is_text = itertools.chain(top, records), examples[field] == ""
        titled = is_text and any(WIKITEXT_TITLE.fullmatch(row[field] or "") for _, row in top)
        if is_text and options.split in ("wikitext", "auto" if titled else None):
            notes.add("Joined WikiText's rows (--split lines keeps them apart)", str(path))
            yield from split_lines((row[field] or "\n" for _, row in records), "wikitext", notes)
        else:
            yield from record_documents(records, field, notes)


def _open_parquet(parquet: Any, file: IO[bytes], source: Source) -> tuple[Any, _Batches]:
    """The checksum of each page is checked as it is read."""
    path, allowance = source.path, source.allowance
    checked = source.options.reader not in OLD_READERS
    table = parquet.ParquetFile(
        file, buffer_size=1 << 20, pre_buffer=False, page_checksum_verification=checked
    )

    def batches(fields: list[str]) -> Iterator[Any]:
        starts = tuple(f"{field}." for field in fields)
        for group in range(table.num_row_groups):
            layout = table.metadata.row_group(group)
            columns = map(layout.column, range(layout.num_columns))
            ours = [column for column in columns if f"{column.path_in_schema}.".startswith(starts)]
            stored_bytes = sum(column.total_uncompressed_size for column in ours)
            allowance.spend(stored_bytes + sum(column.num_values for column in ours), path)
            # One stored value may stand in every row, so a batch can be far larger than its group.
            rows = int(max(1, min(BATCH_ROWS, allowance.limit_bytes / max(stored_bytes, 1))))
            for batch in table.iter_batches(rows, [group], fields, use_threads=False):
                allowance.spend(max(batch.nbytes - stored_bytes, 0), path)
                stored_bytes = max(stored_bytes - batch.nbytes, 0)
                yield batch

    return table.schema_arrow, batches


def _open_arrow(ipc: Any, file: IO[bytes], source: Source) -> tuple[Any, _Batches]:
    """An Arrow file, or a stream such as ``datasets`` saves."""
    file.seek(max(file.seek(0, 2) - 8, 0))
    ending = file.read()
    file.seek(0)
    if ending.endswith(b"ARROW1"):
        file.seek(8)  # Arrow's file format is a stream between a mark and an index
    elif ending != b"\xff" * 4 + bytes(4):  # pyarrow would stop there without a word
        raise EOFError("it lacks the mark that ends an Arrow stream")
    stream = ipc.open_stream(file)

    def batches(fields: list[str]) -> Iterator[Any]:
        for batch in stream:
            batch.validate(full=True)
            source.allowance.spend(batch.nbytes, source.path)
            yield batch

    return stream.schema, batches


def _records(batches: _Batches, fields: list[str], source: Source) -> Iterator[tuple[str, Any]]:
    """Each row's fields. Some writers do not mark a column as text, and it comes as bytes."""
    encoding = source.options.encoding or "utf-8"
    rows = (row for batch in batches(fields) for row in batch.select(fields).to_pylist())
    with damage_named(source.path):
        for number, row in enumerate(rows, 1):
            where = f"{source.path}, row {number}"
            try:
                texts = {k: v.decode(encoding) for k, v in row.items() if isinstance(v, bytes)}
            except UnicodeError:
                raise ValueError(f"{where}: this is not {encoding} text") from None
            yield where, row | texts


def _example(kind: str, reader: str) -> Any:
    """A value of the column's kind, by which the text's field can be chosen as in JSON."""
    if "list" in kind and "struct" in kind:
        return [{"role": "", "content": ""}]
    is_binary = reader not in OLD_READERS and kind.startswith(("binary", "large_binary"))
    is_string = kind.startswith(("string", "large_string", "dictionary<values=string"))
    return "" if is_string or is_binary else None
