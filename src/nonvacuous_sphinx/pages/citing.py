"""``{book-citation}``, the ways to cite a statement, and what other projects can refer to."""

import html
import re
import textwrap
from pathlib import Path

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from nonvacuous_sphinx.book import facts, page_name
from nonvacuous_sphinx.html_site import public_address
from nonvacuous_sphinx.pages.generated import number_of
from nonvacuous_sphinx.rules.terms import terms

BIBTEX_WIDTH = 64


def bibtex_key(config: Config) -> str:
    """``nonvacuous`` for "Non-Vacuous"."""
    return re.sub(r"\W", "", config.project.lower())


class BookCitation(SphinxDirective):
    """The book's BibTeX entry, from ``CITATION.cff``. It has an address only where the book has."""

    def run(self) -> list[nodes.Node]:
        """Double braces keep the capitals, and keep a group's name from being split."""
        file = Path(self.env.srcdir, "CITATION.cff")
        self.env.note_dependency(file)
        book = yaml.safe_load(file.read_text("utf-8"))
        fields = {
            "author": " and ".join(f"{{{author['name']}}}" for author in book["authors"]),
            "title": f"{{{book['title']}}}",
            "year": self.config.copyright.partition(",")[0],
            "note": f"Version {book['version']}",
            "url": self.config.html_baseurl,
        }
        lines = [
            textwrap.fill(f"  {name} = {{{value}}},", BIBTEX_WIDTH, subsequent_indent="    ")
            if name == "title"
            else f"  {name} = {{{value}}},"
            for name, value in fields.items()
            if value
        ]
        entry = "\n".join([f"@misc{{{bibtex_key(self.config)},", *lines, "}"])
        return [nodes.literal_block(entry, entry, language="bibtex")]


def ways_to_cite(app: Sphinx, docname: str, label: str, name: str) -> nodes.raw:
    """A statement's label, address and line of LaTeX. ``cite.js`` completes a bare ``#label``."""
    page, place = public_address(app, app.builder.get_target_uri(docname)), name.replace(" ", "~")
    ways = {
        "Label": label,
        "Link": f"{page}#{label}",
        "LaTeX": rf"\cite[{place}, \texttt{{{label}}}]{{{bibtex_key(app.config)}}}",
    }
    rows = "".join(
        f"<div><dt>{way}</dt><dd><code>{html.escape(text)}</code></dd></div>"
        for way, text in ways.items()
    )
    return nodes.raw("", f'<dl class="ways-to-cite">{rows}</dl>', format="html")


def _export(env: BuildEnvironment) -> None:
    """Put equations, errata and terms where other projects' intersphinx looks for them."""
    standard = env.domains.standard_domain
    for label, (docname, _) in env.domains.math_domain.equations.items():
        anchor = nodes.make_id(f"equation-{label}")
        title = f"Equation {number_of(env, docname, 'displaymath', [anchor])}".strip()
        standard.note_hyperlink_target(label, docname, anchor, title)
    for docname in facts(env, "errata"):
        title = f"Erratum {env.titles[docname].astext()}"
        standard.note_hyperlink_target(page_name(docname).lower(), docname, "", title)
    for term in terms(env).values():
        standard.objects["term", term.name] = (term.docname, term.anchor)
        for alias in term.aliases:
            standard.objects.setdefault(("term", alias), (term.docname, term.anchor))


def setup(app: Sphinx) -> None:
    """Add the directive."""
    app.add_directive("book-citation", BookCitation)
    app.connect("write-started", lambda app, _: _export(app.env))  # even if no page was read
