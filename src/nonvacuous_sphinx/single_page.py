"""``make html PAGE=NAME``: read one page whole and the others in outline, which is quick.

An outline keeps a page's title and labels, so numbering and references stay right.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from nonvacuous_sphinx.book import is_checked, page_name, source_text

KEPT = re.compile(
    r"""(?P<statement>\{prf:(?!proof|ref)\w+\}[^\n]*\n(?::(?!label)\w+:.*\n)*:label:.*)
      | \$\$[ ]\((?P<equation>[\w-]+)\)$
      | (?P<verbatim>^\([\w-]+\)=\n\#+[ ].*
                    | (?<!`)\{define\}`[^`]*`
                    | ^```\{(?:toctree|bibliography)\}[^`]*```)""",
    re.MULTILINE | re.VERBOSE,
)
FRONT_MATTER_AND_TITLE = re.compile(r"\A(?:---\n.*?\n---\n)?.*?^# [^\n]*", re.DOTALL | re.MULTILINE)


def outline(source: str) -> str:
    """The least of a page that other pages can tell from the whole."""
    opening = FRONT_MATTER_AND_TITLE.match(source)
    if opening is None:
        return source
    parts = [opening[0]]
    for match in KEPT.finditer(source, opening.end()):
        if match["statement"]:
            parts.append(f":::{match['statement']}\n:::")
        elif match["equation"]:
            parts.append(f"$$\n0\n$$ ({match['equation']})")
        else:
            parts.append(match["verbatim"])
    return "\n\n".join(parts) + "\n"


def _choose_pages(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    chosen = set()
    for name in set(app.config.only_pages) - {"README"}:  # which is checked, but is no page
        matches = {name} & env.found_docs or {d for d in env.found_docs if page_name(d) == name}
        if not matches:
            raise ConfigError(f"PAGE={name}: no page has that name. Give a file name without .md")
        chosen |= matches
    for docname in list(chosen):
        boxed = re.findall(r"\{erratum\} +(E\d+)", source_text(env, docname))
        chosen |= {f"errata/{number}" for number in boxed}
    vars(env)["outlines"] = env.found_docs - chosen if app.config.only_pages else set()


def _read_in_outline(app: Sphinx, docname: str, source: list[str]) -> None:
    if not is_checked(app.env, docname):
        source[0] = outline(source[0])


def _forgive_api_references(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, text: nodes.TextElement
) -> nodes.reference | None:
    """An outline of the API reference lists no objects."""
    if app.config.only_pages and node.get("refdomain") == "py":
        return nodes.reference("", "", text, refuri="#")
    return None


def _skip_search_index(app: Sphinx) -> None:
    if app.config.only_pages and isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def setup(app: Sphinx) -> None:
    """Add the setting ``only_pages``."""
    app.add_config_value("only_pages", [], "env")
    app.connect("builder-inited", _skip_search_index)
    app.connect("env-before-read-docs", _choose_pages)
    app.connect("source-read", _read_in_outline)
    app.connect("missing-reference", _forgive_api_references, priority=900)
