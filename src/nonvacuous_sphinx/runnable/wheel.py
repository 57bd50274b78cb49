"""The site carries the package's wheel, and each page with Python says how to install it.

The setting ``site_package`` names the folder that holds the package's ``pyproject.toml``.
"""

import posixpath
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from packaging.specifiers import SpecifierSet
from packaging.version import Version
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective

from nonvacuous_sphinx.book import find
from nonvacuous_sphinx.folds import small_fold
from nonvacuous_sphinx.html_site import Context, after_page, after_site, before_page, public_address
from nonvacuous_sphinx.numbers.blocks import is_doctest
from nonvacuous_sphinx.pages.generated import download_link, fill, placeholder

FOLDER = "_downloads"
BUILD = "import sys; from setuptools import build_meta; build_meta.build_wheel(sys.argv[1])"


@cache
def _project(folder: Path) -> dict[str, Any]:
    return dict(tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"])


def wheel_path(app: Sphinx) -> str:
    """From the top of the site. Empty if the site carries no package."""
    if not app.config.site_package:
        return ""
    project = _project(Path(app.confdir, app.config.site_package))
    return f"{FOLDER}/{project['name']}-{project['version']}-py3-none-any.whl"


def _python_versions(app: Sphinx) -> str:
    """Such as ``Python 3.11 to 3.14``, from ``requires-python``."""
    required = _project(Path(app.confdir, app.config.site_package))["requires-python"]
    limits = {limit.operator: limit.version for limit in SpecifierSet(required)}
    if "<" not in limits:
        return f"Python {limits['>=']} or newer"
    too_new = Version(limits["<"])
    return f"Python {limits['>=']} to {too_new.major}.{too_new.minor - 1}"


def install_line(app: Sphinx, docname: str, extras: str = "") -> list[nodes.Node]:
    """A sentence and a command. On the web, ``install.js`` gives it the page's own address."""
    path = wheel_path(app)
    if not path:
        return []
    name, address = posixpath.basename(path), public_address(app, path)
    sentence = nodes.paragraph(
        "", f"The code needs {_python_versions(app)} and the book's package, "
    )
    if app.builder.format == "html":
        sentence += download_link(app, docname, path)
    else:
        sentence += nodes.Text("which you can download from the website")
    sentence += nodes.Text(". Install it once, in a terminal:")
    wanted = address or name
    if extras:  # pip takes them before an address, and after a file's name
        package = name.partition("-")[0]
        wanted = f"{package}[{extras}] @ {address}" if address else f"{name}[{extras}]"
    command = f'pip install "{wanted}"'
    box = nodes.literal_block(command, command, language="sh")
    return [nodes.container("", sentence, box, classes=["install-line"])]


class InstallLine(SphinxDirective):
    """``{install-line}``, or ``{install-line} lab,gpt2`` for the package with those extras."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Refuse an extra that the package lacks, since pip would only warn of it."""
        extras = "".join(self.arguments)
        if extras and self.config.site_package:
            project = _project(Path(self.env.srcdir, self.config.site_package))
            if unknown := set(extras.split(",")) - set(project.get("optional-dependencies", ())):
                raise self.error(f"the package has no extra called {min(unknown)}")
        return [placeholder("install-line", extras=extras)]


def _has_install_line(page: nodes.document) -> bool:
    return any("install-line" in node["classes"] for node in find(page, nodes.container))


def _offer_below_code(app: Sphinx, page: nodes.document, docname: str) -> None:
    if _has_install_line(page):
        return
    boxes = find(page, nodes.literal_block)
    if any(is_doctest(box) or box.get("language") == "python" for box in boxes):
        for line in install_line(app, docname):
            page += small_fold("Run this page's Python", line, "install")


def _add_script(app: Sphinx, page: nodes.document, docname: str, context: Context) -> None:
    if _has_install_line(page):
        app.add_css_file("install.css", priority=810)
        app.add_js_file("install.js", priority=600, loading_method="defer")


def build(folder: Path, wheel: Path) -> None:
    """Build from a copy, since setuptools would pack what an earlier build left behind."""
    project = _project(folder)
    wheel.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as copy:
        litter = shutil.ignore_patterns("__pycache__", "*.egg-info")
        shutil.copytree(folder / "src", Path(copy, "src"), ignore=litter)
        for name in ("pyproject.toml", project["readme"], *project["license-files"]):
            shutil.copyfile(folder / name, Path(copy, name))
        command = [sys.executable, "-c", BUILD, copy]
        done = subprocess.run(command, cwd=copy, capture_output=True, encoding="utf-8")
        if done.returncode != 0:
            raise ExtensionError(f"the wheel {wheel.name} could not be built:\n{done.stderr}")
        shutil.copyfile(Path(copy, wheel.name), wheel)


def _start(app: Sphinx, *_: object) -> None:
    if app.builder.format == "html" and wheel_path(app) and not app.config.only_pages:
        places = Path(app.confdir, app.config.site_package), Path(app.outdir, wheel_path(app))
        building = ThreadPoolExecutor(1).submit(build, *places)
        after_site(app, lambda _: building.result())


def setup(app: Sphinx) -> None:
    """Add the setting and ``{install-line}``. The wheel is built while the pages are written."""
    app.add_config_value("site_package", "", "html")
    app.add_directive("install-line", InstallLine)
    fill(app, "install-line", lambda app, docname, node: install_line(app, docname, node["extras"]))
    app.connect("write-started", _start)  # not sooner: the drawings' processes must fork first
    before_page(app, _offer_below_code, priority=700)
    after_page(app, _add_script)
