"""A resolved page's prose as Markdown that any notebook viewer can show."""

import base64
import html
import posixpath
import re
import textwrap
from collections.abc import Iterable

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_design.dropdown import dropdown_main

from nonvacuous_sphinx.book import ancestors, find
from nonvacuous_sphinx.html_site import public_address
from nonvacuous_sphinx.numbers.blocks import checks
from nonvacuous_sphinx.pages.generated import number_of
from nonvacuous_sphinx.pages.listings import numbered_title
from nonvacuous_sphinx.pictures.inputs import drawing
from nonvacuous_sphinx.pictures.palette import SERIES, THEME_COLOURS
from nonvacuous_sphinx.rules.statements import statement_name, statements
from nonvacuous_sphinx.web.mathjax import COLOURS

PIXELS_PER_POINT = 1.3
SPECIAL = re.compile(r"[\\`*_<|$#~]|&(?=#?\w+;)|\](?=\()")
COLOURED = {rf"\{name}{{": rf"{{\color{{{SERIES[i]}}}{{" for i, name in enumerate(COLOURS)}
TEX_TOKEN = re.compile(r"\\[A-Za-z]+\{?|\\.|[{}]")


def plain_tex(formula: str) -> str:
    """On one line, and without the book's macros, which a notebook's viewer has not been told."""
    closings: list[str] = []

    def expand(match: re.Match[str]) -> str:
        token = match[0]
        if token.endswith("{") and token != r"\{":
            closings.append("}}" if token in COLOURED else "}")
        elif token == "}" and closings:
            return closings.pop()
        return COLOURED.get(token, token)

    return " ".join(TEX_TOKEN.sub(expand, re.sub(r"\\brk(?![A-Za-z])", " ", formula)).split())


def escape(text: str) -> str:
    """As entities, since a backslash may open a formula. A dollar is also kept from its fellows."""
    text = SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", text.replace("\n", " "))
    return text.replace("&#36;", "<span>&#36;</span>")


class Markdown:
    """``write(node)`` is the text of any node of one page. Checks are left to the notebook."""

    def __init__(self, app: Sphinx, docname: str) -> None:
        self._app, self._docname = app, docname

    def write(self, node: nodes.Node) -> str:
        """An element that is not named here stands for its children."""
        match node:
            case nodes.Text():
                return escape(node.astext())
            case nodes.raw() | nodes.Invisible() | nodes.system_message() | checks():
                return ""
            case nodes.Element() if node.get("in_small_fold"):  # the site's own apparatus
                return ""
            case nodes.math():
                return f"${self._formula(node)}$"
            case nodes.math_block():
                number = self._number("displaymath", node, r" \tag{%s}")
                return f"$${self._formula(node)}{number}$$"
            case nodes.literal():
                text = node.astext().replace("\n", " ")
                return f"<code>{escape(text)}</code>" if SPECIAL.search(text) else f"`{text}`"
            case nodes.literal_block():
                language = "python" if "testnodetype" in node else node.get("language", "")
                return f"```{language}\n{node.astext()}\n```"
            case nodes.emphasis():
                return f"*{self._line(node)}*"
            case nodes.strong() | nodes.rubric() | nodes.term():
                return f"**{self._line(node)}**"
            case nodes.title():
                return self._title(node)
            case nodes.reference():
                return self._link(node)
            case nodes.inline() if {"tag", "status"} & set(node["classes"]):
                return f"<kbd>{self._line(node)}</kbd>"
            case nodes.caption():
                return self._number("figure", node.parent, "**Fig. %s** ") + self._line(node)
            case dropdown_main():
                summary, body = self._summary(node[0]), self._blocks(node.children[1:])
                return f"<details>\n<summary><b>{summary}</b></summary>\n\n{body}\n\n</details>"
            case nodes.TextElement():
                return self._line(node)
            case nodes.bullet_list() | nodes.enumerated_list():
                return self._list(node)
            case nodes.table():
                return self._table(node)
            case nodes.Admonition() | nodes.block_quote():  # after a ">", nbconvert reads no table
                return f"<blockquote>\n\n{self._blocks(node.children)}\n\n</blockquote>"
            case drawing():
                return self._picture(node)
        return self._blocks(node.children)

    def _line(self, node: nodes.Node) -> str:
        return "".join(map(self.write, node.children))

    def _blocks(self, children: Iterable[nodes.Node]) -> str:
        return "\n\n".join(filter(None, map(self.write, children)))

    def _summary(self, title: nodes.Node) -> str:
        """Markdown is not read here, but formulas are."""
        if isinstance(title, nodes.Text | nodes.math | nodes.raw):
            return self.write(title)
        return "".join(map(self._summary, title.children))

    def _formula(self, node: nodes.Element) -> str:
        # The source, since the text has been marked up for the site's own scripts.
        tex = plain_tex(node.rawsource or node.astext())
        if any(isinstance(around, nodes.entry) for around in ancestors(node)):
            return tex.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
        return tex

    def _number(self, kind: str, node: nodes.Element, template: str) -> str:
        """The page's number for a figure or a formula, in a template. Empty if it has none."""
        number = number_of(self._app.env, self._docname, kind, node["ids"])
        return template % number if number else ""

    def _title(self, title: nodes.title) -> str:
        env, owner, text = self._app.env, title.parent, self._line(title)
        if isinstance(owner, nodes.section):
            depth = sum(isinstance(around, nodes.section) for around in ancestors(title))
            text = escape(numbered_title(env, self._docname)) if depth == 1 else text
            return f"{'#' * depth} {text}"
        if "realtype" in owner:
            text = statement_name(env, owner["label"], statements(env)[owner["label"]]) + text
        return f"**{text}**"

    def _link(self, node: nodes.reference) -> str:
        """A notebook is saved far from the site, so a link needs the site's whole address."""
        address = node.get("refuri", f"#{node.get('refid', '')}")
        if not re.match(r"\w+:", address):
            page = self._app.builder.get_target_uri(self._docname)
            file, mark, anchor = address.partition("#")
            path = posixpath.normpath(f"{page}/../{file}") if file else page
            address = public_address(self._app, f"{path}{mark}{anchor}")
        if address:
            return f"[{self._line(node)}]({address})"
        return "" if node.get("refid", "").startswith("proof-") else self._line(node)

    def _list(self, node: nodes.Element) -> str:
        items = []
        for number, item in enumerate(node.children, start=node.get("start", 1)):
            mark = "- " if isinstance(node, nodes.bullet_list) else f"{number}. "
            items.append(mark + textwrap.indent(self.write(item), " " * len(mark)).lstrip())
        return "\n".join(items)

    def _table(self, table: nodes.table) -> str:
        rows = [
            [self.write(cell).replace("\n", " ") for cell in row.children]
            for row in find(table, nodes.row)
        ]
        rows.insert(1, [":--"] * len(rows[0]))
        grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return "\n\n".join([*map(self.write, find(table, nodes.title)), grid])

    def _picture(self, node: drawing) -> str:
        """The page's own SVG, in the light theme. As an attachment, JupyterLab would refuse it."""
        if not (svg := node["svg"]):
            return ""  # the page has complained of it
        for colour, variable in THEME_COLOURS.items():
            svg = svg.replace(variable, colour)
        style = "background: white; font-family: sans-serif; stroke-linejoin: round"
        svg = svg.replace(' style="', f' style="{style}; ', 1)
        points = float(svg.partition('viewBox="')[2].split()[2])
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        alt = html.escape(" ".join(node["alt"].split()))
        return f'<img alt="{alt}" width="{PIXELS_PER_POINT * points:.0f}" src="{source}">'
