"""Run a page's examples as ``sphinx.ext.doctest`` does, and keep the outputs that have changed."""

import doctest
import sys
from collections import defaultdict
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.config import Config

from nonvacuous_sphinx.book import find, line_of
from nonvacuous_sphinx.numbers.blocks import code_of, examples_of, is_doctest, is_example


class Runner(doctest.DocTestRunner):
    """Notes each failure with its line. While it ``is_filling``, a new output is no failure."""

    def __init__(self, flags: int, *, is_filling: bool) -> None:
        super().__init__(verbose=False, optionflags=flags)
        self.is_filling = is_filling
        self.changed: dict[int, tuple[doctest.Example, str]] = {}
        """By the line of its prompt: each example that printed something new, and what that was."""
        self.problems: list[tuple[str, int]] = []
        """Each one's message and line."""

    def run_examples(
        self, examples: list[doctest.Example], line: int, names: dict[str, Any], file: str = ""
    ) -> None:
        """They read and set ``names``. Give their ``file`` if the page only includes them."""
        test = doctest.DocTest(examples, {}, "page", file, line, None)
        test.globs = names  # the constructor would take a copy
        self.run(test, clear_globs=False)

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        """An expected error, or an output in another file, is for its author to correct."""
        if self.is_filling and not (example.exc_msg or test.filename):
            self.changed[test.lineno + example.lineno] = example, got
        else:
            self.note(test, example, f"Expected:\n{example.want}Got:\n{got}")

    def report_unexpected_exception(
        self, out: Any, test: Any, example: doctest.Example, exc_info: Any
    ) -> None:
        """Note the exception."""
        self.note(test, example, f"Raised {exc_info[0].__name__}: {exc_info[1]}")

    def note(self, test: Any, example: doctest.Example, detail: str) -> None:
        """Add a problem."""
        where = f" in the included file {test.filename}" if test.filename else ""
        message = f"doctest failed{where}:\n{example.source}{detail}"
        self.problems.append((message, test.lineno + example.lineno))


def run(page: nodes.document, config: Config) -> Runner:
    """Each group of examples has its own names, and its set-up code runs first."""
    runner, groups = Runner(config.doctest_default_flags, is_filling=True), defaultdict(list)
    sys.path[:0] = config.doctest_path
    blocks = list(filter(is_example, find(page, nodes.Element)))
    named = [block.get("groups", [config.doctest_test_doctest_blocks]) for block in blocks]
    every = {name for names in named for name in names} - {"*", ""} or {"default"}
    for block, names in zip(blocks, named, strict=True):
        for name in every if "*" in names else filter(None, names):
            groups[name].append(block)
    order = {"testsetup": -1, "testcleanup": 1}
    for group in groups.values():
        shared: dict[str, Any] = {"__name__": "__main__"}
        _execute(config.doctest_global_setup, shared, 1, runner)
        for block in sorted(group, key=lambda block: order.get(block.get("testnodetype"), 0)):
            if "skipif" in block and eval(block["skipif"], dict(shared)):
                continue
            if is_doctest(block):
                file = get_source_line(block)[0] or page["source"]
                included = "" if file == page["source"] else file
                runner.run_examples(examples_of(block), line_of(block), shared, included)
            elif block["testnodetype"] != "testoutput":
                _execute(code_of(block), shared, line_of(block), runner)
        _execute(config.doctest_global_cleanup, shared, 1, runner)
    return runner


def _execute(code: str, names: dict[str, Any], line: int, runner: Runner) -> None:
    try:
        with redirect_stdout(StringIO()):
            exec(code, names)
    except Exception as error:
        runner.problems.append((f"this code raised {type(error).__name__}: {error}", line))
