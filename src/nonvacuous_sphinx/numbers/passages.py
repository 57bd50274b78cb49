"""Walk a page, and spell out what a reader sees: passage by passage, with the blocks between."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from docutils import nodes
from sphinx import addnodes

from nonvacuous_sphinx.book import ancestors, find
from nonvacuous_sphinx.numbers import tex
from nonvacuous_sphinx.numbers.blocks import is_cell, is_example
from nonvacuous_sphinx.numbers.tokens import Token, tokens

UNSEEN = (
    *(nodes.comment, nodes.system_message, nodes.substitution_definition, nodes.citation),
    *(nodes.label, nodes.docinfo, addnodes.desc),
)
OUTPUT_LANGUAGES = ("text", "none", "console")
SHELLS = ("sh", "bash", "shell")
SHELL_COMMENT = re.compile(r"(?m)(?:^|\s)# (.*)")
GENERAL_STATEMENTS = ("proof", "theorem", "lemma", "corollary", "proposition", "definition")
COMMAND_LINE = re.compile(r"(?m)^\$ (?:.*\\\n)*.*")
FULL_STOP = re.compile(r"(?<!Eq)(?<!Fig)(?<!\bal)(?<!\b[a-z]\.[a-z])[.?!][\"”)]*\s+(?![a-z])|¶")


@dataclass(frozen=True)
class Stretch:
    """The part of a passage that one node of text gave."""

    start: int
    end: int
    node: nodes.Text | None
    kind: str
    """One of prose, formula, name (code or a label, which holds no quantity) and exempt."""
    places: list[int] | None = None
    """Of a formula's characters in its TeX."""


@dataclass(eq=False)
class Passage:
    """A paragraph, heading, caption, displayed formula or whole table."""

    element: nodes.Element
    is_running_text: bool = True
    """False where a small number measures nothing: a heading, a proof, a program's output."""
    is_description: bool = False
    """Of a picture. There a small number counts shapes, unless it has a unit."""
    text: str = ""
    stretches: list[Stretch] = field(default_factory=list)

    def add(self, text: str, kind: str = "prose", node: nodes.Text | None = None) -> None:
        """Append a stretch."""
        text, places = tex.spell(text) if kind == "formula" else (text, None)
        self.stretches.append(Stretch(len(self.text), len(self.text + text), node, kind, places))
        self.text += text

    @cached_property
    def tokens(self) -> list[Token]:
        """Of the whole text."""
        return tokens(self.text)

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [0, *(stop.end() for stop in FULL_STOP.finditer(self.text)), len(self.text) + 1]

    def sentence(self, token: Token) -> tuple[int, int]:
        """Where the sentence, or the table's row, around a token starts and ends."""
        after = bisect_right(self._sentence_starts, token.start)
        return self._sentence_starts[after - 1], self._sentence_starts[after]

    def stretch(self, token: Token) -> Stretch:
        """The one in which a token starts."""
        return self.stretches[bisect_right(self.stretches, token.start, key=lambda s: s.start) - 1]


def read(node: nodes.Element) -> Iterator[Passage | nodes.Element]:
    """The passages and examples under ``node``, but none that are generated or in an excerpt."""
    for child in node.children:
        if not isinstance(child, nodes.Element) or "docstring of" in (child.source or ""):
            continue
        if is_example(child) or is_cell(child):
            yield child
        elif isinstance(child, UNSEEN) or _is_live(child) or _is_checked_elsewhere(child):
            continue
        elif isinstance(child, nodes.TextElement):
            is_special = isinstance(child, nodes.title | nodes.rubric | nodes.literal_block)
            passage = Passage(child, not (is_special or _is_in_general_statement(child)))
            _add_text(passage, child)
            yield passage
            for image in find(child, nodes.image):
                yield from _description(image)
        elif isinstance(child, nodes.tgroup) and not any(
            map(is_example, find(child, nodes.Element))
        ):
            yield _table(child)
        else:
            yield from _description(child)
            yield from read(child)


def _is_checked_elsewhere(element: nodes.Element) -> bool:
    """An ``excerpt`` repeats another page, where its numbers are reported and counted."""
    return "generated" in element["classes"] or "excerpt" in element.attributes


def _is_live(element: nodes.Element) -> bool:
    """Whether MyST-NB pasted it from a running notebook, so that it cannot be stale."""
    return "nb_element" in element.attributes or "text_plain" in element["classes"]


def _description(picture: nodes.Element) -> Iterator[Passage]:
    if picture.get("alt"):
        description = Passage(picture, is_running_text=False, is_description=True)
        description.add(picture["alt"])
        yield description


def _is_in_general_statement(element: nodes.Element) -> bool:
    """Whether it lies in a theorem or a proof of sphinx-proof."""
    return any(
        around.get("realtype") in GENERAL_STATEMENTS or around.tagname == "proof_node"
        for around in ancestors(element)
    )


def _table(group: nodes.tgroup) -> Passage:
    passage = Passage(group)
    for row in find(group, nodes.row):
        for cell in row.children:
            _add_text(passage, cell)
            passage.add(" ¶" if cell is row.children[-1] else " | ")
    return passage


def _add_text(passage: Passage, element: nodes.Node) -> None:
    for piece in find(element, nodes.Text):
        text, parent = str(piece), piece.parent
        if isinstance(parent, nodes.footnote_reference | nodes.citation_reference):
            continue
        if isinstance(parent.parent, nodes.system_message):
            continue
        if isinstance(parent, nodes.math | nodes.math_block):
            passage.add(text, "formula", piece)
        elif isinstance(parent, nodes.raw):
            seen = re.sub(r"(?s)<!--.*?-->|<(script|style).*?</\1>|<[^>]*>", " ", text)
            passage.add(seen if "html" in parent["format"] else "")
        elif isinstance(parent, nodes.literal_block):
            if parent.get("language") in OUTPUT_LANGUAGES:
                passage.add(COMMAND_LINE.sub("", text).replace("\n", " ¶"))
            elif parent.get("language") in SHELLS:
                passage.add(" ¶".join(SHELL_COMMENT.findall(text)))
        else:
            passage.add(text, _kind(text, parent), piece)


def _kind(text: str, parent: nodes.Element) -> str:
    if "unchecked" in parent["classes"]:
        return "exempt"
    for around in (parent, parent.parent):
        if around is not None and _is_live(around):
            return "name"
        if isinstance(around, addnodes.pending_xref) and not around.get("refexplicit"):
            return "name"  # a label, which the build replaces
    if isinstance(parent, nodes.literal):
        # Code and strings of bits are not quantities, but backticks hide no bare number.
        is_bare_number = re.fullmatch(r"-?[\d.,]*\d%?", text) and not re.fullmatch(
            r"[01]+|\d", text
        )
        return "prose" if is_bare_number else "name"
    return "prose"
