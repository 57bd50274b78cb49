"""Directives that take no content and are written from the whole book, such as the glossary."""

from collections.abc import Iterable

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from nonvacuous_sphinx.book import chapter_number, chapters, facts
from nonvacuous_sphinx.pages.generated import Filler, fill, placeholder


class Listing(SphinxDirective):
    """Leaves a placeholder, and notes its page as a fact, both named after the directive."""

    def run(self) -> list[nodes.Node]:
        """It is filled once every page has been read."""
        facts(self.env, self.name)[self.env.docname] = True
        return [placeholder(self.name)]


def add_listing(app: Sphinx, name: str, filler: Filler) -> None:
    """Have ``filler`` write the directive ``{name}``."""
    app.add_directive(name, Listing)
    fill(app, name, filler)


def numbered_title(env: BuildEnvironment, docname: str) -> str:
    """A page's title, after its number if it is a chapter."""
    title = env.titles[docname].astext()
    if docname not in chapters(env):
        return title
    return f"{chapter_number(env, docname)}.\N{NO-BREAK SPACE}{title}"


def reading_order(env: BuildEnvironment, docnames: Iterable[str]) -> list[str]:
    """These pages with the chapters first, in order."""
    wanted = set(docnames)
    in_chapters = [docname for docname in chapters(env) if docname in wanted]
    return in_chapters + sorted(wanted - set(in_chapters))


def joined(items: Iterable[nodes.Node], separator: str = ", ") -> list[nodes.Node]:
    """The items with a separator between each two."""
    return [part for item in items for part in (nodes.Text(separator), item)][1:]


def entry(
    term: list[nodes.Node], *paragraphs: list[nodes.Node], anchor: str = ""
) -> nodes.definition_list_item:
    """One item of a definition list. Unlike a table's row, it can be read on a phone."""
    body = nodes.definition("", *(nodes.paragraph("", "", *line) for line in paragraphs))
    heading = nodes.term("", "", *term, ids=[anchor] if anchor else [])
    return nodes.definition_list_item("", heading, body)
