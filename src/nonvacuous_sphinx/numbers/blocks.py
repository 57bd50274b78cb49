"""A page's blocks of examples: ``checks``, ``doctest`` and bare ``>>>``."""

import doctest
from copy import copy
from functools import cache

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.ext.doctest import DoctestDirective
from sphinx.writers.html5 import HTML5Translator

from nonvacuous_sphinx.book import ancestors

examples_in = cache(doctest.DocTestParser().get_examples)


class checks(nodes.container):
    """A fold around one block."""


class Checks(DoctestDirective):
    """A folded doctest, every line of whose output quotes the text before it."""

    def run(self) -> list[nodes.Node]:
        """Fold it."""
        self.name = "doctest"  # what Sphinx's builder looks for
        return [fold(node) for node in super().run() if isinstance(node, nodes.Element)]


def fold(block: nodes.Element) -> checks:
    """Make a doctest a check."""
    wrapper = checks("", block, classes=["checks"])
    wrapper.source, wrapper.line = block.source, block.line
    return wrapper


def is_example(node: nodes.Element) -> bool:
    """Whether this is code that the doctest builder runs, shown or hidden."""
    return isinstance(node, nodes.doctest_block) or "testnodetype" in node.attributes


def is_cell(node: nodes.Element) -> bool:
    """Whether this is a code cell of MyST-NB."""
    return bool(node.get("nb_element") == "cell_code")


def is_doctest(node: nodes.Node) -> bool:
    """Whether this is a block of ``>>>`` examples."""
    if isinstance(node, nodes.doctest_block):
        return True
    return isinstance(node, nodes.Element) and node.get("testnodetype") == "doctest"


def is_check(block: nodes.Element) -> bool:
    """Whether a doctest is folded, and so must quote the text."""
    return isinstance(block.parent, checks)


def box_of(block: nodes.Element) -> nodes.Element:
    """The fold, answer or list item that holds a block, or else its page."""
    around = list(ancestors(block))
    return next(
        (item for item in around if not isinstance(item, nodes.section | checks)), around[-1]
    )


def code_of(block: nodes.Element) -> str:
    """With the flags that the page hides."""
    return str(block.get("test", block.astext()))


def examples_of(block: nodes.Element) -> list[doctest.Example]:
    """Each with its block's options."""
    examples = [copy(example) for example in examples_in(code_of(block))]
    for example in examples:
        example.options = {**block.get("options", {}), **example.options}
    return examples


def _open(translator: HTML5Translator, node: checks) -> None:
    translator.body.append(translator.starttag(node, "details") + "<summary>Python</summary>")


def _close(translator: HTML5Translator, node: checks) -> None:
    translator.body.append("</details>\n")


def register(app: Sphinx) -> None:
    """Add the directive."""
    app.add_directive("checks", Checks)
    app.add_node(checks, html=(_open, _close))
