"""On the web, each checked number leads to the example that computes it."""

import re
from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.writers.html5 import HTML5Translator

from nonvacuous_sphinx.book import ancestors, find
from nonvacuous_sphinx.numbers.blocks import is_doctest
from nonvacuous_sphinx.numbers.matching import Word
from nonvacuous_sphinx.numbers.phrases import Phrase

Span = tuple[int, int, tuple[str, int, int]]
"""A number's start and end, then a block's id, an example's line in it, and a printed line."""

CANNOT_HOLD_A_LINK = (nodes.title, nodes.rubric, nodes.reference, nodes.FixedTextElement)
LEADING_DIGITS = re.compile(r"-?\s*(\d(?:\d|\.\d|\{,\}\d|,\d{3})*)")


class checked_number(nodes.inline):
    """A number of the prose, with its ``target``: a block's id, an example and a printed line."""


def link(vouched: list[tuple[Word, Phrase]]) -> None:
    """Lead each word to the phrase that vouches for it."""
    for _, group in groupby(vouched, lambda item: id(item[0].passage.stretch(item[0].token))):
        spans: list[Span] = []
        for word, phrase in group:
            stretch, block = word.passage.stretch(word.token), phrase.block
            start, end = word.token.start - stretch.start, word.token.end - stretch.start
            if stretch.places:
                start, end = stretch.places[start], stretch.places[:end][-1] + 1
            if block["ids"] and is_doctest(block):  # not a hidden one, nor a notebook's cell
                spans.append((start, end, (block["ids"][0], phrase.example.lineno, phrase.offset)))
        if stretch.node is not None:
            attach(stretch.node, spans)


def attach(piece: nodes.Text, spans: list[Span]) -> None:
    """Wrap each number of the prose, or note each number of a formula on its node."""
    parent = piece.parent
    if isinstance(parent, nodes.math | nodes.math_block):
        parent["checked"] = spans
    elif isinstance(parent, nodes.TextElement) and not any(
        isinstance(around, CANNOT_HOLD_A_LINK) or "refdomain" in around
        for around in ancestors(piece)
    ):
        parts: list[nodes.Node] = []
        done = 0
        for start, end, target in spans:
            parts.append(nodes.Text(piece[done:start]))
            parts.append(checked_number("", piece[start:end], target=target))
            done = end
        # Equal pieces of text compare equal, so look for this very one.
        index = next(i for i, child in enumerate(parent.children) if child is piece)
        parent[index : index + 1] = [*parts, nodes.Text(piece[done:])]


class MarkNumbersInFormulas(SphinxPostTransform):
    """MathJax passes a class through to the page, where a script makes it clickable."""

    default_priority = 900
    formats = ("html",)

    def run(self, **kwargs: object) -> None:
        """Wrap each checked number in ``\\class``."""
        if "sphinx.ext.imgmath" in self.config.extensions:
            return
        for node in find(self.document, nodes.math, nodes.math_block):
            if "checked" not in node:
                continue
            formula = node.astext()
            for start, end, target in reversed(node["checked"]):
                digits = LEADING_DIGITS.match(formula, start, end)
                if digits and not re.search(r"\\text\w*\{[^}]*$", formula[:start]):
                    marked = rf"\class{{checked to-{'-'.join(map(str, target))}}}{{{digits[1]}}}"
                    formula = f"{formula[: digits.start(1)]}{{{marked}}}{formula[digits.end(1) :]}"
            node[:] = [nodes.Text(formula)]


def _open_link(translator: HTML5Translator, node: checked_number) -> None:
    # Hundreds of tab stops would bury a keyboard user, who can open the checks directly.
    block, example, output = node["target"]
    classes = f"checked to-{block}-{example}-{output}"
    translator.body.append(f'<a class="{classes}" href="#{block}" tabindex="-1">')


def _close_link(translator: HTML5Translator, node: checked_number) -> None:
    translator.body.append("</a>")


def register(app: Sphinx) -> None:
    """Add the node. Off the web, it is plain text."""
    app.add_node(checked_number, html=(_open_link, _close_link))
    app.add_post_transform(MarkNumbersInFormulas)
