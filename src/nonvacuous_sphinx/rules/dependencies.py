"""What each chapter needs, derived from its references. No chapter may need a later one.

``{chapter}``, ``{prf:ref}``, ``{eq}`` and every other link are needs. ``{ahead}`` only points,
and so does ``{aside}``, to an earlier side trip. With its folds shut, the short route needs none.
"""

import posixpath
import re
from dataclasses import dataclass

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole

from nonvacuous_sphinx.book import (
    ancestors,
    chapters,
    complain,
    facts,
    find,
    inside,
    line_of,
    on_page,
    page_name,
    short_route,
    side_trips,
)
from nonvacuous_sphinx.folds import outermost_fold, small_fold
from nonvacuous_sphinx.pages.generated import fill, link, page_label, pending_content, placeholder
from nonvacuous_sphinx.pages.listings import joined, numbered_title
from nonvacuous_sphinx.rules.statements import statement_name, statements

TYPED_NUMBER = re.compile(r"\b(?:[Cc]hapters?\s\d+|(?:Theorem|Lemma|Definition)\s\d+\.\d+)")


@dataclass(frozen=True)
class Reference:
    """One link, before it is resolved."""

    target: str
    line: int
    is_need: bool
    within: str | None
    """The label of the statement or proof that holds it."""
    is_folded: bool


class PageReference(ReferenceRole):
    """``{chapter}`hoeffding``` shows "Chapter 10". The others also take a statement's label."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """The text is known once every page has been read."""
        node = placeholder("page reference", target=self.target, is_need=self.name == "chapter")
        if self.has_explicit_title:
            node += nodes.Text(self.title)
        self.set_source_info(node)
        return [node], []


def references(env: BuildEnvironment) -> dict[str, list[Reference]]:
    """Every page's links to statements, equations and pages."""
    return facts(env, "references")


def homes(env: BuildEnvironment) -> dict[str, str]:
    """The page that holds each possible target."""
    equations = env.domains.math_domain.equations
    return {
        **{label: entry[0] for label, entry in env.domains.standard_domain.anonlabels.items()},
        **{label: entry[0] for label, entry in equations.items()},
        **{page_name(docname): docname for docname in env.found_docs},
        **{docname: docname for docname in env.found_docs},
        **{label: statement.docname for label, statement in statements(env).items()},
    }


def needs(env: BuildEnvironment, docname: str) -> list[str]:
    """The other chapters that this page refers to, in reading order."""
    home = homes(env)
    used = {home.get(item.target) for item in references(env).get(docname, []) if item.is_need}
    return [chapter for chapter in chapters(env) if chapter in used and chapter != docname]


def _reference(env: BuildEnvironment, node: nodes.Element) -> Reference:
    target = node.get("target") or node["reftarget"]
    if node.get("reftype") == "doc":
        target = posixpath.normpath(posixpath.join("/", env.docname, "..", target)).lstrip("/")
    labels = (around.get("proves") or around.get("label") for around in ancestors(node))
    is_need = node.get("is_need", True) and not inside(node, "erratum")
    within = next(filter(None, labels), None)
    return Reference(target, line_of(node), is_need, within, outermost_fold(node) is not None)


def _is_reference(node: nodes.Node) -> bool:
    if isinstance(node, pending_content):
        return bool(node["kind"] == "page reference")
    return isinstance(node, addnodes.pending_xref) and node.get("refdomain") not in ("cite", "py")


def _collect(env: BuildEnvironment, page: nodes.document) -> None:
    links = filter(_is_reference, find(page, pending_content, addnodes.pending_xref))
    references(env)[env.docname] = [_reference(env, node) for node in links]
    for text in find(page, nodes.Text):
        typed = TYPED_NUMBER.search(text)
        if typed and not isinstance(text.parent, nodes.literal | nodes.literal_block):
            complain(f"{typed[0]!r} will drift: use {{chapter}} or {{prf:ref}}", text.parent)
    if env.docname in chapters(env):
        next(page.findall(nodes.section), page).insert(1, placeholder("needs"))


def _check_needs(app: Sphinx, env: BuildEnvironment) -> None:
    home, order, route, trips = homes(env), chapters(env), short_route(env), side_trips(env)
    for name in sorted(set(app.config.short_route) - set(map(page_name, route))):
        message = f"the setting short_route names {name!r}, which is no chapter"
        complain(message, env.config.root_doc)
    for position, docname in enumerate(order):
        for item in references(env).get(docname, []):
            needed = home.get(item.target) if item.is_need else None
            if needed in order[position + 1 :]:
                message = (
                    f"{item.target} comes later in the book, and no chapter may need a later one. "
                    "If this only points ahead, use {ahead}"
                )
                complain(message, (docname, item.line))
            if needed in trips and docname in route and not item.is_folded:
                message = (
                    f"{item.target} is on a side trip, which the short route may not need. "
                    "Explain it here, fold the passage, or only point to it with {aside}"
                )
                complain(message, (docname, item.line))


def _resolve(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    target, statement = node["target"], statements(app.env).get(node["target"])
    if statement is not None:
        text = node.astext() or statement_name(app.env, target, statement)
        return [link(app, docname, statement.docname, text, target)]
    pages = [page for page in app.env.found_docs if target in (page, page_name(page))]
    if len(pages) != 1:
        complain(f"{target!r} names no single page and no statement", node)
        return [nodes.Text(target)]
    return [link(app, docname, pages[0], node.astext() or page_label(app.env, pages[0]))]


def _needs_line(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    links = [
        link(app, docname, chapter, numbered_title(app.env, chapter))
        for chapter in needs(app.env, docname)
    ]
    listed = joined(links, " · ") or [nodes.Text("school algebra only.")]
    line = nodes.paragraph("", "Builds on: ", *listed, classes=["needs"])
    if app.builder.format != "html" or not links:
        return [line]
    return small_fold("Earlier chapters that this one uses", line, "builds-on")


def setup(app: Sphinx) -> None:
    """Add the roles, the line that opens each chapter, and the rules."""
    for name in ("chapter", "ahead", "aside"):
        app.add_role(name, PageReference())
    on_page(app, _collect)
    fill(app, "page reference", _resolve)
    fill(app, "needs", _needs_line)
    app.connect("env-check-consistency", _check_needs)
