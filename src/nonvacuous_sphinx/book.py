"""What every rule shares: the chapters in order, facts kept for each page, and complaints."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

STATIC = Path(__file__).parent / "static"

Kind = TypeVar("Kind", bound=nodes.Node)

logger = logging.getLogger(__name__)


def complain(message: str, location: nodes.Node | tuple[str, int | None] | str) -> None:
    """Report a broken rule at a node, a page or a (page, line). Under ``-W`` the build fails."""
    if isinstance(location, tuple) and location[0].endswith(".md"):  # a file that is no page
        location = f"{location[0]}:{location[1]}"
    logger.warning(message, location=location)


def facts(env: BuildEnvironment, kind: str) -> dict[str, Any]:
    """One rule's notes, by page. They are forgotten when the page is read again."""
    notes: dict[str, dict[str, Any]] = vars(env).setdefault("book_facts", {})
    return notes.setdefault(kind, {})


def forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    """Drop every rule's notes on a page, at ``env-purge-doc``."""
    for by_page in vars(env).get("book_facts", {}).values():
        by_page.pop(docname, None)


def chapters(env: BuildEnvironment) -> list[str]:
    """The pages of the front page's numbered toctrees, in reading order."""
    return [page for part in parts(env) if part.is_numbered for page in part.pages]


def short_route(env: BuildEnvironment) -> list[str]:
    """The chapters that the setting ``short_route`` names, in reading order."""
    return [page for page in chapters(env) if page_name(page) in env.config.short_route]


def side_trips(env: BuildEnvironment) -> list[str]:
    """The other chapters. A book without a short route has none."""
    route = short_route(env)
    return [page for page in chapters(env) if page not in route] if route else []


@dataclass(frozen=True)
class Part:
    """One toctree of the front page."""

    caption: str
    pages: list[str]
    is_numbered: bool


def parts(env: BuildEnvironment) -> list[Part]:
    """The front page's toctrees, numbered or not, in reading order."""
    return list(facts(env, "parts").get(env.config.root_doc, []))


def chapter_number(env: BuildEnvironment, docname: str) -> int:
    """Counted from 1."""
    return chapters(env).index(docname) + 1


def page_name(docname: str) -> str:
    """``hoeffding`` for ``docs/bounds/hoeffding``: what authors call the page."""
    return docname.rpartition("/")[2]


def source_text(env: BuildEnvironment, docname: str) -> str:
    """The page as its author typed it."""
    return Path(env.doc2path(docname)).read_text(env.config.source_encoding)


def find(root: nodes.Node, *kinds: type[Kind]) -> list[Kind]:
    """The nodes of these kinds, in reading order. Several times quicker than ``findall``."""
    found, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, kinds):
            found.append(node)
        if node.children:
            waiting += node.children[::-1]
    return found


def ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    """The elements around a node, innermost first."""
    while node.parent is not None:
        node = node.parent
        yield node


def inside(node: nodes.Node, css_class: str) -> nodes.Element | None:
    """The innermost element around ``node`` that has this class."""
    return next((parent for parent in ancestors(node) if css_class in parent["classes"]), None)


def line_of(node: nodes.Node) -> int:
    """The line at which a node, or else the nearest element around it, starts."""
    return next((item.line for item in (node, *ancestors(node)) if item.line), 1)


def is_checked(env: BuildEnvironment, docname: str) -> bool:
    """False for the pages that a single-page build reads in outline only."""
    return docname not in vars(env).get("outlines", ())


def on_page(
    app: Sphinx, rule: Callable[[BuildEnvironment, nodes.document], None], priority: int = 500
) -> None:
    """Apply ``rule`` to each page as soon as it is read."""

    def apply(app: Sphinx, page: nodes.document) -> None:
        if is_checked(app.env, app.env.docname):
            rule(app.env, page)

    app.connect("doctree-read", apply, priority=priority)


def _read_front_page_first(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    docnames.sort(key=lambda docname: docname != env.config.root_doc)


def _note_parts(app: Sphinx, page: nodes.document) -> None:
    if app.env.docname == app.config.root_doc:
        facts(app.env, "parts")[app.env.docname] = [
            Part(tree["caption"] or "", tree["includefiles"], bool(tree["numbered"]))
            for tree in page.findall(addnodes.toctree)
        ]


def _add_styles(app: Sphinx) -> None:
    app.config.html_static_path = [*app.config.html_static_path, str(STATIC)]
    app.add_css_file("book.css", priority=800)


def setup(app: Sphinx) -> None:
    """Connect the bookkeeping."""
    app.add_config_value("short_route", [], "env")
    app.connect("builder-inited", _add_styles)
    app.connect("env-before-read-docs", _read_front_page_first, priority=900)
    app.connect("doctree-read", _note_parts, priority=100)
    app.connect("env-purge-doc", forget)
