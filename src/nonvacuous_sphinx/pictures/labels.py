"""A drawing types no number of its own in a label, and none that its passage quotes."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import pairwise
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import ancestors, complain, facts, on_page
from nonvacuous_sphinx.doctests import as_block, own_doctests
from nonvacuous_sphinx.numbers import warn
from nonvacuous_sphinx.numbers.blocks import box_of, is_check
from nonvacuous_sphinx.numbers.page import reader_for
from nonvacuous_sphinx.numbers.tokens import tokens
from nonvacuous_sphinx.numbers.typed_code import in_labels
from nonvacuous_sphinx.pictures.inputs import blocks_through_passages, drawing
from nonvacuous_sphinx.pictures.render_pool import Call
from nonvacuous_sphinx.pictures.typed_inputs import Script

UNRELATED = re.compile(r"# unrelated: (.*)")

_parsed = cache(Script)


def _quoted(
    picture: drawing, doctests: list[nodes.literal_block], closing: list[nodes.literal_block]
) -> dict[Decimal, int]:
    """Each number that the checks of the picture's section or passage print, with its line."""
    around = list(ancestors(picture))
    section = next((item for item in around if isinstance(item, nodes.section)), around[-1])
    near = [it for it in doctests if box_of(it) in around and section in ancestors(it)]
    numbers = {}
    for block in map(as_block, filter(is_check, [*near, *closing])):
        for example in block.examples:
            keys = [token.key for token in tokens(example.want)]
            for key, following in pairwise([*keys, ""]):
                if isinstance(key, Decimal):
                    numbers[abs(key / 100 if following == "%" else key)] = (
                        block.line + example.lineno
                    )
    return {number: line for number, line in numbers.items() if number not in (0, 1)}


def _retyped(
    call: Call, quoted: dict[Decimal, int], package: str
) -> Iterator[tuple[int, str, int]]:
    """Each shown number that is also quoted: its line, its text, and its line on the page."""
    source = Path(call.script).read_text("utf-8")
    lines = source.splitlines()
    for node in _parsed(source, package).shown_numbers(call.function):
        number, excuse = Decimal(repr(node.value)), UNRELATED.search(lines[node.lineno - 1])
        excused = {token.key for token in tokens(excuse[1].replace(", ", " "))} if excuse else ()
        if number in quoted and number not in excused:
            yield node.lineno, repr(node.value), quoted[number]


def _check_inputs(env: BuildEnvironment, page: nodes.document) -> None:
    if not env.config.shared_inputs:
        return
    doctests = own_doctests(page)
    for picture, blocks in blocks_through_passages(page):
        try:
            quoted = _quoted(picture, doctests, blocks[-1:])
        except ValueError:
            continue  # a doctest that cannot be read, which the number checker reports
        for call in picture["calls"].values():
            for line, number, quoted_at in dict.fromkeys(
                _retyped(call, quoted, env.config.checked_package)
            ):
                complain(
                    f"{call.function} types {number}, which {env.docname}.md:{quoted_at} quotes: "
                    "name it in the checks, and take that name as a parameter "
                    f"(if it is another {number}, end this line with '# unrelated: {number}')",
                    f"{call.script}:{line}",
                )


def _check_labels(app: Sphinx, env: BuildEnvironment) -> None:
    for script in sorted({name for page in facts(env, "scripts").values() for name in page}):
        for line, message in in_labels(Path(script).read_text("utf-8"), reader_for(app.config)):
            warn(app, message, f"{script}:{line}", "typed")


def setup(app: Sphinx) -> None:
    """Add the rules."""
    app.add_config_value("shared_inputs", False, "env")
    on_page(app, _check_inputs, priority=700)
    app.connect("env-updated", _check_labels)
