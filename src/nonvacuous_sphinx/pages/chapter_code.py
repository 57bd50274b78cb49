"""``{chapter-code} module …``: a chapter's source, and its script and notebook to download."""

import ast
import doctest
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from nonvacuous_sphinx.book import METADATA, facts, page_name
from nonvacuous_sphinx.doctests import Block, blocks
from nonvacuous_sphinx.folds import fold, small_fold
from nonvacuous_sphinx.pages import sources
from nonvacuous_sphinx.pages.generated import fill, placeholder
from nonvacuous_sphinx.pages.listings import joined
from nonvacuous_sphinx.runnable.code import statement
from nonvacuous_sphinx.runnable.wheel import install_line

IMPORT_HOOK = "from sys import displayhook  # shows a value as the >>> prompt does\n"
JUPYTER = "pip install notebook\njupyter notebook"


class ChapterCode(SphinxDirective):
    """Shows each module folded. They are read, not imported, so none needs torch."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        """Show the modules, then the commands."""
        modules = self.arguments[0].split()
        facts(self.env, "modules")[self.env.docname] = modules
        block = nodes.container(classes=["chapter-code", "generated"])
        block += placeholder("downloads")
        for module in modules:
            file = sources.file_of(module)
            if not file.is_file():
                raise self.error(f"there is no module {module}")
            source = file.read_text("utf-8")
            title = [nodes.Text("Source of "), nodes.literal("", module)]
            block += fold(title, [nodes.literal_block(source, source, language="python")], "source")
        block += placeholder("checking line")
        return [block]


def script_name(docname: str) -> str:
    """The prefix keeps a script from shadowing a module, as ``codes.py`` might."""
    return f"chapter_{page_name(docname).replace('-', '_')}.py"


def notebook_name(docname: str) -> str:
    """It lies beside the page."""
    return f"{page_name(docname)}.ipynb"


def script(title: str, page: list[Block]) -> str:
    """The page's unfolded examples, or else its checks, as a program that prints what they show."""
    shown = [block for block in page if not block.is_folded] or page
    parts = ["".join(map(_as_code, block.examples)) for block in shown]
    heading = f'"""Non-Vacuous: {title}. Needs the package nonvacuous."""\n'
    return "\n".join([heading, IMPORT_HOOK, *parts])


def _as_code(example: doctest.Example) -> str:
    if example.exc_msg or not example.want or example.source.startswith("print("):
        return statement(example)
    shown = ShowValues()
    tree = shown.visit(ast.parse(example.source))
    return f"{ast.unparse(tree)}\n" if shown.has_changed else example.source


class ShowValues(ast.NodeTransformer):
    """The prompt shows a bare value, even within a loop. A script must ask for that."""

    has_changed = False

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        """Wrap it, unless it prints by itself."""
        match node.value:
            case ast.Call(func=ast.Name("print")):
                return node
        self.has_changed = True
        return ast.Expr(ast.Call(ast.Name("displayhook"), [node.value], []))


def _download(name: str) -> nodes.raw:
    return nodes.raw("", f'<a href="{name}" download>{name}</a>', format="html")


def _downloads(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    if app.builder.format != "html":
        return []
    name = script_name(docname)
    text = script(app.env.titles[docname].astext(), blocks(app.env)[docname])
    file = Path(app.outdir, docname).with_name(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    offers, setup = [], install_line(app, docname)
    if app.config.chapter_notebooks:
        offers.append(("the whole chapter as a Jupyter notebook, ", notebook_name(docname)))
        setup.append(nodes.paragraph("", "To open the notebook, run these in its folder:"))
        setup.append(nodes.literal_block(JUPYTER, JUPYTER, language="sh"))
    # The checks print scraps of sentences, which make sense only beside the notebook's text.
    if not offers or any(not block.is_folded for block in blocks(app.env)[docname]):
        offers.append(("the examples as a script, ", name))
    sentence = nodes.paragraph("", "Run it yourself: download ")
    for index, (words, target) in enumerate(offers):
        sentence += [nodes.Text(f", or {words}" if index else words), _download(target)]
    sentence += nodes.Text(".")
    if not setup:
        return [sentence]
    return [sentence, *small_fold("What to install first", nodes.container("", *setup), "how")]


def _checking_line(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    sentence = nodes.paragraph()
    if app.builder.format != "html":  # print leaves the source out, so it must say where that is
        modules = [nodes.literal("", module) for module in facts(app.env, "modules")[docname]]
        sentence += [nodes.Text("In the package: "), *joined(modules), nodes.Text(". ")]
    sentence += nodes.Text("To run this chapter's checks in a copy of the repository:")
    command = f"make doctest PAGE={page_name(docname)}"
    how = nodes.container("", sentence, nodes.literal_block(command, command, language="sh"))
    return small_fold("How to run the checks", how, "how")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add the directive, and the setting that makes each chapter a notebook too."""
    app.add_directive("chapter-code", ChapterCode)
    app.add_config_value("chapter_notebooks", False, "html")
    fill(app, "downloads", _downloads)
    fill(app, "checking line", _checking_line)
    return METADATA
