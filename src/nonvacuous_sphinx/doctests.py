"""The book's own rules for code: every ``>>>`` is run, and so is each exercise in programming."""

import doctest
import re
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.ext.doctest import DoctestDirective
from sphinx.util.docutils import SphinxDirective

from nonvacuous_sphinx.book import complain, facts, find, inside, on_page, source_text
from nonvacuous_sphinx.folds import outermost_fold
from nonvacuous_sphinx.numbers.blocks import code_of, examples_in, is_check, is_doctest
from nonvacuous_sphinx.numbers.phrases import TOO_LOOSE, vouches

PROMPT = re.compile(r"(?:\s*(?:>\s|[-*]\s|\d+\.\s))*\s*>>>")


@dataclass(frozen=True)
class Block:
    """One block of a page's code."""

    text: str
    line: int
    """Of its first line of code."""
    kind: str
    """Its directive: doctest, checks, key, starter, solution or grader."""
    is_folded: bool = False

    @property
    def examples(self) -> list[doctest.Example]:
        """Each prompt with its expected output."""
        return examples_in(self.text)


class Doctest(DoctestDirective):
    """Sphinx's directive, less the options that would hide or skip it."""

    optional_arguments = 0
    option_spec = {}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        """Refuse text that no prompt opens."""
        if not "\n".join(self.content).startswith(">>>"):
            raise self.error("a doctest must begin with >>>")
        return super().run()


class Program(SphinxDirective):
    """``{starter}``, which must fail until the reader completes it, and its ``{solution}``."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """Show the code."""
        program = note_program(self)
        block = nodes.literal_block(program.text, program.text, language="python")
        block["classes"].append(self.name)
        block.source, block.line = self.get_source_info()[0], program.line
        return [block]


def note_program(directive: SphinxDirective) -> Block:
    """Keep an exercise's code, to be run with the page's checks."""
    directive.assert_has_content()
    line = directive.lineno + directive.content_offset + 1
    block = Block("\n".join(directive.content), line, directive.name)
    programs(directive.env).setdefault(directive.env.docname, []).append(block)
    return block


def own_doctests(page: nodes.document) -> list[nodes.literal_block]:
    """Those outside an erratum's box."""
    found = filter(is_doctest, find(page, nodes.literal_block))
    return [node for node in found if not inside(node, "erratum")]


def as_block(node: nodes.Element) -> Block:
    """What must be kept of a doctest node to run it."""
    kind = "checks" if is_check(node) else "doctest"
    is_folded = is_check(node) or outermost_fold(node) is not None
    return Block(code_of(node), node.line or 1, kind, is_folded)


def blocks(env: BuildEnvironment) -> dict[str, list[Block]]:
    """Every page's doctests, in order. Those in an erratum's box run on the erratum's page."""
    return facts(env, "doctests")


def programs(env: BuildEnvironment) -> dict[str, list[Block]]:
    """The code of every page's exercises, in order: keys, starters, solutions and graders."""
    return facts(env, "programs")


def _collect(env: BuildEnvironment, page: nodes.document) -> None:
    blocks(env)[env.docname], run = [], set()
    for block in map(as_block, own_doctests(page)):
        try:
            examples = block.examples
        except ValueError:
            continue  # the number checker reports it
        blocks(env)[env.docname].append(block)
        for example in examples:
            run.add(block.line + example.lineno)
            if block.kind == "doctest" and not example.exc_msg and not vouches(example):
                complain(TOO_LOOSE, (env.docname, block.line + example.lineno))
    for block in programs(env).get(env.docname, []):
        if block.kind == "key":
            run |= {block.line + example.lineno for example in block.examples}
    for line, text in enumerate(source_text(env, env.docname).splitlines(), start=1):
        if PROMPT.match(text) and line not in run:
            complain("this >>> is never run: put it in a {doctest} block", (env.docname, line))


def setup(app: Sphinx) -> None:
    """Add the directives."""
    app.setup_extension("nonvacuous_sphinx.numbers")
    app.add_directive("doctest", Doctest, override=True)
    app.add_directive("starter", Program)
    app.add_directive("solution", Program)
    on_page(app, _collect)
