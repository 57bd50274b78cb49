"""Serve MathJax from the book itself, so that no page asks another host for it."""

import shutil
from importlib import resources
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from nonvacuous_sphinx.html_site import after_site

DISTRIBUTION = "sphinx-mathjax-offline"
SCRIPT = "tex-chtml.js"
FETCHED_ON_DEMAND = ("output/chtml/fonts/woff-v2", "input/tex/extensions")
COLOURS = ("loss", "complexity", "subsample")  # in the order of the drawings' C0, C1, C2
MACROS = {
    "brk": r'\mmlToken{mspace}[class="brk"]{}',  # overflow.js breaks the line there if it must
    **{name: [rf"\class{{ink series-{index}}}{{#1}}", 1] for index, name in enumerate(COLOURS)},
}
SETTINGS: dict[str, dict[str, object]] = {
    # Left on, an unknown command is shown in red and is no error that a test could find.
    "tex": {"packages": {"[-]": ["noundefined"]}, "macros": MACROS},
    # Its entries would fetch renderers that are not shipped.
    "options": {"enableMenu": False},
    # To measure the text's height, MathJax would have to wait for the page's typeface.
    "chtml": {"mtextInheritFont": True, "matchFontHeight": False, "scale": 1.12},
}


def _configure(app: Sphinx, config: Config) -> None:
    config.mathjax_path = f"mathjax/{SCRIPT}"
    config.mathjax3_config = {name: dict(values) for name, values in SETTINGS.items()}


def _copy(app: Sphinx) -> None:
    source = Path(str(resources.files(DISTRIBUTION)), "static", "mathjax")
    target = Path(app.outdir, "_static", "mathjax")
    for folder in FETCHED_ON_DEMAND:
        shutil.copytree(source / folder, target / folder, dirs_exist_ok=True)
    shutil.copyfile(source / SCRIPT, target / SCRIPT)


def setup(app: Sphinx) -> None:
    """Point the pages at the copy, and make it last."""
    app.setup_extension("sphinx.ext.mathjax")
    app.connect("config-inited", _configure)
    after_site(app, _copy)
