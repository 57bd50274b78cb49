"""``:play: NAME`` on a drawing: ``static/play/NAME.js`` replaces it with a figure that moves.

The drawing stays for print and for readers without JavaScript. The script's starting values come
from the function ``NAME`` in the file that the setting ``playable_values`` names. Like a
drawing, it takes its parameters from the page's checks. The value called ``download`` is kept out
of the page, and is fetched when the script asks for it.
"""

import re
from functools import cache

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from nonvacuous_sphinx.book import STATIC, complain, find, on_page
from nonvacuous_sphinx.html_site import (
    Context,
    after_page,
    as_json,
    before_page,
    json_element,
    write,
)
from nonvacuous_sphinx.pictures.directive import collect
from nonvacuous_sphinx.pictures.inputs import drawing

FOLDER = STATIC / "play"
SHARED = ("kit.js", "settings.js", "chart.js", "formulas.js")


@cache
def _figures() -> dict[str, list[str]]:
    """Each figure's own files: those on its script's line ``// Needs:``, and then the script."""
    scripts = {file.stem: file.read_text("utf-8") for file in sorted(FOLDER.glob("*.js"))}
    return {
        name: [*" ".join(re.findall(r"(?m)^// Needs: (.*)", text)).split(), f"{name}.js"]
        for name, text in scripts.items()
        if f'Play.define("{name}"' in text
    }


def _playable(page: nodes.document) -> list[drawing]:
    return [node for node in find(page, drawing) if node.get("play")]


def _check(env: BuildEnvironment, page: nodes.document) -> None:
    known = _figures()
    for node in _playable(page):
        if node["play"] not in known:
            complain(f"':play: {node['play']}' is not one of: {', '.join(known)}", node.parent)
            node["play"] = None


def _add_values(app: Sphinx, page: nodes.document, docname: str) -> None:
    for node in _playable(page):
        name, values = node["play"], dict(collect(app.builder, node, "values") or {})
        if download := values.pop("download", None):
            delivery = f"Play.deliveries.{name}({as_json(download)});\n"
            write(app, f"_static/play/{name}.data.js", delivery)
        element = json_element(f'data-play="{name}"', values)
        node.parent.insert(0, nodes.raw("", element, format="html"))


def _add_scripts(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    if names := [node["play"] for node in _playable(page)]:
        app.add_css_file("play/play.css", priority=810)
        own = (file for name in names for file in _figures()[name])
        for file in dict.fromkeys((*SHARED, *own)):
            if file.endswith(".css"):
                app.add_css_file(f"play/{file}", priority=810)
            else:  # not type="module", which browsers refuse when the book is opened from a disk
                app.add_js_file(f"play/{file}", priority=450, loading_method="defer")


def setup(app: Sphinx) -> None:
    """Load a figure's scripts only on its own page."""
    app.add_config_value("playable_values", "", "html")
    on_page(app, _check)
    before_page(app, _add_values)
    after_page(app, _add_scripts)
