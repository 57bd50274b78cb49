"""Read a small file of numbers as a table: text, CSV, JSON, JSON Lines or ``.npy``.

The file is read once, so it may be a pipe. No row that could be an item is dropped here.
"""

import csv
import io
import itertools
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nonvacuous.corpus import ReadOptions
from nonvacuous.corpus.columns import find_column, plain_name
from nonvacuous.corpus.decoding import decoded_lines
from nonvacuous.corpus.tables import HEADER_SEARCH_LINES, split_line
from nonvacuous.corpus.unpacking import Allowance, unpacked

Row = tuple[str, Sequence[Any]]
"""Where it is in the file, and its cells."""
Table = tuple[list[str], list[Row]]
"""The columns' names, and the rows. The last name is empty if the file names no column."""

_SEPARATORS = "\t;,| "
_OTHER_FORMATS = {b"PK\3\4": "a .npz, .pt or .xlsx file", b"PAR1": "Parquet", b"\x80": "a pickle"}


def read_table(path: Path, wanted: Sequence[str], encoding: str | None) -> Table:
    """The header is the first line that holds one of the ``wanted`` names."""
    with path.open("rb") as file:
        data = unpacked(file, path, Allowance(disk_bytes=path.stat().st_size)).read()
    if data.startswith(b"\x93NUMPY"):
        try:
            return listed(np.load(io.BytesIO(data), allow_pickle=False))
        except (EOFError, TypeError, ValueError) as error:
            raise ValueError(f"it is cut short, or is no list of numbers ({error})") from None
    for mark, kind in _OTHER_FORMATS.items():
        if data.startswith(mark):
            raise ValueError(f"it seems to be {kind}; save the numbers as .npy, CSV or text")
    data = data.replace(b"\r\r\n", b"\n")  # Python's csv module on Windows
    encoding = ReadOptions(encoding=encoding).encoding
    text = "".join(decoded_lines(io.BufferedReader(io.BytesIO(data)), path, encoding, True))
    if not text.strip():
        raise ValueError("it is empty")
    if text.lstrip().startswith(("[", "{")):
        return _json_table(text)
    return _text_table(text.rstrip("\n").split("\n"), wanted)


def listed(values: Any) -> Table:
    """A list or an array, as a table of one column."""
    array = np.asarray(values if hasattr(values, "__array__") else list(values))
    if array.size not in (*array.shape, 1):
        raise ValueError(f"it has shape {array.shape}; give each document's mean over its tokens")
    return [""], [(f"value {n}", [cell]) for n, cell in enumerate(array.ravel().tolist(), 1)]


def number(cell: Any) -> float | None:
    """The number in a cell, if any. A comma is a decimal mark, and true is 1."""
    if isinstance(cell, str):
        cell = {"true": 1, "false": 0}.get(cell.lower(), cell.replace(",", ".").replace("_", "?"))
    try:
        return float(cell)
    except (ValueError, TypeError, OverflowError):
        return None


def _json_table(text: str) -> Table:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") != "Extra data":
            raise ValueError(f"it is cut short, or is not JSON ({error})") from None
        lines = enumerate(text.split("\n"), 1)
        records = [(f"line {n}", _json_line(line, n)) for n, line in lines if line.strip()]
    else:
        whole = _records(whole) if isinstance(whole, dict) else whole
        records = [(f"record {n}", record) for n, record in enumerate(whole, 1)]
    if not (records and isinstance(records[0][1], dict)):
        return [""], [(where, [record]) for where, record in records]
    names = list({name: None for _, row in records if isinstance(row, dict) for name in row})
    return names, [
        (where, [record.get(name) if isinstance(record, dict) else None for name in names])
        for where, record in records
    ]


def _json_line(line: str, line_number: int) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError(f"line {line_number} is cut short, or is not JSON") from None


def _records(fields: dict[str, Any]) -> list[Any]:
    """One object may hold a pandas series, or whole columns, or be a single record."""
    if all(map(str.isdecimal, fields)):
        rows = ((key, v if isinstance(v, dict) else {"": v}) for key, v in fields.items())
        return [{"id": key, **row} for key, row in rows]
    columns = {
        name: value.values() if isinstance(value, dict) else value
        for name, value in fields.items()
        if isinstance(value, list | dict)
    }
    by_row = itertools.zip_longest(*columns.values())
    return [dict(zip(columns, row, strict=True)) for row in by_row] or [fields]


def _text_table(lines: list[str], wanted: Sequence[str]) -> Table:
    top = [(n, line) for n, line in enumerate(lines) if line.strip()][:HEADER_SEARCH_LINES]
    headers = []
    for (n, line), separator in itertools.product(top, _SEPARATORS):
        names = _cells(re.sub(r"^#\s*(?=\w)", "", line), separator)
        if (index := named(names, wanted)) is not None:
            below = next((x for k, x in top if k > n and not _is_comment(x)), "")
            fits = _has_number(_cells(below, separator), index, len(names))
            if fits or not (separator == " " or _is_comment(line)):
                headers.append((not fits, -len(names), n, separator, names, index))
    if not headers:
        return _unnamed_table(lines)
    _, _, n, separator, names, index = min(headers, key=lambda header: header[:3])
    for k, line in enumerate(lines[:n], 1):
        if _has_number(_cells(line, separator), index, len(names)) and not _is_comment(line):
            raise ValueError(f"line {k} holds a number, but lies above the header")
    return names, [row for row in _rows(lines, n + 1, separator, len(names)) if row[1] != names]


def first_column(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """Where the first of the ``wanted`` names is, if any is there."""
    return next((i for name in wanted if (i := find_column(names, name)) is not None), None)


def named(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """As :func:`first_column`, except that a lone heading need only hold the name as a word."""
    lone = len(names) == 1 and len(wanted) > 1 and not re.search(r"[\t;,|]", names[0])
    if lone and set(re.findall(r"\w+", plain_name(names[0]))) & set(wanted):
        return 0
    return first_column(names, wanted)


def _unnamed_table(lines: list[str]) -> Table:
    """A file with none of the wanted names. Unless it has others, it must leave no choice."""
    filled = [n for n, x in enumerate(lines) if x.strip() and not x.startswith("sep=")]
    data = [n for n in filled if not _is_comment(lines[n])]
    if not data:
        return [""], []
    if len(data) > 1 and " " in lines[data[0]].strip() and not lines[data[0] + 1].strip():
        data = data if re.search(r"\d[.,]\d+\s*$", lines[data[0]]) else data[1:]  # a title
    start, last = data[0], lines[data[-1]].strip()
    separator = next((mark for mark in _SEPARATORS if mark in last), "\t")
    first = _cells(lines[start], separator)
    if first in (["", "0"], ["", "x"]):  # how pandas and R head a list that has no name
        return ["row", ""], _rows(lines, start + 1, separator, 2)
    if all(number(cell) is None for cell in first):
        return first, []
    above = lines[start - 1] if start else ""
    names = _cells(above.lstrip("# "), separator)
    if _is_comment(above) and len(above.split()) - 1 <= len(names) == len(first):
        return names, []  # how NumPy writes a header
    rows = _rows(lines, start, separator, 1)
    if all(row[-1:] == [""] and len(row) > 1 for _, row in rows):
        rows = [(where, row[:-1]) for where, row in rows]
    if all(re.fullmatch(r"\d+,\d+(e.\d+)?", ",".join(row)) for _, row in rows) and separator == ",":
        raise ValueError("its commas may be decimal marks or may part two columns; add a header")
    if len(rows) == 1:
        return listed(rows[0][1])
    if first == ["0"] and all("." in "".join(row) for _, row in rows[1:]):
        raise ValueError(f"{rows[0][0]}: 0 may be a heading or a value; write a name, or '0.0'")
    if len(rows[0][1]) == 1:
        return [""], rows
    labels = [number(row[0]) for _, row in rows if row]
    counters = ([*range(k, k + len(labels))] for k in (0, 1))
    if len(rows[0][1]) == 2 and (set(labels) == {None} or labels in counters):
        return ["id", ""], [(where, row or ["", ""]) for where, row in rows]
    raise ValueError("it has several columns and no names for them; add a header row")


def _rows(lines: list[str], start: int, separator: str, width: int) -> list[Row]:
    """All but comments and the empty rows at the end. A full row may start with # and be data."""
    body = (f"{line.strip() if separator == ' ' else line}\n" for line in lines[start:])
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    filled = 0
    try:
        for cells in reader:
            if not (cells and _is_comment(cells[0]) and (width == 1 or len(cells) != width)):
                line_number = start + reader.line_num
                rows.append((f"line {line_number}", [cell.strip() for cell in cells]))
                if any(rows[-1][1]) or lines[line_number - 1].startswith('""'):
                    filled = len(rows)
    except csv.Error:
        raise ValueError(f"line {start + reader.line_num} has a stray quotation mark") from None
    return rows[:filled]


def _cells(line: str, separator: str) -> list[str]:
    cells = split_line(line.strip() if separator == " " else line, separator)
    return [cell.strip() for cell in cells]


def _has_number(cells: Sequence[str], index: int, width: int) -> bool:
    return len(cells) == width and number(cells[index]) is not None


def _is_comment(line: str) -> bool:
    """A spreadsheet's errors, such as #NUM! and #N/A, start in the same way."""
    return line.startswith("#") and (" " in line.strip() or any(map(str.islower, line)))
