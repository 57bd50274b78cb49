"""Take exactly one number for each item from a table, or refuse it with the place and the cause.

A missing number is never skipped, since leaving out hard items would flatter a bound.
"""

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from nonvacuous.arrays import Floats
from nonvacuous.bounds import Interval
from nonvacuous.corpus import printable
from nonvacuous.corpus.columns import find_column, no_such_column, plain_name, shorten
from nonvacuous.scores.tables import Row, Table, first_column, listed, named, number, read_table

Numbers: TypeAlias = str | os.PathLike[str] | Iterable[float] | Mapping[Any, float]
"""A file's name, a list or array, or a mapping from each item's id to its number."""

LOSS_NAMES = ("loss", "losses", "loss bits", "loss nats")
ERROR_NAMES = (*LOSS_NAMES, "error", "errors")
SCORE_NAMES = ("score", "scores", "acc", "accuracy")
ID_NAMES = ("doc id", "id", "document id", "item id")

SAVED_ALPHAS = 16
"""``certify`` picks the smoothing weight of its saved losses from this many, on those documents."""
PICKED_ALPHA = f"certify picked alpha from {SAVED_ALPHAS} values, which count among the candidates"

_KINDS = {
    "perplexity": r"ppl|perplexit(y|ies)",
    "unsmoothed loss": r"unsmoothed",
    "loss": r"loss|losses|nll|errors?",
    "score": r"acc|accuracy|correct|exact match|f1",
}
_SUMMARY = re.compile(
    r"((grand|overall) )?((sub)?totals?|mean|average|avg|sum|median|std|overall)( result)?"
    r"|\w+ total|(total|mean|average) (loss|score|error|accuracy)"
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_ROUNDING = 1e-6
"""A number saved as float32 can pass an end of its range by less than this share of the end."""


@dataclass(frozen=True)
class Items:
    """One number for each item, and where each came from."""

    source: str
    column: str | None
    kind: str | None
    """``"loss"`` or ``"score"``, if the column's name says which."""
    filter: str | None
    values: Floats
    places: list[str]
    ids: list[str] | None
    hashes: list[Any] | None
    """lm-evaluation-harness's ``doc_hash``, which tells whether two ids mean one question."""
    is_plain_list: bool
    doubtful_comma: str | None
    """The first place where a comma could mark thousands, as in 1,234."""
    smoothing: tuple[float, int] | None
    """α and V, if ``--save-losses`` wrote the file."""

    def within(self, interval: Interval, advice: str) -> Floats:
        """The numbers, once it is known that they lie in ``interval``."""
        largest = max(abs(interval.low), abs(interval.high))
        if self.doubtful_comma and largest >= 1000:
            raise ValueError(
                f"{self.source}: the comma in {self.doubtful_comma} may mark decimals or "
                "thousands; save the numbers without commas"
            )
        slack = _ROUNDING * largest
        outside = (self.values < interval.low - slack) | (self.values > interval.high + slack)
        if outside.any():
            first = int(outside.argmax())
            raise ValueError(
                f"{self.source}: {self.places[first]} is {self.values[first]:g}, outside the "
                f"range {interval.low:.4g} to {interval.high:.4g}. {advice}"
            )
        return np.clip(self.values, interval.low, interval.high)


def read_items(
    source: Numbers,
    usual_names: Sequence[str],
    *,
    column: str | None = None,
    id: str | None = None,
    filter: str | None = None,
    encoding: str | None = None,
    may_repeat: bool = False,
) -> Items:
    """The numbers under ``column``, or else under one of the ``usual_names``, or under no name.

    An id may occur twice only if ``may_repeat``, as it can in a draw with replacement.
    """
    wanted = [column] if column else usual_names
    label = str(source) if isinstance(source, str | os.PathLike) else "the numbers given"
    try:
        names, rows = _table(source, wanted, encoding)
        index = _value_column(names, wanted, usual_names)
        kind = _kind(names[index])
        id_index = _column(names, id) if id else first_column(names, ID_NAMES)
        rows = _one_filter(list(_whole_rows(rows, len(names), id_index)), names, filter)
        if not rows:
            raise ValueError(f"it holds no {usual_names[0]}")
        values = np.array([_value(row, index, usual_names[0]) for row in rows])
        smoothing = _smoothing(names, rows)
        ids = None if id_index is None else _ids(rows, id_index, may_repeat)
    except ValueError as error:
        message = str(error) if str(error).startswith(label) else f"{label}: {error}"
        raise ValueError(printable(message)) from None
    hash_index = find_column(names, "doc_hash")
    commas = (where for where, cells in rows if _THOUSANDS.fullmatch(str(cells[index])))
    return Items(
        source=label,
        column=names[index] or None,
        kind=kind,
        filter=filter,
        values=values,
        places=[where for where, _ in rows],
        ids=ids,
        hashes=None if hash_index is None else [cells[hash_index] for _, cells in rows],
        is_plain_list=len(names) == 1,
        doubtful_comma=next(commas, None),
        smoothing=smoothing,
    )


def _table(source: Numbers, wanted: Sequence[str], encoding: str | None) -> Table:
    if isinstance(source, str | os.PathLike):
        return read_table(Path(source), wanted, encoding)
    if isinstance(source, Mapping):
        return ["id", ""], [(f"item {key!r}", [key, value]) for key, value in source.items()]
    return listed(source)


def _column(names: Sequence[str], name: str) -> int:
    if (index := find_column(names, name)) is None:
        raise ValueError(no_such_column([n for n in names if n], name, "column", "Check the name"))
    return index


def _value_column(names: list[str], wanted: Sequence[str], usual_names: Sequence[str]) -> int:
    if (index := named(names, wanted)) is not None:
        if names.count(names[index]) > 1:
            raise ValueError(f"two columns are {names[index]!r}; rename one")
        return index
    if wanted is usual_names and names in ([""], ["id", ""], ["row", ""]):
        return len(names) - 1
    advice = "Name the column with --column. If these are not headings, mend or remove that line"
    raise ValueError(no_such_column([n for n in names if n], wanted[0], "column", advice))


def _kind(column: str) -> str | None:
    name = plain_name(column)
    kind = next((k for k, words in _KINDS.items() if re.search(rf"\b({words})\b", name)), None)
    if kind not in ("loss", "score", None):
        raise ValueError(
            f"the column {column!r} holds the {kind}, which has no ceiling; give smoothed losses"
        )
    return kind


def _whole_rows(rows: list[Row], width: int, id_index: int | None) -> Iterable[Row]:
    """An empty line is a missing value if there is one column, and no item if there are ids."""
    for where, cells in rows:
        is_empty = all(cell == "" for cell in cells)
        if is_empty and width > 1 and (id_index is not None or not cells):
            continue
        if not is_empty and (len(cells) < width or any(cells[width:])):
            raise ValueError(
                f"{where} does not fit the table: it has {len(cells)} cells, not {width}"
            )
        yield where, [""] * width if is_empty else cells


def _one_filter(rows: list[Row], names: list[str], wanted: str | None) -> list[Row]:
    """lm-evaluation-harness logs each item once for each way of reading the model's answer."""
    index = _column(names, "filter") if wanted else find_column(names, "filter")
    if index is None or not rows or not (wanted or "doc_id" in names):
        return rows
    filters = list(dict.fromkeys(str(cells[index]) for _, cells in rows))
    if wanted not in filters and (wanted or len(filters) > 1):
        listing = shorten(", ".join(map(repr, filters)), 200)
        raise ValueError(f"it has rows for the filters {listing}. Name one with --filter")
    return [row for row in rows if str(row[1][index]) == (wanted or filters[0])]


def _value(row: Row, index: int, noun: str) -> float:
    where, cells = row
    cell, value = cells[index], number(cells[index])
    if isinstance(cell, list):
        raise ValueError(
            f"{where} holds a list. Give one number for each item: for a loss, the mean over its "
            "tokens, each smoothed first"
        )
    if value is None and cell not in (None, ""):
        raise ValueError(f"{where} holds {shorten(str(cell))!r}, so its {noun} is missing")
    if cells == [""]:
        raise ValueError(
            f"{where} has no {noun}: it is empty. If it stands for an item, score that item "
            "again; if not, remove the line"
        )
    if value is None or not math.isfinite(value):
        raise ValueError(
            f"{where} has no {noun} ({cell!r}). Score that item again, or give it the worst "
            "possible value: leaving it out would flatter the bound"
        )
    if isinstance(cells[0], str) and _SUMMARY.fullmatch(plain_name(cells[0].rstrip(":"))):
        raise ValueError(f"{where} seems to hold the {cells[0]}, not an item; remove it")
    return value


def _smoothing(names: list[str], rows: list[Row]) -> tuple[float, int] | None:
    if not {"alpha", "vocab_size", "unsmoothed_loss"} <= set(names):
        return None
    places = names.index("alpha"), names.index("vocab_size")
    (alpha, vocab), *others = {tuple(number(cells[k]) for k in places) for _, cells in rows}
    if others or alpha is None or vocab is None:
        raise ValueError("its rows must all have one alpha and one vocab_size")
    return alpha, int(vocab)


def _ids(rows: list[Row], index: int, may_repeat: bool) -> list[str]:
    ids = ["" if cells[index] is None else str(cells[index]) for _, cells in rows]
    seen: dict[str, str] = {}
    for (where, _), name in zip(rows, ids, strict=True):
        if not name:
            raise ValueError(f"{where} has no id. If it holds a total, remove it")
        if seen.setdefault(name, where) != where and not may_repeat:
            raise ValueError(
                f"{where} repeats the id {shorten(name)!r} of {seen[name]}. Keep one row for each "
                "item, or name a column that tells them apart with --id"
            )
    if len(ids) > 2 and not ids[-1].isdecimal() and all(map(str.isdecimal, ids[:-1])):
        raise ValueError(f"{rows[-1][0]} seems to hold the {ids[-1]}, not an item; remove it")
    return ids
