"""What a search engine or a chat shows of a page: its title, its opening, and a picture."""

import html
import textwrap
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from nonvacuous_sphinx.book import find
from nonvacuous_sphinx.html_site import Context, after_page, public_address
from nonvacuous_sphinx.web.passages import text_of

LONGEST_DESCRIPTION = 300


def _opening(page: nodes.document) -> str:
    """The first paragraph of prose, as plain text."""
    prose = (it for it in find(page, nodes.paragraph) if it["classes"][:1] in ([], ["tagged"]))
    first = next(filter(None, map(text_of, prose)), "")
    return textwrap.shorten(first, LONGEST_DESCRIPTION, placeholder=" …")


def _describe(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    opening = _opening(page)
    tags = {
        'name="description"': opening,
        'property="og:description"': opening,
        'property="og:title"': text_of(app.env.titles[docname]),
        'property="og:site_name"': app.config.project,
        'property="og:type"': "website",
        'property="og:url"': context.get("pageurl"),
        'name="twitter:card"': "summary",
    }
    if app.config.share_picture:
        path = f"_static/{Path(app.config.share_picture).name}"
        tags['property="og:image"'] = public_address(app, path) or context["content_root"] + path
    context["metatags"] += "".join(
        f'<meta {key} content="{html.escape(value)}">' for key, value in tags.items() if value
    )


def _add_picture(app: Sphinx, config: Config) -> None:
    if config.share_picture:
        config.html_static_path = [*config.html_static_path, config.share_picture]


def setup(app: Sphinx) -> None:
    """Add the setting ``share_picture``, a path from conf.py."""
    app.add_config_value("share_picture", "", "html")
    app.connect("config-inited", _add_picture)
    after_page(app, _describe)
