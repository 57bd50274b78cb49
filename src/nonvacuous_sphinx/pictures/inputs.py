"""A drawing takes its inputs from the checks of its passage.

Each parameter of a drawing's function, after the figure, is a name in the page's checks. It gets
the value that the name has at the end of the next block of checks.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from symtable import symtable
from typing import Any

from docutils import nodes

from nonvacuous_sphinx.book import ancestors, find
from nonvacuous_sphinx.doctests import Block, own_doctests
from nonvacuous_sphinx.numbers.blocks import box_of, is_check
from nonvacuous_sphinx.pages.sources import parse_file


class drawing(nodes.General, nodes.Element):
    """Its ``calls`` make its ``picture`` and, if it has a ``play``, the starting ``values``."""


def parameters(script: Path, function: str) -> list[str] | None:
    """Those of one of the script's functions, or None if it has no such function."""
    for node in parse_file(script).body:
        if isinstance(node, ast.FunctionDef) and node.name == function:
            return [argument.arg for argument in (*node.args.args, *node.args.kwonlyargs)]
    return None


def blocks_through_passages(
    page: nodes.document,
) -> Iterator[tuple[drawing, list[nodes.literal_block]]]:
    """Each picture, with the page's doctests up to the checks that close its passage.

    Checks in a box that the picture is not in, such as a drill's answer, do not close it.
    """
    doctests, passed = own_doctests(page), 0
    for node in find(page, nodes.Element):
        passed += node in doctests[passed : passed + 1]
        if isinstance(node, drawing):
            around, later = set(ancestors(node)), enumerate(doctests[passed:], start=passed + 1)
            ends = (end for end, block in later if is_check(block) and box_of(block) in around)
            yield node, doctests[: next(ends, None)]


def names_set_by(code: Sequence[Block]) -> set[str]:
    """Read from the text, so that a build that draws nothing can still miss an input."""
    return set().union(*map(_names_set, code))


@cache
def _names_set(block: Block) -> set[str]:
    try:
        table = symtable("".join(example.source for example in block.examples), "<page>", "exec")
    except (SyntaxError, ValueError):
        return set()  # running the block reports it
    return {it.get_name() for it in table.get_symbols() if it.is_assigned() or it.is_imported()}


class ChecksError(Exception):
    """One of the page's examples raised."""


class Session:
    """Runs one page's examples as ``make doctest`` does, each once, and as far as it is asked."""

    def __init__(self) -> None:
        self._names: dict[str, Any] = {"__name__": "__main__"}
        self._blocks_run = 0

    def names_after(self, code: Sequence[Block]) -> dict[str, Any]:
        """``code`` begins with the blocks of every earlier call."""
        for block in code[self._blocks_run :]:
            names = self._names if block.kind == "checks" else {"__name__": "__main__"}
            _run(block, names)
            self._names.update(names)
            self._blocks_run += 1
        return self._names


def _run(block: Block, names: dict[str, Any]) -> None:
    for example in block.examples:
        try:
            with redirect_stdout(StringIO()):
                exec(example.source, names)
        except Exception as error:
            if example.exc_msg is None:
                line = block.line + example.lineno
                message = f"the page's line {line} raised {type(error).__name__}: {error}"
                raise ChecksError(message) from None
