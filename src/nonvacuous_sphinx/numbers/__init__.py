"""Check that each number in the text is the one that the code beside it computes.

``extensions = ["nonvacuous_sphinx.numbers"]`` is enough in any project. Each doctest prints
phrases, and the text before it must hold them in order. ``sphinx.ext.doctest`` runs the doctests.
"""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.typing import ExtensionMetadata

from nonvacuous_sphinx.book import facts, find, forget, on_page, source_text
from nonvacuous_sphinx.numbers import blocks, cells, choosing, links
from nonvacuous_sphinx.numbers.lines import Source
from nonvacuous_sphinx.numbers.page import Problem, Tally, check, number_blocks
from nonvacuous_sphinx.numbers.tokens import tokens

__all__ = ["Tally", "Unchecked", "setup", "tallies", "warn"]

OLDEST_SPHINX = (7, 3)

logger = logging.getLogger(__name__)


class Unchecked(ReferenceRole):
    """``{unchecked}`12 <why no doctest can check it>```: exempt one number."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Show the number, with the reason as its tooltip."""
        node = nodes.abbreviation("", self.title, explanation=f"Not checked: {self.target}")
        node["classes"].append("unchecked")
        faults = []
        if not self.has_explicit_title or len(self.target.split()) < 2:
            faults.append("an exemption gives its reason, as in `12 <why>`")
        if sum(token.kind != "word" for token in tokens(self.title)) != 1:
            faults.append(f"an exemption covers one number, not {self.title!r}")
        node["problems"] = [Problem(self.lineno, fault, "exemption") for fault in faults]
        return [node], []


def tallies(env: BuildEnvironment) -> dict[str, Tally]:
    """By page."""
    return facts(env, "numbers")


def _prepare(env: BuildEnvironment, page: nodes.document) -> None:
    number_blocks(page, Source(source_text(env, env.docname)))
    if choosing.is_chosen(env, env.docname):
        cells.share(env, page)
    else:
        choosing.leave_alone(env, page)


def _check(env: BuildEnvironment, page: nodes.document) -> None:
    if not choosing.is_chosen(env, env.docname):
        return
    source = Source(source_text(env, env.docname))
    tally = tallies(env)[env.docname] = check(page, source, env.config)
    for node in find(page, nodes.abbreviation, nodes.admonition):
        tally.problems += node.get("problems", [])  # of an exemption
        if "excerpt" in node:
            check(node, source, env.config)  # only for its links


def warn(app: Sphinx, message: str, location: str | None, kind: str) -> None:
    """Fail the doctest builder too, unless the project suppresses this kind."""
    logger.warning(message, location=location, type="numbers", subtype=kind)
    is_suppressed = logging.is_suppressed_warning("numbers", kind, app.config.suppress_warnings)
    if app.builder.name == "doctest" and not is_suppressed:
        app.statuscode = 1


def _report(app: Sphinx, env: BuildEnvironment) -> None:
    """On every build, so that a page that was not read again still fails."""
    for pattern in choosing.idle_patterns(env):
        warn(app, f"number_pages has {pattern!r}, which matches no page", None, "pages")
    for name, tally in sorted(tallies(env).items()):
        page = env.doc2path(name) if name in env.found_docs else name
        for line, message, kind, file in tally.problems:
            warn(app, message, f"{file or page}:{line}", kind)


def _merge(app: Sphinx, env: BuildEnvironment, read: set[str], other: BuildEnvironment) -> None:
    tallies(env).update({name: tally for name, tally in tallies(other).items() if name in read})


def _add_assets(app: Sphinx) -> None:
    static = str(Path(__file__).parent / "static")
    app.config.html_static_path = [*app.config.html_static_path, static]
    app.add_css_file("checks.css")
    app.add_js_file("checks.js", loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add the rule, its directive, its exemption and its settings."""
    app.require_sphinx(OLDEST_SPHINX)
    app.setup_extension("sphinx.ext.doctest")
    app.add_config_value("number_pages", ["**"], "env")
    app.add_config_value("number_after_code", True, "env")
    app.add_config_value("checked_package", "", "env")
    app.add_config_value("checked_arithmetic", False, "env")
    for name in ("number_pages_excluded", "number_names", "number_units"):
        app.add_config_value(name, [], "env")
    app.add_role("unchecked", Unchecked())
    blocks.register(app)
    links.register(app)
    on_page(app, _prepare, priority=200)
    on_page(app, _check, priority=800)
    app.connect("builder-inited", _add_assets)
    app.connect("env-purge-doc", forget)
    app.connect("env-merge-info", _merge)
    app.connect("env-updated", _report)
    return {"parallel_read_safe": True, "parallel_write_safe": True, "env_version": 3}
