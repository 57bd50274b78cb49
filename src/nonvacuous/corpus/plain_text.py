"""Find the documents in the lines of a text file."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator

from nonvacuous.corpus.decoding import take_lines
from nonvacuous.corpus.notes import Notes
from nonvacuous.corpus.sources import Source

END_OF_TEXT = "<|endoftext|>"
LAYOUT_CHARACTERS = 1 << 20
"""The layout is told from this much of a file's start."""
WIKITEXT_TITLE = re.compile(r" = [^=\s].* =\s*")

_UNQUOTED_MARKER = re.compile(r"""(?<!["'`])<\|endoftext\|>|<\|endoftext\|>(?!["'`])""")
_DOCUMENT_IS = {
    "lines": "a line of text",
    "paragraphs": "a paragraph of text",
    "files": "a whole text file",
    "endoftext": f"the text between {END_OF_TEXT} markers",
    "wikitext": "a WikiText article",
}


def text_documents(lines: Iterator[str], source: Source) -> Iterator[str]:
    """The documents, each without the line end that closes it."""
    path, split = source.path, source.options.split
    top = take_lines(lines, LAYOUT_CHARACTERS if split == "auto" else 1)
    if source.options.format is None and top and _is_json_object(top[0]):
        raise ValueError(f"{path} looks like JSON Lines; give --format jsonl or --format text")
    lines = itertools.chain(top, lines)
    if split == "auto" and not (split := _layout(top)):
        split = "files" if source.archive_depth else "lines"
        lines = _watched(lines, source, split)
    return split_lines(lines, split, source.notes)


def split_lines(lines: Iterable[str], split: str, notes: Notes) -> Iterator[str]:
    """The documents that one of the splits, other than ``auto``, makes of these lines."""
    notes.document_is(_DOCUMENT_IS[split])
    if split == "lines":
        yield from (line.removesuffix("\n") for line in lines if line.strip())
    elif split == "paragraphs":
        for filled, paragraph in itertools.groupby(lines, key=lambda line: bool(line.strip())):
            if filled:
                yield "".join(paragraph).removesuffix("\n")
    elif split == "files":
        if (whole := "".join(lines).strip("\n")).strip():
            yield whole
    else:
        pieces = _between_markers(lines) if split == "endoftext" else _articles(lines)
        yield from filter(None, map(str.strip, pieces))


def _is_json_object(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _layout(top: list[str]) -> str:
    """The split that markers or WikiText's titles ask for, or else nothing."""
    if END_OF_TEXT in map(str.strip, top) or len(_UNQUOTED_MARKER.findall("".join(top))) > 1:
        return "endoftext"
    return "wikitext" if WIKITEXT_TITLE.fullmatch(next(filter(str.strip, top), "")) else ""


def _watched(lines: Iterator[str], source: Source, split: str) -> Iterator[str]:
    """The same lines, watched for markers and paragraphs, which put the default split in doubt."""
    path, notes = source.path, source.notes
    if split == "files":
        notes.add("Took an archive's text files whole (--split lines makes each line a document)")
    paragraphs, filled, previous = 0, 0, ""
    for number, line in enumerate(lines, 1):
        if END_OF_TEXT in line:
            if line.strip() == END_OF_TEXT:
                raise ValueError(
                    f"{path}, line {number}: {END_OF_TEXT} comes late in the file. If it divides "
                    f"the documents, give --split endoftext; if not, --split {split}"
                )
            notes.warn(
                f"Kept {END_OF_TEXT} as text (if it divides documents, give --split endoftext)",
                f"{path}, line {number}",
            )
        if line.strip():
            filled += 1
            paragraphs += not previous.strip()
        yield (previous := line)
    if split == "lines" and 1 < paragraphs < filled:
        notes.warn(
            "Took each line as a document, though blank lines divide the text into paragraphs. "
            "Say which is meant, with --split lines or --split paragraphs",
            str(path),
        )


def _between_markers(lines: Iterable[str]) -> Iterator[str]:
    document: list[str] = []
    for line in lines:
        *endings, rest = line.split(END_OF_TEXT)
        for ending in endings:
            yield "".join(document) + ending
            document = []
        document.append(rest)
    yield "".join(document)


def _articles(lines: Iterable[str]) -> Iterator[str]:
    """A title has a blank line on each side, which tells it from a formula such as " = 1 = "."""
    article: list[str] = []
    after_blank = True
    for line, following in itertools.pairwise(itertools.chain(lines, [""])):
        if after_blank and not following.strip() and WIKITEXT_TITLE.fullmatch(line):
            yield "".join(article)
            article = []
        after_blank = not line.strip()
        article.append("\n" if after_blank else line)  # blank is " " in files and "" in Parquet
    yield "".join(article)
