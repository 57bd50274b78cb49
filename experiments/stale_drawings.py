"""Change an input in a page's checks, and see whether its drawings follow.

A mistake is planted when the change alters a number that the checks of a drawing's passage print,
and that the drawing shows in a label, its caption or its description. Nothing here asks the rule
on drawings what it would notice, or asks the script what it takes from the page.
"""

import ast
from collections.abc import Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from io import StringIO
from pathlib import Path
from runpy import run_path
from typing import Any

from docutils import nodes
from matplotlib.figure import Figure
from matplotlib.text import Text

from nonvacuous_sphinx.book import ancestors
from nonvacuous_sphinx.doctests import Block, as_block, own_doctests
from nonvacuous_sphinx.numbers.claims import Reader
from nonvacuous_sphinx.pictures import inputs, rendering
from nonvacuous_sphinx.pictures.render_pool import Call


@dataclass(frozen=True)
class Picture:
    """A drawing, the numbers of its caption and description, and its passage's blocks."""

    call: Call
    described: frozenset[Decimal]
    blocks: tuple[int, ...]


@dataclass(frozen=True)
class Example:
    """A page's code and drawings."""

    page: str
    code: tuple[Block, ...]
    pictures: tuple[Picture, ...]


@dataclass(frozen=True)
class Input:
    """A statement that names a typed number, as it reads after that number is changed."""

    example: Example
    line: int
    source: str


@dataclass(frozen=True)
class View:
    """What a reader meets at one drawing."""

    printed: set[Decimal]
    inputs: dict[str, Any]


def _numbers(text: str) -> set[Decimal]:
    """Whole numbers up to ten are left out, since any two lists of numbers share some."""
    return {Decimal(token.key) for token in Reader().in_text(text)}


def inputs_of(name: str, page: nodes.document) -> Iterator[Input]:
    """Each number that the checks assign to a name, a quarter smaller."""
    blocks, pictures = own_doctests(page), []
    for node, through in inputs.blocks_through_passages(page):
        section = next(up for up in ancestors(node) if isinstance(up, nodes.section))
        *earlier, last = through or [None]
        near = [block for block in earlier if section in ancestors(block)]
        described = frozenset(_numbers(f"{node['alt']} {node.parent.astext()}"))
        if last is not None:
            places = tuple(map(blocks.index, [*near, last]))
            pictures.append(Picture(node["calls"]["picture"], described, places))
    end = max((picture.blocks[-1] + 1 for picture in pictures), default=0)
    example = Example(name, tuple(map(as_block, blocks[:end])), tuple(pictures))
    for block in example.code:
        for statement in block.examples if block.kind == "checks" else ():
            for source in _changed(statement.source):
                yield Input(example, block.line + statement.lineno, source)


def _changed(source: str) -> Iterator[str]:
    (statement,) = ast.parse(source).body or [None]
    values = [statement.value] if isinstance(statement, ast.Assign) else []
    for node in values:
        values += [*getattr(node, "elts", ()), *getattr(node, "values", ())]
        if isinstance(node, ast.Constant) and type(old := node.value) in (int, float) and old:
            node.value = old - max(1, old // 4) if isinstance(old, int) else round(old * 0.75, 12)
            yield ast.unparse(statement) + "\n"
            node.value = old


def _run(example: Example, change: Input | None = None) -> dict[Picture, View]:
    """An input that the later code cannot take ends the run, with the drawings before that."""
    shared: dict[str, Any] = {}
    printed, views = [], {}
    for place, block in enumerate(example.code):
        with redirect_stdout(StringIO()) as output:
            for statement in block.examples:
                is_changed = change and change.line == block.line + statement.lineno
                try:
                    source = change.source if is_changed else statement.source
                    exec(compile(source, "<page>", "single"), shared)
                except Exception:
                    if statement.exc_msg is None:
                        return views
        printed.append(_numbers(output.getvalue().replace("\n", " ¶ ")))
        for picture in example.pictures:
            if picture.blocks[-1] == place:
                numbers = set().union(*(printed[index] for index in picture.blocks))
                views[picture] = View(numbers, {n: _kept(shared[n]) for n in picture.call.inputs})
    return views


def _kept(value: Any) -> Any:
    return value if isinstance(value, type(ast)) else deepcopy(value)


_script = cache(run_path)


def _labels(call: Call, view: View) -> set[Decimal]:
    """An axis has no ticks yet, because nothing has been laid out."""
    values = {name: _kept(value) for name, value in view.inputs.items()}
    _script(call.script)[call.function](figure := Figure(), **values)
    return _numbers(" ¶ ".join(text.get_text() for text in figure.findobj(Text)))


def _svg(call: Call, view: View) -> str:
    values = {name: _kept(value) for name, value in view.inputs.items()}
    return rendering.svg(Path(call.script), call.function, **values)[0]


@cache
def _as_published(example: Example) -> dict[Picture, View]:
    return _run(example)


@cache
def _published_labels(example: Example, picture: Picture) -> set[Decimal]:
    return _labels(picture.call, _as_published(example)[picture])


def try_out(change: Input) -> tuple[bool, str] | None:
    """Whether the first drawing that the change outdates follows it or fails, and an account."""
    example = change.example
    for picture, after in _run(example, change).items():
        before, call = _as_published(example)[picture], picture.call
        if not (gone := before.printed - after.printed):
            continue
        if not (outdated := gone & (picture.described | _published_labels(example, picture))):
            continue
        try:
            has_followed = not outdated & _labels(call, after) and (
                bool(outdated & _published_labels(example, picture))
                or _svg(call, after) != _svg(call, before)
            )
        except Exception:
            has_followed = True  # the build fails
        numbers = ", ".join(map(str, sorted(outdated)))
        account = f"after {change.source.strip()}, {call.function} still shows {numbers}"
        return has_followed, f"{example.page}:{change.line}: missed: {account}"
    return None
