"""Cut a page into what a search can lead to: sections, statements, proofs, figures and terms."""

import re
from dataclasses import dataclass, field

from docutils import nodes
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import chapter_number, chapters, facts, page_name
from nonvacuous_sphinx.numbers.blocks import is_example
from nonvacuous_sphinx.pages.generated import number_of
from nonvacuous_sphinx.pages.glossary import definition
from nonvacuous_sphinx.rules.statements import statement_name
from nonvacuous_sphinx.web.plain_formulas import plain

# Answers would be given away, and the rest is code or repeats what stands elsewhere.
LEFT_OUT = {
    *("answer", "checks", "chapter-code", "erratum", "toctree-wrapper", "short-route"),
    *("tag", "tag-default", "status-line", "route-line", "proof-heading"),
    *("results", "errata-log", "demos", "terms", "letters"),
}
BLOCKS = (nodes.TextElement, nodes.row)
MARK_OF_A_NUMBER = re.compile(r"\\class\{checked [^}]*\}")


@dataclass
class Passage:
    """One possible result."""

    anchor: str
    kind: str
    title: str
    names: list[str] = field(default_factory=list)
    """A search for exactly one of these puts it first."""
    blocks: list[str] = field(default_factory=list)
    """Its paragraphs, rows and formulas, as plain text. A formula is spelled out within ⟦ ⟧."""
    formulas: list[str] = field(default_factory=list)
    """The TeX of each, in order. The spelling is for finding, and this is for showing."""

    def add(self, block: nodes.Element) -> None:
        """Unless it has no text."""
        self.blocks += filter(None, [" ".join(_text(block, self.formulas).split())])


def text_of(node: nodes.Node) -> str:
    """On one line, with formulas spelled out."""
    return " ".join(re.sub("[⟦⟧]", "", _text(node, [])).split())


def _text(node: nodes.Node, formulas: list[str]) -> str:
    if not isinstance(node, nodes.Element):
        return node.astext()
    if _is_left_out(node):
        return ""
    if isinstance(node, nodes.math | nodes.math_block):
        tex = MARK_OF_A_NUMBER.sub("", node.astext()).replace(r"\brk", " ").strip()
        outer = re.sub(r"(?s)\\begin\{(\w+)\}.*?\\end\{\1\}", "", tex)
        lines = "aligned" if "&" in outer else "gathered" if r"\\" in outer else ""
        formulas.append(rf"\begin{{{lines}}}{tex}\end{{{lines}}}" if lines else tex)
        return f"⟦{plain(tex)}⟧"
    parts = (_text(child, formulas) for child in node.children)
    return (" · " if isinstance(node, nodes.row) else "").join(parts)


def _is_left_out(node: nodes.Element) -> bool:
    is_unseen = isinstance(node, nodes.raw | nodes.Invisible | nodes.label)
    is_markup = node.get("language") == "markdown"
    is_apparatus = "in_small_fold" in node or not LEFT_OUT.isdisjoint(node["classes"])
    return is_unseen or is_markup or is_apparatus


class Cutter:
    """Walks one page, and gathers its ``passages`` in order."""

    def __init__(self, env: BuildEnvironment, docname: str, page: nodes.document) -> None:
        self.env, self.docname = env, docname
        self.is_chapter = docname in chapters(env)
        self.passages: list[Passage] = []
        self._walk(page, Passage("", "", ""))
        for term in facts(env, "terms").get(docname, []):
            names, text = [term.name, *term.aliases], [definition(term)]
            self.passages.append(Passage(term.anchor, "term", term.name, names, text))

    def _walk(self, parent: nodes.Element, passage: Passage) -> None:
        for node in parent.children:
            if not isinstance(node, nodes.Element) or _is_left_out(node):
                continue
            if self.is_chapter and is_example(node):  # its prose says the same, and better
                continue
            if opened := self._opened_by(node, passage):
                self.passages.append(opened)
            if not isinstance(node, BLOCKS):
                self._walk(node, opened or passage)
            elif node is not parent[0] or not isinstance(node, nodes.title):
                for holder in filter(None, (passage, opened)):  # a numbered formula is in both
                    holder.add(node)
                passage.names += _names_in(node)

    def _opened_by(self, node: nodes.Element, within: Passage) -> Passage | None:
        if isinstance(node, nodes.section):
            return self._section(node)
        if "realtype" in node:
            label, title = node["label"], text_of(node[0]).removeprefix("(").removesuffix(")")
            name = self._statement_name(label)
            heading = f"{name} ({title})" if title else name
            return Passage(label, node["realtype"], heading, [label, name, title])
        if "reading" in node["classes"]:
            return Passage(within.anchor, "reading", text_of(node[0]))
        if "proves" in node:
            title = f"Proof of {self._statement_name(node['proves'])}"
            return Passage(node["ids"][0], "proof", title)
        if isinstance(node, nodes.math_block) and (number := self._number("displaymath", node)):
            title = f"Equation {number}"
            return Passage(
                node["ids"][0], "equation", title, [title, f"Eq. {number}", node["label"]]
            )
        if isinstance(node, nodes.figure) and (number := self._number("figure", node)):
            title = f"Fig. {number}"
            return Passage(node["ids"][0], "figure", title, [title, f"Figure {number}"])
        return None

    def _section(self, node: nodes.section) -> Passage:
        title = text_of(node[0])
        if "generated" in node["classes"]:  # a module of the API reference
            return Passage(node["ids"][0], "module", node["ids"][0], [node["ids"][0]])
        if isinstance(node.parent, nodes.section):
            return Passage(node["ids"][0], "section", title, _options_in(node[0]))
        names = [title]
        if self.is_chapter:
            names.append(f"Chapter {chapter_number(self.env, self.docname)}")
        if self.docname in facts(self.env, "errata"):
            number = page_name(self.docname)
            names += [number, f"Erratum {number}", f"Erratum {number.lstrip('E0')}"]
        return Passage("", "page", title, names)

    def _statement_name(self, label: str) -> str:
        return statement_name(self.env, label, facts(self.env, "statements")[self.docname][label])

    def _number(self, kind: str, node: nodes.Element) -> str:
        return number_of(self.env, self.docname, kind, node["ids"])


def _options_in(node: nodes.Node) -> list[str]:
    words = (word for code in node.findall(nodes.literal) for word in code.astext().split())
    return [word for word in words if word.startswith("--")]


def _names_in(block: nodes.Element) -> list[str]:
    """What a block documents: an option or a place in the paper that heads a row, or a name."""
    if isinstance(block, nodes.row):
        heads = (text_of(bold) for bold in block[0].findall(nodes.strong))
        places = [head for head in heads if re.fullmatch(r"(?:Eq\.|Table|Figure) \d+\.?", head)]
        return [*places, *_options_in(block[0])]
    if isinstance(block, nodes.term) and block["ids"]:
        name = block["ids"][0].rpartition(".")[2]
        return [name] if "_" in name else []  # a plain word is more likely meant as a term
    return []
