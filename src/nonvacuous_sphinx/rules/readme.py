"""The README is no page of the book, but its numbers are checked as if it were.

Its checks stand in comments, from ``<!-- checks`` to ``-->``, which its readers do not see.
"""

import re
from pathlib import Path

from docutils import nodes
from docutils.core import publish_doctree
from myst_parser.parsers.docutils_ import Parser
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import complain, find
from nonvacuous_sphinx.doctests import as_block, blocks
from nonvacuous_sphinx.numbers import Tally, tallies
from nonvacuous_sphinx.numbers.blocks import fold, is_doctest
from nonvacuous_sphinx.numbers.lines import Source
from nonvacuous_sphinx.numbers.page import check, number_blocks

NAME = "README.md"
COMMENT = re.compile(r"<!-- checks\n(.*?)\s*-->\s*", re.DOTALL)
SETTINGS = {
    "myst_enable_extensions": ["dollarmath"],
    "myst_highlight_code_blocks": False,
    "report_level": 5,
    "doctitle_xform": False,
}


def read(text: str, config: Config) -> tuple[nodes.document, Tally]:
    """Parse and check it."""
    page: nodes.document = publish_doctree(text, parser=Parser(), settings_overrides=SETTINGS)
    for block in find(page, nodes.literal_block):
        block["language"] = block["classes"][-1] if block["classes"][1:] else "text"
    for raw in find(page, nodes.raw):
        if comment := COMMENT.fullmatch(raw.astext()):
            block = nodes.literal_block("", comment[1], testnodetype="doctest")
            block.line = raw.line
            raw.parent.replace(raw, fold(block))
    source = Source(text)
    number_blocks(page, source)
    return page, check(page, source, config)


def _check(app: Sphinx, env: BuildEnvironment) -> None:
    is_wanted = not app.config.only_pages or "README" in app.config.only_pages
    if app.config.checked_readme and is_wanted:
        path = Path(env.srcdir, NAME)
        if not path.exists():
            complain(f"checked_readme is set, but there is no {path}", app.config.root_doc)
            return
        page, tallies(env)[NAME] = read(path.read_text(app.config.source_encoding), app.config)
        blocks(env)[NAME] = [as_block(n) for n in find(page, nodes.literal_block) if is_doctest(n)]


def setup(app: Sphinx) -> None:
    """Add the setting ``checked_readme``."""
    app.add_config_value("checked_readme", False, "env")
    app.connect("env-updated", _check, priority=400)  # before the numbers are reported
