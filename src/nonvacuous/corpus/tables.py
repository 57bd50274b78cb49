"""Find the documents in one column of a CSV or TSV file."""

import csv
import itertools
import statistics
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nonvacuous.corpus.chats import Chat
from nonvacuous.corpus.columns import Pair, find_column, no_such_column, plain_name
from nonvacuous.corpus.decoding import MAX_LINE_CHARACTERS
from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.sources import Source

HEADER_SEARCH_LINES = 20
"""The header must be among this many lines at the top of the file."""

_Row = tuple[int, list[str]]
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\udfff"  # half of a character, which no line holds


@dataclass(frozen=True)
class _Header:
    line_number: int
    names: list[str]
    dialect: dict[str, Any]
    """How ``csv.reader`` is to read the rows below it."""


def table_documents(lines: Iterator[str], source: Source, kind: str) -> Iterator[str]:
    """A document a row. The ``kind`` gives the likely separator, and the header has the last word.

    Quotation marks enclose cells, unless the table has tabs and shows that they are its text.
    """
    path, options, notes, column = source.path, source.options, source.notes, source.options.columns
    top = list(itertools.islice(lines, HEADER_SEARCH_LINES))
    if not "".join(top).strip() and len(top) < HEADER_SEARCH_LINES:
        return
    pair, likely = isinstance(column, Pair), "," if kind == "csv" else "\t"
    header, index = _find_header(top, path, options.response_column or options.column, likely)
    places = column.places(header.names, str(path)) if isinstance(column, Pair) else [index]
    for number, line in enumerate(top[: header.line_number - 1], 1):
        if line.strip():
            notes.warn("Skipped a line above the header", f"{path}, line {number}")
    if len(header.names) == 1:
        notes.add("The header has one column, so each whole row is a document", str(path))
    body = itertools.chain(top[header.line_number :], lines)
    named = " and ".join(repr(header.names[place]) for place in places)
    notes.document_is(f"the column{'s' * pair} {named} of a row")
    separator = header.dialect["delimiter"]
    has_tabs = separator == "\t" or (separator, likely) == (_NO_SEPARATOR, "\t")
    if has_tabs and kind != "plain-tsv" and options.format != "csv" and options.reader != "1":
        rows = _tab_rows(body, header, path, notes)
    else:
        rows = _rows(body, header, path, quoted=kind != "plain-tsv")
    for number, cells in rows:
        where = f"{path}, line {number}"
        if not "".join(cells).strip():
            notes.add("Skipped an empty row", where)
        elif cells == header.names and len(cells) > 1:
            notes.add("Skipped a repeat of the header", where)
        elif (text := _whole(cells, header, where, notes)[index]).strip():
            yield Chat.pair(cells[places[0]], text) if pair else text
        else:
            notes.add("Skipped a row with no text", where)


def _find_header(
    top: list[str], path: Path, column: str | None, likely: str
) -> tuple[_Header, int]:
    """The first line with the wanted name, and where the name is. A title may be that name too."""
    splits = [
        (number, separator, split_line(line, separator))
        for number, line in enumerate(top, 1)
        for separator in dict.fromkeys(likely + _SEPARATORS)
        if line.strip(_SEPARATORS + ' \n"')
    ]
    for number, separator, names in splits:
        index = find_column(names, column or "text")
        if index is None:
            continue
        if sum(map(bool, names)) == 1 and _is_title(top[number:], column or "text"):
            continue
        above = split_line(top[number - 2], separator) if number > 1 else []
        if len(above) == len(names) and sum(map(bool, above)) > 1:
            raise ValueError(
                f"{path}, line {number}: {names[index]!r} may be a heading or a value. Remove "
                "the lines above the header, or name the column with the text with --column"
            )
        alike = [name for name in names if plain_name(name) == plain_name(names[index])]
        if alike.count(names[index]) > 1 or (len(alike) > 1 and (column or "text") not in alike):
            raise ValueError(f"{path}, line {number}: two columns are {names[index]!r}; rename one")
        spaced = separator + " " in top[number - 1]  # as when a table is typed by hand
        delimiter = separator if len(names) > 1 else _NO_SEPARATOR
        dialect = {"delimiter": delimiter, "skipinitialspace": spaced, "strict": True}
        return _Header(number, names, dialect), index
    # Likeliest to be the header: the first line with the commonest width above 1.
    rows = [names for _, _, names in splits]
    width = statistics.mode([len(names) for names in rows if len(names) > 1] or [1])
    likeliest = next((names for names in rows if len(names) == width), [])
    raise ValueError(
        f"{path}: {no_such_column(likeliest, column, 'column')}, "
        "or add a header row if there is none"
    )


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line. From now on, ``csv`` takes a cell as long as any line."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _is_title(below: list[str], column: str) -> bool:
    """Whether the next line with anything on it is a wider header for the same column."""
    line = next((line for line in below if line.strip(_SEPARATORS + " \n")), "")
    rows = (split_line(line, separator) for separator in _SEPARATORS)
    return any(len(row) > 1 and find_column(row, column) is not None for row in rows)


def _tab_rows(body: Iterable[str], header: _Header, path: Path, notes: Notes) -> Iterator[_Row]:
    """Spreadsheets quote a TSV file's cells and most programs do not. Any row may show which."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as copy:
        copy.writelines(body)
        copy.seek(0)
        quoted = _cells_are_quoted(copy, header, path)
        if not quoted:
            notes.add("Kept quotation marks as text, since they do not enclose cells", str(path))
        copy.seek(0)
        if quoted and any(line.startswith('"') or '\t"' in line for line in copy):
            notes.add("Took quotation marks off cells (--format plain-tsv keeps them)", str(path))
        copy.seek(0)
        yield from _rows(copy, header, path, quoted)


def _cells_are_quoted(body: Iterable[str], header: _Header, path: Path) -> bool:
    reader, lines_read, doubt = csv.reader(body, **header.dialect), 0, 0
    try:
        for cells in reader:
            # A stray mark at each end makes one cell of several whole rows.
            rows, tabs = reader.line_num - lines_read, "\t".join(cells).count("\t")
            if rows > 1 and tabs == rows * (len(header.names) - 1) > 0:
                doubt = doubt or lines_read + 1
            lines_read = reader.line_num
    except csv.Error as error:
        if "end of data" not in str(error) or reader.line_num > lines_read + 1:
            return False
        doubt = reader.line_num  # only the last row is open: the file may be cut short
    if doubt:
        raise ValueError(
            f"{path}, line {header.line_number + doubt}: a quotation mark is not closed on this "
            "line. If it is part of the text, give --format plain-tsv. If it opens a cell, "
            "give --format csv, which also finds out whether the file is cut short"
        )
    return True


def _rows(body: Iterable[str], header: _Header, path: Path, quoted: bool) -> Iterator[_Row]:
    """Each row, with the number of its first line."""
    reader = csv.reader(
        body, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE, **header.dialect
    )
    number = header.line_number + 1
    try:
        for cells in reader:
            yield number, cells
            number = header.line_number + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{path}, line {number}: the file is cut short, or a quotation mark is unmatched "
            f"({error}). Put the cell in quotation marks and double those inside it"
        ) from None


def _whole(cells: list[str], header: _Header, where: str, notes: Notes) -> list[str]:
    width, separator = len(header.names), header.dialect["delimiter"]
    named_width = max(i for i, name in enumerate(header.names, 1) if name.strip())
    if "".join(cells[width:]).strip():
        raise ValueError(
            f"{where}: this row has {len(cells)} cells and the header has {width}. "
            f"Put text that holds {separator!r} in quotation marks"
        )
    if len(cells) < named_width:
        raise ValueError(
            f"{where}: the file is cut short, or this row lacks a {separator!r}: "
            f"it has {len(cells)} cells and the header has {named_width}. Complete or remove it"
        )
    if any("\n" in cell for cell in cells):
        notes.add("Read several lines as one row, because they are in quotation marks", where)
    return cells
