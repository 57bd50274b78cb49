"""Run a page of this book, with its exercises, for ``make doctest`` and ``make fill``."""

import ast
import doctest
import re
import textwrap
import traceback
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from nonvacuous.problems import Problem, key_text
from nonvacuous_sphinx.doctests import Block
from nonvacuous_sphinx.numbers.outputs import Runner

NOT_THE_READERS_TO_MEND = (SyntaxError, ImportError)
PROGRAMS = ("starter", "solution", "grader")
FENCED = re.compile(
    r"^[ ]*(?P<fence>```+|:::+)\{(?P<kind>checks|doctest|key|starter|solution|grader)\}[^\n]*\n\n*"
    r"(?P<code>.*?)^[ ]*(?P=fence)[ ]*$",
    re.MULTILINE | re.DOTALL,
)
COMMENTED = re.compile(r"^<!-- checks\n(.*?)^-->", re.MULTILINE | re.DOTALL)  # in the README


class PageRunner(Runner):
    """Runs the blocks of one page, and counts each program as one more example."""

    _is_alone = False

    def run_page(self, page: Iterable[Block]) -> None:
        """Checks see every earlier name. What a reader may copy starts with none."""
        shared: dict[str, Any] = {"__name__": "__main__"}
        programs: list[Block] = []
        for block in sorted(page, key=lambda block: block.line):
            self._is_alone = block.kind == "doctest"
            if block.kind in PROGRAMS:
                programs.append(block)
                with redirect_stdout(StringIO()):
                    faults = _grade(programs[-3:]) if block.kind == "grader" else _execute(block)
                self.tries += 1
                self.failures += bool(faults)
                self.problems += faults
            elif block.kind == "key":
                printing = list(map(_printing, block.examples))
                self.run_examples(printing, block.line, {**shared, "key_text": key_text})
            else:
                names = {"__name__": "__main__"} if self._is_alone else shared
                self.run_examples(block.examples, block.line, names)
                shared.update(names)

    def note(self, test: Any, example: doctest.Example, detail: str) -> None:
        """Say why a name that the checks know is unknown here."""
        if self._is_alone and detail.startswith("Raised NameError"):
            detail += "\nA {doctest} must run when it is copied alone: give it its own imports."
        super().note(test, example, detail)


def run(page: Iterable[Block], *, is_filling: bool = False) -> Runner:
    """Give the runner, which holds what came of it."""
    runner = PageRunner(doctest.DONT_ACCEPT_TRUE_FOR_1, is_filling=is_filling)
    runner.run_page(page)
    return runner


def _printing(example: doctest.Example) -> doctest.Example:
    """A key's line is a bare value, which must show the same digits on every machine."""
    value = ast.unparse(ast.parse(example.source))
    return doctest.Example(f"print(key_text(({value})))", example.want, lineno=example.lineno)


def _grade(trio: list[Block]) -> list[tuple[str, int]]:
    """The faults of a grader, which is the last of these blocks."""
    if tuple(block.kind for block in trio) != PROGRAMS:
        return [("a {grader} follows a {starter} and its {solution}", trio[-1].line)]
    return [(fault, trio[-1].line) for fault in Problem(*(block.text for block in trio)).faults()]


def _execute(block: Block) -> list[tuple[str, int]]:
    """The fault of a starter or a solution, if it has one."""
    try:
        exec(compile(block.text, f"<{block.kind}>", "exec"), {"__name__": "__main__"})
    except Exception as error:
        if block.kind == "solution" or isinstance(error, NOT_THE_READERS_TO_MEND):
            frames = traceback.extract_tb(error.__traceback__)[1:]  # the first is this one
            row = (frames[0].lineno if frames else getattr(error, "lineno", 1)) or 1
            problem = f"this {block.kind} raised {type(error).__name__}: {error}"
            return [(problem, block.line + row - 1)]
    else:
        if block.kind == "starter" and "..." not in block.text:
            problem = "this starter passes as it stands: leave ... where the reader must write"
            return [(problem, block.line)]
    return []


def blocks_in(source: str) -> Iterator[Block]:
    """Read from the Markdown itself, which is quicker than a build."""
    for match in FENCED.finditer(COMMENTED.sub(r"```{checks}\n\1```", source)):
        line = match.string.count("\n", 0, match.start("code")) + 1
        yield Block(textwrap.dedent(match["code"]), line, match["kind"])
