"""What every addition to the website shares: when it runs, and how it hands its data over."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

Context = dict[str, Any]
"""What the theme's template is given. Its ``body`` is the page's HTML."""


def before_page(
    app: Sphinx, step: Callable[[Sphinx, nodes.document, str], None], priority: int = 500
) -> None:
    """Run ``step(app, page, docname)`` on each resolved page that is about to become HTML."""

    def run(app: Sphinx, page: nodes.document, docname: str) -> None:
        if app.builder.format == "html":
            step(app, page, docname)

    app.connect("doctree-resolved", run, priority)


def after_page(
    app: Sphinx, step: Callable[[Sphinx, nodes.document, str, Context], None], priority: int = 500
) -> None:
    """Run ``step(app, page, docname, context)`` once a page of the sources has become HTML."""

    def run(app: Sphinx, docname: str, _: str, context: Context, page: nodes.document) -> None:
        if page is not None:
            step(app, page, docname, context)

    app.connect("html-page-context", run, priority)


def after_site(app: Sphinx, step: Callable[[Sphinx], None]) -> None:
    """Run ``step(app)`` once every page has been written."""

    def run(app: Sphinx, error: Exception | None) -> None:
        if error is None and app.builder.format == "html":
            step(app)

    app.connect("build-finished", run)


def write(app: Sphinx, path: str, text: str) -> None:
    """Add a file to the site. The path starts at its top."""
    file = Path(app.outdir, path)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def public_address(app: Sphinx, path: str) -> str:
    """Of a file of the site. Empty unless the build was told where the site will be."""
    base = app.config.html_baseurl
    return f"{base.rstrip('/')}/{path}" if base and path else ""


def as_json(value: object) -> str:
    """Safe inside a ``<script>``, which no text in it can close."""
    return json.dumps(value, allow_nan=False, separators=(",", ":")).replace("<", r"\u003c")


def json_element(attribute: str, value: object) -> str:
    """Data for one of the page's scripts, which finds it by its attribute."""
    return f'<script type="application/json" {attribute}>{as_json(value)}</script>'
