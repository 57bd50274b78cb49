"""Tell from a file's name what it holds, and whether it is one of a folder's documents."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.options import OLD_READERS, READERS

# Certificates depend on these: a new name needs a new reader.
_FIRST_FORMATS = {
    **dict.fromkeys((".txt", ".text", ".md", ".rst"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    ".csv": "csv",
    ".bin": "bin",
}
_SECOND_FORMATS = {
    **_FIRST_FORMATS,
    **dict.fromkeys((".raw", ".tokens"), "text"),  # WikiText's
    **dict.fromkeys((".tar", ".tgz", ".zip"), "archive"),
    ".parquet": "parquet",
}
_FORMATS = {"1": _FIRST_FORMATS, "2": _SECOND_FORMATS, "3": _SECOND_FORMATS | {".arrow": "arrow"}}
_SPARKS_OWN = re.compile(r"_(temporary|SUCCESS|(common_)?metadata|(committed|started)_\w+)")
_PAPERWORK = re.compile(
    r"(?i:readme([._-][a-z]{2})?|licen[cs]e|copying)(?i:\.(md|txt|rst))?"
    r"|(README|LICEN[CS]E|COPYING|NOTICE|CHANGELOG|CITATION)([._-][A-Z][\w.-]*)?(\.(md|txt|rst|cff))?"
    r"|dataset_(infos?|dict)\.json"
)
_SPLIT = re.compile(r"(?<![a-z])(train|val|valid|validation|dev|test)(?![a-z])")


def format_of(path: Path, reader: str = READERS[-1]) -> str | None:
    """The format that a file's name promises, if any."""
    if path.suffix.lower() in (".gz", ".xz", ".bz2") + (".zst", ".zstd") * (reader != "1"):
        path = path.with_suffix("")
        if not path.suffix and reader != "1":
            return "archive"  # perhaps: OpenWebText's tar archives are named just .xz
    return _FORMATS[reader].get(path.suffix.lower())


def find_files(
    folder: Path, any_name: bool, notes: Notes, reader: str = READERS[-1]
) -> Iterator[Path]:
    """The files under ``folder`` at any depth, in an order that is the same on every system."""
    for path in _entries(folder, reader):
        if is_hidden(path.name, reader):
            notes.add("Skipped as hidden", str(path))
        elif path.is_dir() and path.is_symlink():
            notes.warn("Skipped a link to a folder", str(path))
        elif path.is_dir():
            yield from find_files(path, any_name, notes, reader)
        elif not path.is_file():
            notes.warn("Skipped as not an ordinary file", str(path))
        elif is_wanted(path, any_name, notes, reader):
            yield path


def _entries(folder: Path, reader: str) -> list[Path]:
    """A data set that ``save_to_disk`` wrote lists its files, and keeps caches beside them."""
    state = folder / "state.json"
    if reader in OLD_READERS or not (state.is_file() and any(folder.glob("*.arrow"))):
        return sorted(folder.iterdir(), key=lambda entry: entry.name)
    try:
        listed = json.loads(state.read_bytes())["_data_files"]
        files = [folder / Path(file["filename"]).name for file in listed]
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{state} does not list the data set's files; save it again") from None
    if missing := [file for file in files if not file.is_file()]:
        raise ValueError(f"{missing[0]} is missing, though {state.name} lists it; copy it again")
    return files


def is_hidden(name: str, reader: str) -> bool:
    """Whether a file or folder is of the kind that a system keeps for itself."""
    is_sparks = reader not in OLD_READERS and _SPARKS_OWN.fullmatch(name) is not None
    return name.startswith(".") or name == "__MACOSX" or is_sparks


def is_wanted(path: Path, any_name: bool, notes: Notes, reader: str) -> bool:
    """Whether a file in a folder or an archive is to be read. If not, ``notes`` is told why."""
    kind = format_of(path, reader)
    if reader != "1" and _PAPERWORK.fullmatch(path.name):
        notes.add("Left out a README, licence or the like", str(path))
    elif any_name or kind not in (None, "bin"):
        return True
    elif kind == "bin":
        notes.warn("Skipped a .bin file (if it holds tokens, name it alone)", str(path))
    else:
        notes.warn("Skipped for its name (if it is text, give --format text)", str(path))
    return False


def split_of(file: Path, corpus: Path) -> str:
    """Which of a data set's splits a file's name puts it in, such as ``train``; or nothing."""
    named = _SPLIT.search(str(file).removeprefix(str(corpus)))
    return named[0] if named else ""


def note_mixed_splits(splits: set[str], notes: Notes) -> None:
    """Say so if training and test files were read as one corpus."""
    if len(named := sorted(splits - {""})) > 1:
        notes.warn(f"Read the {' and '.join(named)} files together, as one corpus")
