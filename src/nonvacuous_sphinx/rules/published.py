"""``published/labels.txt`` lists every address that was ever published, and only grows."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from nonvacuous_sphinx.book import complain
from nonvacuous_sphinx.rules.statements import statements

HEADER = "# Addresses that readers may have cited. `make pin` adds lines; none is ever removed.\n"

logger = logging.getLogger(__name__)


def keep_up(env: BuildEnvironment) -> None:
    """Publish the book's new addresses under ``make pin``, or else say that there are some."""
    if env.config.update_published:
        lines = sorted(_addresses(env) | _listed(env))
        _path(env).parent.mkdir(exist_ok=True)
        _path(env).write_text(HEADER + "".join(f"{line}\n" for line in lines), "utf-8")
    elif behind := sorted(_addresses(env) - _listed(env)):
        message = f"published/ is behind the book ({', '.join(behind[:3])}): run `make pin`"
        if env.config.require_published:
            complain(message, env.config.root_doc)
        else:
            logger.info(message)


def _path(env: BuildEnvironment) -> Path:
    return Path(env.srcdir, "published", "labels.txt")


def _listed(env: BuildEnvironment) -> set[str]:
    lines = _path(env).read_text("utf-8").splitlines() if _path(env).exists() else []
    return {line for line in lines if line and not line.startswith("#")}


def _addresses(env: BuildEnvironment) -> set[str]:
    pages = {f"{docname}.html" for docname in env.found_docs}
    return pages | {f"{item.docname}.html#{label}" for label, item in statements(env).items()}


def _check(app: Sphinx, env: BuildEnvironment) -> None:
    for address in sorted(_listed(env) - _addresses(env)):
        complain(f"{address} was published and is gone: put it back", f"{_path(env)}:")


def setup(app: Sphinx) -> None:
    """Add the rule, and the settings behind ``make pin`` and ``make test``."""
    app.add_config_value("update_published", False, "env")
    app.add_config_value("require_published", False, "")
    app.connect("env-check-consistency", _check)
