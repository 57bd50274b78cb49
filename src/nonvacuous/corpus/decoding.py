"""Turn a file's bytes into lines: decoded, with plain line ends."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from nonvacuous.corpus.unpacking import Stream

MAX_LINE_CHARACTERS = 1 << 26
_MARKED = ("utf-8-sig", "utf-16", "utf-32")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # bytes that could not be decoded become surrogates


def decoded_lines(
    stream: Stream, path: Path, encoding: str | None, is_json: bool = False
) -> Iterator[str]:
    """The lines of a stream. A byte-order mark overrides ``encoding``, which defaults to UTF-8.

    A JSON array may be one endless line, which comes in pieces.
    """
    marked = json.detect_encoding(stream.peek(4)[:4])
    encoding = marked if marked in _MARKED else encoding or "utf-8"
    try:
        with io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), 1):
                is_json = is_json and (number > 1 or line.lstrip(" ").startswith("["))
                if len(line) == MAX_LINE_CHARACTERS and not is_json:
                    raise ValueError(f"{path}, line {number} is too long; split it")
                if "\0" in line or (not line.isascii() and _NOT_TEXT.search(line)):
                    raise ValueError(f"{path}, line {number}: {_not_text(line, encoding)}")
                yield line.lstrip("\ufeff")  # joined files have a byte-order mark at each joint
    except UnicodeError:
        raise ValueError(f"{path}: {_not_text('', encoding)}") from None


def take_lines(lines: Iterator[str], characters: int) -> list[str]:
    """The next lines or documents: as few as hold this many characters, or all that are left."""
    taken = []
    for line in lines:
        taken.append(line)
        if (characters := characters - len(line)) <= 0:
            break
    return taken


def _not_text(line: str, encoding: str) -> str:
    if re.search("[\0-\x08\x0e-\x19]", line):
        return (
            "this is binary data or a zero byte, not text. Give --encoding utf-16-le if the file "
            "is UTF-16, or --format bin if it is a corpus of tokens"
        )
    return (
        f"this is not {encoding} text, or is cut short inside a character. Save it as UTF-8, or "
        "name its encoding: --encoding cp1252 is usual for Western European text from Windows"
    )
