"""``{code-demos}``: each chapter's modules, command and files, and the paper's numbers in it."""

import ast
import re
from collections import defaultdict
from decimal import Decimal

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import chapters, facts, on_page, page_name
from nonvacuous_sphinx.doctests import blocks, own_doctests
from nonvacuous_sphinx.numbers import Tally, tallies
from nonvacuous_sphinx.numbers.tokens import tokens
from nonvacuous_sphinx.pages import sources
from nonvacuous_sphinx.pages.chapter_code import script_path
from nonvacuous_sphinx.pages.generated import download_link, link
from nonvacuous_sphinx.pages.listings import add_listing, entry, joined, numbered_title

FEWEST_DIGITS = 3
"""A shorter number, such as 0.1 or 100, may equal one of the paper's by chance."""


def stored_values(module: str) -> dict[Decimal, str]:
    """Each distinctive number written in a module, with the first constant that holds it."""
    found: dict[Decimal, str] = {}
    for statement in sources.parse(module).body if module else []:
        is_constant = isinstance(statement, ast.Assign | ast.AnnAssign)
        for name in sources.defined_names(statement)[:1] if is_constant else []:
            for node in ast.walk(statement):
                if isinstance(node, ast.Constant) and type(node.value) in (int, float):
                    value = Decimal(repr(node.value))
                    if len(value.normalize().as_tuple().digits) >= FEWEST_DIGITS:
                        found.setdefault(value, name)
    return found


def _note_doctests(env: BuildEnvironment, page: nodes.document) -> None:
    own = own_doctests(page)
    facts(env, "doctest anchors")[env.docname] = [(node.line, node["ids"][0]) for node in own]


def _api_link(app: Sphinx, docname: str, name: str, text: str) -> nodes.Node:
    code, target = nodes.literal("", text), app.env.domains.python_domain.objects.get(name)
    if target is None:
        return code
    reference = link(app, docname, target.docname, "", target.node_id)
    reference[:] = [code]
    return reference


def _reproduced(
    app: Sphinx, docname: str, chapter: str, stored: dict[Decimal, str]
) -> list[nodes.Node]:
    found: dict[str, dict[Decimal, nodes.Node]] = defaultdict(dict)
    anchors = facts(app.env, "doctest anchors").get(chapter, [])
    code = " ".join(block.text for block in blocks(app.env).get(chapter, []))
    # Digits alone mislead: the bytes in a kilobyte equal the context length.
    meant = {*re.findall(r"\w+", code), *app.config.paper_results}
    for _, text, checked_at, _ in tallies(app.env).get(chapter, Tally()).checked:
        for value in (token.key for token in tokens(text)):
            if isinstance(value, Decimal) and stored.get(value) in meant:
                anchor = max(item for item in anchors if item[0] <= checked_at)[1]
                number = link(app, docname, chapter, text, anchor)
                on_web = app.builder.format == "html"  # print leaves the folded checks out
                found[stored[value]].setdefault(value, number if on_web else nodes.Text(text))
    groups = []
    for name, numbers in found.items():
        constant = _api_link(app, docname, f"{app.config.paper_module}.{name}", name)
        parts = [*joined(numbers.values(), " · "), nodes.Text(" ("), constant, nodes.Text(")")]
        groups.append(nodes.inline("", "", *parts))
    return joined(groups, "; ")


def _list(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    stored, demos = stored_values(app.config.paper_module), nodes.definition_list(classes=["demos"])
    for chapter in chapters(app.env):
        modules = facts(app.env, "modules").get(chapter)
        if modules is None:
            continue
        command = nodes.literal("", f"make doctest PAGE={page_name(chapter)}")
        files = [f"{chapter}.ipynb", script_path(chapter)] if app.builder.format == "html" else []
        lines = {
            "Code": joined(_api_link(app, docname, module, module) for module in modules),
            "Run": joined([command, *(download_link(app, docname, it) for it in files)], ", or "),
            "The paper's numbers": _reproduced(app, docname, chapter, stored),
        }
        demos += entry(
            [link(app, docname, chapter, numbered_title(app.env, chapter))],
            *([nodes.Text(f"{label}: "), *items] for label, items in lines.items() if items),
        )
    return [demos] if demos.children else []


def setup(app: Sphinx) -> None:
    """Add the directive, the module of the paper's values, and its constants that hold results."""
    app.add_config_value("paper_module", "", "html")
    app.add_config_value("paper_results", [], "html")
    add_listing(app, "code-demos", _list)
    on_page(app, _note_doctests)
