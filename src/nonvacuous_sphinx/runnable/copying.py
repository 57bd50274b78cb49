"""What each copy button copies: code that runs as it is pasted. Any other code has no button.

The text is put in a hidden element of its box. With ``copybutton_selector = ".to-copy"``,
sphinx-copybutton adds a button for each of those.
"""

import html
import re

from docutils import nodes
from sphinx.application import Sphinx

from nonvacuous_sphinx.book import chapters, find
from nonvacuous_sphinx.doctests import own_doctests
from nonvacuous_sphinx.html_site import Context, after_page, before_page
from nonvacuous_sphinx.numbers.blocks import code_of, examples_in, is_check, is_doctest
from nonvacuous_sphinx.runnable import code

SHELLS = ("sh", "bash", "shell")
PYTHONS = ("python", "python3", "py", "pycon", "default")
PLACEHOLDER = re.compile(r"\s\[[-\w]")  # as in: nonvacuous inspect [CORPUS]
AFTER_ITS_BOX = re.compile(r"(</div>\s*</div>\s*)(<textarea class=\"to-copy\".*?</textarea>)", re.S)


def _program(boxes: list[nodes.literal_block]) -> str:
    examples = (example for box in boxes for example in examples_in(code_of(box)))
    return code.for_console("".join(map(code.statement, examples)))


def _to_copy(box: nodes.literal_block, shared: list[nodes.literal_block]) -> tuple[str, str]:
    """What takes the text (python, shell, or an editor), and the text. Empty for no button.

    A check among the ``shared`` boxes brings those before it, whose names it uses.
    """
    text, language = code_of(box), box.get("language", "default")
    if is_doctest(box):
        if is_check(box):
            return "python", _program(shared[: shared.index(box) + 1]) if box in shared else ""
        if commands := code.typed_commands(text):
            return "shell", code.for_shell(commands)
        return "python", _program([box])
    if {"starter", "solution"} & set(box["classes"]):
        return "python", code.for_console(text)
    if language in PYTHONS:  # an excerpt, which no test has run
        return "python", ""
    if language in (*SHELLS, "console"):
        commands = code.typed_commands(text) if language == "console" else text
        return "shell", "" if PLACEHOLDER.search(commands) else code.for_shell(commands)
    return "editor", text


def _add_texts(app: Sphinx, page: nodes.document, docname: str) -> None:
    # A chapter has too many checks to repeat at each, and its notebook has them in order.
    shared = [] if docname in chapters(app.env) else own_doctests(page)
    for box in find(page, nodes.literal_block):
        try:
            target, text = _to_copy(box, shared)
        except (SyntaxError, ValueError):
            continue  # `make doctest` says what is wrong with it
        if text:
            # A browser drops the first newline, and sphinx-copybutton the last.
            attributes = f'class="to-copy" data-for="{target}" data-pagefind-ignore hidden'
            hidden = f"<textarea {attributes}>\n{html.escape(text)}\n</textarea>"
            box.parent.insert(box.parent.index(box) + 1, nodes.raw("", hidden, format="html"))


def _move_into_boxes(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    """The button appears beside the hidden text, and must be in the box's frame."""
    context["body"] = AFTER_ITS_BOX.sub(r"\2\1", context["body"])


def setup(app: Sphinx) -> None:
    """Add the texts once every generated box is there."""
    before_page(app, _add_texts, priority=800)
    after_page(app, _move_into_boxes, priority=400)
