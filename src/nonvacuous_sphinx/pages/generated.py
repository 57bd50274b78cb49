"""Content that can be written only when every page has been read: placeholders, links, tables."""

from collections.abc import Callable, Sequence
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode
from sphinx.util.osutil import relative_uri

from nonvacuous_sphinx.book import chapter_number, chapters, find

Filler = Callable[[Sphinx, str, nodes.Element], list[nodes.Node]]


class pending_content(nodes.Inline, nodes.Element):
    """Stands in for generated content of some ``kind``."""


def placeholder(kind: str, **attributes: Any) -> pending_content:
    """A node for the filler of this kind to replace."""
    return pending_content(kind=kind, **attributes)


def fill(app: Sphinx, kind: str, filler: Filler) -> None:
    """Have ``filler(app, page, placeholder)`` supply the nodes for each placeholder of a kind."""

    def note_page(app: Sphinx, page: nodes.document) -> None:
        # The PDF resolves all pages as one, so each placeholder remembers its own.
        for node in find(page, pending_content):
            node["docname"] = app.env.docname

    def replace(app: Sphinx, page: nodes.document, docname: str) -> None:
        for node in find(page, pending_content):
            node.parent.replace(node, fillers[node["kind"]](app, node["docname"], node))

    fillers: dict[str, Filler] = vars(app).setdefault("book_fillers", {})
    if not fillers:
        app.connect("doctree-read", note_page, priority=890)
        app.connect("doctree-resolved", replace, priority=100)
    fillers[kind] = filler


def link(app: Sphinx, source: str, target: str, text: str, anchor: str = "") -> nodes.reference:
    """A link on page ``source`` to page ``target``."""
    return make_refnode(app.builder, source, target, anchor, nodes.Text(text))


def printed_page(before: str, target: str, anchor: str) -> nodes.raw:
    """In print only: some TeX, and then the number of the page that holds an anchor."""
    return nodes.raw("", rf"{before}\pageref{{\detokenize{{{target}:{anchor}}}}}", format="latex")


def page_label(env: BuildEnvironment, docname: str) -> str:
    """ "Chapter 10" for a chapter, and its title for any other page."""
    if docname in chapters(env):
        return f"Chapter\N{NO-BREAK SPACE}{chapter_number(env, docname)}"
    return env.titles[docname].astext()


def number_of(env: BuildEnvironment, docname: str, kind: str, anchors: Sequence[str]) -> str:
    """Such as "10.2", for a ``figure`` or a ``displaymath``. Empty if it has no number."""
    numbers = env.toc_fignumbers.get(docname, {}).get(kind, {})
    return next((".".join(map(str, numbers[it])) for it in anchors if it in numbers), "")


def download_link(app: Sphinx, source: str, path: str) -> nodes.raw:
    """On the web only: a link on page ``source`` to a file, by its path from the site's top."""
    address, name = relative_uri(app.builder.get_target_uri(source), path), path.rpartition("/")[2]
    return nodes.raw("", f'<a href="{address}" download>{name}</a>', format="html")


def table(
    headings: Sequence[str], rows: Sequence[Sequence[Sequence[nodes.Node]]], widths: Sequence[int]
) -> nodes.table:
    """A table whose cells hold inline nodes. ``widths`` are relative."""

    def row(cells: Sequence[Sequence[nodes.Node]]) -> nodes.row:
        return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", *cell)) for cell in cells))

    group = nodes.tgroup("", *(nodes.colspec(colwidth=w) for w in widths), cols=len(headings))
    group += nodes.thead("", row([[nodes.Text(heading)] for heading in headings]))
    group += nodes.tbody("", *map(row, rows))
    return nodes.table("", group, classes=["colwidths-given", "longtable", "generated"])
