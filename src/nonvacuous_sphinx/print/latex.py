"""``make latexpdf``: lay the pages out as one book, with the numbers that the web shows."""

import shutil
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.latex.nodes import thebibliography
from sphinx.util.texescape import escape

from nonvacuous_sphinx.book import chapters, parts
from nonvacuous_sphinx.print import blocks

STYLE = Path(__file__).parents[1] / "latex" / "nonvacuous.sty"
FIRST_CHARACTER_TO_CHECK = "\N{LATIN CAPITAL LETTER A WITH MACRON}"


def _tex(code: str) -> nodes.raw:
    return nodes.raw("", code, format="latex")


def _arrange(app: Sphinx, book: nodes.document) -> None:
    """Make the front page a chapter of its own, and set each toctree's pages in a part."""
    pages = {node["docname"]: node for node in book.findall(addnodes.start_of_file)}
    top = next(book.findall(nodes.section))
    body: list[nodes.Node] = []
    for part in parts(app.env):
        is_numbered = set(part.pages) <= set(chapters(app.env))
        body.append(_tex(r"\numberedpages" if is_numbered else r"\unnumberedpages"))
        if part.caption:
            body.append(_tex(rf"\part{{{escape(part.caption, app.config.latex_engine)}}}"))
        for docname in part.pages:
            pages[docname].parent.remove(pages[docname])
            body.append(pages[docname])
    title, *content = top.children
    front = nodes.section("", nodes.title("", app.config.print_front_title), *content)
    top[:] = [title, _tex(r"\unnumberedpages"), front, *body]


def _return_bibliography(app: Sphinx, book: nodes.document) -> None:
    """Sphinx moves the entries to the very end. They belong on the page that lists them."""
    for entries in list(book.findall(thebibliography)):
        home = entries.children[0]["docname"]  # type: ignore[index]
        for page in book.findall(addnodes.start_of_file):
            if page["docname"] == home:
                entries.parent.remove(entries)
                next(page.findall(nodes.section)).append(entries)
                break


def _lay_out(app: Sphinx, book: nodes.document, docname: str) -> None:
    if app.builder.format == "latex":
        _arrange(app, book)
        _return_bibliography(app, book)
        blocks.convert(app.env, book)


def _add_style(app: Sphinx, error: Exception | None) -> None:
    """XeTeX tries no second font by itself, so name each character that may need one."""
    if error is not None or app.builder.format != "latex":
        return
    shutil.copy(STYLE, app.outdir)
    text = "".join(
        Path(app.outdir, item[1]).read_text("utf-8") for item in app.config.latex_documents
    )
    rare = sorted(character for character in set(text) if character >= FIRST_CHARACTER_TO_CHECK)
    lines = [f'\\newunicodechar{{{one}}}{{\\fromanyfont{{"{ord(one):X}}}}}\n' for one in rare]
    Path(app.outdir, "characters.def").write_text("".join(lines), "utf-8")


def setup(app: Sphinx) -> None:
    """Add the layout, its style, and the title under which the front page is printed."""
    app.add_config_value("print_front_title", "Overview", "")
    app.setup_extension(blocks.__name__)
    app.add_latex_package(STYLE.stem, after_hyperref=True)
    app.connect("doctree-resolved", _lay_out, priority=800)
    app.connect("build-finished", _add_style)
