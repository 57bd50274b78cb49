"""``{chapter-code} module …``: a chapter's source, and its script and notebook to download."""

import posixpath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from nonvacuous_sphinx.book import facts, page_name
from nonvacuous_sphinx.doctests import Block, blocks
from nonvacuous_sphinx.folds import fold, small_fold
from nonvacuous_sphinx.html_site import write
from nonvacuous_sphinx.pages import sources
from nonvacuous_sphinx.pages.generated import download_link, fill, placeholder
from nonvacuous_sphinx.pages.listings import joined
from nonvacuous_sphinx.runnable.code import IMPORT_HOOK, for_script
from nonvacuous_sphinx.runnable.wheel import install_line

OFFER = "Run it yourself: download the whole chapter as a Jupyter notebook, "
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


def script_path(docname: str) -> str:
    """Beside the page. The prefix keeps a script from shadowing a module, as ``codes.py`` might."""
    name = f"chapter_{page_name(docname).replace('-', '_')}.py"
    return posixpath.join(posixpath.dirname(docname), name)


def script(title: str, page: list[Block]) -> str:
    """The page's unfolded examples, or else its checks, as a program that prints what they show."""
    shown = [block for block in page if not block.is_folded] or page
    parts = ["".join(map(for_script, block.examples)) for block in shown]
    heading = f'"""Non-Vacuous: {title}. Needs the package nonvacuous."""\n'
    return "\n".join([heading, IMPORT_HOOK, *parts])


def _downloads(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    if app.builder.format != "html":
        return []
    path, page = script_path(docname), blocks(app.env)[docname]
    write(app, path, script(app.env.titles[docname].astext(), page))
    offer = nodes.paragraph("", OFFER)
    offer += download_link(app, docname, f"{docname}.ipynb")
    # The checks print scraps of sentences, which make sense only beside the notebook's text.
    if any(not block.is_folded for block in page):
        offer += [nodes.Text(", or the examples as a script, "), download_link(app, docname, path)]
    offer += nodes.Text(".")
    how = nodes.container("", *install_line(app, docname))
    how += nodes.paragraph("", "To open the notebook, run these in its folder:")
    how += nodes.literal_block(JUPYTER, JUPYTER, language="sh")
    return [offer, *small_fold("What to install first", how, "how")]


def _checking_line(app: Sphinx, docname: str, node: nodes.Element) -> list[nodes.Node]:
    sentence = nodes.paragraph()
    if app.builder.format != "html":  # print leaves the source out, so it must say where that is
        modules = [nodes.literal("", module) for module in facts(app.env, "modules")[docname]]
        sentence += [nodes.Text("In the package: "), *joined(modules), nodes.Text(". ")]
    sentence += nodes.Text("To run this chapter's checks in a copy of the repository:")
    command = f"make doctest PAGE={page_name(docname)}"
    how = nodes.container("", sentence, nodes.literal_block(command, command, language="sh"))
    return small_fold("How to run the checks", how, "how")


def setup(app: Sphinx) -> None:
    """Add the directive."""
    app.add_directive("chapter-code", ChapterCode)
    fill(app, "downloads", _downloads)
    fill(app, "checking line", _checking_line)
