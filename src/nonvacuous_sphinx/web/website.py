"""The scripts that every page loads, and repairs to the theme's HTML."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from nonvacuous_sphinx.book import find
from nonvacuous_sphinx.html_site import Context, before_page

SHARED_SCRIPTS = ("layout.js", "folds.js")  # the others build on these, as does the search
SCRIPTS = ("previews.js", "overflow.js", "drawers.js", "cite.js", "place.js")
CAPTION = 'role="heading"'
PUNCTUATION_AFTER_FORMULA = re.compile(r"\\\)</span>([,.;:?!)]+)")
STOP_AFTER_NUMBER = re.compile(r'(<h1><span class="section-number">\d+)\.')


def _keep_ids_unique(app: Sphinx, page: nodes.document, docname: str) -> None:
    """furo wraps each table and formula, and gives the wrapper the same id."""
    for wrapper in find(page, nodes.container):
        if {"math-wrapper", "table-wrapper"} & set(wrapper["classes"]):
            wrapper["ids"] = []


def _finish_page(app: Sphinx, docname: str, template: str, context: Context, _: object) -> None:
    # Inside the formula's span, a comma cannot fall to the next line alone.
    body = PUNCTUATION_AFTER_FORMULA.sub(r"\\)\1</span>", context.get("body", ""))
    body = STOP_AFTER_NUMBER.sub(r"\1", body)  # it is set on a line of its own, as "Chapter 10"
    # docutils gives the bibliography's entries a withdrawn role, which a list may not hold.
    context["body"] = body.replace('role="doc-biblioentry"', 'role="listitem"')
    if "furo_navigation_tree" in context:  # a heading without a level is lost on screen readers
        sidebar = context["furo_navigation_tree"]
        context["furo_navigation_tree"] = sidebar.replace(CAPTION, f'{CAPTION} aria-level="2"')
    if 'class="chapter-map"' in body:
        app.add_js_file("map.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    """Add the scripts and their styles."""
    app.add_css_file("reading.css", priority=805)
    for priority, scripts in ((520, SHARED_SCRIPTS), (600, SCRIPTS)):
        for script in scripts:
            app.add_js_file(script, priority=priority, loading_method="defer")
    before_page(app, _keep_ids_unique)
    app.connect("html-page-context", _finish_page, priority=600)  # after furo
