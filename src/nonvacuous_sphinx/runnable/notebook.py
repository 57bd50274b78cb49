"""Each chapter as a Jupyter notebook, written beside its page.

The file is plain JSON. nbformat checks it in the tests, as importing that would slow the build.
"""

import ast
import doctest
import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_design.dropdown import dropdown_main

from nonvacuous_sphinx.book import facts, find, inside
from nonvacuous_sphinx.html_site import Context, after_page, public_address, write
from nonvacuous_sphinx.numbers.blocks import checks, code_of, examples_in, is_check, is_doctest
from nonvacuous_sphinx.runnable import code
from nonvacuous_sphinx.runnable.markdown import Markdown
from nonvacuous_sphinx.runnable.wheel import wheel_path

Cell = dict[str, Any]

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
WELCOME = (
    "*This is a chapter of {book}, as a notebook. Run its cells in order, with Shift and Enter. "
    "Most of them work out the numbers of the text just above, and print its phrases: "
    "change an input, and see what follows. {install}*"
)
INSTALLS = "The first cell installs the book's package."
NEEDS = "First install the book's package, with the line at the foot of the chapter's web page."
GRADER = """# This grades the next cell. It holds the solution, so read no further.
from nonvacuous.problems import Problem

{name} = Problem(
{texts})"""
QUIET = "%%capture\n# The numbers of the folded text above. To see them, delete the first line.\n"


def _markdown_cell(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _code_cell(source: str, printed: str = "", **metadata: object) -> Cell:
    outputs = [{"output_type": "stream", "name": "stdout", "text": printed}] if printed else []
    cell = {"cell_type": "code", "metadata": metadata, "source": source.rstrip()}
    return {**cell, "execution_count": None, "outputs": outputs}


def _example_cells(examples: list[doctest.Example]) -> Iterator[Cell]:
    """The prompt shows every bare value, and a cell only its last. So one of those ends a cell."""
    source = printed = ""
    for example in examples:
        plain, shown = code.statement(example), code.for_script(example)
        is_bare = shown != plain and isinstance(ast.parse(plain).body[-1], ast.Expr)
        if shown != plain and not is_bare:  # IPython's display() would show None too
            source += shown if code.IMPORT_HOOK in source else code.IMPORT_HOOK + shown
        else:
            source += plain
        printed += example.exc_msg or example.want.replace(doctest.BLANKLINE_MARKER, "")
        if is_bare or example is examples[-1]:
            yield _code_cell(source, printed)
            source = printed = ""


def _is_run(node: nodes.Node) -> bool:
    """An erratum's checks belong to its own page."""
    if not isinstance(node, nodes.literal_block) or inside(node, "erratum"):
        return False
    return is_doctest(node) or "starter" in node["classes"]


def _code_cells(box: nodes.literal_block, is_folded: bool) -> Iterator[Cell]:
    if "starter" in box["classes"]:
        if problem := box.get("problem"):
            texts = "".join(f"    {part}={text!r},\n" for part, text in problem.items())
            source = GRADER.format(texts=texts, name=box["problem_name"])
            yield _code_cell(source, jupyter={"source_hidden": True})
        magic = f"%%problem {box.get('problem_name', '')}".strip()
        yield _code_cell(f"{magic}\n{box.astext()}", tags=["problem"])
    elif is_folded and is_check(box):  # later cells need its names, but it may give an answer away
        source = "".join(map(code.statement, examples_in(code_of(box))))
        yield _code_cell(QUIET + source, jupyter={"source_hidden": True})
    else:
        yield from _example_cells(examples_in(code_of(box)))


def _pieces(node: nodes.Node, markdown: Markdown) -> Iterator[str | Cell]:
    """Text, and cells that stand alone, in reading order."""
    classes = node["classes"] if isinstance(node, nodes.Element) else []
    boxes = [box for box in find(node, nodes.literal_block) if _is_run(box)]
    if "chapter-code" in classes:
        return
    if isinstance(node, nodes.literal_block | checks) and boxes:
        yield from _code_cells(boxes[0], is_folded=False)
    elif isinstance(node, nodes.figure):  # alone, since its source is long
        yield _markdown_cell(markdown.write(node))
    elif isinstance(node, dropdown_main) and "problems" in classes:
        yield f"### {markdown.write(node[0])}"
        yield from _pieces(node[1], markdown)
    elif isinstance(node, nodes.document | nodes.section | nodes.container):
        for child in node.children:
            yield from _pieces(child, markdown)
    else:  # a fold or a frame cannot hold a cell, so its code comes after it
        text, is_folded = markdown.write(node), isinstance(node, dropdown_main)
        yield _markdown_cell(text) if is_folded else text
        for box in boxes:
            yield from _code_cells(box, is_folded)


def _opening(app: Sphinx, docname: str) -> list[str | Cell]:
    page = public_address(app, app.builder.get_target_uri(docname))
    book = f"[{app.config.project}]({page})" if page else app.config.project
    wheel = public_address(app, wheel_path(app))
    install = [_code_cell(f'%pip install --quiet "{wheel}"', tags=["install"])] if wheel else []
    welcome = WELCOME.format(book=book, install=INSTALLS if wheel else NEEDS)
    return [welcome, *install, _code_cell("%load_ext nonvacuous.problems")]


def _cells(app: Sphinx, docname: str, page: nodes.document) -> Iterator[Cell]:
    title, *rest = filter(None, _pieces(page, Markdown(app, docname)))
    pieces = [title, *_opening(app, docname), *rest]
    for is_text, run in groupby(pieces, lambda piece: isinstance(piece, str)):
        if not is_text:
            yield from (cell for cell in run if isinstance(cell, dict))
            continue
        sections = "\n\n".join(map(str, run)).replace("\n\n## ", "\0## ").split("\0")
        yield from map(_markdown_cell, sections)


def _write(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    if docname not in facts(app.env, "modules"):
        return
    cells = [{"id": f"cell-{i}", **cell} for i, cell in enumerate(_cells(app, docname, page))]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    write(app, f"{docname}.ipynb", json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")


def setup(app: Sphinx) -> None:
    """Write one for each page with a ``{chapter-code}``, when its drawings are finished."""
    after_page(app, _write)
