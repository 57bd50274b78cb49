"""What the web's boxes, folds and anchors become in print."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.writers.latex import LaTeXTranslator
from sphinx_design.shared import is_component

from nonvacuous_sphinx.book import find
from nonvacuous_sphinx.pages.generated import printed_page
from nonvacuous_sphinx.rules.statements import Statement, statement_name, statements

LEFT_OUT = {"checks", "source", "why"}
"""Folds that are not printed. An erratum's "Why" is printed once, in the log."""
RUN_IN = "runinblock"
BLOCK_STYLES = {
    "deeper": "deeperblock",
    "problems": "deeperblock",
    "goals": "goalsblock",
    "remember": "rememberbox",
    "reading": "readingblock",
    **dict.fromkeys(("drill", "question", "problem", "part"), RUN_IN),
}
PARAGRAPH_STYLES = {
    "needs": "smallprint",
    "erratum-footer": "smallprint",
    "status-line": "smallprint",
    "route-line": "smallprint",
    "proof-heading": "leadin",
    "tag-default": "tagline",
}
BREAK = re.compile(r"\\brk(?![a-zA-Z])")
VERBATIM = (nodes.FixedTextElement, nodes.literal, nodes.math, nodes.raw)
NEED_AN_ANCHOR = (nodes.container, nodes.strong)


class environment(nodes.General, nodes.Element):
    """A LaTeX environment of nonvacuous.sty, with a ``name``. Its first child is its heading."""


class anchor(nodes.Invisible, nodes.Element):
    """A place that links can lead to."""


def convert(env: BuildEnvironment, book: nodes.document) -> None:
    """Open the folds, and hand the boxes to the style file."""
    known = statements(env)
    _curl_quotes(book)
    for box in find(book, nodes.admonition):
        if "minor" in box["classes"]:
            _shorten_erratum(box)
    for node in list(book.findall(nodes.Element)):
        if "realtype" in node:
            _complete_statement(env, node, known[node["label"]])
            _replace(node, "statementbox")
        elif isinstance(node, nodes.admonition) and "erratum" in node["classes"]:
            _replace(node, "erratumbox")
        elif isinstance(node, nodes.container) and LEFT_OUT.intersection(node["classes"]):
            node.parent.remove(node)
        elif isinstance(node, nodes.container) and (
            styled := BLOCK_STYLES.keys() & node["classes"]
        ):
            _replace(node, BLOCK_STYLES[styled.pop()])
        elif is_component(node, "dropdown"):
            _replace(node, RUN_IN)
        elif isinstance(node, nodes.math_block) and BREAK.search(node.astext()):
            node[:] = [nodes.Text(_breakable(node.astext()))]
        elif styled := PARAGRAPH_STYLES.keys() & node["classes"]:
            text = nodes.inline("", "", *node.children)
            node.parent.replace(node, environment("", text, name=PARAGRAPH_STYLES[styled.pop()]))
        elif "proves" in node:  # after its heading has found room, so that the page is right
            node[0].insert(0, anchor(ids=node["ids"]))  # type: ignore[attr-defined]
            node["ids"] = []
        elif isinstance(node, NEED_AN_ANCHOR) and node["ids"]:
            node.parent.insert(node.parent.index(node), anchor(ids=node["ids"]))
            node["ids"] = []


def _complete_statement(env: BuildEnvironment, box: nodes.Element, statement: Statement) -> None:
    """Add what print would otherwise lack: the number, the proof's page and the label."""
    label = box["label"]
    box[0].insert(0, nodes.Text(statement_name(env, label, statement)))  # type: ignore[attr-defined]
    for link in find(box, nodes.reference):
        if link.get("refid") == f"proof-{label}":
            page = printed_page(" on page~", statement.docname, link["refid"])
            link.parent.insert(link.parent.index(link) + 1, page)
    for line in find(box, nodes.paragraph):
        if "status-line" in line["classes"]:
            line += [nodes.raw("", r"\hfill ", format="latex"), nodes.literal("", label)]


def _shorten_erratum(box: nodes.Element) -> None:
    """Its title, and the way to the rest of it."""
    title, entry = find(box, nodes.rubric)[0], find(box, nodes.reference)[-1]
    box[:] = [nodes.title("", "", *title.children, nodes.Text(". See "), entry, nodes.Text("."))]
    _replace(box, "erratumline")


def _breakable(formula: str) -> str:
    """The formula on one line and broken, for TeX to measure and choose between."""
    formula = formula.strip()
    broken = ("" if "&" in formula else "&") + BREAK.sub(r"\\\\ &\\quad ", formula)
    both = (rf"{{\begin{{aligned}}{{}}{tex}\end{{aligned}}}}" for tex in (formula, broken))
    return r"\fitformula" + "".join(both)


def _curl_quotes(book: nodes.document) -> None:
    """TeX prints every straight quotation mark as a closing one."""
    for parent in find(book, nodes.TextElement):
        for index, text in enumerate([] if isinstance(parent, VERBATIM) else parent.children):
            if isinstance(text, nodes.Text) and '"' in text:
                before = parent[index - 1].astext()[-1:] if index else " "
                opened = re.sub(r'(?<=[\s(\[])"', "“", before + text)[len(before) :]
                parent[index] = nodes.Text(opened.replace('"', "”"))


def _replace(node: nodes.Element, name: str) -> None:
    heading = nodes.inline("", "", anchor(ids=node["ids"]), *node.children[0].children)
    node.parent.replace(node, environment("", heading, *node.children[1:], name=name))


def _write_environment(translator: LaTeXTranslator, node: environment) -> None:
    is_box = node["name"].endswith("box")  # in which LaTeX lets nothing float
    if is_box and (rows := find(node, nodes.row)):
        translator.body.append(f"\n\\roomforrows{{{len(rows)}}}")
    translator.no_latex_floats += is_box
    translator.body.append(f"\n\\begin{{{node['name']}}}{{")
    node.children[0].walkabout(translator)
    translator.body.append("}")
    start = len(translator.body)
    for child in node.children[1:]:
        child.walkabout(translator)
    # Without its blank lines, the first paragraph can run on from the heading.
    translator.body[start:] = ["".join(translator.body[start:]).lstrip()]
    translator.body.append(f"\\end{{{node['name']}}}\n")
    translator.no_latex_floats -= is_box
    raise nodes.SkipNode


def _write_anchor(translator: LaTeXTranslator, node: anchor) -> None:
    if node["ids"]:
        translator.body.append(translator.hypertarget_to(node, anchor=True))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    """Add both nodes."""
    app.add_node(environment, latex=(_write_environment, None))
    app.add_node(anchor, latex=(_write_anchor, None))
