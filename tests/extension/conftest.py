"""Tiny books, each with one mistake planted."""

import io
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

BACK = Path(__file__).parents[2] / "docs" / "back"
CONF = """
extensions = ["nonvacuous_sphinx"]
project = "Tiny"
myst_enable_extensions = ["colon_fence", "dollarmath"]
bibtex_bibfiles = ["refs.bib"]
checked_package = "nonvacuous"
checked_arithmetic = True
number_after_code = False
named_sources = ["authors' code"]
paper_places = ["§1", "§4.1", "Table 1"]
exclude_patterns = ["_build"]
smartquotes = False
"""
BIB = "@article{coins, author={A. Tosser}, title={Coins}, journal={Chance}, year={1950}}"


@dataclass
class Built:
    warnings: str
    log: str
    out: Path
    status: int

    def html(self, page):
        return (self.out / f"{page}.html").read_text("utf-8")

    def about(self, page):
        """The warnings that name this page, so that one build can serve many tests."""
        warnings = re.split(r"(?m)^(?=.*(?:WARNING|ERROR): )", self.warnings)
        return "".join(text for text in warnings if re.match(rf".*\b{page}\.md:", text))


def renamed(chapter, name):
    """With a label and a term of its own, so that it can share a book with its twins."""
    return chapter.replace("guessing-cost", name).replace("blind guesser", f"{name} guesser")


class Book:
    """``book.build(page="text")`` writes page.md, lists it in index.md, and builds."""

    # The least that the rules accept.
    chapter = Path(__file__).with_name("small-chapter.txt").read_text("utf-8")
    template = (BACK / "chapter-template.txt").read_text("utf-8")

    def __init__(self, root):
        self.root = root
        self.write("conf.py", CONF)
        self.write("refs.bib", BIB)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def build(self, builder="doctest", *, chapters=None, settings=None, **pages):
        """``chapters`` maps names to text, in order; ``pages`` are outside the numbering."""
        chapters = chapters or {}
        for name, text in {**chapters, **pages}.items():
            self.write(f"{name}.md", text)
        for name in chapters:
            self.write(f"figures/{name}.py", (BACK / "figure-template.txt").read_text("utf-8"))
        errata = [f"errata/{file.stem}" for file in self.root.glob("errata/*.md")]
        index = "# Tiny\n\n```{bibliography}\n```\n"
        for options, names in ((":numbered: 1\n", list(chapters)), ("", [*pages, *errata])):
            if names:
                index += f"\n```{{toctree}}\n{options}\n" + "\n".join(names) + "\n```\n"
        self.write("index.md", index)
        out, log, warnings = self.root / "_build" / builder, io.StringIO(), io.StringIO()
        with patch_docutils(self.root), docutils_namespace():
            folders = (self.root, self.root, out, out / ".doctrees")
            app = Sphinx(*folders, builder, settings or {}, log, warnings, freshenv=True)
            app.build()
        plain = (re.sub(r"\x1b\[[\d;]*m", "", text.getvalue()) for text in (warnings, log))
        return Built(*plain, out, app.statuscode)


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "book")
