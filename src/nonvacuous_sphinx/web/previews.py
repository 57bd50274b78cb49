"""What a link to a statement, formula, term or erratum shows when the reader points at it.

Each page's previews go in a script of their own, loaded on demand. A script, unlike a fetch,
also loads when the book is opened from a disk.
"""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from nonvacuous_sphinx.book import facts, find
from nonvacuous_sphinx.html_site import Context, after_page, before_page, write
from nonvacuous_sphinx.rules.statements import statements

ERRATUM_PARTS_SHOWN = 3
PREVIEW = re.compile(r"<!--preview (\S*)-->(?=(.*?)<!--end preview \1-->)", re.DOTALL)
LINK = re.compile(r'<a class="[^"]*reference internal" href="([^"#]*)#?([^"]*)"')
MARKER = re.compile(r"<!--(?:end )?preview \S*-->")


def _shown(app: Sphinx, page: nodes.document, docname: str) -> Iterator[tuple[str, nodes.Element]]:
    """Each anchor with the nodes that preview it. The page itself has the empty anchor."""
    for node in find(page, nodes.Element):
        if "realtype" in node:
            yield node["label"], node
        elif isinstance(node, nodes.math_block) and node["ids"]:
            yield node["ids"][0], node
        elif "preview" in node:
            yield node["preview"], node
    if docname in facts(app.env, "errata"):
        top, *sections = page.findall(nodes.section)
        for part in (top.children[0], *sections[:ERRATUM_PARTS_SHOWN]):
            yield "", part  # type: ignore[misc]


def _mark(app: Sphinx, page: nodes.document, docname: str) -> None:
    for anchor, node in list(_shown(app, page, docname)):
        index = node.parent.index(node)
        node.parent.insert(index + 1, nodes.raw("", f"<!--end preview {anchor}-->", format="html"))
        node.parent.insert(index, nodes.raw("", f"<!--preview {anchor}-->", format="html"))


def _announce(app: Sphinx, docname: str, body: str) -> str:
    """Tell each link that has a preview which page's script holds it."""
    labels, errata = statements(app.env), facts(app.env, "errata")

    def announce(link: re.Match[str]) -> str:
        address, anchor = link.groups()
        page = posixpath.normpath(f"{docname}/../{address}") if address else docname
        page = page.removesuffix(".html")
        is_term = page == app.config.glossary_page != docname and anchor.startswith("term-")
        is_erratum = page in errata and not anchor
        has_preview = anchor in labels or anchor.startswith("equation-") or is_term or is_erratum
        if has_preview and "permalink" not in link[0]:
            return f'{link[0]} data-preview="{page}"'
        return link[0]

    return LINK.sub(announce, body)


def _cut_out(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    previews: dict[str, str] = defaultdict(str)
    for anchor, text in PREVIEW.findall(context["body"]):
        previews[anchor] += MARKER.sub("", text)
    context["body"] = _announce(app, docname, MARKER.sub("", context["body"]))
    if previews:
        # A page without formulas of its own has not been told the book's macros.
        received = json.dumps([docname, previews, app.config.mathjax3_config])
        write(app, f"_previews/{docname}.js", f"Previews.receive({received});\n")


def setup(app: Sphinx) -> None:
    """Mark the previews before a page is written, and cut them out of its HTML."""
    before_page(app, _mark, priority=900)
    after_page(app, _cut_out)
