"""``python -m nonvacuous_sphinx.fill PAGE``: run a page's doctests and write in their outputs.

It waves nothing through: the text must still agree with what is printed. With ``--prose`` it
also writes changed values into the text, shows the difference, and lists what is left to mend.
"""

import argparse
import difflib
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from docutils import nodes
from sphinx.errors import SphinxError

from nonvacuous_sphinx.numbers import outputs, project, rewriting
from nonvacuous_sphinx.numbers.lines import Source
from nonvacuous_sphinx.numbers.outputs import Runner
from nonvacuous_sphinx.numbers.page import check, lay_out

WHOLE_BOOK = re.compile(r"""^[^#\n]*["']nonvacuous_sphinx["']""", re.MULTILINE)


def fill(path: Path, *, prose: bool = False) -> tuple[int, list[tuple[str, int]]]:
    """Give the number of outputs that were written, and each problem with its line."""
    if path.suffix == ".ipynb":
        raise ValueError("only Markdown and reStructuredText can be filled")
    source = Source(path.read_bytes().decode())  # with its line ends and its byte-order mark
    folder = project.folder_of(path)
    is_ours = bool(folder and WHOLE_BOOK.search((folder / "conf.py").read_text("utf-8")))
    with ExitStack() as stack:
        if prose or not is_ours:
            reader = stack.enter_context(project.opened(path))
        if is_ours:  # its exercises are run too, and straight from the Markdown, which is quicker
            from nonvacuous_sphinx import running

            ran = running.run(running.blocks_in(_text(path)), is_filling=True)
        else:
            ran = outputs.run(reader.read(path), reader.app.config)
        problems = [(message, _moved(line, ran)) for message, line in ran.problems]
        if prose and not problems:  # after an error, later values may be wrong
            problems = _write_prose(path, source, ran, reader)
        else:
            _write(path, source, ran)
    return len(ran.changed), problems


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig")


def _write(
    path: Path, source: Source, ran: Runner, changes: Sequence[rewriting.Change] = ()
) -> None:
    """The text as it was first read, with these outputs and values."""
    edits = [*_new_outputs(source, ran), *((*change.span, change.text) for change in changes)]
    text = source.text
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    if text.encode() != path.read_bytes():
        path.write_bytes(text.encode())


def _new_outputs(source: Source, ran: Runner) -> Iterator[tuple[int, int, str]]:
    """A start and an end in the text, and what goes between them."""
    ending = "\r\n" if "\r\n" in source.text else "\n"
    for line, (example, got) in ran.changed.items():
        before, prompt, _ = source.lines[line - 1].removeprefix("\ufeff").partition(">>>")
        if not prompt:
            raise ValueError(f"line {line} should hold {example.source.splitlines()[0]!r}")
        indent, last = re.sub(r"[^>\s]", " ", before), line - 1 + example.source.count("\n")
        rows = [row if row.strip() else "<BLANKLINE>" for row in got.splitlines()]
        new = "".join(ending + indent + row for row in rows)
        yield source.end_of(last), source.end_of(last + example.want.count("\n")), new


def _moved(line: int, ran: Runner) -> int:
    """Where a line is once the outputs are written."""
    earlier = (pair for prompt, pair in ran.changed.items() if prompt < line)
    return line + sum(len(got.splitlines()) - example.want.count("\n") for example, got in earlier)


def _write_prose(
    path: Path, source: Source, ran: Runner, reader: project.Project
) -> list[tuple[str, int]]:
    """Give what is still wrong with the text."""
    config = reader.app.config

    def read() -> nodes.document:
        if path.name == "README.md" and getattr(config, "checked_readme", False):
            from nonvacuous_sphinx.rules import readme

            return readme.read(_text(path), config)[0]
        return reader.read(path)

    before = lay_out(read(), config)
    changes = rewriting.changes(before, source, ran.changed)
    _write(path, source, ran, changes)
    page = read()
    if (sure := rewriting.confirmed(changes, before, lay_out(page, config))) != changes:
        _write(path, source, ran, sure)
        page = read()
    problems = check(page, Source(_text(path)), config).problems
    return [(problem.message, problem.line) for problem in problems]


def main(argv: Sequence[str] | None = None) -> int:
    """Fill each page, and fail if any code did, or if the prose still needs its author."""
    parser = argparse.ArgumentParser(prog="python -m nonvacuous_sphinx.fill", description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, metavar="PAGE", help="a .md or .rst file")
    parser.add_argument("--prose", action="store_true", help="write changed values into the text")
    arguments, has_failed = parser.parse_args(argv), False
    for path in arguments.pages:
        try:
            before = _text(path).splitlines()
            written, problems = fill(path, prose=arguments.prose)
        except (OSError, ValueError, SphinxError) as error:
            parser.error(f"{path}: {error}")
        if arguments.prose:
            after, name = _text(path).splitlines(), str(path)
            for row in difflib.unified_diff(before, after, name, name, n=0, lineterm=""):
                print(row)
        for message, line in problems:
            print(f"{path}:{line}: {message}", file=sys.stderr)
        print(f"{path}: outputs written: {written}; failures: {len(problems)}")
        has_failed |= bool(problems)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
