"""Find the records in JSON Lines, or in one JSON array, without holding the whole file."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from nonvacuous.corpus.decoding import MAX_LINE_CHARACTERS, take_lines
from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.records import record_documents
from nonvacuous.corpus.sources import Source

_Records = Iterator[tuple[str, Any]]
_PUNCTUATION = re.compile(r"\s*(\[\s*\]|\S?)\s*")
_READ_AHEAD_CHARACTERS = 1 << 16


def json_documents(lines: Iterable[str], source: Source) -> Iterator[str]:
    """A document a record: a JSON string, or one field of a JSON object."""
    lines, ahead = itertools.tee(lines)
    first, second, *_ = *itertools.islice(filter(None, map(str.strip, ahead)), 2), "", ""
    del ahead  # or the tee would keep every line
    a_list_a_line = first.endswith("]") and second.startswith("[")
    if first.startswith("[") and not a_list_a_line:
        records = _array_records(lines, source.path)
    elif first == "{":
        records = _array_records(itertools.chain("[", lines, "]"), source.path)
    else:
        records = _line_records(lines, source.path, source.notes)
    return record_documents(records, source.options.columns, source.notes)


def _line_records(lines: Iterable[str], path: Path, notes: Notes) -> _Records:
    for number, line in enumerate(lines, 1):
        where = f"{path}, line {number}"
        if not line.strip():
            notes.add("Skipped an empty line", where)
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = "is not JSON" if line.endswith("\n") else "is cut short, or is not JSON"
            raise _not_json(f"{where}: this line {cause}", error) from None
        yield where, record


def _array_records(pieces: Iterator[str], path: Path) -> _Records:
    decode, text, position, count = json.JSONDecoder().raw_decode, "", 0, 0
    while True:
        mark = _PUNCTUATION.match(text, position)
        assert mark is not None
        if mark[1].endswith("]") and mark[1].startswith("]" if count else "["):
            break
        try:
            if mark[1] != ("," if count else "["):
                raise json.JSONDecodeError("Expecting ',' or ']'", "", 0)
            record, position = decode(text, mark.end())
        except (ValueError, RecursionError) as error:
            # The record may go on. Doubling what is held keeps the retries linear.
            text, position = text[position:], 0
            more = "".join(take_lines(pieces, max(len(text), _READ_AHEAD_CHARACTERS)))
            if not more or len(text) > MAX_LINE_CHARACTERS:
                fault = f"{path}, record {count + 1}: this is cut short, too long, or not JSON"
                raise _not_json(fault, error) from None
            text += more
        else:
            count += 1
            yield f"{path}, record {count}", record
    if text[mark.end() :] or any(map(str.strip, pieces)):
        raise ValueError(f"{path} goes on after its JSON array; put each array in its own file")


def _not_json(fault: str, error: Exception) -> ValueError:
    return ValueError(
        f"{fault} ({getattr(error, 'msg', 'too deep or too long')}). "
        "Mend or remove it, or give --format text if the file is plain text"
    )
